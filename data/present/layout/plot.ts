// Rows → shapes. The work is bounded by pixels, not by marks: only what is in view is drawn, and at most once a pixel.
import type { Timeline } from '../../model/document.js';
import type { EpochMs } from '../../model/stamp.js';
import { laneLabels, milestones, upright } from './labels.js';
import type { Look, Placed } from './placed.js';
import type { Row } from './rows.js';
import { onsetOf } from './root-row.js';
import { clamped, diamond, path, rect, round, xOf, type Shape, type Viewport } from './shapes.js';

const SEVERITY: Partial<Record<Look, number>> = { 'timed-out': 4, unavailable: 3, degraded: 2, progressing: 1 };
const NARROW = 3;

/** Of marks too narrow to tell apart, only the worst is drawn. */
function visible(marks: Placed[], view: Viewport, selected: string | undefined): Placed[] {
  const kept: Placed[] = [];
  const pixel = (view.to - view.from) / view.width;
  const isNarrow = ({ from, to }: Placed): boolean => to - from < NARROW * pixel;
  const rank = ({ id, look }: Placed): number => (id === selected ? 9 : (SEVERITY[look] ?? 0));
  for (const mark of marks) {
    if (mark.from > view.to) break;
    if (Math.max(mark.to, mark.deadline ? Date.parse(mark.deadline) : 0) < view.from) continue;
    const last = kept.at(-1);
    if (!last || !isNarrow(mark) || !isNarrow(last) || mark.from - last.from >= NARROW * pixel) kept.push(mark);
    else if (rank(mark) > rank(last)) kept[kept.length - 1] = mark;
  }
  return kept;
}

function bar(mark: Placed, row: Row, view: Viewport, isSelected: boolean): Shape[] {
  const inset = row.kind === 'phase' ? 3.5 : 3;
  const [y, height] = [row.y + inset, row.height - 2 * inset];
  const middle = y + height / 2;
  const [left, right] = [clamped(view, mark.from), clamped(view, mark.to)];
  const look = `mark ${mark.look}${isSelected ? ' selected' : ''}`;
  if (mark.from === mark.to && !mark.deadline) return [path(look, diamond(left, middle, 5), mark)];

  const deadline = mark.deadline ? clamped(view, Date.parse(mark.deadline)) : undefined;
  const shapes = [rect(look, left, y, Math.max(right - left - 0.5, 2), height, mark)];
  if (deadline !== undefined) shapes.unshift(rect('allowance', left, y, deadline - left, height, mark));
  if (deadline !== undefined && deadline <= view.width)
    shapes.push(path('deadline', `M${deadline} ${y - 2}v${height + 4}`));
  // It began here or at any time before.
  if (mark.bound) shapes.push(path('bound', `M${left} ${y}l-6 ${height / 2}l6 ${height / 2}z`));
  if (mark.open) shapes.push(path('open', `M${round(right + 2)} ${middle - 4}l4 4l-4 4`));
  return shapes;
}

function lane(row: Row, view: Viewport, selected: string | undefined): Shape[] {
  const marks = visible(row.marks, view, selected);
  return [...marks.flatMap((mark) => bar(mark, row, view, mark.id === selected)), ...laneLabels(marks, row, view)];
}

export const rowsInView = (rows: Row[], { top, bottom }: Pick<Viewport, 'top' | 'bottom'>): Row[] =>
  rows.filter(({ y, height }) => y + height > top && y < bottom);

/** Stalls and uncovered time, which run down through every lane. */
function bands({ gaps, install }: Timeline, view: Viewport): Shape[] {
  const band = (look: string, from: EpochMs, to: EpochMs): Shape[] => {
    const [left, right] = [Math.max(xOf(view, from), 0), Math.min(xOf(view, to), view.width)];
    return right > left ? [rect(look, left, view.top, right - left, view.bottom - view.top)] : [];
  };
  return [
    ...gaps.flatMap(({ kind, start, end }) =>
      kind === 'silence' ? [] : band(`band-${kind}`, Date.parse(start), Date.parse(end)),
    ),
    ...(install.capturedAt ? band('band-unobserved', Date.parse(install.capturedAt), view.to) : []),
  ];
}

const missedDeadlines = ({ waits, install }: Timeline): EpochMs[] =>
  waits
    .filter(
      ({ attempt, result, assumed, end, deadline }) =>
        attempt === install.attempt &&
        (result === 'timed-out' || (assumed && result === 'open' && (end ?? '') > (deadline ?? ''))),
    )
    .map(({ deadline, end }) => Date.parse(deadline ?? end ?? ''));

/** The ids of a mark, and of rows. */
export interface Chosen {
  selected?: string;
  marked?: ReadonlySet<string>;
}

export function layoutShapes(
  timeline: Timeline,
  rows: Row[],
  view: Viewport,
  ticks: EpochMs[],
  { selected, marked }: Chosen = {},
): Shape[] {
  const [shown, onset] = [rowsInView(rows, view), rows[0]?.kind === 'root' && onsetOf(timeline)];
  const marks = shown.flatMap((row) => (row.kind === 'milestones' ? milestones : lane)(row, view, selected));
  return [
    ...shown.flatMap(({ id, kind, y, height }) => {
      const look = marked?.has(id) ? 'marked-row' : kind === 'group' || kind === 'root' ? 'phase-row' : undefined;
      return look ? rect(look, 0, y, view.width, height) : [];
    }),
    ...ticks.map((time) => rect('grid', xOf(view, time) - 0.5, view.top, 1, view.bottom - view.top)),
    ...bands(timeline, view),
    ...marks,
    ...missedDeadlines(timeline).flatMap((time) => upright('missed', xOf(view, time), view, marks)),
    ...(onset ? upright('onset', xOf(view, onset), view, marks) : []),
  ];
}
