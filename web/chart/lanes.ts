// The lanes and their labels. Only the rows on the screen exist, so a frame costs the same for any size of install.
import { select } from 'd3';
import type { Timeline } from '../../data/model/document.js';
import { clipped } from '../../data/model/words.js';
import { clockOf } from '../../data/present/clock.js';
import { ticksOf, type TimeStyle } from '../../data/present/layout/axis.js';
import { layoutShapes, rowsInView, type Chosen } from '../../data/present/layout/plot.js';
import { describePlaced, type Placed } from '../../data/present/layout/placed.js';
import { heightOf, rowLabel, type Row } from '../../data/present/layout/rows.js';
import { fitting, type Shape, type Viewport } from '../../data/present/layout/shapes.js';
import { button, fill, h, refill, styled } from '../common/dom.js';
import { canvas, drawShapes, measured, shapeAt } from './draw.js';
import { addGestures, onClicks, type TimeWindow } from './gestures.js';

export interface LaneActions extends TimeWindow {
  style(): TimeStyle;
  choose: (mark: Placed) => void;
  fit: (mark: Placed) => void;
  /** What asks why, for a row that can be asked about. */
  why?(row: Row): (() => void) | undefined;
  /** A click on a group's heading. */
  fold(phase: string): void;
  /** A click on a phase's name. */
  showLanes(phase: string): void;
}

/** Rows this far off the screen are drawn too, so that scrolling shows no blank. */
const MARGIN = 120;

/** The indent of a label, in a group or not, and the gap after it. */
const LABEL_MARGINS = { inner: 50, outer: 26 };

const isHeading = ({ kind }: Row): boolean => kind === 'phase' || kind === 'group';

export class Lanes {
  readonly element: HTMLElement;
  rows: Row[] = [];
  private labelsWidth = 0;
  /** What was under the pointer when the tooltip was shown. */
  private pointedAt = '';
  private readonly plot = canvas();
  private readonly phases = h('div');
  private readonly labels = h('div');
  private readonly tooltip = h('div', { class: 'tooltip', hidden: true, 'aria-hidden': 'true' });
  private readonly frame = h('div', { class: 'frame' }, ...this.plot.nodes());

  constructor(
    private timeline: Timeline,
    private readonly actions: LaneActions,
    name = 'Timeline',
  ) {
    const attributes = { class: 'lanes', tabindex: 0, role: 'group', 'aria-label': name };
    this.element = h(
      'div',
      attributes,
      h('div', { class: 'labels' }, this.phases, this.labels),
      this.frame,
      this.tooltip,
    );
    addGestures(this.plot, () => this.frame.clientWidth, actions);
    onClicks(this.frame, (event) => shapeAt(event)?.mark, { once: actions.choose, twice: actions.fit });
    this.plot
      .on('pointermove', (event: PointerEvent) => this.point(event))
      .on('pointerleave', () => (this.tooltip.hidden = true));
  }

  setRows(rows: Row[], timeline = this.timeline): void {
    [this.rows, this.timeline] = [rows, timeline];
    this.element.style.height = `${heightOf(rows)}px`;
    refill(this.phases, ...rows.filter(isHeading).map((row) => this.heading(row)));
  }

  /** Where a row is on the screen. */
  topOf(row: Row): number {
    return this.element.getBoundingClientRect().top + row.y;
  }

  /** Reads the page's layout, so a frame does this before it changes anything. */
  viewport(): Viewport {
    const { top, width, left } = this.frame.getBoundingClientRect();
    this.labelsWidth = left;
    if (!this.tooltip.hidden && this.position() !== this.pointedAt) this.tooltip.hidden = true;
    const within = (y: number): number => Math.round(Math.max(0, Math.min(heightOf(this.rows), y)));
    return {
      ...this.actions.range(),
      width,
      measure: measured,
      top: within(-top - MARGIN),
      bottom: within(innerHeight - top + MARGIN),
    };
  }

