// Under the verdict: what was changed just before the trouble began, or last.
import { changeLines } from '../../data/present/changes.js';
import { h } from '../common/dom.js';
import { listed } from './findings.js';
import type { Scene } from './scene.js';

export function changeItems(scene: Scene): HTMLElement | false {
  const items = changeLines(scene.timeline, scene.clock).map(({ tag, text, change }) =>
    listed(undefined, [h('span', { class: 'tag' }, tag), ` ${text}`], () => scene.chooseChange(change)),
  );
  return items.length > 0 && h('ul', { class: 'findings' }, ...items);
}
