// The small pictures on the start page: an install's phases, and what many installs have in common.
import { scaleLinear } from 'd3';
import { greatest, present } from '../../data/model/lists.js';
import { PHASE_NAMES } from '../../data/model/names.js';
import { HOUR } from '../../data/model/stamp.js';
import type { InstallSummary } from '../../data/model/summary.js';
import { count, duration } from '../../data/model/words.js';
import type { Spread, Statistics } from '../../data/present/compare/fleet.js';
import { phaseNote } from '../../data/present/layout/rows.js';
import { path, rect, type Shape } from '../../data/present/layout/shapes.js';
import { canvas, drawShapes } from '../chart/draw.js';
import { h, table, type Child } from '../common/dom.js';

export const WIDTH = 200;

export function picture(height: number, description: string, shapes: Shape[]): HTMLElement {
  const plot = canvas().attr('width', WIDTH).attr('height', height);
  drawShapes(plot, shapes);
  return h('div', { class: 'picture', role: 'img', 'aria-label': description, title: description }, ...plot.nodes());
}

export const lengthOf = ({ start, end }: InstallSummary): number =>
  Date.parse(end ?? '') - Date.parse(start ?? '') || 0;

/** A line for each phase, on one scale for all rows. An install that ran for days must not flatten the others. */
export function phaseBar(install: InstallSummary, longest: number): HTMLElement {
  const zero = Date.parse(install.start ?? '');
  const x = scaleLinear([zero, zero + Math.min(longest, 2 * HOUR)], [0, WIDTH - 2]).clamp(true);
  const bars = install.phases.flatMap(({ start, end, status }, index) => {
    const until = end ?? (status === 'done' ? start : install.end);
    if (!start || !until) return [];
    return rect(
      `phase-${status}`,
      x(Date.parse(start)),
      index * 5,
      Math.max(2, x(Date.parse(until)) - x(Date.parse(start))),
      4,
    );
  });
  return picture(30, install.phases.map((phase) => `${PHASE_NAMES[phase.id]}: ${phaseNote(phase)}`).join('\n'), bars);
}

function boxPlot({ min, lowerQuartile, median, upperQuartile, max }: Spread, longest: number): HTMLElement {
  const x = scaleLinear([0, longest], [1, WIDTH - 1]);
  return picture(12, `The middle half took ${duration(lowerQuartile)} to ${duration(upperQuartile)}`, [
    rect('working', x(lowerQuartile), 0, x(upperQuartile) - x(lowerQuartile), 12),
    path('ticks', `M${x(min)} 6H${x(lowerQuartile)}M${x(upperQuartile)} 6H${x(max)}`),
    path('deadline', `M${x(median)} 0v12`),
  ]);
}

function spreadTable({ phases }: Statistics): HTMLElement {
  const longest = greatest(phases.map(({ max }) => max)) ?? 0;
  const spreads = phases.map((spread) => [
    PHASE_NAMES[spread.phase],
    String(spread.installs),
    duration(spread.median),
    spread.installs > 1 && `${duration(spread.min)} to ${duration(spread.max)}`,
    boxPlot(spread, longest),
  ]);
  return h(
    'div',
    { class: 'statistics' },
    spreads.length > 0 && table(['Phase', 'Installs', 'Median', 'Range', 'Spread'], spreads),
  );
}

export function statistics(counted: Statistics): Child[] {
  const { demos, updates } = counted.leftOut;
  const left = [
    demos > 0 && 'the demo, which is synthetic',
    updates > 0 && `${count(updates, 'cluster')} in an update`,
  ].filter(present);
  const isEnough = counted.installs > 1;
  const lead = isEnough ? 'These statistics' : 'Statistics need two installs, and';
  return [
    isEnough && spreadTable(counted),
    left.length > 0 && h('p', { class: 'faint' }, `${lead} leave out ${left.join(', and ')}.`),
  ];
}
