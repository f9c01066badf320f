// A file whose path says nothing: a lone upload, a paste, standard input.
import { createHash } from 'node:crypto';
import { text as textOf } from 'node:stream/consumers';
import { legacyHookDecode as decode } from '@exodus/bytes/encoding-lite.js';
import type { TextBlock } from '../../../data/model/log-blocks.js';
import { isEvidence } from '../../../data/model/vocabulary.js';
import { isJournalEntries } from '../../grammars/journal-entries.js';
import { isCredentialDocument, maskSecrets } from '../../grammars/secrets.js';
import { FENCE, tidyPaste } from '../../grammars/tidy.js';
import { metered, once, peek, type Chunks } from '../../sources/chunks.js';
import { enforce, type Limits } from '../../sources/limits.js';
import { mistakeOf } from '../../sources/signatures.js';
import type { ReadContext } from '../context.js';
import { logBlocks, objectBlocks, readBlocks, type FileReading, type TextSink } from '../file-reader.js';
import { LogFile } from '../logs/log-file.js';
import { ANY_TEXT } from '../logs/log-readers.js';
import { ObjectFile } from '../objects/object-file.js';
import { documentIn, ONLY_A_NOTE, ownExport, withoutNotes } from './own-exports.js';
import { relevanceOf } from './relevance.js';
import { takeObjects } from './sections.js';
import { readVersionHistory } from './version-history.js';

/** Up to this size a file may be a mixture. Anything larger is one log or one list of objects, and is streamed. */
const MIXTURE_SIZE = 8 * 2 ** 20;
const DOCUMENT = /^(?:---\n)?(?:apiVersion|kind|items):|^\s*(?:\[\s*)?\{\s*\n|^\[\{"|^\{"(?:apiVersion|kind|items)"/;

const BINARY = { not: 'binary data' };
export const OWN_EXPORT = "Shiftline's own exports";

export type Loose =
  /** `isForeign`: a log that is no evidence by itself. */
  | (FileReading & { isForeign?: boolean })
  | { exported: string; format: 'json' | 'html' }
  /** What the file turned out to be, in words that fit "x is …", and the reason to list it under. */
  | { not: string; reason?: string };

const readText = (chunks: Chunks, context: ReadContext, keep: TextSink): Promise<FileReading> =>
  readBlocks(logBlocks(chunks, context), new LogFile(ANY_TEXT, context, keep));

async function readMixture(text: string, path: string, context: ReadContext, keep: TextSink): Promise<Loose> {
  // Held back until the text is known to be evidence.
  const blocks: TextBlock[] = [];
  const hold = keep && ((block: TextBlock) => blocks.push(block));
  const objectFile = new ObjectFile(path, undefined, context, hold);
  const rest = takeObjects(tidyPaste(text), objectFile);
  readVersionHistory(rest, objectFile);
  const log = await readText(once(Buffer.from(rest)), context, hold);
  const objects = objectFile.end();
  const events = [...objects.events, ...log.events];
  const isCredential = isCredentialDocument(text) || text.includes('PRIVATE KEY-----');
  if (
    isCredential &&
    !events.some((event) => isEvidence(event) && !(event.kind === 'problem' && event.byWording)) &&
    !log.events.some(({ kind }) => kind === 'coverage')
  )
    return { not: 'a credential, which is never read', reason: 'credentials' };
  const relevance = objects.events.some(isEvidence) ? 'evidence' : relevanceOf(rest, log.events);
  if (relevance === 'none') {
    const { damage } = objectFile.documents;
    const firstLine = maskSecrets(rest.trimStart().slice(0, 2000)).split('\n', 1)[0]?.slice(0, 60);
    if (damage) return { not: `YAML or JSON that does not parse. Part of this file is damaged (${damage})` };
    const what = events.some(isEvidence)
      ? 'text that mentions errors, but is not what a cluster or its tools printed'
      : 'text with no line that Shiftline knows';
    return { not: firstLine ? `${what} (it starts: ${firstLine})` : 'empty' };
  }
  const hasText = rest.replaceAll(FENCE, '').trim() !== '';
  for (const block of blocks) if (hasText || !block.log) keep?.(block);
  const said = objects.events.filter(({ kind }) => kind !== 'match');
  const hash = createHash('sha1').update(log.hash).update(JSON.stringify(said)).digest('hex');
  return { ...(hasText ? log : objects), hash, events, isForeign: relevance === 'foreign' };
}

async function readWhole(chunks: Chunks, limits: Limits, path: string): Promise<string> {
  let size = 0;
  return textOf(metered(chunks, (bytes) => enforce(limits, 'documentSize', (size += bytes), path)));
}

export async function readLoose(source: Chunks, path: string, context: ReadContext, keep: TextSink): Promise<Loose> {
  const { head, whole, chunks } = await peek(source, MIXTURE_SIZE);
  const start = decode(head.subarray(0, 8192));
  const mistake = mistakeOf(head);
  if (mistake) return { not: mistake };
  const text = decode(head);
  const own = ownExport(text);
  if (own && 'not' in own) return { ...own, reason: OWN_EXPORT };
  if (own) {
    const all = whole ? text : await readWhole(chunks, context.limits, path);
    return { exported: documentIn(all, own.format), ...own };
  }
  if (!isJournalEntries(start)) {
    const hasNul = start.slice(0, 1024).includes('\0');
    if (whole) {
      const rest = withoutNotes(text);
      const mixture = await readMixture(rest, path, context, keep);
      if (rest !== text && 'not' in mixture) return { ...ONLY_A_NOTE, reason: OWN_EXPORT };
      // A crash or a serial console leaves NULs in a log that is good otherwise.
      return hasNul && 'not' in mixture ? BINARY : mixture;
    }
    if (hasNul) return BINARY;
    if (DOCUMENT.test(start))
      return readBlocks(objectBlocks(chunks, context, path), new ObjectFile(path, undefined, context, keep));
  }
  const log = await readText(chunks, context, keep);
  return { ...log, isForeign: relevanceOf(text, log.events) !== 'evidence' };
}
