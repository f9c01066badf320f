// The filters of a tab that lists lines.
import { briefName } from '../../data/model/words.js';
import { choice, fill, h } from '../common/dom.js';
import type { Scene } from '../timeline/scene.js';
import { FILTER_KEYS } from './tabs.js';

const LEVELS: [string, string][] = [
  ['', 'All levels'],
  ['warning', 'Warnings and errors'],
  ['error', 'Errors'],
];

/** With `list`, the id for its suggestions, there is a filter on the source too. */
export function logFilters(scene: Scene, list?: string): HTMLElement[] {
  const { address } = scene;
  const source: HTMLInputElement = h('input', {
    type: 'search',
    list,
    'aria-label': 'Source',
    placeholder: 'Source or path',
    change: () => address.change({ source: source.value.trim() }),
  });
  const readers = h('datalist', { id: list });
  const node = choice('Node', [], undefined, (value) => address.change({ node: value }));
  scene.watch([], () => {
    const { sources, nodes } = scene.timeline;
    const option = (value: string, name?: string): HTMLElement => h('option', { value }, name);
    fill(readers, ...sources.filter(({ lines }) => lines > 0).map(({ reader }) => option(reader)));
    const hosts = ['bootstrap', ...nodes.map(({ name }) => name)];
    fill(node, option('', 'All nodes'), ...hosts.map((name) => option(name, briefName(name))));
  });
  const level = choice('Level', LEVELS, undefined, (value) => address.change({ level: value }));
  scene.watch(
    FILTER_KEYS,
    (view) => ([source.value, node.value, level.value] = [view.source ?? '', view.node ?? '', view.level ?? '']),
  );
  return [...(list ? [source, readers] : []), node, level];
}
