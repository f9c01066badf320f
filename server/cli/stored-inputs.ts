// Inputs that are the ids of stored installs.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { overriding } from '../../data/history/options.js';
import type { Timeline } from '../../data/model/document.js';
import type { SeenBefore } from '../../data/model/faults.js';
import type { StoredFile } from '../../data/model/files.js';
import { Refusal } from '../../data/model/refusal.js';
import { openStore, peekAtStore, STORE_FILE, type Db } from '../../data/store/database.js';
import { getInstall, holdsFiles, noSuchInstall, type InstallRecord } from '../../data/store/installs.js';
import { withOwnBaseline } from '../own-baseline.js';
import { recall, type Recalled } from '../seen-before.js';
import { storedFiles } from '../stored.js';
import { dataDirectory, teamOf, type Flags } from './shared.js';

/** Opens the store for as long as `work` takes. A store that does not exist is not made just to say so. */
export async function withStored<T>(
  ids: string[],
  flags: Flags,
  work: (installs: InstallRecord[], db: Db) => T | Promise<T>,
): Promise<T> {
  const directory = dataDirectory(flags);
  if (!existsSync(join(directory, STORE_FILE)))
    throw ids[0] ? noSuchInstall(ids[0]) : new Refusal('not-found', `There is no store in ${directory}.`);
  const db = openStore(directory);
  try {
    return await work(
      ids.map((id) => getInstall(db, id)),
      db,
    );
  } finally {
    db.close();
  }
}

/** Hands the files of these installs to `work`, with what they were stored with. */
export const withStoredFiles = <T>(
  ids: string[],
  flags: Flags,
  work: (files: StoredFile[], installs: InstallRecord[]) => T | Promise<T>,
): Promise<T> =>
  withStored(ids, flags, async (installs, db) => {
    const files: StoredFile[][] = [];
    for (const id of ids) files.push(await storedFiles(db, id, await teamOf(flags)));
    return work(await withOwnBaseline(db, files.flat(), overriding(installs[0]?.options ?? {}, flags)), installs);
  });

/** It writes nothing, and a store that would have to be migrated first is left alone. */
export async function recallStored(
  timeline: Timeline,
  files: StoredFile[],
  flags: Flags,
  wanted: Recalled,
): Promise<SeenBefore | undefined> {
  const db = peekAtStore(dataDirectory(flags));
  try {
    const seen = db && (await recall(db, await teamOf(flags), timeline, wanted));
    // An install that holds this very evidence is no other sighting.
    const read = files.filter(({ skipped }) => !skipped).map(({ hash }) => hash);
    return seen && { ...seen, installs: seen.installs.filter(({ id }) => !holdsFiles(db, id, read)) };
  } finally {
    db?.close();
  }
}
