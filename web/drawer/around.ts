// "What else happened then?": the lines of all logs in a period, in true time order.
import { MINUTE, SECOND } from '../../data/model/stamp.js';
import { count, duration, withCommas } from '../../data/model/words.js';
import { fetchLines } from '../common/api.js';
import { h } from '../common/dom.js';
import type { Scene } from '../timeline/scene.js';
import { anchorOf, listedLine } from '../timeline/views.js';
import { logFilters } from './filters.js';
import { growAtEdges } from './growing.js';
import { clockedLoader, whenShown } from './queries.js';
import { RowList } from './rows.js';
import { FILTER_KEYS } from './tabs.js';
import { unreadNote } from './unread.js';

/** A busy cluster writes hundreds of lines a second, so the list starts only just before the cursor. */
const [BEFORE_CURSOR, AFTER_CURSOR] = [5 * SECOND, 5 * MINUTE];

export function aroundPanel(scene: Scene): HTMLElement {
  const list = new RowList(scene, 'around', 'Lines of all logs');
  const unread = unreadNote();
  const loader = clockedLoader(scene);

  whenShown(
    scene,
    ({ panel }) => panel === 'around',
    ['range', 'period', 'cursor', 'anchor', ...FILTER_KEYS],
    (view) => {
      const { logs, cursor } = scene;
      const period = scene.span ?? (cursor && { from: cursor - BEFORE_CURSOR, to: cursor + AFTER_CURSOR });
      if (!logs || !period) return;
      const opened = listedLine(view);
      list.show([]);
      loader.restart(async (signal) => {
        const first = await fetchLines(
          logs,
          view,
          { ...period, middle: opened ? anchorOf(opened) : view.anchor },
          signal,
        );
        const beyond = { start: first.previous, end: first.next };
        const summary = (): string => {
          const { length } = list.rows;
          const lines = beyond.start || beyond.end ? `${withCommas(length)}+ lines` : count(length, 'line');
          return `${scene.clock.time(period.from)} to ${scene.clock.named(period.to)} (${duration(period.to - period.from)}): ${lines}`;
        };
        unread.show(first.warnings, first.rows.length);
        list.show(first.rows);
        // What asked for the list has usually gone, with the focus on it.
        if (!document.querySelector(':focus')?.checkVisibility()) list.element.focus({ preventScroll: true });
        return growAtEdges(list.element, loader, signal, {
          summary,
          has: (edge) => Boolean(beyond[edge]),
          fetch: async (edge) => {
            const place = { [edge === 'start' ? 'before' : 'after']: beyond[edge] ?? undefined };
            const { rows, previous, next } = await fetchLines(logs, view, { ...period, ...place }, signal);
            beyond[edge] = (edge === 'start' ? previous : next) ?? null;
            return () => list.add(rows, edge);
          },
        });
      });
    },
  );
  return h(
    'div',
    { class: 'pane' },
    h('div', { class: 'pane-head' }, loader.status, ...logFilters(scene, 'around-sources')),
    unread.element,
    list.element,
  );
}
