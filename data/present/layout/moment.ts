import type { Stretch, Timeline } from '../../model/document.js';
import type { EpochMs } from '../../model/stamp.js';
import { rowLabel } from './rows.js';

export type Standing = 'failing' | 'pending' | 'unknown' | 'ready';

export interface LaneAtMoment {
  label: string;
  standing: Standing;
  state: string;
  markId: string;
}

/** What was awaited at a moment. A replay ends at its moment, in a stretch that goes on. */
export const stretchAt = ({ criticalPath }: Timeline, time: EpochMs): Stretch | undefined =>
  criticalPath.find(({ start, end, open }) => Date.parse(start) <= time && time < Date.parse(end) + Number(open));

/** What each node, operator and add-on was doing at a moment, for the time cursor. */
export function standingsAt({ lanes, install }: Timeline, time: EpochMs): LaneAtMoment[] {
  if (install.capturedAt && time > Date.parse(install.capturedAt)) return [];
  return lanes.flatMap(({ kind, label, marks }) => {
    const index =
      kind === 'node' || kind === 'operator' || kind === 'addon'
        ? marks.findLastIndex(({ start }) => Date.parse(start) <= time)
        : -1;
    const mark = marks[index];
    if (!mark || (Date.parse(mark.end) < time && index === marks.length - 1 && !mark.open)) return [];
    const isUp = mark.state === 'available' || mark.state === 'progressing';
    // The next state began "at or before" its time, so it may have begun already.
    const mayBeOver = !isUp && marks[index + 1]?.bound === 'at-or-before';
    const standing = isUp
      ? 'ready'
      : mark.state === 'degraded' || mark.state === 'unavailable'
        ? 'failing'
        : mayBeOver || mark.state === 'unknown'
          ? 'unknown'
          : 'pending';
    return [{ label: rowLabel({ kind, label }, 30), standing, state: mark.label, markId: mark.id }];
  });
}
