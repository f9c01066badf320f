// Opens a command's INPUT for questions. One that is not stored yet goes into a store that lasts as long as the command.
import { checkedOptions } from '../../data/history/options.js';
import type { TimelineOptions } from '../../data/model/document.js';
import { passingFolder, type Db } from '../../data/store/database.js';
import type { Wanted } from '../../ingest/readers/context.js';
import { isStoredId, type Flags } from './shared.js';
import { withStored } from './stored-inputs.js';

export async function withInput(
  name: string,
  given: Flags,
  wanted: Wanted | undefined,
  work: (db: Db, id: string, options: TimelineOptions) => Promise<void>,
): Promise<void> {
  const isStored = isStoredId(name);
  const flags = isStored ? given : { ...given, data: passingFolder() };
  const id = isStored ? name : await (await import('./import.js')).importInputs([name], { ...flags, wanted });
  await withStored([id], flags, (_, db) => work(db, id, isStored ? checkedOptions(flags) : {}));
}
