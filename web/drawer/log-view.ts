// One log, opened at a line. Scrolling either way fetches more.
import type { LogRow } from '../../data/model/log-rows.js';
import { withCommas } from '../../data/model/words.js';
import { shortPath } from '../../data/present/wording.js';
import { fetchLog } from '../common/api.js';
import { fill, h } from '../common/dom.js';
import type { Scene } from '../timeline/scene.js';
import { growAtEdges } from './growing.js';
import { numberedLine } from './marked.js';
import type { Viewer } from './side.js';

const PAGE = 150;

export function logView(scene: Scene): Viewer {
  const body = h('div', { class: 'log', tabindex: 0, role: 'group', 'aria-label': 'Log lines' });
  // As if it had been scrolled, which makes it look for more if its end is in sight.
  scene.watch([], () => body.dispatchEvent(new Event('scroll')));

  return async (side, signal) => {
    const { view, edition, logs: id = '' } = scene;
    const wanted = Math.max(1, Math.floor(Number(view.line)) || 1);
    const lineOf = ({ line, level, text, matches }: LogRow): HTMLElement =>
      numberedLine(line, text, line === wanted, matches, level ?? '');
    let first = Math.max(1, wanted - PAGE / 3);
    const { lines, rows } = await fetchLog(id, view, first, PAGE, signal);
    let last = first + rows.length - 1;
    // A log that is being watched may have grown with each newer timeline.
    let known = { lines, edition };
    const opened = rows.find(({ line }) => line === wanted);
    // A line with no time of its own, such as one of a stack trace, goes with the line before.
    const time = rows.findLast((row) => row.line <= wanted && row.time !== null)?.time;
    fill(body, ...rows.map(lineOf));
    side.show(shortPath(view.file ?? ''), opened && time ? { ...opened, time } : undefined, body);
    const summary = (): string =>
      `line ${withCommas(wanted)} of ${withCommas(known.lines)}${opened?.time ? `, ${scene.clock.named(opened.time)}` : ''}`;
    return growAtEdges(body, side.loader, signal, {
      summary,
      has: (edge) => (edge === 'start' ? first > 1 : last < known.lines || known.edition !== scene.edition),
      fetch: async (edge) => {
        const from = edge === 'start' ? Math.max(1, first - PAGE) : last + 1;
        const { edition } = scene;
        const { lines, rows: more } = await fetchLog(id, view, from, edge === 'start' ? first - from : PAGE, signal);
        known = { lines, edition };
        [first, last] = edge === 'start' ? [from, last] : [first, last + more.length];
        return () => body[edge === 'start' ? 'prepend' : 'append'](...more.map(lineOf));
      },
    });
  };
}
