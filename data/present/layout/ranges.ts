// The periods that a chart may span.
import { LAST_HOURS } from '../../history/cluster/changes.js';
import type { Timeline } from '../../model/document.js';
import { MINUTE, type EpochMs } from '../../model/stamp.js';
import { onsetOf } from './root-row.js';

export interface Range {
  from: EpochMs;
  to: EpochMs;
}

export function padded(from: EpochMs, to: EpochMs, share = 0.03): Range {
  const margin = Math.max((to - from) * share, to - from < 20_000 ? 30_000 : 0);
  return { from: from - margin, to: to + margin };
}

/** The install, rather than the whole capture, and trouble that began soon after it. Null if nothing in it has a time. */
export function installRange(timeline: Timeline): Range | null {
  const { start, end, capturedAt } = timeline.install;
  if (!start || !end) return null;
  const [began, ended, onset = 0] = [Date.parse(start), Date.parse(end), onsetOf(timeline)];
  const soon = Math.min(2 * ended - began, Date.parse(capturedAt ?? end));
  return padded(began, onset > ended && onset <= soon ? soon : ended);
}

/** The root's trouble began too long after the install to be shown with it. */
export const isTroubleLater = (timeline: Timeline): boolean =>
  (onsetOf(timeline) ?? 0) > (installRange(timeline)?.to ?? Infinity);

/**
 * The last hours before the capture, from the install's end at most, and back to where later trouble began. Null if the
 * install's own range shows them.
 */
export function lastHours(timeline: Timeline): Range | null {
  const { start, end, capturedAt } = timeline.install;
  const [began = NaN, ended = NaN, captured = NaN] = [start, end, capturedAt].map((time) => Date.parse(time ?? ''));
  const onset = isTroubleLater(timeline) ? padded(onsetOf(timeline) ?? 0, captured, 0.1).from : Infinity;
  const from = Math.min(onset, Math.max(captured - LAST_HOURS, captured - ended > 10 * MINUTE ? ended : -Infinity));
  return from > began || onset < Infinity ? { from, to: padded(from, captured).to } : null;
}
