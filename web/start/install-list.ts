import { greatest, present, unique } from '../../data/model/lists.js';
import { OUTCOME_NAMES } from '../../data/model/names.js';
import { SECOND } from '../../data/model/stamp.js';
import type { ListedInstall } from '../../data/model/summary.js';
import { byText, count, duration } from '../../data/model/words.js';
import { matching, releaseOf, statisticsOf, type Filters } from '../../data/present/compare/fleet.js';
import { groupsOf } from '../../data/present/compare/groups.js';
import { staleText } from '../../data/present/compare/listed.js';
import { linkTo, type Address } from '../common/address.js';
import { deleteInstall, fetchInstalls, fetchNotes } from '../common/api.js';
import { button, choice, fill, h, refill, table, type Child } from '../common/dom.js';
import { Loader } from '../common/loading.js';
import { outcomeBadge } from '../common/masthead.js';
import { onArrival } from '../common/upload.js';
import { faultGroups } from './groups.js';
import { editableName } from './name.js';
import { lengthOf, phaseBar, statistics } from './statistics.js';

const PAGE = 50;
const FILTERS = ['outcome', 'version', 'platform', 'cause', 'signature'] as const;
const WHILE_STALE = 2 * SECOND;
const HEDGES = { exact: '', 'at-least': '≥ ', 'at-most': '≤ ' };

function filterChoices(address: Address, installs: ListedInstall[]): HTMLElement[] {
  const values = (pick: (install: ListedInstall) => (string | null)[]): [string, string][] =>
    unique(installs.flatMap(pick).filter(present))
      .sort(byText)
      .map((value) => [value, value]);
  const filters: [keyof Filters, string, [string, string][]][] = [
    ['outcome', 'Outcome', Object.entries(OUTCOME_NAMES)],
    ['version', 'Version', values(({ version }) => [releaseOf(version)])],
    ['platform', 'Platform', values(({ platform }) => [platform])],
    ['cause', 'Cause', values(({ causes }) => causes)],
  ];
  return filters.map(([key, label, options]) =>
    choice(label, [['', `Any ${key}`], ...options], address.view[key], (value) => address.change({ [key]: value })),
  );
}

function updateNote({ update }: ListedInstall): HTMLElement | false {
  if (!update) return false;
  const name = `${update.described ? 'Update' : 'Last update'}${update.to ? ` to ${update.to.replace(/-0\..*/, '')}` : ''}`;
  if (update.described) return h('div', { class: 'faint' }, name);
  return h('div', { class: update.outcome === 'stuck' ? 'tag alarm' : 'faint' }, `${name}: ${update.outcome}`);
}

export async function installList(address: Address): Promise<HTMLElement> {
  let [installs, notes] = await Promise.all([fetchInstalls(), fetchNotes()]);
  let [listed, timer] = [PAGE, 0];
  const [faults, stale] = [h('div'), h('p', { class: 'faint', role: 'status' })];
  const [heading, filters, body, summary] = [h('h2'), h('span', { class: 'inline' }), h('div'), h('div')];
  const loader = new Loader(address.left, '');
  const ticked = new Set<string>();
  const compare = button('Compare two', () => (location.hash = linkTo('/compare', { a: pair()?.[0], b: pair()?.[1] })));

  /** Two may be ticked under different filters, but a tick that is out of sight never stands in the way. */
  function pair(): string[] | undefined {
    const inSight = matching(installs, address.view as Filters).slice(0, listed);
    const seen = [...ticked].filter((id) => inSight.some((install) => install.id === id));
    return [seen, [...ticked]].find(({ length }) => length === 2);
  }

  function offerComparison(): void {
    const names = pair()?.map((id) => installs.find((install) => install.id === id)?.name);
    [compare.disabled, compare.title] = [!names, names?.join(' and ') ?? 'Tick two installs'];
  }

  function cells(install: ListedInstall, longest: number): Child[] {
    const { id, name, outcome, version, platform, fault, start, update } = install;
    const { cell, edit } = editableName(install, loader);
    const change = (): void => {
      if (!ticked.delete(id)) ticked.add(id);
      offerComparison();
    };
    const remove = (): unknown =>
      confirm(`Delete “${install.name}” and its logs?`) && loader.run(() => deleteInstall(id).then(reread));
    return [
      h('input', { type: 'checkbox', checked: ticked.has(id), 'aria-label': `Compare ${name}`, change }),
      h(
        'div',
        {},
        cell,
        h(
          'div',
          { class: 'faint' },
          [version?.replace(/-0\..*/, ''), platform, start?.slice(0, 10)].filter(present).join(' · '),
        ),
      ),
      h(
        'div',
        {},
        outcomeBadge(outcome, update?.described ? update : undefined),
        h('div', { class: 'faint' }, install.stale ? 'Being read again…' : fault?.root),
        updateNote(install),
      ),
      phaseBar(install, longest),
      install.length ? `${HEDGES[install.length.bound]}${duration(install.length.seconds * SECOND)}` : '',
      h(
        'span',
        { class: 'inline' },
        button('Rename', edit, { class: 'link' }),
        button('Delete', remove, { class: 'link' }),
      ),
    ];
  }

  async function reread(): Promise<void> {
    [installs, notes] = await Promise.all([fetchInstalls(), fetchNotes()]);
    for (const id of ticked) if (!installs.some((install) => install.id === id)) ticked.delete(id);
    // A filter that nothing matches any more would only hide the rest.
    if (matching(installs, address.view as Filters).length === 0)
      address.change(Object.fromEntries(FILTERS.map((key) => [key, undefined])), 'replace');
    show(listed);
  }

  function show(most: number): void {
    listed = most;
    element.hidden = installs.length === 0;
    fill(stale, staleText(installs));
    clearTimeout(timer);
    if (staleText(installs)) timer = window.setTimeout(() => address.left.aborted || loader.run(reread), WHILE_STALE);
    const { signature, ...others } = address.view as Filters;
    const groups = groupsOf(installs, notes, others);
    refill(
      faults,
      installs.length > 1 &&
        groups.length > 0 &&
        faultGroups(groups, signature, (chosen) => address.change({ signature: chosen })),
    );
    refill(filters, ...filterChoices(address, installs));
    const wanted = matching(installs, address.view as Filters);
    const shown = wanted.slice(0, most);
    const longest = greatest(shown.map(lengthOf)) ?? 0;
    fill(
      heading,
      wanted.length < installs.length
        ? `${wanted.length} of ${count(installs.length, 'install')}`
        : count(installs.length, 'stored install'),
    );
    fill(summary, ...(wanted.length > 1 ? statistics(statisticsOf(wanted)) : []));
    offerComparison();
    refill(
      body,
      table(
        ['Compare', 'Install', 'Outcome', 'Phases', 'Length', 'Actions'],
        shown.map((install) => cells(install, longest)),
        { class: 'installs' },
      ),
      wanted.length > most && button(`Show more (${wanted.length - most} left)`, () => show(most + 4 * PAGE)),
    );
  }
  const head = h('div', { class: 'list-head' }, heading, filters, compare);
  const element = h('section', { 'aria-label': 'Stored installs' }, faults, head, stale, loader.status, summary, body);
  address.watch(FILTERS, () => show(PAGE));
  onArrival(() => loader.run(reread), address.left);
  return element;
}
