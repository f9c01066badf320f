// Each tab of the drawer has filters, a period and an open line of its own. In the address the plain keys are those of
// the tab that is shown, and `tabs` holds those of the others, so that each is found as it was left.
import { readableQuery, type View } from '../common/address.js';

/** What is open beside a tab. */
export const LINE_KEYS = ['file', 'hash', 'line', 'pointer', 'in', 'quote', 'at'] as const;
export const FILTER_KEYS = ['source', 'node', 'level'] as const;
const OWN_KEYS = [...FILTER_KEYS, 'period', 'pattern', 'anchor', ...LINE_KEYS] as const;

const ownKeys = (valueOf: (key: (typeof OWN_KEYS)[number]) => string | undefined): View =>
  Object.fromEntries(OWN_KEYS.map((key) => [key, valueOf(key)]));

/** Every tab's keys, each as `tab.key`. */
const allOf = (view: View): Record<string, string | undefined> =>
  view.panel
    ? {
        ...Object.fromEntries(new URLSearchParams(view.tabs)),
        ...Object.fromEntries(OWN_KEYS.map((key) => [`${view.panel}.${key}`, view[key]])),
      }
    : {};

/** One tab's own keys, whether or not it is shown. */
export function keptBy(view: View, panel: string): View {
  const all = allOf(view);
  return ownKeys((key) => all[`${panel}.${key}`]);
}

/** Closing the drawer ends the visit of every tab. Left on, their filters would silently narrow the next. */
export const CLOSED: View = { panel: undefined, tabs: undefined, ...ownKeys(() => undefined) };

/** Shows a tab afresh. The others are kept as they are, unless what they were asked is `outdated`. */
export function opening(view: View, panel: string | undefined, outdated: string[] = []): View {
  if (!panel) return CLOSED;
  const isKept = ([key]: [string, unknown]): boolean => ![panel, ...outdated].includes(key.split('.')[0] ?? '');
  return { ...CLOSED, panel, tabs: readableQuery(Object.fromEntries(Object.entries(allOf(view)).filter(isKept))) };
}
