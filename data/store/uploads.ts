// An upload goes in as small batches that nothing reads, until one last transaction gives it to an install.
import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { threadId } from 'node:worker_threads';
import type { TimelineOptions } from '../model/document.js';
import { held, type ReadFile } from '../model/files.js';
import type { PackedBlock } from '../model/log-blocks.js';
import { Refusal } from '../model/refusal.js';
import type { InstallSummary } from '../model/summary.js';
import type { Db } from './database.js';
import { askForScrub, clear, CONTENT } from './erasing.js';
import { fileRecords, type FileRecord, type Makers } from './files.js';
import { hasInstall, noSuchInstall } from './installs.js';
import { ensureRoom, writeIfRoom } from './room.js';
import { copiesAmong, settle } from './twins.js';

const BATCH_BYTES = 2 ** 20;
/** So many events stay in memory, which spares reading them back. More would make memory grow with the upload. */
const MOST_HELD = 30_000;

export interface NewInstall {
  /** Asked when it is published, with the names that are in use by then. */
  name: (taken: string[]) => string;
  options: TimelineOptions;
  summary: InstallSummary;
}

export interface Given {
  name: string;
  redacted: boolean;
}

/** What makes two files of an install the same one. */
export const FILE_KEY = `path || ' ' || hash || ' ' || (has_text OR has_objects)`;
const HELD_KEYS = `SELECT ${FILE_KEY} FROM uploads JOIN files ON upload_id = id WHERE install_id = ?`;
const keyOf = ({ file, isKept }: FileRecord): string => `${file.path} ${file.hash} ${Number(isKept)}`;

interface Arriving {
  file: number;
  hasText?: boolean;
  hasObjects?: boolean;
}

function forgetter(db: Db): (upload: number, file: number) => void {
  const all = ['files', ...CONTENT].map((table) => db.prepare(`DELETE FROM ${table} WHERE upload_id = ? AND file = ?`));
  return (...key) => all.forEach((statement) => statement.run(...key));
}

export class Upload {
  private readonly id: number;
  private files = 0;
  /** The files whose text has begun to arrive. */
  private readonly arriving = new Map<number | undefined, Arriving>();
  private readonly rows: Record<'files' | 'repeats' | (typeof CONTENT)[number], unknown[][]> = {
    files: [],
    repeats: [],
    events: [],
    blocks: [],
    block_filters: [],
    objects: [],
  };
  private queuedBytes = 0;
  private held: ReadFile[] | undefined = [];
  private events = 0;
  private readonly known = new Set<string>();
  private readonly duplicates: number[] = [];
  /** The files that are from another install, not from an archive. */
  private readonly copies = new Set<number>();
  /** The files of earlier uploads that go when this is published, each with what takes its place. */
  private readonly displaced = new Map<FileRecord, FileRecord | undefined>();

  /** `into` is the install to add to, if it is not a new one. */
  constructor(
    private readonly db: Db,
    private readonly makers: Makers,
    private readonly into?: string,
  ) {
    if (into !== undefined && !hasInstall(db, into)) throw noSuchInstall(into);
    ensureRoom(db, 0);
    this.id = Number(
      db
        .prepare('INSERT INTO uploads (host, pid, thread, touched_at) VALUES (?, ?, ?, ?)')
        .run(hostname(), process.pid, threadId, Date.now()).lastInsertRowid,
    );
  }

  /** `text` tells whose it is: that file is added later, with the same number. */
  addBlock({ packed, codec, log }: PackedBlock, text: number): void {
    const arriving = this.arriving.get(text) ?? { file: this.files++ };
    const { file } = arriving;
    arriving[log ? 'hasText' : 'hasObjects'] = true;
    this.arriving.set(text, arriving);
    if (log?.filter) this.queue('block_filters', [file, log.firstLine, log.filter], log.filter.length);
    if (log)
      this.queue('blocks', [file, log.firstLine, log.lines, JSON.stringify(log.bounds), packed, codec], packed.length);
    else this.queue('objects', [file, codec, packed], packed.length);
  }

