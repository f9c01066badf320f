import { createHash, randomUUID } from 'node:crypto';
import type { ReadFile } from '../data/model/files.js';
import type { TextBlock } from '../data/model/log-blocks.js';
import { Refusal } from '../data/model/refusal.js';
import { isoStamp } from '../data/model/stamp.js';
import { isEvidence, type InstallEvent } from '../data/model/vocabulary.js';
import { count, listOf, printable } from '../data/model/words.js';
import { isOnlyText, isTellingFolder, placeOf, routeOf, routeOfFile, type Route } from './layouts.js';
import type { Destination } from './reader-handle.js';
import { contextOf, type ReadContext, type ReadSettings } from './readers/context.js';
import { logBlocks, objectBlocks, READER_VERSION, type FileReading } from './readers/file-reader.js';
import { ANY_TEXT, OTHER_TEXT } from './readers/logs/log-readers.js';
import { OWN_EXPORT, readLoose, type Loose } from './readers/pastes/loose-file.js';
import { poolSize, ReadingPool, type Readers } from './reading-pool.js';
import { Skipped } from './skipped.js';
import { drain, peek, type Chunks } from './sources/chunks.js';
import { withDefaults, type Limits } from './sources/limits.js';
import { Loss, notRead } from './sources/loss.js';
import { looksLikePart } from './sources/parts.js';
import { Walk, type Input, type Visitor } from './sources/walk.js';

export type { Input };

/** Where an ingest puts what it reads. Several files may be under way at once. */
export interface Sink {
  /** `text` is a number that the file's blocks were given with. Leave `block` out to keep no text. */
  file(file: ReadFile, text?: number): void;
  block?: (block: TextBlock, text: number) => void;
  /** One of our own exports: its text, for the caller to reopen. */
  exported(text: string, path: string): void;
  progress?(bytes: number): void;
  /** Has the files that show the phases read first. It is called when those are done, if much else is still to read. */
  early?(): Promise<void>;
}

const ACCEPTED =
  'Shiftline reads must-gathers, bootstrap log bundles, installer logs, journals, Insights archives, assisted-installer events, ' +
  'pasted `oc` output or errors, and its own JSON and HTML exports: as folders, single files, .tar, .tar.gz, .tar.xz, .tar.zst, .tar.bz2, .zip or .7z.';

const hashOf = (text: string): string => createHash('sha1').update(text).digest('hex');

/** `timestamp` and `hostname.txt`: a few lines that are each one fact. */
async function readShortFile(source: Chunks, route: Route): Promise<FileReading> {
  const { head, chunks } = await peek(source, 65_536);
  await drain(chunks);
  const lines = new TextDecoder().decode(head.subarray(0, 65_536)).split(/\r?\n/);
  const events = lines.flatMap((text, index): InstallEvent[] => {
    const at = isoStamp(text);
    if (route.to === 'hostname')
      return /^[\w.-]+$/.test(text) ? [{ kind: 'host', node: text, at: null, line: index + 1, text }] : [];
    return at ? [{ kind: 'landmark', landmark: 'captured', at, line: index + 1, text: text.slice(0, 80) }] : [];
  });
  return { hash: hashOf(lines.join('\n')), reader: route.to, lines: 0, events: events.slice(-1) };
}

class Ingest implements Visitor {
  foundEvidence = false;
  readonly seen: string[] = [];
  files = 0;
  private readonly losses = new Map<string, Loss['code'][]>();
  lines = 0;
  private readonly unread = new Skipped();
  private texts = 0;
  /** HTML exports that were found among other files. */
  private readonly pages: [text: string, path: string][] = [];
  private origin = randomUUID();

  constructor(
    private readonly sink: Sink,
    private readonly context: ReadContext,
    private readonly readers: Readers,
    readonly progress: (bytes: number) => void,
  ) {}

  nextInput(): void {
    this.origin = randomUUID();
  }

  reasonToSkip(path: string): string | undefined {
    const route = routeOf(path);
    return route.to === 'nowhere' ? route.reason : undefined;
  }

