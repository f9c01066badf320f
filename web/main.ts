// Chooses the page for the address. An HTML export has one page, with its timeline embedded.
import { NO_REPLAY } from '../data/model/names.js';
import type { Timeline } from '../data/model/document.js';
import { installChartStyle } from './chart/draw.js';
import { Address, currentRoute, linkTo } from './common/address.js';
import { fetchInstall, fetchTimeline, OPTION_KEYS } from './common/api.js';
import { h } from './common/dom.js';
import { draftAt } from './common/drafts.js';
import { failure } from './common/loading.js';
import { masthead } from './common/masthead.js';
import { tray } from './common/tray.js';
import { comparePage } from './compare/page.js';
import { startPage } from './start/page.js';
import { timelinePage } from './timeline/page.js';

const app = document.querySelector('#app') ?? document.body;
const [embedded, whole] = ['#timeline', '#whole'].map((id) => document.querySelector(id)?.textContent);

async function pageAt(address: Address): Promise<HTMLElement> {
  if (embedded)
    return timelinePage(address, JSON.parse((address.view.asOf === NO_REPLAY && whole) || embedded) as Timeline);
  const draft = draftAt(address.path);
  if (typeof draft === 'object') return timelinePage(address, draft.timeline, undefined, draft);
  const id = /^\/installs\/(\w+)$/.exec(address.path)?.[1];
  if (!id) return address.path === '/compare' ? comparePage(address) : startPage(address);
  const [timeline, install] = await Promise.all([fetchTimeline(id, address.view), fetchInstall(id)]);
  return timelinePage(address, timeline, install);
}

function failurePage(error: unknown, address: Address): HTMLElement {
  const { path, view } = address;
  const hasOptions = OPTION_KEYS.some((key) => view[key]);
  const back = hasOptions
    ? h('a', { href: `#${path}` }, 'Open it without these settings')
    : h('a', { href: '#/' }, 'Back to the installs');
  return h(
    'div',
    {},
    masthead(),
    h(
      'main',
      { class: 'sheet' },
      h('h1', {}, 'This cannot be shown'),
      h(
        'p',
        {},
        failure(error, () => address.reload()),
      ),
      back,
    ),
  );
}

let shown: { key: string; address: Address; left: AbortController } | undefined;

/** A change of path or of options needs another document. Any other change is the open page's to follow. */
async function route(reload = false): Promise<void> {
  const { path, view } = currentRoute();
  const heir = draftAt(path);
  if (typeof heir === 'string') {
    history.replaceState(null, '', linkTo(heir, heir === '/' ? {} : view));
    return route(reload);
  }
  const key = JSON.stringify([
    path,
    ...[...OPTION_KEYS, 'a', 'b', 'updateB'].map((name) => view[name as keyof typeof view]),
  ]);
  if (shown?.key === key && !reload) return shown.address.follow(view);
  shown?.left.abort();
  const left = new AbortController();
  const address = new Address(path, view, left.signal, (again) => void route(again));
  shown = { key, address, left };
  app.setAttribute('aria-busy', 'true');
  const page = await pageAt(address).catch((error: unknown) => failurePage(error, address));
  if (left.signal.aborted) return;
  app.removeAttribute('aria-busy');
  const focused = document.activeElement?.getAttribute('aria-label');
  app.replaceChildren(page);
  if (!reload) scrollTo(0, 0);
  else if (focused)
    page.querySelector<HTMLElement>(`[aria-label="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  address.follow(view);
}

installChartStyle();
document.body.append(tray);
// The address says which lane is at the top.
history.scrollRestoration = 'manual';
addEventListener('popstate', () => void route());
void route();
