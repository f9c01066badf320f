// The root's lane, repeated at the head of the chart so that no number of nodes or operators pushes it out of sight.
import type { Timeline } from '../../model/document.js';
import type { EpochMs } from '../../model/stamp.js';
import { isSameThing, workloadOf } from '../../model/subject.js';
import { pathFrom, type SubjectState, type Way } from '../../model/why.js';
import { leadingWay } from '../way.js';
import { shortName } from './picture.js';
import { place, type Placed } from './placed.js';
import { podMarks, podSubject } from './pod-rows.js';
import type { Row } from './rows.js';

/** When the trouble of the root that leads first showed. */
export const onsetOf = (timeline: Timeline): EpochMs | undefined =>
  Date.parse(leadingWay(timeline)?.since ?? '') || undefined;

function marksOf(
  { subject, state, since, status, says, evidence }: SubjectState,
  way: Way,
  timeline: Timeline,
): Placed[] {
  const lane = timeline.lanes.find((one) => one.subject && isSameThing(one.subject, subject));
  if (lane) return lane.marks.map((mark) => place({ ...mark, id: `root/${mark.id}` }));
  const pod = timeline.pods?.find((one) => isSameThing(podSubject(one), subject));
  const [start, end] = [since ?? way.since, way.at];
  if (!start || !end || Date.parse(start) > Date.parse(end)) return pod ? podMarks(pod, 'root', end) : [];
  const standing = place({
    id: 'root/standing',
    label: since ? `Unwell${status ? ` (at the end: ${status})` : ''}` : `At the end: ${status ?? state}`,
    // Without a time of its own, only how it stood at the end is known.
    state: since ? 'unavailable' : 'unknown',
    start,
    end,
    open: true,
    detail: says ?? undefined,
    evidence,
  });
  return [{ ...standing, pod }, ...(pod ? podMarks(pod, 'root', null) : [])].sort((a, b) => a.from - b.from);
}

export function rootRow(timeline: Timeline): Omit<Row, 'y' | 'height'> | undefined {
  const way = leadingWay(timeline);
  const root = way && pathFrom(way).at(-1);
  const marks = root ? marksOf(root, way, timeline) : [];
  if (!root || marks.length === 0) return undefined;
  const { subject } = root;
  const name = subject.kind === 'Pod' ? `${workloadOf(subject.name)} pod` : shortName(subject);
  return { id: 'root', kind: 'root', phase: null, label: `Root: ${name}`, subject, marks };
}
