// A mark as the chart holds it: with its look, and its times as numbers.
import type { PodRecord } from '../../model/cluster-records.js';
import type { Gap, Mark, MarkState } from '../../model/document.js';
import type { EpochMs } from '../../model/stamp.js';
import { duration } from '../../model/words.js';
import type { Clock } from '../clock.js';

export type Look =
  MarkState | 'milestone' | `phase-${'done' | 'stalled' | 'blocked' | 'running'}` | `gap-${Gap['kind']}` | 'gap-error';

export interface Placed extends Omit<Mark, 'state'> {
  look: Look;
  from: EpochMs;
  to: EpochMs;
  /** Whose restart or state it is. */
  pod?: PodRecord;
}

export const place = ({ state, ...mark }: Mark, look: Look = state): Placed => ({
  ...mark,
  look,
  from: Date.parse(mark.start),
  to: Date.parse(mark.end),
});

export function describePlaced(mark: Placed, { time, named }: Clock): string {
  const bound = mark.bound === 'at-or-before' ? 'at or before ' : mark.bound === 'at-or-after' ? 'at or after ' : '';
  if (mark.to === mark.from) return `${bound}${named(mark.from)}`;
  return `${bound}${time(mark.from)} to ${named(mark.to)} (${duration(mark.to - mark.from)}${mark.open ? ', not over' : ''})`;
}
