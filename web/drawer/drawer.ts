// The drawer: one tab, and next to it the log or object that was last chosen there.
import type { EpochMs } from '../../data/model/stamp.js';
import { button, h } from '../common/dom.js';
import type { Scene } from '../timeline/scene.js';
import { aroundPanel } from './around.js';
import { changesPanel } from './changes.js';
import { dockControls } from './dock.js';
import { errorsPanel } from './errors.js';
import { evidencePanel } from './evidence.js';
import { logView } from './log-view.js';
import { momentPanel } from './moment.js';
import { objectView } from './object-view.js';
import { objectsPanel } from './objects.js';
import { podsPanel, settingsPanel } from './pods.js';
import type { SearchPanel } from './search.js';
import { sidePane } from './side.js';
import { keptBy } from './tabs.js';

export function drawer(
  scene: Scene,
  search: SearchPanel,
  showLineTime: (time: EpochMs | undefined) => void,
): HTMLElement {
  const panels = [
    { id: 'evidence', name: 'Evidence', element: evidencePanel(scene), has: () => scene.view.sel },
    { id: 'moment', name: 'At the cursor', element: momentPanel(scene), has: () => scene.cursor },
    {
      id: 'around',
      name: 'What else happened',
      element: aroundPanel(scene),
      has: () => scene.logs && (keptBy(scene.view, 'around').period ?? scene.view.range ?? scene.cursor),
    },
    { id: 'errors', name: 'Errors', element: errorsPanel(scene), has: () => scene.install },
    { id: 'pods', name: 'Pods', element: podsPanel(scene), has: () => scene.hasPods },
    { id: 'changes', name: 'Changes', element: changesPanel(scene), has: () => scene.hasChanges },
    { id: 'settings', name: 'Settings', element: settingsPanel(scene), has: () => scene.hasSettings },
    { id: 'objects', name: 'Objects', element: objectsPanel(scene), has: () => scene.install },
    { id: 'search', name: 'Search', element: search.element, has: () => scene.install && scene.view.q },
  ].map((panel) => ({
    ...panel,
    tab: button(panel.name, () => scene.returnTo(panel.id), { class: 'tab' }),
  }));

  const { grip, mover } = dockControls();
  const close = button('✕', () => scene.open(undefined), {
    class: 'plain',
    'aria-label': 'Close the drawer',
  });
  const element = h(
    'section',
    { class: 'drawer', 'aria-label': 'Details', hidden: true },
    grip,
    h('div', { class: 'tabs' }, h('div', { class: 'spacer' }, ...panels.map(({ tab }) => tab)), mover, close),
    h(
      'div',
      { class: 'panes' },
      ...panels.map((panel) => panel.element),
      sidePane(scene, { log: logView(scene), object: objectView(scene) }, showLineTime),
    ),
  );
  scene.watch(['panel', 'sel', 'cursor', 'range', 'period', 'tabs', 'q'], (view) => {
    for (const { id, tab, element: panel, has } of panels) {
      tab.hidden = !has();
      panel.hidden = tab.hidden || view.panel !== id;
      tab.setAttribute('aria-pressed', String(!panel.hidden));
    }
    element.hidden = panels.every((panel) => panel.element.hidden);
  });
  return element;
}
