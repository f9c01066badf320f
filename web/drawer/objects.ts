// Browsing the objects by kind and namespace.
import type { KindListing } from '../../data/model/inspection.js';
import { count } from '../../data/model/words.js';
import { button, choice, fill, h, refill } from '../common/dom.js';
import { Loader } from '../common/loading.js';
import type { Scene } from '../timeline/scene.js';
import { objectTable } from './object-view.js';
import { fetchKinds, fetchObjects, whenShown } from './queries.js';
import { unreadNote } from './unread.js';

const PAGE = 500;

export function objectsPanel(scene: Scene): HTMLElement {
  const { address, install } = scene;
  const unread = unreadNote();
  const loader = new Loader(address.left);
  const choices = h('span', { class: 'inline' });
  const body = h('div', { class: 'scrolls', tabindex: 0, role: 'group', 'aria-label': 'Objects' });
  let known: { kinds: KindListing[]; edition: number } | undefined;

  function showChoices(all: KindListing[], { resource, namespaces }: KindListing): void {
    const pairs = (names: string[]): [string, string][] => names.map((name) => [name, name]);
    refill(
      choices,
      choice('Kind', pairs(all.map((one) => one.resource)), resource, (kind) => {
        const isThere = all.find((one) => one.resource === kind)?.namespaces.includes(scene.view.ns ?? '');
        address.change({ kind, ...(!isThere && { ns: undefined }) });
      }),
      namespaces.length > 0 &&
        choice('Namespace', [['', 'All namespaces'], ...pairs(namespaces)], scene.view.ns, (ns) =>
          address.change({ ns }),
        ),
    );
  }

  async function load(id: string, offset: number, signal: AbortSignal): Promise<string> {
    const { view, edition } = scene;
    if (known?.edition !== edition) known = { kinds: await fetchKinds(id, view, {}, signal), edition };
    const { kinds } = known;
    const chosen = kinds.find(({ resource }) => resource === (view.kind ?? 'pods')) ?? kinds[0];
    if (!chosen) return 'No objects were found in what was read. A must-gather holds them.';
    if (offset === 0) showChoices(kinds, chosen);
    const page = await fetchObjects(
      id,
      view,
      { kind: chosen.resource, namespace: view.ns, offset, limit: PAGE },
      signal,
    );
    unread.show(page.warnings, page.total);
    const more = button('Show more', () => (more.remove(), loader.run(() => load(id, offset + PAGE, signal))));
    const listed = objectTable(scene, page, chosen.kind === 'Event' ? 'REASON' : 'NAME');
    if (offset === 0) fill(body, listed);
    else body.querySelector('tbody')?.append(...listed.querySelectorAll('tbody tr'));
    if (offset + PAGE < page.total) body.append(more);
    return `${count(page.total, 'object')}. Ages count back from when they were collected.`;
  }

  whenShown(
    scene,
    ({ panel }) => panel === 'objects',
    ['kind', 'ns'],
    () => {
      fill(body);
      if (install) loader.restart((signal) => load(install.id, 0, signal));
    },
  );
  return h('div', { class: 'pane' }, h('div', { class: 'pane-head' }, choices, loader.status), unread.element, body);
}
