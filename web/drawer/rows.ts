// A tab's list of lines from many logs. Its place is the line that is open beside it, or else the one it was asked about.
import type { Hit } from '../../data/model/inspection.js';
import { greatest } from '../../data/model/lists.js';
import { briefName, withCommas } from '../../data/model/words.js';
import type { Clock } from '../../data/present/clock.js';
import { fitLabel } from '../../data/present/layout/rows.js';
import { shortPath } from '../../data/present/wording.js';
import type { View } from '../common/address.js';
import { fill, h, perFrame } from '../common/dom.js';
import type { Scene } from '../timeline/scene.js';
import { lineView } from '../timeline/views.js';
import type { Edge } from './growing.js';
import { oneLine } from './marked.js';
import { keptBy, LINE_KEYS } from './tabs.js';

const LEVEL_LETTERS = { debug: '', info: '', warning: 'W', error: 'E', fatal: 'F' };

/** What has no time may be anywhere in a list or nowhere, and is looked for only so far. */
const MOST_SOUGHT = 20_000;

function entryOf(row: Hit, id: string, clock: Clock): HTMLElement {
  const { time, file, pointer, host, level, text, messageAt, matches, count } = row;
  const origin = host
    ? `${briefName(host)} ${file.split('/').at(-1)}`
    : (pointer?.split(' ')[0] ?? shortPath(file)).replace(/\/current\.log$/, '');
  const repeats = count !== undefined && h('i', { class: 'faint' }, `${withCommas(count)} times: `);
  return h(
    'div',
    { class: `entry ${level ?? ''}`, role: 'option', id },
    h('span', { class: 'faint' }, time === null ? '' : clock.time(time)),
    h('span', { class: 'faint', title: file }, fitLabel(origin, 30)),
    h('b', {}, level && LEVEL_LETTERS[level]),
    h('span', { class: 'message' }, repeats, ...oneLine(text, messageAt, matches)),
  );
}

/** One stop for Tab, however long it is: the arrow keys move within it. */
export class RowList {
  readonly element: HTMLElement;
  rows: Hit[] = [];
  private made = 0;
  /** Its place is still to be brought into view, which has to wait while it is hidden or lacks that row. */
  private isAstray = false;

  constructor(
    private readonly scene: Scene,
    private readonly panel: string,
    name: string,
  ) {
    const click = ({ target }: MouseEvent): void =>
      this.open([...this.element.children].indexOf((target as Element).closest('.entry') ?? this.element));
    const keydown = (event: KeyboardEvent): void => {
      if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
      event.preventDefault();
      this.step(event.key === 'ArrowDown' ? 1 : -1);
    };
    this.element = h('div', { class: 'rows', tabindex: 0, role: 'listbox', 'aria-label': name, click, keydown });
    const opened = (): void => {
      this.isAstray = this.own.file !== undefined;
      this.mark();
    };
    // When another line is opened in its tab, and not when the tab is only left or returned to.
    scene.address.watch([], opened, () => JSON.stringify(this.own, [...LINE_KEYS]));
    scene.address.watch(['panel'], () => this.reveal());
    scene.address.watch(['time'], () => {
      const { rows } = this;
      this.rows = [];
      fill(this.element);
      this.add(rows);
    });
  }

  get current(): number {
    const { file, line, pointer, quote } = this.own;
    const isOpen = (view: View): boolean => view.line === line && view.pointer === pointer && view.quote === quote;
    return this.rows.findIndex((row) => row.file === file && isOpen(lineView(row)));
  }

  /** Whether the line that is open may be among those that follow its last. */
  get fallsShort(): boolean {
    const { file, at } = this.own;
    if (!file || this.current >= 0) return false;
    const reached = this.rows.findLast(({ time }) => time !== null)?.time ?? 0;
    return at ? reached <= Number(at) : this.rows.length < MOST_SOUGHT;
  }

