import { zoomed } from '../chart/gestures.js';
import { lastHours } from '../../data/present/layout/ranges.js';
import { topicOf } from '../../data/present/wording.js';
import { button, choice, h, refill } from '../common/dom.js';
import type { Scene } from './scene.js';
import { rangeView } from './views.js';

export function searchBox(scene: Scene, step: (by: 1 | -1) => void): HTMLInputElement {
  const { address, install } = scene;
  const keydown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || !input.value.trim()) return;
    if (input.value === address.view.q && address.view.panel === 'search') step(event.shiftKey ? -1 : 1);
    else scene.open('search', { q: input.value });
  };
  const input = h('input', {
    type: 'search',
    class: 'search',
    maxlength: 200,
    'aria-label': 'Search all logs',
    placeholder: install
      ? 'Search logs and objects  ( / )'
      : scene.isDraft
        ? 'The logs are still being read'
        : 'An export has no logs to search',
    disabled: !install,
    keydown,
  });
  address.watch(['q'], ({ q = '' }) => (input.value = q));
  return input;
}

/** The panels that need nothing chosen first. */
function panelButtons(scene: Scene): HTMLElement {
  const element = h('span', { class: 'openers' });
  const opener = (name: string, panel: string): HTMLElement =>
    button(name, () => scene.open(panel), { class: 'quiet', 'aria-label': `Show ${panel}` });
  scene.watch([], () =>
    refill(
      element,
      scene.install && opener('Errors', 'errors'),
      scene.hasPods && opener('Pods', 'pods'),
      scene.hasChanges && opener('Changes', 'changes'),
      scene.hasSettings && opener('Settings', 'settings'),
      scene.install && opener('Objects', 'objects'),
    ),
  );
  return element;
}

export function toolbar(scene: Scene, search: HTMLElement, help: () => void): HTMLElement {
  const { address } = scene;
  const filter: HTMLInputElement = h('input', {
    type: 'search',
    class: 'filter',
    'aria-label': 'Filter lanes',
    placeholder: 'Filter lanes',
    input: () => address.change({ filter: filter.value, fold: undefined }, 'typing'),
  });
  const problems: HTMLInputElement = h('input', {
    type: 'checkbox',
    change: () => address.change({ problems: problems.checked ? '1' : undefined }),
  });
  const times: [string, string][] = [
    ['', 'UTC'],
    ['local', 'Local time'],
    ['elapsed', 'Elapsed'],
  ];
  const time = choice('Show times as', times, undefined, (value) => address.change({ time: value }));
  address.watch(['filter', 'problems', 'time'], (view) => {
    [filter.value, problems.checked, time.value] = [view.filter ?? '', Boolean(view.problems), view.time ?? ''];
  });
  const zoom = (factor: number) => () => address.change(rangeView(zoomed(scene.range, factor)), 'moving');
  const narrowing = h('span', { class: 'inline' }, filter, h('label', {}, problems, 'Problems only'));
  const zooming = h(
    'span',
    { class: 'joined' },
    button('−', zoom(1 / 2), { 'aria-label': 'Zoom out', title: 'Zoom out (−, or Ctrl and the wheel)' }),
    button('+', zoom(2), { 'aria-label': 'Zoom in', title: 'Zoom in (+, or Ctrl and the wheel)' }),
    button('Fit', () => address.change({ from: undefined, to: undefined }), {
      title: `Fit the ${topicOf(scene.timeline)} (0)`,
    }),
  );
  scene.watch([], () => (narrowing.hidden = time.hidden = zooming.hidden = !scene.whole));
  const recent = button('Last hours', () => address.change(scene.showingRecent(!scene.recent)), {
    title: 'Show the last hours before the capture',
  });
  scene.watch(['recent'], () => {
    recent.hidden = !scene.whole || !lastHours(scene.timeline);
    recent.setAttribute('aria-pressed', String(scene.recent !== undefined));
  });
  const keys = button('?', help, { class: 'quiet', 'aria-label': 'Keys', title: 'Keys (?)' });
  return h('div', { class: 'toolbar' }, narrowing, search, panelButtons(scene), time, recent, zooming, keys);
}
