// An upload that goes on growing after it has joined its install, for as long as a directory is watched.
import { hostname } from 'node:os';
import { basename } from 'node:path';
import type { ReadFile } from '../model/files.js';
import type { PackedBlock } from '../model/log-blocks.js';
import { Refusal } from '../model/refusal.js';
import { SECOND } from '../model/stamp.js';
import type { Db } from './database.js';
import { isRunning } from './erasing.js';
import { fileRecords, type FileRecord, type Makers } from './files.js';
import { noSuchInstall } from './installs.js';
import { ensureRoom, explained } from './room.js';
import { Upload, type NewInstall } from './uploads.js';

/** A watch gives a sign of life this often, and is taken for dead when it has missed a few. */
export const PULSE = 5 * SECOND;
const SILENCE = 4 * PULSE;

export interface WatchRow {
  id: string;
  upload: number;
  host: string;
  pid: number;
  aliveAt: number | null;
  /** JSON. */
  positions: string;
}

const WATCHES = `SELECT install_id AS id, upload_id AS upload, host, pid, alive_at AS aliveAt, positions
  FROM watches JOIN uploads ON upload_id = uploads.id WHERE install_id NOT NULL`;

const isAlive = ({ host, pid, aliveAt }: WatchRow): boolean =>
  aliveAt !== null && Date.now() - aliveAt < SILENCE && (host !== hostname() || isRunning(pid));

/** Newest first. */
export const watchesOf = (db: Db, directory: string): WatchRow[] =>
  db.prepare<[string], WatchRow>(`${WATCHES} AND directory = ? ORDER BY upload_id DESC`).all(directory);

export interface Liveness {
  /** Goes up whenever the install's evidence changes. */
  revision: number;
  /** Null if it never was watched. */
  watch: 'running' | 'ended' | null;
}

export function livenessOf(db: Db, id: string): Liveness {
  const revision = db.prepare<[string], number>('SELECT revision FROM installs WHERE id = ?').pluck().get(id);
  if (revision === undefined) throw noSuchInstall(id);
  const row = db.prepare<[string], WatchRow>(`${WATCHES} AND install_id = ?`).get(id);
  return { revision, watch: row ? (isAlive(row) ? 'running' : 'ended') : null };
}

/** A new install with nothing in it yet. */
export function addWatch(db: Db, directory: string, install: NewInstall, makers: Makers): WatchRow {
  const insert = db.prepare("INSERT INTO watches SELECT id, ?, '{}', NULL FROM uploads WHERE install_id = ?");
  const given = { name: `watch of ${basename(directory)}`, redacted: false };
  const id = new Upload(db, makers).publish(install, given, (own) => insert.run(directory, own));
  return db.prepare<[string], WatchRow>(`${WATCHES} AND install_id = ?`).get(id) as WatchRow;
}

/** What has come to one file. Its hash is its name, and stays the same as it grows; its events are all that it now has. */
export interface Growth {
  file: ReadFile;
  blocks: PackedBlock[];
  /** The blocks take the place of the objects that it had. */
  replaces?: boolean;
}

export class GrowingUpload {
  /** Takes the upload over from whichever process last watched. */
  constructor(
    private readonly db: Db,
    private readonly row: WatchRow,
    private readonly makers: Makers,
  ) {
    if (isAlive(row))
      throw new Refusal('store', `Process ${row.pid} is already watching this directory, as the install ${row.id}.`);
    db.prepare('UPDATE uploads SET host = ?, pid = ? WHERE id = ?').run(hostname(), process.pid, row.upload);
    this.pulse();
  }

  files(): FileRecord[] {
    return fileRecords(this.db, undefined, this.row.upload);
  }

