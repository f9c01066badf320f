// The faults of the stored installs, without the rest of their summaries.
import type { Faulty } from '../model/faults.js';
import type { Db } from './database.js';

/** Newest first. `isStale` is 1 if another build or other rules gave it that signature. */
export const faultyIn = (db: Db, build: string): (Faulty & { isStale: number })[] =>
  db
    .prepare<[string], Faulty & { isStale: number }>(
      `SELECT id, name, summary ->> 'signature' AS signature, install_id IS NULL AS isStale FROM installs
       LEFT JOIN projections ON id = install_id AND installs.revision = projections.revision AND build = ?
       WHERE signature IS NOT NULL ORDER BY installs.rowid DESC`,
    )
    .all(build);