  /** Gives what it drew. */
  draw(view: Viewport, chosen: Chosen = {}, overlay: Shape[] = []): Shape[] {
    const ticks = ticksOf(view, view.width, this.actions.style()).map(({ time }) => time);
    const shapes = [...layoutShapes(this.timeline, this.rows, view, ticks, chosen), ...overlay];
    drawShapes(this.plot, shapes);
    select(this.labels)
      .selectAll<HTMLElement, Row>('div')
      .data(
        rowsInView(this.rows, view).filter((row) => !isHeading(row)),
        ({ id, y }) => `${id} ${y}`,
      )
      .join((enter) => enter.append((row) => laneLabel(row, this.actions.why?.(row))))
      .each((row, index, labels) => {
        const [whole, label] = [rowLabel(row, Infinity), labels[index]];
        const words = rowLabel(
          row,
          fitting(
            whole,
            measured(whole, row.kind === 'root'),
            this.labelsWidth - (row.phase ? LABEL_MARGINS.inner : LABEL_MARGINS.outer),
          ),
        );
        if (label?.firstChild && label.textContent !== words) label.firstChild.textContent = words;
        label?.classList.toggle('marked', chosen.marked?.has(row.id) ?? false);
      });
    return shapes;
  }

  private heading(row: Row): HTMLElement {
    const { phases, lanes } = this.timeline;
    const phase = row.phase ?? '';
    const label =
      row.kind === 'group'
        ? button(row.label, () => this.actions.fold(phase), {
            class: 'row group',
            'aria-expanded': String(!row.folded),
          })
        : lanes.some((lane) => lane.phase === phase)
          ? button(row.label, () => this.actions.showLanes(phase), { class: 'row phase', title: 'Show its lanes' })
          : h('div', { class: 'row phase' }, row.label);
    const status = row.kind === 'phase' && phases.find(({ id }) => id === phase)?.status;
    label.append(h('span', { class: `note ${status || ''}` }, row.note));
    return placed(label, row);
  }

  /** Scrolling, panning and zooming all move the marks from under a pointer that is still. */
  private position(): string {
    return JSON.stringify([this.frame.getBoundingClientRect().top, this.actions.range()]);
  }

  private point(event: PointerEvent): void {
    const mark = event.buttons ? undefined : shapeAt(event)?.mark;
    this.tooltip.hidden = !mark;
    if (!mark) return;
    this.pointedAt = this.position();
    const when = describePlaced(mark, clockOf(this.timeline, this.actions.style()));
    fill(
      this.tooltip,
      h('strong', {}, mark.label),
      h('div', {}, when),
      mark.detail && h('div', { class: 'faint' }, clipped(mark.detail, 200)),
    );
    const { width, height } = this.tooltip.getBoundingClientRect();
    const top = event.clientY + height + 24 > innerHeight ? event.clientY - height - 10 : event.clientY + 16;
    styled(this.tooltip, { left: `${Math.min(event.clientX + 12, innerWidth - width - 24)}px`, top: `${top}px` });
  }
}

const placed = (label: HTMLElement, { y, height }: Row): HTMLElement =>
  styled(label, { top: `${y}px`, height: `${height}px` });

/** Its button is for the pointer. The keyboard has a key for it, and need not stop at each of five hundred lanes. */
function laneLabel(row: Row, why: (() => void) | undefined): HTMLElement {
  const look = row.kind === 'pod' || row.kind === 'root' ? row.kind : row.phase ? 'inner' : '';
  const asker = why && button('', why, { class: 'ask', tabindex: -1, 'aria-label': `Why? ${row.label}` });
  return placed(h('div', { class: `row ${look}`, title: row.label }, h('span'), asker), row);
}

/** Which rows are on the screen changes with scrolling, and with the size of the chart or of what is above it. */
export function redrawOnMove(chart: HTMLElement, redraw: () => void, signal: AbortSignal): void {
  for (const type of ['scroll', 'resize']) addEventListener(type, redraw, { signal, passive: true });
  const observer = new ResizeObserver(redraw);
  for (const element of [chart, document.body]) observer.observe(element);
  signal.addEventListener('abort', () => observer.disconnect());
}
