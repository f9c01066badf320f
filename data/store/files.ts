// The files of an install: their events, and the text and objects that those were read from.
import type { Statement } from 'better-sqlite3';
import { filterOf } from '../model/block-filter.js';
import type { SourceFile, StoredFile } from '../model/files.js';
import { extended, sum } from '../model/lists.js';
import { pack, unpack, type BlockHead, type Packed, type PackedBlock } from '../model/log-blocks.js';
import { Refusal } from '../model/refusal.js';
import type { InstallEvent } from '../model/vocabulary.js';
import type { Db } from './database.js';
import { askForScrub } from './erasing.js';
import { ensureRoom } from './room.js';

interface Row {
  upload_id: number;
  file: number;
  path: string;
  hash: string;
  reader: string;
  reader_version: number;
  lines: number;
  folder: string | null;
  utc: number;
  skipped: string | null;
  others: number | null;
  has_text: number;
  read_by: string;
  has_objects: number;
  masked_by: number;
  origin: string | null;
  is_watched: number;
}

/** What a build stores files with. */
export interface Makers {
  /** A hash of its readers. */
  readBy: string;
  /** The version of its masking. */
  maskedBy: number;
}

/** Masking for the parts of one file. */
export interface Maskers {
  text: (bytes: Buffer) => Buffer;
  objects: (bytes: Buffer) => Buffer;
  events: (events: InstallEvent[]) => InstallEvent[];
}

export interface FileRecord {
  file: StoredFile;
  uploadId: number;
  /** Within its upload. */
  number: number;
  /** Whether anything of it was kept besides its events. */
  isKept: boolean;
  /** A watch wrote it, and may add to it. */
  isWatched: boolean;
  readBy: string;
  text(): Iterable<PackedBlock>;
  objects(): Iterable<PackedBlock>;
  /** One transaction, so that nothing goes through the same version twice. The file is then due to be read again. */
  mask(version: number, maskers: Maskers): void;
  /** One transaction, so that a file has either its old events or its new ones. */
  replaceEvents?: (events: InstallEvent[], readBy: string, readerVersion: number) => void;
}

const sourceOf = (row: Row): SourceFile => ({
  path: row.path,
  hash: row.hash,
  reader: row.reader,
  readerVersion: row.reader_version,
  lines: row.lines,
  ...(row.folder !== null && { folder: row.folder }),
  ...(row.utc === 1 && { utc: true }),
  ...(row.skipped !== null && { skipped: row.skipped }),
  ...(row.others !== null && { others: row.others }),
  maskedBy: row.masked_by,
  origin: row.origin ?? `upload ${row.upload_id}`,
});

type Key = [upload: number, file: number];
type BlockRow = Packed & { firstLine: number; lines: number; bounds: string; filter: Uint8Array | null };

