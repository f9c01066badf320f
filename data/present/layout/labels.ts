// Where the words in a lane go. None crosses the edge of its bar, a deadline, another mark or another label.
import { clipped } from '../../model/words.js';
import type { Look, Placed } from './placed.js';
import { TIER, type Row } from './rows.js';
import { clamped, diamond, fitting, path, text, xOf, type Shape, type Viewport } from './shapes.js';

/** Fewer characters than this say nothing, and the tooltip has them all. */
const LEAST_SHOWN = 9;
/** Between a label and whatever is next to it. */
const GAP = 4;
/** How far a diamond or an arrowhead reaches beyond its time. */
const POINT = 6;
const BOLD: readonly Look[] = ['unavailable', 'timed-out', 'phase-stalled', 'phase-done'];

/** As much of a label as there is room for, if that is enough to read. */
function cutTo(label: string, room: number, { measure }: Viewport, isBold = false): string | undefined {
  const least = Math.min(label.length, LEAST_SHOWN);
  for (let most = fitting(label, measure(label, isBold), room); most >= least; most--) {
    const words = clipped(label, most);
    if (measure(words, isBold) <= room) return words;
  }
  return undefined;
}

const written = (look: string, x: number, y: number, words: string, width: number): Shape => ({
  ...text(look, x, y, words),
  box: { left: x, right: x + width, top: y - 10, bottom: y + 4 },
});

/** Each is whole, in its mark or else in the free space on either side. Only where there is none is it cut short. */
export function laneLabels(marks: Placed[], row: Row, view: Viewport): Shape[] {
  const y = row.y + row.height / 2 + 4;
  const firstPixel = (mark: Placed | undefined): number =>
    mark ? clamped(view, mark.from) - (mark.bound || mark.from === mark.to ? POINT : 0) : view.width;
  let taken = 0;
  return marks.flatMap((mark, index) => {
    const { label, look, from, to, deadline, open } = mark;
    const [left, right] = [Math.max(clamped(view, from), 0), clamped(view, to)];
    const [free, next] = [taken, Math.min(view.width, firstPixel(marks[index + 1]))];
    const [tick, last] = [
      deadline ? clamped(view, Date.parse(deadline)) : left,
      right + (open || from === to ? POINT : 0),
    ];
    taken = Math.max(taken, last, tick);

    // A deadline that was missed cuts its bar in two.
    const [first, end] = [Math.max(left, Math.min(free, left + POINT)), Math.min(right, next)];
    const [start, stop] =
      tick <= first || tick >= end ? [first, end] : tick - first < end - tick ? [tick, end] : [first, tick];
    const [isBold, width] = [BOLD.includes(look), view.measure(label)];
    const inside = cutTo(label, stop - start - 2 * GAP - 1, view, isBold);
    const spaces = [
      [last + GAP, tick > last ? Math.min(tick, next) : next],
      [Math.max(last, tick) + GAP, next],
      [firstPixel(mark) - GAP - width, firstPixel(mark)],
    ];
    const [x] = spaces.find(([one = 0, other = 0]) => one >= free + GAP && one + width + GAP <= other + 0.1) ?? [];
    if (inside === label || x === undefined)
      return inside ? written(`label on-${look}`, start + GAP + 1, y, inside, view.measure(inside, isBold)) : [];
    taken = Math.max(taken, x + width);
    return written('label', x, y, label, width);
  });
}

const BOUND_WORDS = { exact: '', 'at-or-before': ' (or before)', 'at-or-after': ' (or after)' };

/** Each takes the first line that has room. A label is cut short where the next milestone on its line begins. */
export function milestones(row: Row, view: Viewport, selected: string | undefined): Shape[] {
  const freeFrom = Array<number>(TIER.most).fill(-Infinity);
  const placed = row.marks.flatMap((mark) => {
    const x = xOf(view, mark.from);
    if (x < 0 || x > view.width) return [];
    const label = mark.label + BOUND_WORDS[mark.bound ?? 'exact'];
    const width = view.measure(label);
    const wanted = x + 9 + width > view.width ? x - 9 - width : x + 9;
    const free = freeFrom.findIndex((from) => from < Math.min(wanted, x - 6));
    const tier = free >= 0 ? free : freeFrom.indexOf(Math.min(...freeFrom));
    // With no line free, words before it would lie on an earlier milestone.
    const left = free >= 0 ? wanted : x + 9;
    freeFrom[tier] = Math.max(left + width, x + 6);
    return [{ mark, label, x, left, start: Math.min(left, x - 6), y: row.y + 10 + TIER.height * tier }];
  });
  return placed.flatMap(({ mark, label, x, left, y }, index) => {
    const look = `milestone${label === mark.label ? '' : ' bounded'}${mark.id === selected ? ' selected' : ''}`;
    const next = placed.slice(index + 1).find((other) => other.y === y);
    const words = cutTo(label, (next?.start ?? view.width) - left, view);
    return [
      path(look, diamond(x, y, 5.5), mark),
      ...(words ? [written('label', left, y + 4, words, view.measure(words))] : []),
    ];
  });
}

/** A line from the top of the view to the bottom, which passes behind the words in its way. */
export function upright(look: string, x: number, view: Viewport, shapes: Shape[]): Shape[] {
  if (!(x >= 0 && x <= view.width)) return [];
  const crossed = shapes.flatMap(({ box }) => (box && box.left - 2 < x && x < box.right + 2 ? box : []));
  const gaps = crossed.sort((a, b) => a.top - b.top).map(({ top, bottom }) => `V${top}M${x} ${bottom}`);
  return [path(look, `M${x} ${view.top}${gaps.join('')}V${view.bottom}`)];
}