  /** One transaction, so that after a kill the positions and the evidence agree. */
  write(growths: Growth[], positions: string): void {
    const { db, row } = this;
    try {
      ensureRoom(db, 2 ** 20);
      db.transaction(() => {
        this.pulse();
        for (const growth of growths) this.grow(growth);
        db.prepare('UPDATE watches SET positions = ? WHERE upload_id = ?').run(positions, row.upload);
        db.prepare('UPDATE installs SET revision = revision + 1 WHERE id = ?').run(row.id);
      }).immediate();
    } catch (error) {
      if ((explained(error) as Partial<Refusal>).code !== 'disk-full') throw error;
      throw new Refusal('disk-full', 'The disk that holds the store is full. Make room and watch again, to go on.');
    }
  }

  /** Refuses if the upload is no longer this process's to write to. */
  pulse(): void {
    const { db, row } = this;
    const now = db.prepare<[number], WatchRow>(`${WATCHES} AND upload_id = ?`).get(row.upload);
    if (!now) throw new Refusal('not-found', `What was watched of the install ${row.id} has been deleted.`);
    if (now.pid !== process.pid || now.host !== hostname())
      throw new Refusal('store', `Process ${now.pid} has taken over the watching of this directory.`);
    db.prepare('UPDATE watches SET alive_at = ? WHERE upload_id = ?').run(Date.now(), row.upload);
  }

  end(): void {
    this.db
      .prepare('UPDATE watches SET alive_at = NULL WHERE upload_id = (SELECT id FROM uploads WHERE id = ? AND pid = ?)')
      .run(this.row.upload, process.pid);
  }

  private grow({ file, blocks, replaces }: Growth): void {
    const { db, row } = this;
    const number = db
      .prepare(
        `INSERT INTO files (upload_id, file, path, hash, reader, reader_version, lines, utc, has_text, has_objects, read_by, masked_by)
        SELECT :upload, coalesce(max(iif(hash = :hash, file, NULL)), max(file) + 1, 0), :path, :hash, :reader,
          :readerVersion, :lines, :utc, :lines > 0, :lines = 0, :readBy, :maskedBy
        FROM files WHERE upload_id = :upload
        ON CONFLICT DO UPDATE SET lines = :lines, read_by = :readBy RETURNING file`,
      )
      .pluck()
      .get({ ...file, utc: Number(file.utc ?? false), upload: row.upload, ...this.makers }) as number;
    const key = [row.upload, number];
    if (replaces) db.prepare('DELETE FROM objects WHERE upload_id = ? AND file = ?').run(...key);
    const insert = (table: string, ...values: unknown[]): unknown =>
      db.prepare(`INSERT INTO ${table} VALUES (?, ?${', ?'.repeat(values.length)})`).run(...key, ...values);
    for (const { packed, codec, log } of blocks) {
      if (log?.filter) insert('block_filters', log.firstLine, log.filter);
      if (log) insert('blocks', log.firstLine, log.lines, JSON.stringify(log.bounds), packed, codec);
      else insert('objects', codec, packed);
    }
    this.setEvents(key, file);
  }

  /** Most are as they were, and only the rows that differ are written. */
  private setEvents(key: number[], { events }: ReadFile): void {
    const { db } = this;
    const OWN = 'WHERE upload_id = ? AND file = ?';
    const rows = db
      .prepare<number[], number>(`SELECT rowid FROM events ${OWN} ORDER BY rowid`)
      .pluck()
      .all(...key);
    const [update, insert, remove] = [
      db.prepare('UPDATE events SET kind = :kind, stamp = :at, body = :body WHERE rowid = :rowid AND body != :body'),
      db.prepare('INSERT INTO events VALUES (?, ?, ?, ?, ?)'),
      db.prepare('DELETE FROM events WHERE rowid = ?'),
    ];
    for (const [index, event] of events.entries()) {
      const [rowid, body] = [rows[index], JSON.stringify(event)];
      if (rowid === undefined) insert.run(...key, event.kind, event.at, body);
      else update.run({ kind: event.kind, at: event.at, body, rowid });
    }
    for (const rowid of rows.slice(events.length)) remove.run(rowid);
  }
}
