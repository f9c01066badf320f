// The pane beside a tab, with the log or the object that was last chosen in that tab.
import type { EpochMs } from '../../data/model/stamp.js';
import { shortPath } from '../../data/present/wording.js';
import { button, fill, h } from '../common/dom.js';
import type { Loader, Words } from '../common/loading.js';
import type { Scene } from '../timeline/scene.js';
import { lineView, listedLine, type Opened } from '../timeline/views.js';
import { clockedLoader } from './queries.js';
import { LINE_KEYS } from './tabs.js';

export interface Side {
  loader: Loader;
  /** `opened` is set if it has a time. The last of `parts` is scrolled to its current line. */
  show(title: string, opened: Opened | undefined, ...parts: HTMLElement[]): void;
}

/** Shows what the address names. */
export type Viewer = (side: Side, signal: AbortSignal) => Promise<Words>;

export function sidePane(
  scene: Scene,
  viewers: Record<'log' | 'object', Viewer>,
  showTime: (time: EpochMs | undefined) => void,
): HTMLElement {
  const { address } = scene;
  const [title, loader, body] = [h('strong'), clockedLoader(scene), h('div', { class: 'fills' })];
  const around = button('What else happened then?', () => scene.lookAroundOpened(), { class: 'link' });
  const close = button('✕', () => address.change(lineView()), { class: 'plain' });
  const head = h('div', { class: 'pane-head' }, h('div', {}, title, loader.status, around), close);
  const element = h('div', { class: 'pane log-pane', hidden: true }, head, body);

  /** The time that a list gave it goes first: an Event has several, and a log takes a moment to read. */
  function date(read?: Opened): void {
    scene.opened = listedLine(scene.view) ?? read;
    around.hidden = !scene.opened || !scene.logs;
    showTime(scene.opened?.time);
  }

  const show: Side['show'] = (name, opened, ...parts) => {
    fill(title, name);
    date(opened);
    fill(body, ...parts);
    const lines = parts.at(-1) ?? body;
    const current = [...lines.querySelectorAll<HTMLElement>('[aria-current]')];
    const [top, last] = [current[0]?.offsetTop ?? 0, current.at(-1)];
    const height = last ? last.offsetTop + last.offsetHeight - top : 0;
    // What leads up to it gets only the room that it leaves.
    lines.scrollTop = top - Math.max(0, (lines.clientHeight - height) / 3);
  };

  address.watch([...LINE_KEYS, 'q', 'regex'], ({ file, pointer }) => {
    const kind = pointer === undefined ? 'log' : 'object';
    element.hidden = !file || !(pointer === undefined ? scene.logs : scene.install);
    date();
    // From one line of a log to another, it does not go blank.
    if (title.title !== file || kind === 'object') fill(body);
    title.title = file ?? '';
    if (!file || element.hidden) return loader.stop();
    fill(title, pointer ?? shortPath(file));
    close.ariaLabel = `Close the ${kind}`;
    loader.restart((signal) => viewers[kind]({ loader, show }, signal));
  });
  return element;
}
