// The keys, and the dialog that lists them. Both are made from one table, so they cannot disagree.
import type { Range } from '../../data/present/layout/ranges.js';
import { subjectAt } from '../../data/present/layout/selection.js';
import { panned, zoomed } from '../chart/gestures.js';
import { button, h, table } from '../common/dom.js';
import type { Chart } from './chart.js';
import { ask, canAsk } from './picture.js';
import type { Scene } from './scene.js';
import { rangeView } from './views.js';

export interface KeyTargets {
  scene: Scene;
  chart: Chart;
  search: HTMLInputElement;
  stepHit: (by: 1 | -1) => void;
}

interface Binding {
  /** As `KeyboardEvent.key`, in lower case. */
  keys: string[];
  shown: string;
  does: string;
  run: (key: string, event: KeyboardEvent) => unknown;
  /** These keys have a job of their own elsewhere, such as scrolling the page or pressing a button. */
  within?: string;
}

function bindings({ scene, chart, search, stepHit }: KeyTargets, help: () => void): Binding[] {
  const { address } = scene;
  const clear = (): void =>
    scene.view.panel
      ? scene.open(undefined)
      : address.change({ sel: undefined, cursor: undefined, range: undefined, q: undefined });
  const move = (range: Range): unknown => scene.whole && address.change(rangeView(range), 'moving');
  const cursor = (): number =>
    scene.chosenPeriod?.from ?? Math.round((scene.range.from + scene.range.to) / 2000) * 1000;
  return [
    {
      keys: ['a', 'arrowleft', 'd', 'arrowright'],
      shown: 'A D ← →',
      does: 'Pan (or drag)',
      run: (key) => move(panned(scene.range, key === 'a' || key === 'arrowleft' ? -0.2 : 0.2)),
    },
    {
      keys: ['+', '=', 'w', '-', 's'],
      shown: '+ − W S',
      does: 'Zoom (or Ctrl and the wheel, or pinch)',
      run: (key) => move(zoomed(scene.range, key === '-' || key === 's' ? 1 / 1.5 : 1.5)),
    },
    {
      keys: ['0'],
      shown: '0',
      does: 'Fit the install or update',
      run: () => address.change({ from: undefined, to: undefined }),
    },
    { keys: ['f'], shown: 'F', does: 'Fit the range or the selection (or double-click)', run: () => chart.fit() },
    {
      keys: [',', '.'],
      shown: ', .',
      does: 'Previous or next mark in the lane',
      run: (key) => chart.step('along', key === ',' ? -1 : 1),
    },
    {
      keys: ['arrowup', 'arrowdown'],
      shown: '↑ ↓',
      does: 'Lane above or below, from the lanes or their filter',
      within: '.lanes',
      run: (key) => chart.step('across', key === 'arrowup' ? -1 : 1),
    },
    {
      keys: ['c'],
      shown: 'C',
      does: 'Put the time cursor at the selection (or click the axis)',
      run: () => scene.whole && chart.pick({ cursor: cursor() }),
    },
    {
      keys: ['r'],
      shown: 'R',
      does: 'Take what is in view as the range (or drag on the axis)',
      run: () => scene.whole && chart.pick({ span: scene.range }),
    },
    {
      keys: ['y'],
      shown: 'Y',
      does: 'Why? Of the chosen operator, node or pod',
      run: () => {
        const subject = subjectAt(scene.spot);
        if (subject && canAsk(scene, subject)) ask(scene, subject);
      },
    },
    { keys: ['e'], shown: 'E', does: 'What else happened then?', run: () => scene.lookAround() },
    {
      keys: ['x'],
      shown: 'X',
      does: 'The errors of the range',
      run: () => scene.open('errors', { period: scene.view.period }),
    },
    { keys: ['o'], shown: 'O', does: 'Browse the objects', run: () => scene.open('objects') },
    { keys: ['/'], shown: '/', does: 'Search logs and objects', run: () => (search.focus(), search.select()) },
    {
      keys: ['enter'],
      shown: 'Enter Shift+Enter',
      does: 'Next or previous hit',
      within: 'body, .lanes, .rows',
      run: (_, { shiftKey }) => stepHit(shiftKey ? -1 : 1),
    },
    { keys: ['escape'], shown: 'Esc', does: 'Close the drawer, then clear the selection', run: clear },
    { keys: ['?'], shown: '?', does: 'This list', run: help },
  ];
}

export function installKeys(targets: KeyTargets, dialog: HTMLDialogElement): void {
  const all = bindings(targets, () => dialog.showModal());
  const rows = all.map(({ shown, does }) => [h('span', {}, ...shown.split(' ').map((key) => h('kbd', {}, key))), does]);
  dialog.append(
    h('h2', {}, 'Keys'),
    table(['Key', 'Does'], rows),
    button('Close', () => dialog.close()),
  );
  const listener = (event: KeyboardEvent): void => {
    const [key, target] = [event.key.toLowerCase(), event.target as HTMLElement];
    if (
      event.defaultPrevented ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      document.querySelector('dialog[open], :popover-open')
    )
      return;
    if (target.matches('input:not([type=checkbox]), textarea, select')) {
      // Not the browser's own Escape, which would empty the box.
      if (key === 'escape') (event.preventDefault(), target.blur());
      if (key === 'arrowdown' && target.matches('.filter')) (event.preventDefault(), targets.chart.enterLanes());
      return;
    }
    const binding = all.find(({ keys, within }) => keys.includes(key) && target.matches(within ?? '*'));
    if (!binding) return;
    event.preventDefault();
    binding.run(key, event);
  };
  addEventListener('keydown', listener, { signal: targets.scene.address.left });
}
