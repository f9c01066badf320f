// Kubernetes objects.
import type { ObjectTable } from '../../../data/model/inspection.js';
import { sum } from '../../../data/model/lists.js';
import { clipped, printable } from '../../../data/model/words.js';
import { anyObject, list } from '../../http/schemas.js';
import type { Inquiry } from '../inquiry.js';
import type { Entry } from '../objects/entries.js';
import { checkSelection, kindBefore, objectOf, selectObjects, tableOf, type Selected } from '../objects/get.js';
import { podLogs, toYaml, viewObject } from '../objects/view.js';
import { aligner, cellsOf, harmless, harmlessJson, moreAfter } from '../printing.js';
import { limit, marking, offset, oneOf, query, required, text, yesOrNo } from './query.js';

const BATCH = 500;

export const kinds = query({
  name: 'get',
  route: 'kinds',
  description: 'List the kinds of object that were collected',
  parameters: {},
  gives: list(anyObject('{kind, resource, shortNames, namespaces}')),
  wants: () => ({ logs: [] }),
  run: (inquiry) => inquiry.shelves().kinds(),
  text: (all) => all.map(({ resource }) => resource),
  async *print(inquiry) {
    const all = await inquiry.shelves().kinds();
    const rows = all.map((one) => [one.resource, one.shortNames.join(), String(one.namespaces.length > 0), one.kind]);
    if (rows.length > 0) yield aligner()([['NAME', 'SHORTNAMES', 'NAMESPACED', 'KIND'], ...rows]);
  },
  none: () => 'No objects, such as a must-gather holds, were found',
});

/** One that was asked for by name stands alone, and any other answer is a List. */
function* written(entries: Entry[], named: Entry | undefined, format: 'yaml' | 'json'): Iterable<string> {
  const write = (value: unknown): string =>
    format === 'json' ? harmlessJson(value, 2) : harmless(toYaml(value)).replace(/\n$/, '');
  if (named || entries.length === 0) {
    yield write(named ? objectOf(named) : { apiVersion: 'v1', items: [], kind: 'List' });
    return;
  }
  yield format === 'json' ? '{\n  "apiVersion": "v1",\n  "items": [' : 'apiVersion: v1\nitems:';
  for (const [index, entry] of entries.entries()) {
    const [object, comma] = [objectOf(entry), index < entries.length - 1 ? ',' : ''];
    yield format === 'json' ? `    ${write(object).replaceAll('\n', '\n    ')}${comma}` : write([object]);
  }
  yield format === 'json' ? '  ],\n  "kind": "List"\n}' : 'kind: List';
}

function tableAmong(
  inquiry: Inquiry,
  one: Selected,
  all: Selected[],
  page: { offset: number; limit: number },
): ObjectTable {
  const table = tableOf(inquiry, one, page);
  const column = all.length > 1 ? table.columns.indexOf('NAME') : -1;
  for (const { cells } of column < 0 ? [] : table.rows) cells[column] = kindBefore(one.resource) + cells[column];
  return table;
}