  skipped(path: string, reason: string, description?: string): void {
    this.files++;
    // Litter is left out altogether: an archive made on a Mac must give the same timeline as any other.
    if (reason === 'desktop litter') return;
    if (description ?? reason === 'credentials')
      this.note(`${path} is ${description ?? 'a credential, which is never read'}`);
    this.unread.add(path, reason);
  }

  isTelling(folder: string): boolean {
    return isTellingFolder(folder);
  }

  lost(path: string, { code, message, brief }: Loss): void {
    const known = this.losses.get(path) ?? [];
    // Damage to an archive comes out again in each packing inside it.
    if (known.some((earlier) => earlier !== 'long-line') && code !== 'long-line') return;
    this.losses.set(path, [...known, code]);
    if (code !== 'long-line') this.note(`${path} is ${brief}`);
    const events: InstallEvent[] = [{ kind: 'notice', code, message, at: null, text: '' }];
    this.sink.file({ path, hash: hashOf(path + code), reader: 'archive', readerVersion: 1, lines: 0, events });
  }

  smallFile(path: string, bytes: Buffer): boolean {
    const route = routeOfFile(path);
    const { lineLength, documentSize } = this.context.limits;
    if ((route.to !== 'log' && route.to !== 'objects') || bytes.length > Math.min(lineLength, documentSize))
      return false;
    // Two thirds of a must-gather's logs are empty.
    if (bytes.length === 0) return (this.files++, true);
    if (route.to === 'log' && bytes.includes(0)) return false;
    if (isOnlyText(path, route) && !this.context.wants.objects(() => bytes.toString('latin1')))
      return (this.foundEvidence = true);
    this.readers.readWhole(bytes, route, this.destinationOf(path));
    return true;
  }

  async file(path: string, chunks: Chunks, isEmpty: boolean, isGiven: boolean): Promise<void> {
    if (isEmpty && this.smallFile(path, Buffer.alloc(0))) return;
    const losses: Loss[] = [];
    const context = { ...this.context, lose: (loss: Loss) => void losses.push(loss) };
    const route = routeOfFile(path);
    const destination = this.destinationOf(path);
    if (route.to === 'log' && route.reader === OTHER_TEXT) {
      const { head, chunks: all } = await peek(chunks, 1024);
      if (head.subarray(0, 1024).includes(0)) return this.skipped(path, 'not recognised');
      await this.readers.read(logBlocks(all, context), route, destination);
    } else if (route.to === 'log') await this.readers.read(logBlocks(chunks, context), route, destination);
    else if (route.to === 'objects') await this.readers.read(objectBlocks(chunks, context, path), route, destination);
    else if (route.to === 'timestamps' || route.to === 'hostname') this.add(path, await readShortFile(chunks, route));
    else {
      const loose = await readLoose(chunks, path, context, destination.keep);
      if ('not' in loose) return this.passOver(path, loose, isGiven);
      if ('exported' in loose && loose.format === 'html' && !isGiven) this.pages.push([loose.exported, path]);
      else this.addLoose(path, loose, destination);
    }
    for (const loss of losses) this.lost(path, loss);
  }

  /** A page is often saved beside the evidence that it is of. Only without any is it what was meant. */
  finish(): void {
    const isAlone = !this.foundEvidence;
    for (const [text, path] of this.pages) {
      if (isAlone) this.sink.exported(text, path);
      else this.skipped(path, OWN_EXPORT);
      this.foundEvidence = true;
    }
    for (const file of this.unread.files()) this.sink.file(file);
  }

