// What can be chosen in the chart, and what lies next to it.
import type { Finding, Timeline } from '../../model/document.js';
import { maxBy } from '../../model/lists.js';
import type { EpochMs } from '../../model/stamp.js';
import { isSameThing, type Subject } from '../../model/subject.js';
import { pathFrom, type SubjectState } from '../../model/why.js';
import { leadingWay } from '../way.js';
import { boxIn, subjectAsked, whyId } from './picture.js';
import { podSubject } from './pod-rows.js';
import type { Placed } from './placed.js';
import type { Row } from './rows.js';

export interface Spot {
  row: Row;
  mark: Placed;
}

export const findingId = ({ id, since }: Finding): string => `finding/${id}${since ? `@${since}` : ''}`;

export function spotOf(rows: Row[], id: string | undefined): Spot | undefined {
  for (const row of id ? rows : []) {
    const mark = row.marks.find((one) => one.id === id);
    if (mark) return { row, mark };
  }
  return undefined;
}

/** Whose mark it is. */
export const subjectAt = (spot: Spot | undefined): Subject | undefined =>
  spot?.mark.pod ? podSubject(spot.mark.pod) : spot?.row.subject;

const spotsIn = (rows: Row[]): Spot[] => rows.flatMap((row) => row.marks.map((mark) => ({ row, mark })));

/** The mark that best shows a finding: of its subjects if they have lanes, else of its phase, and at its time. */
export function spotFor(rows: Row[], { id, role, phase, subjects, since, until }: Finding): Spot | undefined {
  const [from, to] = [Date.parse(since ?? ''), Date.parse(until ?? since ?? '')];
  const isTimeout = id === 'timeout' || id === 'slow-not-failed';
  const preferences: ((row: Row) => boolean)[] = [
    (row) => isTimeout && row.kind === 'wait' && row.phase === phase,
    (row) => role === 'delay' && id !== 'stalled-step' && row.kind === 'critical-path',
    (row) => row.kind !== 'rollout' && subjects.some((name) => row.label === name || row.label.endsWith(` ${name}`)),
    (row) => row.kind === 'phase' && row.phase === phase,
  ];
  const fit = ({ mark }: Spot): number =>
    isTimeout
      ? -Math.abs(Date.parse(mark.deadline ?? mark.end) - from)
      : Math.min(mark.to, to) - Math.max(mark.from, from) || 0;
  return preferences.map((prefers) => maxBy(spotsIn(rows.filter(prefers)), fit)).find(Boolean);
}

/** The lanes of a box of the picture, or of what "Why?" was asked of. What has none is shown by the nearest above it. */
export function spotsOfChoice(timeline: Timeline, rows: Row[], id: string | undefined): Spot[] {
  const [subject, box] = [subjectAsked(id), id && boxIn(timeline, id)];
  const way = leadingWay(timeline);
  // Just after it, so that it is the mark that begins then.
  const timeOf = (since?: string | null): EpochMs => Date.parse(since ?? timeline.install.capturedAt ?? '') + 1 || 0;
  const spotsOf = ({ subject, since }: Pick<SubjectState, 'subject'> & { since?: string | null }): Spot[] =>
    rows.flatMap((row) => {
      const isIts = row.subject && isSameThing(row.subject, subject);
      const marks = row.marks.filter(({ pod }) => isIts || (pod && isSameThing(podSubject(pod), subject)));
      const mark = firstSpot([{ ...row, marks }], timeOf(since))?.mark;
      return mark ? { row, mark } : [];
    });
  if (!box || !way) return subject ? spotsOf({ subject }) : [];
  if (box.phase) return spotsIn(rows.filter(({ kind, phase }) => kind === 'phase' && phase === box.phase));
  const path = pathFrom(way);
  const above = path.slice(0, path.findIndex((one) => whyId(one.subject) === id) + 1).reverse();
  const found = [box.things, ...above.map((one) => [one])].map((things) =>
    things.flatMap((one) => spotsOf({ ...one, since: one.since ?? way.since })),
  );
  return found.find(({ length }) => length > 0) ?? [];
}

/** In the first of these rows that has marks, the nearest to a time. */
export function firstSpot(rows: Row[], time: EpochMs): Spot | undefined {
  const row = rows.find(({ marks }) => marks.length > 0);
  const mark = maxBy(row?.marks ?? [], ({ from, to }) => -Math.max(from - time, time - to, 0));
  return row && mark && { row, mark };
}

/** The mark before or after in the same lane, or the nearest in time in the lane above or below. */
export function neighbourOf(
  rows: Row[],
  { row, mark }: Spot,
  direction: 'along' | 'across',
  step: 1 | -1,
): Spot | undefined {
  if (direction === 'along') {
    const next = row.marks[row.marks.findIndex(({ id }) => id === mark.id) + step];
    return next && { row, mark: next };
  }
  const ordered = step > 0 ? rows : rows.toReversed();
  return firstSpot(ordered.slice(ordered.findIndex(({ id }) => id === row.id) + 1), (mark.from + mark.to) / 2);
}
