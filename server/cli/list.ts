// `list` and `note`: the stored installs, their faults, and what a team has to say of those.
import { Refusal } from '../../data/model/refusal.js';
import type { ListedInstall } from '../../data/model/summary.js';
import { matching, type Filters } from '../../data/present/compare/fleet.js';
import { groupsOf } from '../../data/present/compare/groups.js';
import { groupLines, groupsLead, staleText } from '../../data/present/compare/listed.js';
import type { Db } from '../../data/store/database.js';
import { addNote, notesIn, removeNote } from '../../data/store/notes.js';
import { explained } from '../../data/store/room.js';
import { Listing } from '../listing.js';
import { aligner, harmlessJson } from '../queries/printing.js';
import { buildKey } from '../stored.js';
import { summariesOf } from '../storing.js';
import { isStoredId, teamOf, type Flags } from './shared.js';
import { withStored } from './stored-inputs.js';

/** A command has no later moment at which to be right, so it waits for what another build wrote to be read again. */
async function currentInstalls(db: Db, flags: Flags): Promise<ListedInstall[]> {
  const team = await teamOf(flags);
  const listing = new Listing(db, buildKey(team), (ids) => summariesOf(db, ids, team));
  const installs = listing.installs();
  const waiting = staleText(installs);
  if (!waiting) return installs;
  console.error(waiting);
  await listing.refresh();
  return listing.installs();
}

const rowsOf = (installs: ListedInstall[]): string[] =>
  aligner()([
    ['ID', 'OUTCOME', 'VERSION', 'PLATFORM', 'NAME', 'SIGNATURE'],
    ...installs.map(({ id, outcome, update, version, platform, name, signature }) =>
      [
        id,
        update?.described ? `update ${update.outcome}` : outcome,
        version?.replace(/-0\..*/, ''),
        platform,
        name,
        signature,
      ].map((cell) => cell ?? '-'),
    ),
  ]);

export type ListFlags = Flags & Filters & { group?: boolean; output: 'text' | 'json' };

export const listCommand = (flags: ListFlags): Promise<void> =>
  withStored([], flags, async (_, db) => {
    const all = await currentInstalls(db, flags);
    const installs = matching(all, flags);
    const groups = flags.group ? groupsOf(all, notesIn(db), flags) : undefined;
    const lines =
      flags.output === 'json'
        ? (groups ?? installs).map((one) => harmlessJson(one))
        : groups
          ? [groupsLead(groups), ...groups.flatMap(groupLines)]
          : rowsOf(installs);
    process.stdout.write(lines.map((line) => `${line}\n`).join(''));
  });

export type NoteFlags = Flags & { link?: string; remove?: number };

export const noteCommand = (fault: string | undefined, text: string | undefined, flags: NoteFlags): Promise<void> =>
  withStored([], flags, async (_, db) => {
    if ((fault === undefined) === (flags.remove === undefined))
      throw new Refusal('bad-option', 'Give a fault and its note, or --remove and the number of a note.');
    const stored = fault && isStoredId(fault) ? await currentInstalls(db, flags) : undefined;
    const signature = stored ? stored.find(({ id }) => id === fault)?.signature : (fault ?? '');
    if (signature === undefined || signature === null)
      throw new Refusal('not-found', `No stored install that shows a fault has the id ${fault}.`);
    try {
      if (flags.remove !== undefined) removeNote(db, flags.remove);
      else console.log(`Note ${addNote(db, signature, { text, link: flags.link }).id} is on ${signature}.`);
    } catch (error) {
      throw explained(error);
    }
  });