/** The files of an install, and those of one upload that is about to join it. */
export function fileRecords(db: Db, id: string | undefined, pendingUpload?: number): FileRecord[] {
  const OWN = 'WHERE upload_id = ? AND file = ?';
  const column = <T, P extends unknown[] = Key>(sql: string): Statement<P, T> => db.prepare<P, T>(sql).pluck();
  const allEvents = column<string>(`SELECT body FROM events ${OWN} ORDER BY rowid`);
  const someEvents = column<string, [...Key, string]>(
    `SELECT body FROM events ${OWN} AND instr(?, kind) ORDER BY rowid`,
  );
  const blockIds = column<number>(`SELECT rowid FROM blocks ${OWN} ORDER BY first_line`);
  const block = db.prepare<[number], BlockRow>(
    'SELECT first_line AS firstLine, lines, bounds, packed, codec, bits AS filter FROM blocks LEFT JOIN block_filters USING (upload_id, file, first_line) WHERE blocks.rowid = ?',
  );
  const runIds = column<number>(`SELECT rowid FROM objects ${OWN} ORDER BY rowid`);
  const run = db.prepare<[number], Packed>('SELECT packed, codec FROM objects WHERE rowid = ?');
  // The upload may have been taken back meanwhile.
  const LIVE = `${OWN} AND (SELECT install_id FROM uploads WHERE id = upload_id) IS NOT NULL`;
  const [markRead, markMasked, forget, insert] = [
    db.prepare(`UPDATE files SET read_by = ?, reader_version = ? ${LIVE}`),
    db.prepare(`UPDATE files SET read_by = '', masked_by = ? ${LIVE} AND masked_by < ?`),
    db.prepare(`DELETE FROM events ${OWN}`),
    db.prepare('INSERT INTO events VALUES (?, ?, ?, ?, ?)'),
  ];

  function setEvents(key: Key, events: InstallEvent[]): void {
    const rows = events.map((event) => [event.kind, event.at, JSON.stringify(event)] as const);
    ensureRoom(db, sum(rows.map(([, , body]) => body.length)));
    forget.run(...key);
    for (const row of rows) insert.run(...key, ...row);
  }

  const replace = db.transaction((key: Key, events: InstallEvent[], readBy: string, version: number) => {
    if (markRead.run(readBy, version, ...key).changes > 0) setEvents(key, events);
  });

  function overwrite(table: 'blocks' | 'objects', rowid: number, key: Key, bytes: Buffer): void {
    const { packed, codec } = pack(bytes);
    ensureRoom(db, packed.length);
    db.prepare(`UPDATE ${table} SET packed = ?, codec = ? WHERE rowid = ?`).run(packed, codec, rowid);
    if (table === 'objects') return;
    const first = 'first_line = (SELECT first_line FROM blocks WHERE rowid = ?)';
    db.prepare(`UPDATE block_filters SET bits = ? ${OWN} AND ${first}`).run(filterOf(bytes), ...key, rowid);
  }

  const mask = db.transaction((key: Key, file: StoredFile, version: number, { text, objects, events }: Maskers) => {
    if (markMasked.run(version, ...key, version).changes === 0) return;
    const tables = [['blocks', blockIds, block, text] as const, ['objects', runIds, run, objects] as const];
    for (const [table, ids, read, change] of tables) {
      for (const rowid of ids.all(...key)) {
        const bytes = unpack(read.get(rowid) ?? gone());
        const changed = change(bytes);
        if (!changed.equals(bytes)) overwrite(table, rowid, key, changed);
      }
    }
    setEvents(key, events(file.events()));
    askForScrub(db);
  });

  function* textOf(key: Key): Iterable<PackedBlock> {
    for (const rowid of blockIds.all(...key)) {
      const { packed, codec, bounds, ...log } = block.get(rowid) ?? gone();
      yield { packed, codec, log: { ...log, bounds: JSON.parse(bounds) as BlockHead['bounds'] } };
    }
  }

  function* objectsOf(key: Key): Iterable<PackedBlock> {
    for (const rowid of runIds.all(...key)) yield run.get(rowid) ?? gone();
  }

  const recordOf = (row: Row): FileRecord => {
    const key: Key = [row.upload_id, row.file];
    const [hasText, hasObjects] = [row.has_text === 1, row.has_objects === 1];
    const events: StoredFile['events'] = (kinds) =>
      (kinds ? someEvents.all(...key, kinds.join()) : allEvents.all(...key))
        .map((body) => JSON.parse(body) as InstallEvent)
        .filter(({ kind }) => kinds?.includes(kind) ?? true);
    const file = extended(sourceOf(row), { events });
    return {
      file,
      uploadId: row.upload_id,
      number: row.file,
      isKept: hasText || hasObjects,
      isWatched: row.is_watched === 1,
      readBy: row.read_by,
      text: () => (hasText ? textOf(key) : []),
      objects: () => (hasObjects ? objectsOf(key) : []),
      mask: (...args) => mask.immediate(key, file, ...args),
      replaceEvents: (...args) => replace.immediate(key, ...args),
    };
  };
  const rows = db
    .prepare<[string | null, number | null], Row>(
      `SELECT files.*, id IN (SELECT upload_id FROM watches) AS is_watched
      FROM uploads JOIN files ON upload_id = id WHERE install_id = ? OR id = ?`,
    )
    .iterate(id ?? null, pendingUpload ?? null);
  return Array.from(rows, recordOf);
}

export const hasOlderMasking = (db: Db, version: number): boolean =>
  db
    .prepare('SELECT 1 FROM uploads JOIN files ON upload_id = id WHERE install_id NOT NULL AND masked_by < ?')
    .get(version) !== undefined;

function gone(): never {
  throw new Refusal('not-found', 'That evidence was deleted while it was being read.');
}
