// The files of a watch as they grow. What comes is masked and read at once, and stored with the next flush.
import { createHash } from 'node:crypto';
import type { SourceFile } from '../../data/model/files.js';
import { pack, packer, unpack, type PackedBlock } from '../../data/model/log-blocks.js';
import type { InstallEvent } from '../../data/model/vocabulary.js';
import type { FileRecord } from '../../data/store/files.js';
import type { GrowingUpload, Growth, WatchRow } from '../../data/store/watches.js';
import { versionsIn, versionText, WATCHED, type Seen } from '../../ingest/grammars/changes.js';
import { maskObjects } from '../../ingest/grammars/object-masking.js';
import { placeOf, routeOfFile } from '../../ingest/layouts.js';
import type { ReadContext } from '../../ingest/readers/context.js';
import { logBlocks, READER_VERSION, type TextSink } from '../../ingest/readers/file-reader.js';
import { LogFile } from '../../ingest/readers/logs/log-file.js';
import { ANY_TEXT } from '../../ingest/readers/logs/log-readers.js';
import { ObjectHistory } from '../../ingest/readers/objects/object-history.js';
import { joined, once } from '../../ingest/sources/chunks.js';
import type { FilePosition } from '../../ingest/sources/growing.js';

/** Where a watch goes on from. They are stored in the same transaction as what was read. */
export interface Positions {
  log?: FilePosition;
  /** How many times something has been piped in. */
  pipes?: number;
  cluster?: string;
  /** The number of the update that `--update latest` is waiting to see the end of. */
  update?: number;
  /** By the path of a container's log: which crash its last lines are of. */
  crashes?: Record<string, string>;
}

export const positionsOf = ({ positions }: WatchRow): Positions => JSON.parse(positions) as Positions;

const RUN_SIZE = 256 * 1024;
/** More than this does not wait for the next flush. */
const MOST_QUEUED = 4 * RUN_SIZE;

interface Log {
  path: string;
  reader: LogFile;
  blocks: PackedBlock[];
}

interface Objects {
  history: ObjectHistory;
  /** Masked versions that are not stored yet. */
  queued: Buffer[];
  replaces?: boolean;
}

const runsOf = (record: FileRecord): Buffer[] => [...record.objects()].map(unpack);

function* unpacked(blocks: Iterable<PackedBlock>): Iterable<Buffer> {
  for (const block of blocks) yield unpack(block);
}

export class Recording {
  readonly id: string;
  readonly positions: Positions;
  /** Goes up with each flush that stored something. */
  flushes = 0;
  /** By hash. */
  private readonly logs = new Map<string, Log>();
  /** By path. */
  private readonly objects = new Map<string, Objects>();
  private readonly packed = packer();
  private queuedBytes = 0;

  constructor(
    row: WatchRow,
    readonly upload: GrowingUpload,
    private readonly context: ReadContext,
  ) {
    [this.id, this.positions] = [row.id, positionsOf(row)];
    for (const record of upload.files()) {
      const { path, reader } = record.file;
      if (reader === WATCHED)
        this.objects.set(path, { history: new ObjectHistory(path, context, unpacked(record.objects())), queued: [] });
    }
  }

  /**
   * Adds whole lines to a log. Each `generation` of a path is a file of its own. `moved` changes the positions to
   * match, at a moment when no flush can come between the two.
   */
  async addLines(path: string, generation: number, lines: Buffer, moved?: () => void): Promise<void> {
    const blocks = [];
    for await (const block of logBlocks(once(lines), this.context)) blocks.push(block);
    const { reader } = this.logAt(path, generation);
    for (const block of blocks) reader.push(block);
    moved?.();
    this.queued(lines.length);
  }

  /** Adds a version of an object, unless it is only a heartbeat. Gives whether it did. */
  addVersion(path: string, name: string, seen: Seen, object: object): boolean {
    const file = this.objects.get(path) ?? { history: new ObjectHistory(path, this.context), queued: [] };
    const masked = maskObjects(Buffer.from(versionText(seen, object)));
    const [version] = versionsIn(masked.toString());
    if (!version || !file.history.isNews(name, version)) return false;
    this.objects.set(path, file);
    file.history.add(version);
    file.queued.push(masked);
    this.queued(masked.length);
    return true;
  }

  /** Changes positions that no evidence goes with. */
  note(changed: Positions): void {
    Object.assign(this.positions, changed);
    this.queued(1);
  }

  /** For a file of one object, whose earlier versions are not wanted. */
  replace(path: string, object: object): void {
    this.objects.set(path, { history: new ObjectHistory(path, this.context), queued: [], replaces: true });
    this.addVersion(path, '', 'listed', object);
  }

  /** The object that was last stored by `replace`. */
  replaced(path: string): unknown {
    const [version] = versionsIn(
      joined(
        this.upload
          .files()
          .filter(({ file }) => file.path === path)
          .flatMap(runsOf),
      ).toString(),
    );
    return version && JSON.parse(version.json);
  }

  *histories(): Iterable<[path: string, history: ObjectHistory]> {
    for (const [path, { history }] of this.objects) yield [path, history];
  }

  historyAt(path: string): ObjectHistory | undefined {
    return this.objects.get(path)?.history;
  }

  flush(): void {
    if (this.queuedBytes === 0) return;
    this.queuedBytes = 0;
    const growths: Growth[] = [];
    const fileOf = (path: string, own: Pick<SourceFile, 'hash' | 'reader' | 'lines'>, events: InstallEvent[]) => ({
      ...own,
      ...placeOf(path),
      path,
      readerVersion: READER_VERSION,
      events,
    });
    for (const [hash, { path, reader, blocks }] of this.logs) {
      if (blocks.length === 0) continue;
      const { events, ...read } = reader.end();
      growths.push({ file: fileOf(path, { ...read, hash }, events), blocks: blocks.splice(0) });
      // Containers are many, and each gains a few lines only when it crashes.
      if (read.reader !== ANY_TEXT.id) this.logs.delete(hash);
    }
    for (const [path, { history, queued, replaces }] of this.objects) {
      if (queued.length === 0) continue;
      const file = fileOf(path, { hash: this.hashOf(path), reader: WATCHED, lines: 0 }, history.events());
      growths.push({ file, blocks: [pack(joined(queued.splice(0)))], replaces });
    }
    this.upload.write(growths, JSON.stringify(this.positions));
    this.flushes++;
  }

  private queued(bytes: number): void {
    if ((this.queuedBytes += bytes) > MOST_QUEUED) this.flush();
  }

  /** Not of its text, as an upload's is: the page names a file by its hash, and must still find it when it has grown. */
  private hashOf(path: string, generation = 0): string {
    return createHash('sha1').update(`${this.id} ${path} ${generation}`).digest('hex');
  }

  /** A reader that has been through what is stored of it, so that its events go on as if it had never stopped. */
  private logAt(path: string, generation: number): Log {
    const hash = this.hashOf(path, generation);
    const known = this.logs.get(hash);
    if (known) return known;
    const route = routeOfFile(path);
    const blocks: PackedBlock[] = [];
    const keep: TextSink = (one) => blocks.push(this.packed(one));
    const reader = new LogFile(route.to === 'log' ? route.reader : ANY_TEXT, this.context, keep);
    const stored = this.upload.files().find(({ file }) => file.hash === hash);
    for (const bytes of unpacked(stored?.text() ?? [])) {
      reader.push(bytes);
      blocks.length = 0;
    }
    const log = { path, reader, blocks };
    this.logs.set(hash, log);
    return log;
  }
}