  /** The rows that it starts with already stay as they are. */
  show(rows: Hit[]): void {
    this.isAstray ||= this.rows.length === 0 || this.isInSight(this.current);
    const differing = this.rows.findIndex((row, index) => row !== rows[index]);
    const kept = differing < 0 ? this.rows.length : differing;
    for (const entry of [...this.element.children].slice(kept)) entry.remove();
    this.rows = this.rows.slice(0, kept);
    this.add(rows.slice(kept));
  }

  add(rows: Hit[], edge: Edge = 'end'): void {
    const { clock } = this.scene;
    const entries = rows.map((row) => entryOf(row, `${this.panel}-${this.made++}`, clock));
    this.element[edge === 'end' ? 'append' : 'prepend'](...entries);
    this.rows = edge === 'end' ? [...this.rows, ...rows] : [...rows, ...this.rows];
    const widest = greatest(this.rows.map(({ time }) => (time === null ? 0 : clock.time(time).length))) ?? 0;
    this.element.style.setProperty('--time', `${widest + 1}ch`);
    this.element.hidden = this.rows.length === 0;
    this.mark();
  }

  /** From its place or, if it has none, from the top of what is in view. */
  step(by: 1 | -1): void {
    const { rows, element, place } = this;
    const top = Math.round((element.scrollTop / element.scrollHeight) * rows.length) || 0;
    const from = place ?? top - 0.5;
    this.open(((by > 0 ? Math.floor(from) : Math.ceil(from)) + by + rows.length) % rows.length);
  }

  private get own(): View {
    return keptBy(this.scene.view, this.panel);
  }

  /** An Event, or a line that a filter leaves out, lies halfway between two rows. */
  private get anchor(): number | undefined {
    const [time, hash, line] = this.own.anchor?.split(':') ?? [];
    if (!time) return undefined;
    const own = this.rows.findIndex((row) => row.hash === hash && row.line === Number(line));
    return own >= 0 ? own : this.rows.findLastIndex((row) => (row.time ?? Infinity) < Number(time)) + 0.5;
  }

  private get place(): number | undefined {
    const { current } = this;
    return current >= 0 ? current : this.anchor;
  }

  private open(index: number): void {
    const { scene } = this;
    const row = this.rows[index];
    if (!row) return;
    const inView = row.time === null || !scene.whole ? {} : scene.showing({ from: row.time, to: row.time });
    scene.address.change({ ...lineView(row), ...inView }, 'stepping');
  }

  private entryAt(index: number): HTMLElement | undefined {
    return this.element.children[index] as HTMLElement | undefined;
  }

  private isInSight(index: number): boolean {
    const top = (this.entryAt(index)?.offsetTop ?? NaN) - this.element.scrollTop;
    return top >= 0 && top < this.element.clientHeight;
  }

  private mark(): void {
    const { element, anchor = -1 } = this;
    for (const entry of element.querySelectorAll('[aria-selected], .anchor, .after-anchor')) {
      [entry.ariaSelected, entry.ariaCurrent] = [null, null];
      entry.classList.remove('anchor', 'after-anchor');
    }
    const current = this.entryAt(this.current);
    current?.setAttribute('aria-selected', 'true');
    if (current) element.setAttribute('aria-activedescendant', current.id);
    else element.removeAttribute('aria-activedescendant');
    this.entryAt(anchor)?.setAttribute('aria-current', 'true');
    this.entryAt(Math.ceil(anchor))?.classList.add(Number.isInteger(anchor) ? 'anchor' : 'after-anchor');
    this.reveal();
  }

  /** A frame later, when the panes have their sizes. A step scrolls by a row, and a leap to the middle. */
  private readonly reveal = perFrame(() => {
    const { element, place } = this;
    const entry = place === undefined ? undefined : this.entryAt(Math.max(0, Math.floor(place)));
    if (!this.isAstray || !entry || element.clientHeight === 0) return;
    this.isAstray = false;
    const [top, row, room] = [entry.offsetTop, entry.offsetHeight, element.clientHeight];
    const nearest = Math.max(top + 2 * row - room, Math.min(element.scrollTop, top - row));
    element.scrollTop = Math.abs(nearest - element.scrollTop) <= 2 * row ? nearest : top - (room - row) / 2;
  });
}
