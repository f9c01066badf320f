// Timeline → rows. The page, the SVG export and the comparison all draw these.
import type { Gap, Lane, Mark, Phase, PhaseId, Status, Timeline } from '../../model/document.js';
import { MILESTONES, PHASE_NAMES, STATUS_NAMES } from '../../model/names.js';
import type { Subject } from '../../model/subject.js';
import { briefName, count, duration } from '../../model/words.js';
import { phaseLength } from '../compare/summary.js';
import { place, type Look, type Placed } from './placed.js';
import { podRows } from './pod-rows.js';
import { installRange, lastHours, type Range } from './ranges.js';
import { rootRow } from './root-row.js';

export interface Row {
  id: string;
  kind: Lane['kind'] | 'phase' | 'group' | 'milestones' | 'gaps' | 'pod' | 'root';
  phase: PhaseId | null;
  label: string;
  subject?: Subject;
  /** A phase's status or length, or how many lanes a group has. */
  note?: string;
  /** Of a group, which is the heading over a phase's lanes. */
  folded?: boolean;
  y: number;
  height: number;
  marks: Placed[];
}

export interface RowOptions {
  folded?: readonly string[];
  filter?: string;
  problemsOnly?: boolean;
  withPods?: boolean;
  withRoot?: boolean;
  /** Not even a heading for what is folded. */
  hideFolded?: boolean;
  /** Under the phases, only what the install was waiting for. */
  isBrief?: boolean;
  /** Leaves out the rows that belong to the other. */
  period?: 'install' | 'last-hours';
}

const HEIGHTS: Partial<Record<Row['kind'], number>> = {
  phase: 25,
  group: 28,
  'critical-path': 28,
  gaps: 26,
  root: 26,
  pod: 18,
};
const LANE_HEIGHT = 22;
/** Milestones crowd together early in an install, so their labels take up to three lines. */
export const TIER = { height: 14, most: 3 };

const heightFor = ({ kind, marks }: Pick<Row, 'kind' | 'marks'>): number =>
  kind === 'milestones' ? 6 + TIER.height * Math.min(marks.length, TIER.most) : (HEIGHTS[kind] ?? LANE_HEIGHT);

/** An update's phases wait their turn when all is well, too. */
export const statusName = (status: Status, { update }: Pick<Timeline, 'update'>): string =>
  update && status === 'blocked' ? 'not started' : STATUS_NAMES[status];

/** How long a phase took, or else its status. */
export function phaseNote(phase: Omit<Phase, 'evidence'>, of: Pick<Timeline, 'update'> = {}): string {
  const length = phaseLength(phase);
  return length === null ? statusName(phase.status, of) : `${phase.bounded ? '≈' : ''}${duration(length)}`;
}

function phaseMarks(phase: Phase, { install }: Timeline): Placed[] {
  const { id, status, start, end, bounded, evidence } = phase;
  if (!start || status === 'no-evidence' || status === 'not-applicable') return [];
  const until = end ?? (status === 'done' ? start : (install.capturedAt ?? start));
  const length = duration(Date.parse(until) - Date.parse(start));
  const label = `${PHASE_NAMES[id]}: ${status === 'done' ? (end ? `${bounded ? 'about ' : ''}${length}` : 'done, end not recorded') : `${STATUS_NAMES[status]}, ${length} by the end of the evidence`}`;
  return [
    place(
      { id: `phase/${id}`, label, state: 'working', start, end: until, open: status !== 'done', evidence },
      `phase-${status}`,
    ),
  ];
}

const milestoneMarks = ({ milestones }: Timeline): Placed[] =>
  milestones
    .flatMap(({ id, at, bound, evidence }) =>
      at
        ? [
            place(
              {
                id: `milestone/${id}`,
                label: MILESTONES[id].name,
                state: 'working',
                start: at,
                end: at,
                bound,
                evidence,
              },
              'milestone',
            ),
          ]
        : [],
    )
    .sort((a, b) => a.from - b.from);

function gapMark({ kind, start, end, summary, severity, evidence }: Gap, index: number, all: Gap[]): Placed {
  const twin = all.findIndex((other) => other.kind === kind && other.start === start) < index ? `/${index}` : '';
  return place(
    { id: `gap/${kind}@${start}${twin}`, label: summary, state: 'unknown', start, end, evidence },
    severity === 'error' ? 'gap-error' : `gap-${kind}`,
  );
}

const TROUBLE: readonly Look[] = ['degraded', 'unavailable', 'timed-out'];

function isTroubled(lane: Lane, { install, findings }: Timeline): boolean {
  const inInstall = lane.marks.filter(({ start }) => Date.parse(start) <= Date.parse(install.end ?? start));
  const named = findings.some(
    ({ subjects, role, normal }) => (role !== 'delay' || !normal) && subjects.includes(lane.label),
  );
  return named || inInstall.some(({ state, open }) => TROUBLE.includes(state) || (open && install.stalledIn !== null));
}

