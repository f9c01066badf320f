// What was changed, the latest first.
import { changeText } from '../../data/present/changes.js';
import { button, h, refill, table } from '../common/dom.js';
import type { Scene } from '../timeline/scene.js';
import { lineView } from '../timeline/views.js';
import { opening } from './tabs.js';

export function changesPanel(scene: Scene): HTMLElement {
  const head = h(
    'div',
    { class: 'pane-head' },
    'The latest first. An object keeps only the last write of each program, and a deletion leaves no trace.',
  );
  const body = h('div', { class: 'scrolls', tabindex: 0, role: 'group', 'aria-label': 'Changes' });
  scene.watch(['panel', 'time'], ({ panel }) => {
    if (panel !== 'changes') return;
    const rows = (scene.timeline.changes ?? []).toReversed().map((change) => {
      const [text, [evidence]] = [changeText(change), change.evidence];
      const words = change.by === null ? text : h('strong', {}, text);
      const open = (): void =>
        scene.address.change({
          ...opening(scene.view, panel, ['evidence']),
          ...scene.showingChange(change),
          ...lineView(evidence),
        });
      return [
        `${change.bounded ? 'by ' : ''}${scene.clock.named(change.at)}`,
        evidence && scene.canOpen(evidence) ? button(words, open, { class: 'link' }) : words,
      ];
    });
    refill(body, table(['Time', 'Change'], rows, { class: 'listing' }));
  });
  return h('div', { class: 'pane' }, head, body);
}
