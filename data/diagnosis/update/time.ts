// Where an update's time went, how that compares with the cluster's earlier ones, and what is left.
import { cited } from '../../history/observations.js';
import { controlPlaneOf } from '../../history/updates/history.js';
import { isOfControlPlane } from '../../history/updates/pools.js';
import type { Finding } from '../../model/document.js';
import { groupBy, least, present } from '../../model/lists.js';
import { MINUTE, SECOND } from '../../model/stamp.js';
import { between } from '../../model/time.js';
import { briefName, count, duration, listOf } from '../../model/words.js';
import { isLowerBound, type UpdateAssessment } from '../../plans/update/assessment.js';
import type { UpdateWait } from '../../plans/update/waits.js';
import { lengthOf } from '../delays.js';
import { finding } from './notes.js';

const LONG_STRETCH = 3 * MINUTE;
const MOST_COMPARED = 10;

const controlPlaneLength = ({ history: { release } }: UpdateAssessment): number | null =>
  release.state === 'completed' ? between(release.start, release.end) : null;

/** The latest that the CVO completed, and their median length. */
function usualOf(
  earlier: UpdateAssessment[],
): { lengths: number[]; median: number; updates: UpdateAssessment[] } | undefined {
  const updates = earlier.filter(controlPlaneLength).slice(-MOST_COMPARED);
  const lengths = updates.flatMap((one) => controlPlaneLength(one) ?? []).sort((a, b) => a - b);
  const [low, high] = [lengths[(lengths.length - 1) >> 1], lengths[lengths.length >> 1]];
  return low === undefined || high === undefined ? undefined : { lengths, median: (low + high) / 2, updates };
}

function comparison(update: UpdateAssessment, earlier: UpdateAssessment[]): Finding[] {
  const { release, end } = update.history;
  const [usual, took] = [usualOf(earlier), controlPlaneLength(update)];
  const length = took ?? (release.state === 'partial' ? between(release.start, end) : null);
  if (!usual || length === null) return [];
  const { lengths, median, updates } = usual;
  const isSlow = length > 2 * median;
  const taken = `The ${controlPlaneOf(update.history)} ${took === null ? `have taken ${duration(length)} so far` : `took ${duration(length)}`}`;
  const before =
    lengths.length > 1
      ? `In this cluster's ${lengths.length} updates before it, they took from ${duration(lengths[0] ?? 0)} to ${duration(lengths.at(-1) ?? 0)}, and typically ${duration(median)}.`
      : `In this cluster's update before it, they took ${duration(median)}.`;
  return [
    finding(
      {
        id: 'compared-with-earlier',
        role: 'delay',
        phase: 'operators',
        summary: `${taken}. ${before}`,
        brief: `${taken}, against ${duration(median)} ${lengths.length > 1 ? 'in a typical earlier update' : 'last time'}.`,
        ...((isSlow || took !== null) && { normal: !isSlow }),
        holds: false,
        evidence: cited(release.entry, ...updates.toReversed().map(({ history }) => history.release.entry)),
      },
      release.start,
      release.end ?? end,
    ),
  ];
}

const OVERRUNS: Record<
  UpdateWait['for'],
  { id: string; words: (names: string, limit: string) => string; next: string }
> = {
  'operator-update': {
    id: 'operator-over-limit',
    words: (names, limit) =>
      `${names} took longer to update than the ${limit} that the cluster-version operator expects.`,
    next: "Read the operator's Progressing message, and its log from that time.",
  },
  'operator-degraded': {
    id: 'degraded-over-limit',
    words: (names, limit) =>
      `${names} did not stop being Degraded within ${limit} of the cluster-version operator coming to it.`,
    next: "Read the operator's Degraded message.",
  },
  drain: {
    id: 'drain-over-limit',
    words: (names, limit) => `${names} took longer to drain than the ${limit} that machine-config allows.`,
    next: 'Search the log of machine-config-controller for `error when evicting`.',
  },
};

