// "What went wrong in this range?": its warnings and errors by pattern. Each opens its lines.
import type { ErrorPattern } from '../../data/model/inspection.js';
import { count, listOf, withCommas } from '../../data/model/words.js';
import type { View } from '../common/address.js';
import { button, fill, h, refill, table, type Child } from '../common/dom.js';
import type { Scene } from '../timeline/scene.js';
import { lineView } from '../timeline/views.js';
import { logFilters } from './filters.js';
import { growAtEdges } from './growing.js';
import { clockedLoader, fetchErrorLines, fetchErrors, whenShown } from './queries.js';
import { RowList } from './rows.js';
import { unreadNote } from './unread.js';

const [MOST_PATTERNS, PAGE] = [1000, 2000];
const KEYS = ['range', 'period', 'node', 'level'] as const;

interface Part {
  status: HTMLElement;
  body: HTMLElement;
}

function questionOf(scene: Scene): {
  id: string;
  query: Record<string, string | number | undefined>;
  when: () => string;
} {
  const { install, view, span } = scene;
  const range = span && { from: Math.round(span.from), to: Math.round(span.to) };
  return {
    id: install?.id ?? '',
    query: { ...range, node: view.node, level: view.level },
    when: () => (span ? `${scene.clock.time(span.from)} to ${scene.clock.named(span.to)}` : 'In all the evidence'),
  };
}

function cellsOfPattern({ address, clock }: Scene, one: ErrorPattern): Child[] {
  const names = one.loggers.map(({ name }) => name);
  const open = (): void => address.change({ pattern: one.id });
  return [
    withCommas(one.count),
    one.isNew ? h('b', {}, 'new') : h('span', { class: 'faint' }, one.isNew === null ? 'not known' : 'before'),
    one.first === null ? '' : clock.time(one.first),
    button(one.pattern || '…', open, { class: `link pattern ${one.level}`, title: one.example.text }),
    h('span', { title: listOf(names, 30) }, listOf(names, 2)),
  ];
}

/** It stays as it is while a pattern's lines are shown in its place, and then has the focus on that pattern. */
function patternTable(scene: Scene, isShown: (view: View) => boolean): Part {
  const [unread, loader] = [unreadNote(), clockedLoader(scene)];
  const scrolls = h('div', { class: 'scrolls', tabindex: 0, role: 'group', 'aria-label': 'Error patterns' });
  let patterns: ErrorPattern[] = [];
  let left: string | undefined;

  function draw(): void {
    const rows = patterns.map((one) => cellsOfPattern(scene, one));
    const heads = ['Count', 'Seen', 'First', 'Pattern', 'Logged by'];
    refill(scrolls, rows.length > 0 && table(heads, rows, { class: 'listing' }));
  }
  function resume(): void {
    const link = scrolls.querySelectorAll('button')[patterns.findIndex(({ id }) => id === left)];
    if (!link || !isShown(scene.view)) return;
    left = undefined;
    link.focus({ preventScroll: true });
    const below = link.getBoundingClientRect().top - scrolls.getBoundingClientRect().top;
    if (below < 0 || below > scrolls.clientHeight) scrolls.scrollTop += below - scrolls.clientHeight / 2;
  }

  scene.address.watch(['time'], draw);
  whenShown(scene, isShown, KEYS, (view) => {
    const [{ id, query, when }, { span }] = [questionOf(scene), scene];
    patterns = [];
    fill(scrolls);
    loader.restart(async (signal) => {
      const { total, warnings, ...page } = await fetchErrors(id, view, { ...query, limit: MOST_PATTERNS }, signal);
      unread.show(warnings, total.patterns);
      patterns = page.patterns;
      draw();
      requestAnimationFrame(resume);
      const said = `${count(total.lines, 'warning or error', 'warnings and errors')} in ${count(total.patterns, 'pattern')}`;
      const cut = total.patterns > patterns.length ? `; the first ${withCommas(patterns.length)} are shown` : '';
      return () => `${when()}: ${said}${span ? `, ${total.new} new` : '. Drag on the axis for a range'}${cut}`;
    });
  });
  scene.address.watch(['pattern'], ({ panel, pattern }) => {
    if (panel === 'errors' && pattern) left = pattern;
    else requestAnimationFrame(resume);
  });
  return { status: loader.status, body: h('div', { class: 'fills' }, unread.element, scrolls) };
}

function patternLines(scene: Scene, isShown: (view: View) => boolean): Part {
  const [list, loader] = [new RowList(scene, 'errors', 'Lines of the pattern'), clockedLoader(scene)];
  whenShown(scene, isShown, [...KEYS, 'pattern'], (view) => {
    const { id, query, when } = questionOf(scene);
    list.show([]);
    loader.restart(async (signal) => {
      const nextPage = (): ReturnType<typeof fetchErrorLines> =>
        fetchErrorLines(id, view, { ...query, pattern: view.pattern, offset: list.rows.length, limit: PAGE }, signal);
      const first = await nextPage();
      list.show(first.rows);
      let { total } = first;
      const said =
        first.count === total
          ? count(total, 'line')
          : `${count(first.count, 'time')}, in ${count(total, 'row')}. An Event's repeats share a row`;
      return growAtEdges(list.element, loader, signal, {
        summary: () => `${when()}: ${said}`,
        has: (edge) => edge === 'end' && list.rows.length < total,
        fallsShort: () => list.fallsShort,
        fetch: async () => {
          const page = await nextPage();
          total = page.total;
          return () => list.add(page.rows);
        },
      });
    });
  });
  return { status: loader.status, body: h('div', { class: 'fills' }, list.element) };
}

export function errorsPanel(scene: Scene): HTMLElement {
  const { address } = scene;
  const isOpen = ({ panel }: View): boolean => panel === 'errors' && scene.install !== undefined;
  const patterns = patternTable(scene, (view) => isOpen(view) && !view.pattern);
  const lines = patternLines(scene, (view) => isOpen(view) && Boolean(view.pattern));
  const back = button('← All patterns', () => address.change({ pattern: undefined, ...lineView() }), { class: 'link' });
  address.watch(['pattern'], ({ pattern }) => {
    for (const part of [patterns.status, patterns.body]) part.hidden = Boolean(pattern);
    for (const part of [back, lines.status, lines.body]) part.hidden = !pattern;
  });
  const head = h('div', { class: 'pane-head' }, back, patterns.status, lines.status, ...logFilters(scene));
  return h('div', { class: 'pane' }, head, patterns.body, lines.body);
}
