// What a store holds of a fault, for a command or a job that describes one install.
import type { Timeline } from '../data/model/document.js';
import type { SeenBefore } from '../data/model/faults.js';
import { uniqueBy } from '../data/model/lists.js';
import type { InstallSummary } from '../data/model/summary.js';
import { seenBefore } from '../data/present/compare/groups.js';
import type { Db } from '../data/store/database.js';
import { notesIn } from '../data/store/notes.js';
import { faultyIn } from '../data/store/signatures.js';
import { buildKey, type Team } from './stored.js';
import { summariesOf } from './storing.js';

/** A case note names no other install. */
export type Recalled = 'all' | 'notes';

/** Another build may have named a noted fault otherwise, so one install of each is read again. */
export async function recall(
  db: Db,
  team: Team,
  { signature }: Timeline,
  wanted: Recalled,
): Promise<SeenBefore | undefined> {
  if (!signature) return undefined;
  const notes = notesIn(db);
  if (wanted === 'notes' && Object.keys(notes).length === 0) return undefined;
  const stored = faultyIn(db, buildKey(team));
  const noted = stored.filter((one) => one.isStale && one.signature !== signature && notes[one.signature ?? '']);
  for (const { id, signature: former } of uniqueBy(noted, (one) => one.signature)) {
    const [summary] = await summariesOf(db, [id], team);
    if (!summary || (JSON.parse(summary) as InstallSummary).signature !== signature) continue;
    notes[signature] = [...(notes[signature] ?? []), ...(notes[former ?? ''] ?? [])];
    for (const one of stored) if (one.isStale && one.signature === former) one.signature = signature;
  }
  const seen = seenBefore(signature, stored, notes);
  return wanted === 'notes' ? { ...seen, installs: [] } : seen;
}