/** The limits that ran out, apart from those that a cause or a symptom speaks for. */
function overruns({ waits }: UpdateAssessment, explained: Finding[]): Finding[] {
  const named = new Set(explained.filter(({ role }) => role !== 'note').flatMap(({ subjects }) => subjects));
  const late = waits.filter(({ result, subject }) => result === 'timed-out' && !named.has(subject));
  return [...groupBy(late, (wait) => `${wait.for} ${wait.limit}`).values()].flatMap((own) => {
    const [first] = own;
    if (!first) return [];
    const { id, words, next } = OVERRUNS[first.for];
    const subjects = own.map(({ subject }) => subject);
    const summary = words(listOf(subjects.map(briefName)), duration(first.limit));
    const [holds, evidence] = [own.some(({ isOpen }) => isOpen), own.flatMap((wait) => wait.evidence)];
    const since = least(own.map(({ start }) => start.at));
    return finding(
      { id, role: 'delay', phase: first.phase, subjects, summary, next, normal: false, holds, evidence },
      since,
      first.end,
    );
  });
}

export function updateDelays(update: UpdateAssessment, earlier: UpdateAssessment[], explained: Finding[]): Finding[] {
  const stretches = update.criticalPath
    .filter((stretch) => !stretch.open && lengthOf(stretch) >= LONG_STRETCH && update.criticalPath.length > 1)
    .sort((a, b) => lengthOf(b) - lengthOf(a))
    .map((stretch) => {
      const { step, phase, subjects, evidence, bounded, waitingFor, start, end } = stretch;
      const summary = `The update waited ${bounded ? 'about ' : ''}${duration(lengthOf(stretch))} for ${waitingFor}.`;
      return finding(
        { id: `time-in-${step}`, role: 'delay', phase, subjects, summary, holds: false, evidence },
        Date.parse(start),
        Date.parse(end),
      );
    });
  return [...overruns(update, explained), ...comparison(update, earlier), ...stretches];
}

/** An estimate to the second would claim too much. */
const roughly = (ms: number): string => duration(Math.max(1, Math.round(ms / (5 * MINUTE))) * 5 * MINUTE);

/** What an update that is not over has still to do, and how long that may take. */
export function remaining(update: UpdateAssessment, earlier: UpdateAssessment[]): string {
  const { history, operators, outcome, length } = update;
  const left = operators && !history.completed ? operators.total - operators.updated : 0;
  const names = history.operators.filter(({ isUpdated }) => isUpdated === false).map(({ name }) => name);
  const pools = history.pools.filter(({ isDone, paused, isCounted }) => !isDone && !paused && isCounted);
  const parts = [
    left > 0 &&
      `${isLowerBound(history) ? 'up to ' : ''}${count(left, 'operator')}${names.length === left && left <= 4 ? ` (${names.join(', ')})` : ''}`,
    ...pools.map(({ name, total, updated }) =>
      count(total - updated, isOfControlPlane(name) || name === 'worker' ? name : `${name} node`),
    ),
  ].filter(present);
  const soFar = between(history.release.start, history.end) ?? (length?.seconds ?? 0) * SECOND;
  const usual = history.completed || !length ? undefined : usualOf(earlier)?.median;
  const paces = pools.flatMap(({ name, started, updated, total }) => {
    const spent = started?.bound === 'exact' ? between(started.at, history.end) : null;
    return spent && updated > 0
      ? `At its pace so far, the ${name} pool needs about ${roughly((spent / updated) * (total - updated))} more.`
      : [];
  });
  const estimates = [
    usual !== undefined &&
      usual > soFar &&
      `Going by earlier updates, the ${controlPlaneOf(history)} need about ${roughly(usual - soFar)} more.`,
    ...paces,
  ];
  return [parts.length > 0 && `Still to update: ${listOf(parts, 6)}.`, ...(outcome === 'running' ? estimates : [])]
    .filter(present)
    .join(' ');
}
