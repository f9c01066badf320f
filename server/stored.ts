// A stored install's files, as today's readers and rules see them.
import { createHash } from 'node:crypto';
import { overriding } from '../data/history/options.js';
import type { TimelineOptions } from '../data/model/document.js';
import { held, type StoredFile } from '../data/model/files.js';
import { mapValues, uniqueBy } from '../data/model/lists.js';
import { unpack, type PackedBlock } from '../data/model/log-blocks.js';
import type { Rule } from '../data/model/rule.js';
import type { InstallEvent } from '../data/model/vocabulary.js';
import type { Exportable } from '../data/project.js';
import type { Db } from '../data/store/database.js';
import type { FileRecord, Makers } from '../data/store/files.js';
import { getInstall } from '../data/store/installs.js';
import { writeIfRoom } from '../data/store/room.js';
import { withoutDoubles } from '../data/store/twins.js';
import type { Upload } from '../data/store/uploads.js';
import { MASKING_VERSION } from '../ingest/grammars/masking.js';
import { withCollector } from '../ingest/collectors.js';
import { contextOf, type ReadContext } from '../ingest/readers/context.js';
import { READER_VERSION } from '../ingest/readers/file-reader.js';
import type { TeamSigns } from '../ingest/readers/team-signs.js';
import { findMatches, reread, type Kept } from '../ingest/reread.js';
import { withDefaults } from '../ingest/sources/limits.js';
import { BUILD, CATALOGUE } from './built.js';
import { maskedRecords } from './remasking.js';

export type Team = readonly Rule[];

export const MAKERS: Makers = { readBy: BUILD.readers, maskedBy: MASKING_VERSION };

/** What a cached projection was made by. */
export const buildKey = (team: Team): string =>
  team.length > 0 ? `${BUILD.id} ${createHash('sha1').update(JSON.stringify(team)).digest('hex')}` : BUILD.id;

function* unpacked(blocks: Iterable<PackedBlock>): Iterable<Buffer> {
  for (const block of blocks) yield unpack(block);
}

const keptOf = (record: FileRecord): Kept => ({
  path: record.file.path,
  reader: record.file.reader,
  text: unpacked(record.text()),
  objects: unpacked(record.objects()),
});

function upToDate(record: FileRecord, context: ReadContext): StoredFile {
  const { file, isKept, readBy, replaceEvents } = record;
  if (readBy === BUILD.readers || !isKept) return file;
  // What did not parse was not kept, so this cannot be found again.
  const damage = file
    .events(['notice'])
    .filter((event) => event.line === undefined && event.kind === 'notice' && event.code === 'damaged');
  const events = uniqueBy([...damage, ...reread(keptOf(record), context)], (event) =>
    event.kind === 'notice' ? event.code : event,
  );
  const fresh = { ...file, readerVersion: READER_VERSION };
  const isStored = replaceEvents && writeIfRoom(() => replaceEvents(events, BUILD.readers, READER_VERSION));
  return isStored ? fresh : held({ ...fresh, events });
}

function withMatches(record: FileRecord, team: TeamSigns): StoredFile {
  const { file } = record;
  const add = record.isKept ? findMatches(keptOf(record), team) : (events: InstallEvent[]) => team.inEvents(events);
  // Whoever asks for some kinds only is not asking for matches.
  return { ...file, events: (kinds) => (kinds ? file.events(kinds) : add(file.events())) };
}

const withFile = (record: FileRecord, file: StoredFile): FileRecord =>
  file === record.file ? record : { ...record, file };

async function current(records: FileRecord[], rules: Team): Promise<FileRecord[]> {
  // It was within the limits when it was stored.
  const limits = mapValues(withDefaults(), () => Infinity);
  const { team, ...context } = await contextOf({ limits, catalogue: CATALOGUE, team: rules });
  const read = withoutDoubles(records.map((record) => withFile(record, upToDate(record, context))));
  return team ? read.map((record) => withFile(record, withMatches(record, team))) : read;
}

/** Reads again whatever another build read, and adds the matches of a team's rules. */
export const currentFiles = async (records: FileRecord[], rules: Team): Promise<StoredFile[]> =>
  (await current(records, rules)).map(({ file }) => withCollector(file));

export const storedFiles = (db: Db, id: string, team: Team): Promise<StoredFile[]> =>
  currentFiles(maskedRecords(db, id), team);

export async function storedEvidence(
  db: Db,
  id: string,
  team: Team,
  given: TimelineOptions,
): Promise<Exportable & { options: TimelineOptions }> {
  const { options, redacted } = getInstall(db, id);
  return { files: await storedFiles(db, id, team), options: overriding(options, given), redacted };
}

/** Gives an upload all the evidence of a stored install. */
export async function copyInto(upload: Upload, db: Db, id: string, number: () => number): Promise<void> {
  for (const record of await current(maskedRecords(db, id), [])) {
    const text = number();
    for (const blocks of [record.text(), record.objects()]) for (const block of blocks) upload.addBlock(block, text);
    upload.addFile({ ...record.file, events: record.file.events() }, text, true);
  }
}
