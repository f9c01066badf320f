// The ruler that stays above the lanes, and the time cursor and dragged range that are set on it.
import { drag, type D3DragEvent } from 'd3';
import type { EpochMs } from '../../data/model/stamp.js';
import { duration } from '../../data/model/words.js';
import { showClock, ticksOf, type TimeStyle } from '../../data/present/layout/axis.js';
import type { Range } from '../../data/present/layout/ranges.js';
import { path, rect, text, xOf, type Shape, type Viewport } from '../../data/present/layout/shapes.js';
import { fill, h } from '../common/dom.js';
import { canvas, drawShapes } from './draw.js';

export interface Markers {
  cursor?: EpochMs;
  span?: Range;
  /** The times of search hits, and of the line that is open. */
  hits?: EpochMs[];
  line?: EpochMs;
  /** When the root's trouble first showed. */
  onset?: EpochMs;
}

const HEIGHT = 30;

/** The markers, as they run down through a strip. */
export function markerShapes({ cursor, span, line }: Markers, view: Viewport): Shape[] {
  const x = (time: EpochMs): number => Math.max(-2, Math.min(view.width + 2, xOf(view, time)));
  const upright = (look: string, time: EpochMs | undefined): Shape[] =>
    time === undefined ? [] : [path(look, `M${x(time)} ${view.top}V${view.bottom}`)];
  return [
    ...(span ? [rect('span', x(span.from), view.top, x(span.to) - x(span.from), view.bottom - view.top)] : []),
    ...upright('cursor', cursor),
    ...upright('open-line', line),
  ];
}

interface Flag {
  look: string;
  words: string;
  /** Where it points, and where its middle is. */
  at: number;
  x: number;
  half: number;
}

const isNear = (flag: Flag, x: number, half: number): boolean => Math.abs(x - flag.x) < flag.half + half;

/** What the reader has picked hides the root's own flag, where they would meet. */
function flagsOf({ cursor, span, onset }: Markers, view: Viewport, style: TimeStyle): Flag[] {
  const flag = (look: string, time: EpochMs | undefined, say: (time: EpochMs) => string): Flag[] => {
    if (time === undefined || time < view.from || time > view.to) return [];
    const [at, words] = [xOf(view, time), say(time)];
    const half = view.measure(words, true) / 2 + 7;
    return [{ look, words, at, half, x: Math.max(half, Math.min(view.width - half, at)) }];
  };
  const picked = span
    ? flag('length', (Math.max(span.from, view.from) + Math.min(span.to, view.to)) / 2, () =>
        duration(span.to - span.from),
      )
    : flag('picked', cursor, (time) => showClock(time, style));
  const own = flag('onset', onset, (time) => `First seen ${showClock(time, style)}`);
  return [...picked, ...own.filter(({ x, half }) => !picked.some((one) => isNear(one, x, half)))];
}

export class Axis {
  private readonly plot = canvas('axis');
  private readonly name = h('div', { class: 'faint' });
  readonly element = h('div', { class: 'strip' }, this.name, ...this.plot.nodes());
  private view: Viewport | undefined;

  /** A click picks a moment, and a drag a range, which is reported as it grows. */
  onPick(pick: (picked: Pick<Markers, 'cursor' | 'span'>, settled: boolean) => void): void {
    const report = ({ x, subject, type }: D3DragEvent<SVGSVGElement, undefined, { x: number }>): void => {
      const { from = 0, to = 0, width = 1 } = this.view ?? {};
      const timeAt = (pixel: number): EpochMs => Math.round((from + (pixel / width) * (to - from)) / 100) * 100;
      const span = { from: timeAt(Math.min(x, subject.x)), to: timeAt(Math.max(x, subject.x)) };
      pick(Math.abs(x - subject.x) < 4 ? { cursor: Math.round(span.from / 1000) * 1000 } : { span }, type === 'end');
    };
    const behaviour = drag<SVGSVGElement, undefined>().container(function () {
      return this;
    });
    this.plot.classed('pickable', true).call(behaviour.on('drag end', report));
    this.element.title = 'Click for the state at a moment; drag to measure a range and see what went wrong in it';
  }

  /** Gives what it drew. */
  draw(lanes: Viewport, style: TimeStyle, name: string, markers: Markers = {}): Shape[] {
    const view = (this.view = { ...lanes, top: 0, bottom: HEIGHT });
    const { hits = [] } = markers;
    const flags = flagsOf(markers, view, style);
    const ticks = ticksOf(view, view.width, style).map(({ time, label }) => ({ x: xOf(view, time), label }));
    const isClear = ({ x, label }: { x: number; label: string }): boolean => {
      const half = view.measure(label) / 2 + 2;
      return x > half && x < view.width - half && flags.every((flag) => !isNear(flag, x, half));
    };
    const hitPixels = new Set(hits.map((time) => Math.round(xOf(view, time))).filter((x) => x >= 0 && x <= view.width));
    if (this.name.textContent !== name) fill(this.name, name);
    const shapes = [
      ...markerShapes(markers, { ...view, top: 18 }),
      path('ticks', ticks.map(({ x }) => `M${x} ${HEIGHT}v-6`).join('')),
      ...(hitPixels.size > 0 ? [path('hits', [...hitPixels].map((x) => `M${x} ${HEIGHT}v-11`).join(''))] : []),
      ...ticks.filter(isClear).map(({ x, label }) => text('tick', x, 14, label)),
      ...flags.flatMap(({ look, words, at, x, half }) => [
        rect(`flag of-${look}`, x - half, 1, 2 * half, 17),
        path(look, `M${at} 18V${HEIGHT}`),
        text('on-flag', x, 14, words),
      ]),
    ];
    drawShapes(this.plot, shapes);
    return shapes;
  }
}
