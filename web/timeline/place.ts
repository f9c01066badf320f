// How far down the reader is. The address holds it as the lane at the top, which means the same on any screen.
import type { Row } from '../../data/present/layout/rows.js';
import type { Lanes } from '../chart/lanes.js';
import { drawerTop } from '../drawer/dock.js';
import type { Scene } from './scene.js';

/** Browsers limit how often an address may change, so it waits for scrolling to stop. */
const SETTLED_MS = 100;
/** With less of the lanes in sight than this, an open drawer pushes the verdict up and out. */
const LEAST_ROOM = 240;
/** The head of the page. It is written only where its absence would mean "go to what is selected". */
const TOP = 'top';

export class Place {
  /** The address's `lane` as this last wrote or obeyed it. */
  private known: string | undefined;
  private settling: number | undefined;

  /** `head` is what stays above the lanes. */
  constructor(
    private readonly scene: Scene,
    private readonly lanes: Lanes,
    private readonly head: HTMLElement,
  ) {
    const { address } = scene;
    let seen: string | undefined;
    address.watch(['lane', 'sel', 'panel'], ({ lane, sel, panel }) => {
      const wanted = JSON.stringify([sel, Boolean(panel)]);
      const [isMoved, isChosen] = [lane !== this.known, wanted !== seen];
      [this.known, seen] = [lane, wanted];
      // A frame later, when the drawer has taken its share of the screen.
      if (isMoved || isChosen) requestAnimationFrame(() => (isMoved ? this.goTo(lane) : this.reveal()));
    });
    const scrolled = (): void => {
      clearTimeout(this.settling);
      this.settling = window.setTimeout(() => this.record(), SETTLED_MS);
    };
    addEventListener('scroll', scrolled, { signal: address.left, passive: true });
    scene.keep(() => this.hold());
  }

  /** Lanes change places as they become ready. The chosen one stays where it is on the screen, or else most of them do. */
  private hold(): () => void {
    const { lanes, head, scene } = this;
    const [ceiling, floor] = [head.offsetHeight, drawerTop()];
    const inSight = (this.topRow() ? lanes.rows : [])
      .map((row) => ({ id: row.id, top: lanes.topOf(row) }))
      .filter(({ top }) => top >= ceiling - 1 && top < floor);
    const chosen = inSight.find(({ id }) => id === scene.spot?.row.id);
    return () => {
      const shifts = (chosen && this.rowOf(chosen.id) ? [chosen] : inSight).flatMap(({ id, top }) => {
        const row = this.rowOf(id);
        return row ? lanes.topOf(row) - top : [];
      });
      scrollBy(0, shifts.sort((a, b) => a - b)[shifts.length >> 1] ?? 0);
    };
  }

  private rowOf(id: string | undefined): Row | undefined {
    return this.lanes.rows.find((row) => row.id === id);
  }

  /** None while the verdict is in sight. */
  private topRow(): Row | undefined {
    const { rows } = this.lanes;
    const hidden = this.head.offsetHeight - this.lanes.element.getBoundingClientRect().top;
    if (!this.scene.whole || hidden < -1) return undefined;
    return rows.find(({ y, height }) => y + height / 2 > hidden) ?? rows.at(-1);
  }

  private record(): void {
    const { address, view } = this.scene;
    this.known = this.topRow()?.id ?? ((view.sel ?? view.panel) ? TOP : undefined);
    address.change({ lane: this.known }, 'replace');
  }

  private goTo(lane: string | undefined): void {
    const row = this.rowOf(lane);
    if (row) return this.bringUp(row);
    scrollTo(0, 0);
    if (lane !== TOP) this.reveal();
  }

  /** The page may end too soon for that, until the legend has grown by the marks that come into view. */
  private bringUp(row: Row, frames = 3): void {
    const below = (): number => this.lanes.topOf(row) - this.head.offsetHeight;
    scrollBy(0, below());
    if (frames > 0 && below() > 1) requestAnimationFrame(() => this.bringUp(row, frames - 1));
  }

  private reveal(): void {
    const { lanes, head, scene } = this;
    if (!scene.whole || scene.address.left.aborted) return;
    const [ceiling, floor] = [head.offsetHeight, drawerTop()];
    const start = lanes.element.getBoundingClientRect().top;
    if (floor < innerHeight && floor - start < LEAST_ROOM) scrollBy(0, start - ceiling);
    const row = this.rowOf(scene.spot?.row.id);
    const top = row && lanes.topOf(row);
    if (!row || top === undefined || (top >= ceiling - 1 && top + row.height <= floor)) return;
    // To the middle, but no further than it takes to show the last lane and the legend.
    const end = (lanes.element.parentElement ?? lanes.element).getBoundingClientRect().bottom;
    scrollBy(0, Math.min(top - (ceiling + floor) / 2, end - floor));
  }
}
