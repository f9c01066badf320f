import { promisify } from 'node:util';
import { inflateRaw } from 'node:zlib';
import { uniqueBy } from '../common/lists.js';
import type { LogBlock } from '../events/vocabulary.js';
import type { Db } from './database.js';

const inflate = promisify(inflateRaw);

export interface StoredLog {
  uploadId: number;
  file: number;
  path: string;
  hash: string;
  reader: string;
  folder: string | null;
  lines: number;
}

export interface StoredBlock extends Omit<LogBlock, 'text'> {
  rowid: number;
}

/** Every file of an install whose text was kept, by path. */
export const listLogs = (db: Db, id: string): StoredLog[] =>
  db
    .prepare<[string], StoredLog>(
      'SELECT upload_id AS uploadId, file, path, hash, reader, folder, lines FROM uploads JOIN files ON upload_id = id WHERE install_id = ? AND has_text ORDER BY path, hash',
    )
    .all(id);

/** The same text under two paths is searched once. */
export const distinctLogs = (logs: StoredLog[]): StoredLog[] =>
  uniqueBy(logs, ({ hash, folder }) => `${hash} ${folder}`);

export function blockLister(db: Db): (log: StoredLog) => StoredBlock[] {
  const select = db.prepare<[number, number], { rowid: number; firstLine: number; lines: number; bounds: string }>(
    'SELECT rowid, first_line AS firstLine, lines, bounds FROM blocks WHERE upload_id = ? AND file = ? ORDER BY first_line',
  );
  return ({ uploadId, file }) =>
    select.all(uploadId, file).map((row) => ({ ...row, bounds: JSON.parse(row.bounds) as LogBlock['bounds'] }));
}

/** Empty if the install was deleted meanwhile. */
export async function blockText(db: Db, { uploadId }: StoredLog, { rowid }: StoredBlock): Promise<string> {
  const deflated = db
    .prepare<[number, number], Buffer>('SELECT deflated FROM blocks WHERE rowid = ? AND upload_id = ?')
    .pluck()
    .get(rowid, uploadId);
  return deflated ? (await inflate(deflated, { chunkSize: 512 * 1024 })).toString() : '';
}