  addFile(read: ReadFile, text?: number, isCopy = false): void {
    const { path, hash, reader, readerVersion, lines, folder, utc, skipped, others, origin } = read;
    const { file, hasText = false, hasObjects = false } = this.arriving.get(text) ?? { file: this.files++ };
    this.arriving.delete(text);
    const isKept = hasText || hasObjects;
    // A team's rules are those of the moment, so their matches are looked for afresh wherever the text is kept.
    const events = isKept ? read.events.filter(({ kind }) => kind !== 'match') : read.events;
    const key = `${path} ${hash} ${Number(isKept)}`;
    if (this.known.has(key)) return void (isKept && this.duplicates.push(file));
    this.known.add(key);
    if (isCopy) this.copies.add(file);
    if ((this.events += events.length) > MOST_HELD) this.held = undefined;
    this.held?.push({ ...read, events });
    const [place, flags] = [
      [folder ?? null, Number(utc ?? false)],
      [Number(hasText), this.makers.readBy, Number(hasObjects), this.makers.maskedBy, origin ?? null],
    ];
    this.queue(
      'files',
      [file, path, hash, reader, readerVersion, lines, ...place, skipped ?? null, others ?? null, ...flags],
      200,
    );
    for (const event of events) {
      const body = JSON.stringify(event);
      this.queue('events', [file, event.kind, event.at, body], body.length);
    }
  }

  /**
   * Writes what is still queued, and gives the files that the install will have. The upload stays pending.
   * `masked` gives a file of an earlier upload as today's masking shows it.
   */
  finish(masked: (record: FileRecord) => FileRecord): FileRecord[] {
    const { db, id } = this;
    this.flush();
    this.known.clear();
    const all = fileRecords(db, this.into, id).map(masked);
    // A watch goes on adding to its files.
    const earlier = all.filter(({ uploadId, isWatched }) => uploadId !== id && !isWatched);
    const [read = [], copied = []] = [false, true].map((isCopy) =>
      all.filter(({ uploadId, number }) => uploadId === id && this.copies.has(number) === isCopy),
    );
    const gone = new Map<FileRecord, FileRecord | undefined>(settle([...earlier, ...copied], read));
    const staying = (files: FileRecord[]): FileRecord[] => files.filter((one) => !gone.has(one));
    for (const [copy, twin] of copiesAmong(staying(copied), staying(earlier))) gone.set(copy, twin);
    for (const [record, twin] of gone) {
      if (record.uploadId !== id) this.displaced.set(record, twin);
      else this.duplicates.push(record.number);
      if (record.uploadId === id && twin && twin.uploadId !== id)
        this.queue('repeats', [keyOf(twin), Number(twin.file.skipped !== undefined)], 200);
    }
    this.flush();
    // A file's hash is known only at its end, when its text is already written.
    const forget = forgetter(db);
    db.transaction(() => this.duplicates.forEach((file) => forget(id, file)))();
    return this.withHeld(staying(all));
  }

  /** Its own files so far. */
  soFar(): FileRecord[] {
    this.flush();
    return this.withHeld(fileRecords(this.db, undefined, this.id));
  }