export const groupId = (phase: string): string => `lanes/${phase}`;

type Marked = Pick<Row, 'kind'> & { marks: Pick<Mark, 'start' | 'end'>[] };

/** The install has no use for later changes, nor have the last hours for what was over before them. */
function belongingTo(timeline: Timeline, period: RowOptions['period']): (row: Marked) => boolean {
  const [install, recent] = [installRange(timeline), lastHours(timeline)];
  if (!period || !install || !recent) return () => true;
  return period === 'install'
    ? ({ kind, marks }) => kind !== 'change' || marks.some(({ start }) => Date.parse(start) <= install.to)
    : ({ kind, marks }) => kind === 'change' || marks.some(({ end }) => Date.parse(end) > recent.from);
}

/** All phases come first, so that no number of nodes pushes one out of sight. The lanes of each follow, in a group. */
export function layoutRows(
  timeline: Timeline,
  {
    folded = [],
    filter = '',
    problemsOnly = false,
    withPods = false,
    withRoot = false,
    hideFolded = false,
    isBrief = false,
    period,
  }: RowOptions = {},
): Row[] {
  const rows: Row[] = [];
  const belongs = belongingTo(timeline, period);
  const add = (row: Omit<Row, 'y' | 'height'>): void => {
    if (row.kind !== 'group' && !belongs(row)) return;
    const last = rows.at(-1);
    rows.push({ ...row, y: last ? last.y + last.height : 0, height: heightFor(row) });
  };
  const addLane = ({ marks, ...lane }: Lane): void => add({ ...lane, marks: marks.map((mark) => place(mark)) });

  const gaps = isBrief ? [] : timeline.gaps.map(gapMark);
  const addOverview = (kind: Row['kind'], label: string, marks: Placed[]): void =>
    void (marks.length > 0 && add({ id: label, kind, phase: null, label, marks }));
  const root = withRoot && rootRow(timeline);
  if (root) add(root);
  addOverview('milestones', 'Milestones', milestoneMarks(timeline));
  for (const phase of timeline.phases) {
    const { id } = phase;
    const marks = phaseMarks(phase, timeline);
    add({
      id: `phase/${id}`,
      kind: 'phase',
      phase: id,
      label: PHASE_NAMES[id],
      note: phaseNote(phase, timeline),
      marks,
    });
  }
  timeline.lanes.filter(({ phase, kind }) => phase === null && (!isBrief || kind === 'critical-path')).forEach(addLane);
  addOverview(
    'gaps',
    'Gaps',
    gaps.filter(({ look }) => look !== 'gap-silence'),
  );
  addOverview(
    'gaps',
    'Silent hosts',
    gaps.filter(({ look }) => look === 'gap-silence'),
  );

  const words = filter
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  const isNamed = (name: string): boolean => words.some((word) => name.toLowerCase().includes(word));
  const isFiltered = (lane: Lane): boolean => words.length > 0 && !isNamed(lane.label);
  const podsOf = (lane: Lane): Omit<Row, 'y' | 'height'>[] =>
    withPods ? podRows(timeline, lane, { isNamed, onlyNamed: isFiltered(lane), problemsOnly }) : [];
  const isWanted = (lane: Lane): boolean =>
    (!isFiltered(lane) && (!problemsOnly || isTroubled(lane, timeline))) || podsOf(lane).length > 0;
  for (const { id } of timeline.phases) {
    const lanes = timeline.lanes.filter((lane) => lane.phase === id && belongs(lane) && isWanted(lane));
    const isFolded = folded.includes(id);
    if (lanes.length === 0 || (isFolded && hideFolded)) continue;
    const note = count(lanes.length, 'lane');
    add({ id: groupId(id), kind: 'group', phase: id, label: PHASE_NAMES[id], note, folded: isFolded, marks: [] });
    for (const lane of isFolded ? [] : lanes) {
      addLane(lane);
      podsOf(lane).forEach(add);
    }
  }
  return rows;
}

export const heightOf = (rows: Row[]): number => (rows.at(-1)?.y ?? 0) + (rows.at(-1)?.height ?? 0);

/** What a chart of these rows spans. Undefined if there would be nothing in it. */
export const chartRange = (timeline: Timeline, rows: Row[]): Range | undefined =>
  (rows.some(({ marks }) => marks.length > 0) && installRange(timeline)) || undefined;

/** Names differ most at their ends, so a long one loses its middle. */
export function fitLabel(label: string, most: number): string {
  const head = Math.floor(most * 0.45);
  return label.length <= most ? label : `${label.slice(0, head)}…${label.slice(head + 1 - most)}`;
}

export const rowLabel = ({ kind, label }: Pick<Row, 'kind' | 'label'>, most: number): string =>
  fitLabel(kind === 'node' && !label.includes(' ') ? briefName(label) : label, most);
