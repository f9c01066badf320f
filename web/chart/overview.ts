// The whole install in one strip: how thick the errors were, and which part the lanes show.
import { area, curveStepAfter, drag, scaleSqrt, type D3DragEvent } from 'd3';
import type { Timeline } from '../../data/model/document.js';
import { greatest } from '../../data/model/lists.js';
import type { Range } from '../../data/present/layout/ranges.js';
import { path, rect, xOf, type Shape } from '../../data/present/layout/shapes.js';
import { h } from '../common/dom.js';
import { canvas, drawShapes } from './draw.js';
import type { TimeWindow } from './gestures.js';

const HEIGHT = 20;

export class Overview {
  private readonly plot = canvas('overview');
  readonly element = h(
    'div',
    { class: 'strip' },
    h('div', { class: 'faint' }, 'Errors and warnings'),
    ...this.plot.nodes(),
  );
  private width = 0;
  private density: Shape[] = [];
  private whole: Range = { from: 0, to: 1 };
  private drawnOf: Timeline | undefined;

  constructor(private readonly visible: TimeWindow) {
    const centre = ({ x, type }: D3DragEvent<SVGSVGElement, undefined, unknown>): void => {
      const [{ from, to }, { whole }] = [visible.range(), this];
      // With everything in view there is nowhere to go, so a click looks closer.
      const half =
        Math.min(to - from, (whole.to - whole.from) * (to - from > (whole.to - whole.from) * 0.9 ? 0.25 : 1)) / 2;
      const middle = whole.from + (x / this.width) * (whole.to - whole.from);
      visible.move({ from: middle - half, to: middle + half }, type === 'end');
    };
    const behaviour = drag<SVGSVGElement, undefined>().container(function () {
      return this;
    });
    this.plot.call(behaviour.on('drag end', centre));
  }

  draw(timeline: Timeline, whole: Range, width: number): void {
    const x = (time: number): number => xOf({ ...whole, width }, time);
    if (width !== this.width || timeline !== this.drawnOf) {
      const { errorDensity: counts, install } = timeline;
      const [start, end] = [Date.parse(install.start ?? ''), Date.parse(install.end ?? '')];
      const y = scaleSqrt([0, greatest(counts) || 1], [HEIGHT, 2]);
      const outline = area<number>((_, index) => x(start + ((end - start) * index) / counts.length), HEIGHT, y).curve(
        curveStepAfter,
      );
      this.density = counts.length > 0 ? [path('density', outline([...counts, 0]) ?? '')] : [];
      [this.width, this.whole, this.drawnOf] = [width, whole, timeline];
    }
    const { from, to } = this.visible.range();
    const [left, right] = [Math.max(x(from), 0.5), Math.min(x(to), width - 0.5)];
    drawShapes(this.plot, [rect('window', left, 0.5, right - left, HEIGHT - 1), ...this.density]);
  }
}
