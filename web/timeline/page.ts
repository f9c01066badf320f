import type { Timeline } from '../../data/model/document.js';
import type { Address } from '../common/address.js';
import type { Install } from '../common/api.js';
import { h } from '../common/dom.js';
import type { Draft } from '../common/drafts.js';
import { masthead } from '../common/masthead.js';
import { borrowed } from '../common/tray.js';
import { onArrival, Uploader } from '../common/upload.js';
import { drawer } from '../drawer/drawer.js';
import { SearchPanel } from '../drawer/search.js';
import { Chart } from './chart.js';
import { exportMenu } from './export-menu.js';
import { installKeys } from './keys.js';
import { liveStrip } from './live.js';
import { Scene } from './scene.js';
import { sources } from './sources.js';
import { searchBox, toolbar } from './toolbar.js';
import { untimed } from './untimed.js';
import { updateStrip } from './updates.js';
import { verdict } from './verdict.js';

/** Without `install` this is a draft, or else an HTML export, which has no server to ask. */
export function timelinePage(address: Address, timeline: Timeline, install?: Install, draft?: Draft): HTMLElement {
  const scene = new Scene(address, timeline, install, draft !== undefined);
  const name = (install ?? draft)?.name;
  if (name) document.title = `${name} · Shiftline`;
  const uploader = install && new Uploader(install.id, () => address.reload(), address.left);
  // The install may have grown meanwhile. If asking fails, what is shown is still true of the evidence it had.
  const catchUp = (): void => void (document.hidden || scene.refresh().catch(() => undefined));
  onArrival(draft ? () => address.reload() : catchUp, address.left);
  document.addEventListener('visibilitychange', catchUp, { signal: address.left });

  const hits = new SearchPanel(scene, (times) => chart.mark({ hits: times }));
  const stepHit = (by: 1 | -1): void => hits.step(by);
  const search = searchBox(scene, stepHit);
  const help = h('dialog', { 'aria-label': 'Keys' });
  const chart: Chart = new Chart(
    scene,
    toolbar(scene, search, () => help.showModal()),
  );
  installKeys({ scene, chart, search, stepHit }, help);

  const evidence = sources(scene, uploader);
  const actions = install && uploader ? [uploader.picker('Add evidence', 'files'), exportMenu(install, address)] : [];
  return h(
    'div',
    { class: 'timeline' },
    masthead(name ?? 'Exported timeline: it holds the cited lines, not the logs', actions, !name),
    h(
      'main',
      {},
      liveStrip(scene),
      draft ? borrowed(draft.status, address.left) : uploader?.status,
      updateStrip(scene),
      verdict(scene, () => (evidence.scrollIntoView(), evidence.focus())),
      chart.element,
      untimed(scene),
      drawer(scene, hits, (line) => chart.mark({ line })),
      evidence,
    ),
    help,
  );
}
