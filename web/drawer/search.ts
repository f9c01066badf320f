// Search over all log text and objects. Hits are shown as they arrive, in time order.
import type { Hit } from '../../data/model/inspection.js';
import type { EpochMs } from '../../data/model/stamp.js';
import { count } from '../../data/model/words.js';
import type { View } from '../common/address.js';
import { needleOf, searchLogs } from '../common/api.js';
import { button, fill, h } from '../common/dom.js';
import { Loader } from '../common/loading.js';
import type { Scene } from '../timeline/scene.js';
import { logFilters } from './filters.js';
import { whenShown } from './queries.js';
import { RowList } from './rows.js';
import { FILTER_KEYS, LINE_KEYS } from './tabs.js';
import { unreadNote } from './unread.js';

const REDRAW_EVERY = 250;

/** Lines come in order already, and one with no time of its own stays behind the line before. */
function interleaved(lines: Hit[], fields: Hit[]): Hit[] {
  let last = -Infinity;
  const timed = [
    ...lines.map((hit) => ({ hit, time: (last = hit.time ?? last) })),
    ...fields.map((hit) => ({ hit, time: hit.time ?? Infinity })),
  ];
  return timed.sort((a, b) => a.time - b.time || 0).map(({ hit }) => hit);
}

export class SearchPanel {
  readonly element: HTMLElement;
  private readonly list: RowList;
  private readonly loader: Loader;
  private readonly cancel = button('Cancel', () => this.stop(), { hidden: true });
  private readonly more = button('Show later hits', () => this.start(this.list.rows), { hidden: true });
  private readonly unread = unreadNote();
  private next: string | undefined;

  constructor(
    private readonly scene: Scene,
    private readonly showHits: (times: EpochMs[]) => void,
  ) {
    this.list = new RowList(scene, 'search', 'Hits');
    this.loader = new Loader(scene.address.left, 'Searching…');
    const stepping = h(
      'span',
      { class: 'joined' },
      button('↑', () => this.step(-1), { 'aria-label': 'Previous hit' }),
      button('↓', () => this.step(1), { 'aria-label': 'Next hit' }),
    );
    const regex: HTMLInputElement = h('input', {
      type: 'checkbox',
      change: () => scene.address.change({ regex: regex.checked ? '1' : undefined }),
    });
    this.element = h(
      'div',
      { class: 'pane' },
      h(
        'div',
        { class: 'pane-head' },
        this.loader.status,
        this.cancel,
        this.more,
        stepping,
        h('label', {}, regex, 'Regex'),
        ...logFilters(scene, 'search-sources'),
      ),
      this.unread.element,
      this.list.element,
    );
    scene.address.watch(['regex'], (view) => (regex.checked = Boolean(view.regex)));
    scene.address.watch(['q'], ({ q }) => showHits(q ? this.times : []));
    whenShown(
      scene,
      ({ panel }) => panel === 'search',
      ['q', 'regex', ...FILTER_KEYS],
      () => this.start([]),
    );
    scene.address.watch(['panel', ...LINE_KEYS], () => this.seek());
  }

  step(by: 1 | -1): void {
    const { list, scene } = this;
    if (!scene.view.q) return;
    scene.returnTo('search');
    if (by > 0 && list.current === list.rows.length - 1 && !this.more.hidden)
      this.start(list.rows, () => scene.view.panel === 'search' && list.step(by));
    else list.step(by);
  }

  private get times(): EpochMs[] {
    return this.list.rows.flatMap(({ time }) => time ?? []);
  }

  private show(hits: Hit[]): string {
    this.list.show(hits);
    this.showHits(this.times);
    return count(hits.length, 'hit');
  }

  private stop(): void {
    this.cancel.hidden = true;
    this.loader.stop(`${count(this.list.rows.length, 'hit')} before it was cancelled`);
  }

  /** A link may be to a hit on any page. */
  private seek(): void {
    if (this.scene.view.panel === 'search' && !this.more.hidden && this.list.fallsShort) this.start(this.list.rows);
  }

  private start(earlier: Hit[], then = (): unknown => this.seek()): void {
    const [{ view }, after] = [this.scene, earlier.length > 0 ? this.next : undefined];
    this.loader.restart((signal) => this.search(view, earlier, after, signal).then((words) => (then(), words)));
  }

  /** One page of hits, which follow those found `earlier`. */
  private async search(view: View, earlier: Hit[], after: string | undefined, signal: AbortSignal): Promise<string> {
    const { install } = this.scene;
    const [lines, fields]: [Hit[], Hit[]] = [[], []];
    const show = (): string => this.show([...earlier, ...interleaved(lines, fields)]);
    this.more.hidden = true;
    this.unread.show();
    show();
    if (!install || !needleOf(view)) return '';
    this.cancel.hidden = false;
    let shownAt = 0;
    try {
      for await (const message of searchLogs(install.id, view, after, signal)) {
        signal.throwIfAborted();
        if ('done' in message) {
          [this.next, this.more.hidden] = [message.next ?? undefined, !message.next];
          this.unread.show(message.warnings, earlier.length + lines.length + fields.length);
          return message.next ? `The earliest ${show()}` : show();
        }
        lines.push(...message.hits);
        fields.push(...(message.fields ?? []));
        if (lines.length + fields.length === 0 || performance.now() - shownAt < REDRAW_EVERY) continue;
        fill(this.loader.status, `${show()}, searching… ${Math.floor(message.searched * 100)}%`);
        shownAt = performance.now();
      }
      throw new Error(`The search was broken off after ${show()}.`);
    } finally {
      if (!signal.aborted) this.cancel.hidden = true;
    }
  }
}