  /** An archive has many files that are no evidence. One that someone chose to give is worth a warning. */
  private passOver(
    path: string,
    { not, reason = 'not recognised' }: Extract<Loose, { not: string }>,
    isGiven: boolean,
  ): void {
    if (this.losses.has(path)) return;
    const isPart = not === 'binary data' && looksLikePart(path);
    const what = isPart ? 'a later part of a split file (give all its parts together, in order)' : not;
    // The start of a text that nobody knows could be anything, so it is said once and not stored.
    const { code, message } = notRead(what.replace(/ \(it starts: .*/s, ''));
    if (reason === 'credentials' || !(isGiven || isPart)) return this.skipped(path, reason, what);
    this.skipped(path, reason);
    this.lost(path, new Loss(code, message, what));
  }

  private destinationOf(path: string): Destination {
    const { block } = this.sink;
    const [text, origin] = [++this.texts, this.origin];
    return {
      path,
      keep: block && ((one) => block(one, text)),
      done: (reading) => this.add(path, reading, text, origin),
    };
  }

  private addLoose(path: string, loose: Exclude<Loose, { not: string }>, destination: Destination): void {
    if ('exported' in loose) {
      this.foundEvidence = true;
      return this.sink.exported(loose.exported, path);
    }
    if (loose.isForeign) this.note(`${path} is a log, but with no line about an OpenShift install`);
    destination.done(loose);
  }

  private add(path: string, reading: FileReading & { isForeign?: boolean }, text?: number, origin = this.origin): void {
    const { hash, reader, lines, events, isForeign } = reading;
    this.files++;
    this.lines += lines;
    // Where errors are not looked for, a collector's file is taken on trust.
    const isTrusted = this.context.textOnly && text !== undefined && reader !== ANY_TEXT.id;
    this.foundEvidence ||= !isForeign && (isTrusted || events.some(isEvidence));
    if (events.some((event) => event.kind === 'notice' && event.code === 'damaged'))
      this.note(`${path} does not parse`);
    if (text !== undefined || events.length > 0)
      this.sink.file(
        { path, hash, reader, readerVersion: READER_VERSION, lines, ...placeOf(path), origin, events },
        text,
      );
  }

  private note(what: string): void {
    if (this.seen.length < 4) this.seen.push(printable(what));
  }
}

export interface ReadOptions extends Omit<ReadSettings, 'limits'> {
  limits?: Partial<Limits>;
  /** When adding to an install, a log is welcome for its text alone. */
  adding?: boolean;
  /** There is other evidence than these inputs, so that even none will do. */
  alongside?: boolean;
  /** Where the build put reading-thread.ts. */
  thread?: URL;
  /** The most of those to run. By default it follows the machine. */
  threads?: number;
  /** The most bytes that may be put aside on disk. */
  roomAside?: number;
}

/** Just under a file's first chunk, so that for a large one a thread starts at once. */
const LARGE_INPUT = 0.9 * 2 ** 20;
/** Less than this is read before anyone could take in a first picture. */
const LONG_WAIT = 8 * 2 ** 20;

/** Reads the inputs of one install into a sink, or refuses them if none is evidence. */
export async function readInputs(
  inputs: Iterable<Input> | AsyncIterable<Input>,
  sink: Sink,
  options: ReadOptions,
): Promise<void> {
  const limits = withDefaults(options.limits);
  const settings = { limits, catalogue: options.catalogue, team: options.team, wanted: options.wanted };
  const context = await contextOf(settings);
  const pool = new ReadingPool(options.thread, options.threads ?? poolSize(), settings, context);
  let taken = 0;
  const aside = sink.early && (await (await import('./aside.js')).Aside.before(pool, options.roomAside));
  const ingest = new Ingest(sink, context, aside ?? pool, (bytes) => {
    if ((taken += bytes) > LARGE_INPUT) pool.open();
    sink.progress?.(bytes);
  });
  const walk = new Walk(ingest, limits);
  try {
    await walk.inputs(inputs);
    if (aside && aside.size > LONG_WAIT) {
      await pool.settle();
      if (ingest.foundEvidence) await sink.early?.();
    }
    await aside?.readAll();
    await pool.settle();
    ingest.finish();
  } finally {
    await Promise.all([pool.close(), aside?.close()]);
  }
  if (
    ingest.foundEvidence ||
    ((options.adding || options.alongside) && ingest.lines > 0) ||
    (options.alongside && ingest.files === 0)
  )
    return;
  const others = ingest.files - ingest.seen.length;
  const seen = [
    ...ingest.seen,
    ...(others > 0
      ? [`${count(others, ingest.seen.length ? 'other file' : 'file')} held nothing about an install`]
      : []),
  ];
  throw new Refusal(
    'not-evidence',
    `No evidence of an OpenShift install: ${listOf(seen, 5) || 'there were no files'}.`,
    ACCEPTED,
  );
}