export const objects = query({
  name: 'get',
  route: 'objects',
  description: 'Show the objects of that kind as `oc get` does',
  parameters: {
    kind: required(text('Such as pods, co, events, network.operator, machine/NAME or deploy,ds', { flag: 'KIND' })),
    name: text('Only these objects', {
      flag: 'NAME...',
      tool: { description: 'Only these objects, apart by spaces. One is given as YAML, paged by lines' },
    }),
    namespace: text('Only this namespace', { flag: '-n, --namespace <name>' }),
    allNamespaces: yesOrNo('Every namespace, as by default', {
      flag: '-A, --all-namespaces',
      route: false,
      tool: false,
    }),
    for: text('Only the events about this kind/name', { flag: '--for <kind/name>' }),
    selector: text('Only those with these labels, such as app=etcd', { flag: '-l, --selector <labels>' }),
    unwell: yesOrNo('Only what is unwell; of events, the warnings', { flag: '--unwell' }),
    sortBy: text('In the order of this field, such as .metadata.creationTimestamp', { flag: '--sort-by <path>' }),
    headers: yesOrNo('Leave out the names of the columns', {
      flag: '--no-headers',
      default: true,
      route: false,
      tool: false,
    }),
    output: oneOf<string>('What to write', ['wide', 'name', 'yaml', 'json'], {
      flag: '-o, --output <format>',
      route: { enum: ['table', 'json'], default: 'table' },
      tool: false,
    }),
    offset,
    limit: limit([500, 2000], [60, 300]),
  },
  gives: anyObject(
    '{columns, wide, rows: [{cells, file, hash, pointer, namespace}], total}; of several kinds, {tables, total}; or {items, total}',
  ),
  check: (question) => Promise.resolve(checkSelection(question)),
  wants: ({ unwell }) => (unwell ? undefined : { logs: [] }),
  async run(inquiry, question) {
    const { output, offset, limit } = question;
    const all = await selectObjects(inquiry, question);
    const [entries, named] = [all.flatMap((one) => one.entries), all[0]?.named];
    if (named && !output) return { file: named.file.path, object: objectOf(named) };
    if (output === 'json') return { items: entries.slice(offset, offset + limit).map(objectOf), total: entries.length };
    const tables = all.map((one, index) => {
      const before = sum(all.slice(0, index).map((earlier) => earlier.entries.length));
      const [from = 0, to = 0] = [offset, offset + limit].map((place) => Math.max(0, place - before));
      return tableAmong(inquiry, one, all, { offset: from, limit: to - from });
    });
    return tables.length === 1 && tables[0] ? tables[0] : { tables, total: entries.length };
  },
  text(answer, question) {
    if ('rows' in answer || answer.tables) {
      const rows = ('rows' in answer ? [answer] : answer.tables)
        .flatMap((table) => (table.rows.length > 0 ? cellsOf(table, true) : []))
        .map((row) => row.map((one) => clipped(printable(one), 300) || '-').join('\t'));
      return answer.total > 0 ? [...rows, `${answer.total} in all.`, ...moreAfter(question, answer.total)] : [];
    }
    const lines = toYaml(answer.object).trimEnd().split('\n');
    const shown = lines.slice(question.offset, question.offset + question.limit).map((line) => clipped(line, 1000));
    return [`# ${answer.file}`, ...shown, ...moreAfter(question, lines.length)];
  },
  async *print(inquiry, { allNamespaces, namespace, output, headers, ...question }) {
    const all = await selectObjects(inquiry, { ...question, namespace: allNamespaces ? undefined : namespace });
    const entries = all.flatMap((one) => one.entries);
    if (output === 'yaml' || output === 'json')
      for (const part of written(entries, all[0]?.named, output)) yield [part];
    else if (output === 'name') yield entries.map(({ kind, name }) => printable(`${kind.toLowerCase()}/${name}`));
    else
      for (const [index, one] of all.filter((one) => one.entries.length > 0).entries()) {
        const aligned = aligner();
        if (index > 0 && headers) yield [''];
        for (let offset = 0; offset < one.entries.length; offset += BATCH) {
          const rows = cellsOf(tableAmong(inquiry, one, all, { offset, limit: BATCH }), output === 'wide');
          yield aligned(rows.slice(headers && offset === 0 ? 0 : 1));
        }
      }
  },
  none: (inquiry, { kind, unwell, selector }) =>
    `No ${unwell ? 'unwell ' : ''}${inquiry.shelves().find(kind)?.plural ?? kind}${selector ? ` with ${selector}` : ''} found`,
});

export const object = query({
  route: 'object',
  description: 'Open the object that evidence cites, with its owners, Events and logs',
  parameters: {
    file: required(text('A path as evidence cites it')),
    pointer: text('As evidence has it: Kind/name .path[0].field'),
    hash: text('Where two files share the path'),
    namespace: text('Where the file has two objects of that name'),
    text: text('What the evidence quotes, where nothing else tells two objects apart'),
    ...marking,
  },
  gives: anyObject(
    '{kind, name, namespace, yaml, field: {from, to}, matches, time, owners, events, logs}; `field` and `matches` count lines of `yaml`',
  ),
  run: viewObject,
});

export const podsLogs = query({
  route: 'pod-logs',
  description: "List the present and previous logs of the timeline's pods",
  parameters: {},
  gives: list(anyObject('{namespace, pod, container, previous, file, hash, lines}')),
  run(inquiry) {
    const listed = new Set(inquiry.timeline().pods?.map(({ namespace, name }) => `${namespace}/${name}`));
    return podLogs(inquiry, (namespace, pod) => listed.has(`${namespace}/${pod}`));
  },
});
