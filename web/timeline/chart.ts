// The toolbar, overview, axis and lanes of one install, kept in step with the address.
import { axisName } from '../../data/present/layout/axis.js';
import { describePlaced } from '../../data/present/layout/placed.js';
import { padded, type Range } from '../../data/present/layout/ranges.js';
import { groupId, type Row } from '../../data/present/layout/rows.js';
import type { Chosen } from '../../data/present/layout/plot.js';
import { onsetOf } from '../../data/present/layout/root-row.js';
import { firstSpot, neighbourOf, type Spot } from '../../data/present/layout/selection.js';
import { Axis, markerShapes, type Markers } from '../chart/axis.js';
import { Lanes, redrawOnMove } from '../chart/lanes.js';
import { Legend } from '../chart/legend.js';
import { Overview } from '../chart/overview.js';
import { fill, h, perFrame } from '../common/dom.js';
import { drawerTop } from '../drawer/dock.js';
import { ask, canAsk } from './picture.js';
import { Place } from './place.js';
import type { Scene } from './scene.js';
import { rangeView } from './views.js';

export class Chart {
  readonly element: HTMLElement;
  private readonly head: HTMLElement;
  private readonly lanes: Lanes;
  private readonly axis = new Axis();
  private readonly legend = new Legend();
  private readonly overview: Overview;
  private readonly spoken = h('div', { class: 'unseen', role: 'status' });
  private chosen: Chosen = {};
  /** Ahead of the address while a gesture goes on. */
  private range: Range;
  private markers: Markers = {};

  constructor(
    private readonly scene: Scene,
    toolbar: HTMLElement,
  ) {
    const { address } = scene;
    this.range = scene.range;
    const visible = { range: () => this.range, move: (range: Range, settled: boolean) => this.move(range, settled) };
    this.overview = new Overview(visible);
    this.lanes = new Lanes(scene.timeline, {
      ...visible,
      style: () => scene.style,
      choose: ({ id, evidence }) => scene.choose(id, evidence),
      fit: (mark) => this.fit(mark),
      why: ({ subject }) => (subject && canAsk(scene, subject) ? () => ask(scene, subject) : undefined),
      fold: (phase) => scene.toggleFold(phase),
      showLanes: (phase) => address.change({ ...scene.folding(phase, false), lane: groupId(phase) }),
    });
    this.axis.onPick((picked, settled) => this.pick(picked, settled));
    const head = (this.head = h('div', { class: 'chart-head' }, toolbar, this.overview.element, this.axis.element));
    const key = this.legend.element;
    this.element = h('section', { class: 'chart', 'aria-label': 'Chart' }, head, this.lanes.element, key, this.spoken);

    scene.watch(['fold', 'filter', 'problems', 'recent'], () => {
      for (const part of [this.overview.element, this.axis.element, this.lanes.element, key])
        part.hidden = !scene.whole;
      // It counts the errors of the install alone.
      this.overview.element.hidden ||= scene.recent !== undefined;
      this.lanes.setRows(scene.rows(), scene.timeline);
      this.mark({ onset: onsetOf(scene.timeline) });
    });
    // Until a range is chosen the whole install is shown, however it grows.
    address.watch(
      ['from', 'to', 'time'],
      () => this.move(scene.range, false),
      () => scene.range,
    );
    address.watch(['cursor', 'range', 'period'], () => this.mark({ cursor: scene.cursor, span: scene.span }));
    scene.watch(['sel', 'fold', 'filter', 'problems', 'recent'], () => this.showSelection());
    new Place(scene, this.lanes, head);
    redrawOnMove(this.element, this.redraw, address.left);
  }

  move(range: Range, settled = true): void {
    this.range = range;
    this.redraw();
    if (settled) this.scene.address.change(rangeView(range));
  }

  fit(period = this.scene.span ?? this.scene.chosenPeriod): void {
    if (period) this.move(padded(period.from, period.to, 0.1));
  }

  mark(markers: Markers): void {
    this.markers = { ...this.markers, ...markers };
    this.redraw();
  }

  pick({ cursor, span }: Markers, settled = true): void {
    this.mark({ cursor, span });
    if (settled) this.scene.pick(span ?? cursor ?? 0);
  }

  /** From the chosen mark, unless the reader has scrolled past it: then from the lanes that are in sight. */
  step(direction: 'along' | 'across', by: 1 | -1): void {
    const { lanes, scene } = this;
    const sideOf = (row: Row): number =>
      lanes.topOf(row) + row.height / 2 < this.head.offsetHeight ? -1 : Number(lanes.topOf(row) > drawerTop());
    const { spot } = scene;
    if (spot && lanes.rows.some((row) => row.id === spot.row.id && (direction === 'along' || sideOf(row) !== -by)))
      return this.stepTo(neighbourOf(lanes.rows, spot, direction, by));
    const ahead = (by > 0 ? lanes.rows : lanes.rows.toReversed()).filter((row) => sideOf(row) !== -by);
    this.stepTo(firstSpot(ahead, this.range.from));
  }

  /** To the lane that the filter names best. */
  enterLanes(): void {
    const wanted = this.scene.view.filter?.trim().toLowerCase() ?? '';
    const named = this.lanes.rows.filter(({ label, kind }) => kind !== 'root' && label.toLowerCase().includes(wanted));
    const rows = [...named.filter(({ kind }) => kind !== 'pod'), ...named, ...this.lanes.rows];
    this.lanes.element.focus({ preventScroll: true });
    this.stepTo(firstSpot(rows, this.range.from));
  }

  private stepTo(spot: Spot | undefined): void {
    if (spot) this.scene.choose(spot.mark.id, spot.mark.evidence, this.scene.showing(spot.mark), 'stepping');
  }

  private showSelection(): void {
    const { spots, clock } = this.scene;
    const [spot] = spots;
    this.chosen = { selected: spot?.mark.id, marked: new Set(spots.map(({ row }) => row.id)) };
    const words = spot ? `${spot.row.label}: ${spot.mark.label}, ${describePlaced(spot.mark, clock)}` : '';
    if (words !== this.spoken.textContent) fill(this.spoken, words);
    this.redraw();
  }

  private readonly redraw = perFrame(() => {
    const { timeline, whole } = this.scene;
    if (!whole || !this.element.isConnected) return;
    const view = this.lanes.viewport();
    if (!this.scene.recent) this.overview.draw(timeline, whole, view.width);
    this.legend.explain([
      ...this.axis.draw(view, this.scene.style, axisName(this.range, this.scene.style), this.markers),
      ...this.lanes.draw(view, this.chosen, markerShapes(this.markers, view)),
    ]);
  });
}