  /** Makes the upload part of its install. `alongside` runs in the same transaction, with the install's new revision. */
  publish(install: NewInstall, given: Given, alongside: (id: string, revision: number) => void): string {
    const { db } = this;
    const id = this.into ?? randomBytes(5).toString('hex');
    // The one commit that must survive a power cut. It takes the earlier ones to the disk with it.
    db.pragma('synchronous = FULL');
    db.transaction(() => {
      if (this.into === undefined) {
        const insert = db.prepare(
          'INSERT INTO installs (id, name, created_at, options, summary) VALUES (?, ?, ?, ?, ?)',
        );
        insert.run(
          id,
          install.name(db.prepare<[], string>('SELECT name FROM installs').pluck().all()),
          new Date().toISOString(),
          JSON.stringify(install.options),
          JSON.stringify(install.summary),
        );
      }
      const revision = db
        .prepare<[string], number>('UPDATE installs SET revision = revision + 1 WHERE id = ? RETURNING revision')
        .pluck()
        .get(id);
      if (revision === undefined) throw noSuchInstall(id);
      this.touch();
      if (db.prepare(`SELECT 1 FROM repeats WHERE upload_id = ? AND key NOT IN (${HELD_KEYS})`).get(this.id, id))
        throw new Refusal('aborted', 'An upload with some of the same files was removed meanwhile. Send this again.');
      db.prepare('UPDATE uploads SET install_id = ?, name = ?, redacted = ? WHERE id = ?').run(
        id,
        given.name,
        Number(given.redacted),
        this.id,
      );
      this.displace(id);
      alongside(id, revision);
    }).immediate();
    db.pragma('synchronous = NORMAL');
    // While there is room: a log that cannot be emptied into the store would keep anyone from deleting.
    writeIfRoom(() => db.pragma('wal_checkpoint(PASSIVE)'));
    return id;
  }

  discard(): void {
    clear(this.db, this.id);
  }

  private withHeld(records: FileRecord[]): FileRecord[] {
    const inMemory = new Map(this.held?.map((file) => [`${file.path} ${file.hash}`, held(file)]));
    return records.map((record) => {
      const file = record.uploadId === this.id ? inMemory.get(`${record.file.path} ${record.file.hash}`) : undefined;
      return file ? { ...record, file } : record;
    });
  }

  /** An earlier upload did give the file, so it gets the new copy if this one is taken back. */
  private displace(install: string): void {
    const { db } = this;
    const forget = forgetter(db);
    const isThere = db.prepare(
      `SELECT 1 FROM uploads JOIN files ON upload_id = id WHERE install_id = ? AND id = ? AND file = ? AND ${FILE_KEY} = ?`,
    );
    const [rekey, repeat] = [
      db.prepare(
        'UPDATE repeats SET key = ? WHERE key = ? AND upload_id IN (SELECT id FROM uploads WHERE install_id = ?)',
      ),
      db.prepare('INSERT INTO repeats VALUES (?, ?, ?)'),
    ];
    for (const [old, heir] of this.displaced) {
      if (!isThere.get(install, old.uploadId, old.number, keyOf(old))) continue;
      forget(old.uploadId, old.number);
      if (old.isKept) askForScrub(db);
      if (!heir) continue;
      rekey.run(keyOf(heir), keyOf(old), install);
      repeat.run(old.uploadId, keyOf(heir), Number(heir.file.skipped !== undefined));
    }
  }

  private queue(table: keyof Upload['rows'], row: unknown[], bytes: number): void {
    this.rows[table].push(row);
    if ((this.queuedBytes += bytes) > BATCH_BYTES) this.flush();
  }

  private touch(): void {
    const { changes } = this.db
      .prepare('UPDATE uploads SET touched_at = ? WHERE id = ? AND touched_at > 0')
      .run(Date.now(), this.id);
    if (changes === 0)
      throw new Refusal('aborted', 'This upload stood still for so long that it was cleared away. Send it again.');
  }

  private flush(): void {
    ensureRoom(this.db, this.queuedBytes);
    this.queuedBytes = 0;
    this.db
      .transaction(() => {
        this.touch();
        for (const [table, rows] of Object.entries(this.rows)) {
          if (!rows[0]) continue;
          const insert = this.db.prepare(`INSERT INTO ${table} VALUES (?${', ?'.repeat(rows[0].length)})`);
          for (const row of rows.splice(0)) insert.run(this.id, ...row);
        }
      })
      .immediate();
  }
}
