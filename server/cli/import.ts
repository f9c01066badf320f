import { groupBy } from '../../data/model/lists.js';
import { Refusal } from '../../data/model/refusal.js';
import type { ListedInstall } from '../../data/model/summary.js';
import { count, listOf, printable } from '../../data/model/words.js';
import { groupsOf } from '../../data/present/compare/groups.js';
import { groupLines, groupsLead } from '../../data/present/compare/listed.js';
import { openStore, type Db } from '../../data/store/database.js';
import { sweep } from '../../data/store/erasing.js';
import { getInstall } from '../../data/store/installs.js';
import { notesIn } from '../../data/store/notes.js';
import { takesNoWrites } from '../../data/store/room.js';
import type { Wanted } from '../../ingest/readers/context.js';
import { storeInputs } from '../storing.js';
import { dataDirectory, inputsOf, isStoredId, warnOfLosses, withProgress, type Flags } from './shared.js';

export type ImportFlags = Flags & { into?: string; name?: string; each?: boolean; force?: boolean; wanted?: Wanted };

const store = (db: Db, names: string[], flags: ImportFlags): ReturnType<typeof storeInputs> =>
  withProgress(names, flags, (reading) =>
    storeInputs(db, inputsOf(names), {
      ...reading,
      copies: names.filter(isStoredId),
      into: flags.into,
      sameCluster: !flags.force,
      name: flags.name,
      options: flags,
      wanted: flags.wanted,
    }).catch((error: unknown) => {
      if (!(error instanceof Refusal) || error.code !== 'different-clusters') throw error;
      throw new Refusal(error.code, error.problem, 'Nothing was added. Import it without --into, or add --force.');
    }),
  );

async function inStore<T>(flags: Flags, work: (db: Db) => Promise<T>): Promise<T> {
  const db = openStore(dataDirectory(flags));
  try {
    sweep(db);
    return await work(db);
  } finally {
    db.close();
  }
}

/** Stores the inputs as one install, and gives its id. */
export const importInputs = (names: string[], flags: ImportFlags): Promise<string> =>
  inStore(flags, async (db) => (await store(db, names, flags)).id);

async function importEach(db: Db, names: string[], flags: ImportFlags): Promise<void> {
  const stored: ListedInstall[] = [];
  for (const name of names) {
    try {
      const { id, timeline } = await store(db, [name], flags);
      warnOfLosses(timeline, name);
      stored.unshift(getInstall(db, id));
      console.log(`${id}\t${timeline.install.outcome}\t${printable(name)}`);
    } catch (error) {
      // The rest would fail too.
      if (!(error instanceof Refusal) || takesNoWrites(error)) throw error;
      console.error(printable(`shiftline: skipped ${name}: ${error.problem}`));
      process.exitCode = 1;
    }
  }
  const tally = [...groupBy(stored.toReversed(), ({ outcome }) => outcome)].map(
    ([outcome, { length }]) => `${length} ${outcome}`,
  );
  console.error(
    `Stored ${stored.length} of ${count(names.length, 'input')}${tally.length > 0 ? `: ${listOf(tally)}` : ''}.`,
  );
  const groups = groupsOf(stored, notesIn(db));
  if (groups.length > 0) console.error([groupsLead(groups), ...groups.flatMap(groupLines)].join('\n'));
}

export async function importCommand(names: string[], flags: ImportFlags): Promise<void> {
  if (flags.each) return inStore(flags, (db) => importEach(db, names, flags));
  const { id, timeline } = await inStore(flags, (db) => store(db, names, flags));
  warnOfLosses(timeline);
  console.log(id);
}
