// One object, opened at a field, with its owners, its Events and its logs.
import type { ObjectTable, ObjectView, PodLog } from '../../data/model/inspection.js';
import { count, withCommas } from '../../data/model/words.js';
import { shortPath } from '../../data/present/wording.js';
import { markingOf } from '../common/api.js';
import { button, h, table, type Child } from '../common/dom.js';
import { whyButton } from '../timeline/picture.js';
import type { Scene } from '../timeline/scene.js';
import { lineView } from '../timeline/views.js';
import { numberedLine } from './marked.js';
import { fetchObject } from './queries.js';
import type { Viewer } from './side.js';

/** A definition of a custom resource may have tens of thousands of lines. */
const MOST_LINES = 4000;

/** Opens a log at its end, where a container's last words are. */
export const logButton = ({ address }: Scene, log: PodLog, label: string): HTMLElement =>
  button(label, () => address.change(lineView({ ...log, line: log.lines })), { class: 'link', title: log.file });

/** The cell in the column `opens` opens its object. */
export function objectTable({ address }: Scene, { columns, rows }: ObjectTable, opens: string): HTMLTableElement {
  const cellsOf = (row: ObjectTable['rows'][number]): Child[] =>
    row.cells.map((cell, index) =>
      columns[index] === opens ? button(cell || '…', () => address.change(lineView(row)), { class: 'link' }) : cell,
    );
  return table(columns, rows.map(cellsOf), { class: 'listing' });
}

function related(scene: Scene, { kind, namespace, name, owners, logs, events }: ObjectView): Child[] {
  const owner = ({ kind, name, place }: ObjectView['owners'][number]): HTMLElement =>
    place
      ? button(`${kind}/${name}`, () => scene.address.change(lineView(place)), { class: 'link' })
      : h('span', {}, `${kind}/${name} (not collected)`);
  const log = (one: PodLog): HTMLElement =>
    logButton(scene, one, `${one.container}${one.previous ? ' (previous)' : ''}`);
  return [
    ['ClusterOperator', 'Node', 'Pod'].includes(kind) &&
      h('p', { class: 'links' }, whyButton(scene, { kind, namespace, name }, 'link')),
    owners.length > 0 && h('p', { class: 'links' }, h('b', {}, 'Owned by'), ...owners.map(owner)),
    logs.length > 0 && h('p', { class: 'links' }, h('b', {}, 'Logs'), ...logs.map(log)),
    events.total > 0 &&
      h('details', {}, h('summary', {}, count(events.total, 'Event')), objectTable(scene, events, 'REASON')),
  ];
}

function yamlLines({ yaml, field, matches }: ObjectView): Child[] {
  const lines = yaml.trimEnd().split('\n');
  const first = Math.max(0, Math.min((field?.from ?? 0) - MOST_LINES / 2, lines.length - MOST_LINES));
  const shown = lines.slice(first, first + MOST_LINES).map((text, index) => {
    const number = first + index + 1;
    return numberedLine(number, text, field !== null && number >= field.from && number <= field.to, matches[number]);
  });
  const rest = `Part of ${withCommas(lines.length)} lines is shown. “shiftline get” with -o yaml prints them all.`;
  return [...shown, lines.length > MOST_LINES && h('p', { class: 'faint' }, rest)];
}

export const objectView =
  (scene: Scene): Viewer =>
  async (side, signal) => {
    const { view, install } = scene;
    const { file = '', hash, pointer } = view;
    const place = { file, hash, pointer, namespace: view.in, text: view.quote };
    const object = await fetchObject(install?.id ?? '', view, { ...place, ...markingOf(view) }, signal);
    side.show(
      object.kind === 'Object' ? shortPath(file) : object.pointer,
      object.time === null ? undefined : { time: object.time },
      h('div', { class: 'related' }, ...related(scene, object)),
      h('div', { class: 'yaml', tabindex: 0, role: 'group', 'aria-label': 'Object' }, ...yamlLines(object)),
    );
    return object.namespace && `in ${object.namespace}`;
  };
