// Where two installs part, in a sentence.
import type { Milestone, MilestoneId, Timeline } from '../../model/document.js';
import { faultsAmong } from '../../model/faults.js';
import { MILESTONE_IDS, MILESTONES } from '../../model/names.js';
import { MINUTE } from '../../model/stamp.js';
import { duration } from '../../model/words.js';

export interface Parting {
  milestone: MilestoneId | null;
  summary: string;
}

export const dated = ({ milestones }: Timeline, id: MilestoneId): Milestone | undefined =>
  milestones.find((one) => one.id === id && one.at);

/** Two healthy installs differ by this much from one step to the next. */
const APART = 3 * MINUTE;

/** These begin something, or are optional, so to lack one is not to have stopped short of it. */
const NO_ENDS: MilestoneId[] = ['infrastructure-started', 'cvo-started', 'bootkube-complete', 'update-requested'];

/** "Not collected" is never "did not happen": only a phase that is stuck or still running lacks its milestone. */
function stoppedShortOf(id: MilestoneId, { milestones, phases }: Timeline): string | undefined {
  const status = phases.find((one) => one.id === MILESTONES[id].phase)?.status ?? '';
  const wentOn = milestones.some((one) => one.id !== 'cvo-started' && rankOf(one.id) >= rankOf(id));
  if (NO_ENDS.includes(id) || wentOn || !['stalled', 'blocked', 'running'].includes(status)) return undefined;
  return status === 'running' ? 'had not when its evidence ends' : 'did not';
}

const rankOf = (id: MilestoneId): number => MILESTONE_IDS.indexOf(id);

const hasReached = ({ milestones }: Timeline, id: MilestoneId): boolean =>
  milestones.some((one) => one.id === id || one.id === 'install-complete');

/** The first step that one reached and the other did not. */
function stepApart(a: Timeline, b: Timeline): Parting | undefined {
  const seen = MILESTONE_IDS.filter((id) => [a, b].some(({ milestones }) => milestones.some((one) => one.id === id)));
  for (const id of seen) {
    const [reached, other, lacking] = hasReached(a, id) ? ['A', 'B', b] : ['B', 'A', a];
    const short = stoppedShortOf(id, lacking);
    if (short)
      return {
        milestone: id,
        summary: `They first differ at “${MILESTONES[id].name}”: ${reached} reached it and ${other} ${short}.`,
      };
  }
  return undefined;
}

/** Of two failures, whether the fault is one matters more than who got there sooner. */
function faultsApart({ signature: a }: Timeline, { signature: b }: Timeline): Parting | undefined {
  if (!a || !b) return undefined;
  const faultOf = faultsAmong([a, b]);
  const summary =
    faultOf(a) === faultOf(b)
      ? `Both have the same fault: ${faultOf(a)}.`
      : `They have different faults: A has ${a}, and B has ${b}.`;
  return { milestone: null, summary };
}

function timeApart(a: Timeline, b: Timeline, zeros: [Milestone, Milestone] | undefined): Parting {
  if (!zeros) return { milestone: null, summary: 'No milestone has a time in both, so they cannot be aligned.' };
  for (const id of MILESTONE_IDS.slice(rankOf(zeros[0].id))) {
    const [inA, inB] = [dated(a, id), dated(b, id)];
    if (!inA || !inB) continue;
    const [first = 0, second = 0] = [inA, inB].map(
      ({ at }, side) => Date.parse(at ?? '') - Date.parse(zeros[side]?.at ?? ''),
    );
    if (Math.abs(second - first) < APART) continue;
    const caveat = [inA, inB, ...zeros].some(({ bound }) => bound !== 'exact')
      ? ' One of these times is not known exactly.'
      : '';
    const elapsed = (ms: number): string =>
      ms < 0 ? `${duration(ms)} before “${MILESTONES[zeros[0].id].name}”` : `after ${duration(ms)}`;
    return {
      milestone: id,
      summary: `They first differ at “${MILESTONES[id].name}”: A reached it ${elapsed(first)} and B ${elapsed(second)}, ${duration(second - first)} ${second > first ? 'later' : 'sooner'}.${caveat}`,
    };
  }
  return {
    milestone: null,
    summary: 'They stay within three minutes of each other at every milestone that both have.',
  };
}

export const partingOf = (a: Timeline, b: Timeline, zeros: [Milestone, Milestone] | undefined): Parting =>
  stepApart(a, b) ?? faultsApart(a, b) ?? timeApart(a, b, zeros);
