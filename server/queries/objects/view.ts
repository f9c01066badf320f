// Opens the object that evidence cites, at its field, with its owners, its Events and its logs.
import yaml from 'js-yaml';
import { containerLogAt } from '../../../ingest/collectors.js';
import type { ObjectView, PodLog } from '../../../data/model/inspection.js';
import { maxBy, uniqueBy } from '../../../data/model/lists.js';
import { Refusal } from '../../../data/model/refusal.js';
import { byText } from '../../../data/model/words.js';
import { Field } from '../../../ingest/readers/objects/fields.js';
import type { Inquiry } from '../inquiry.js';
import { markerOf, marksIn, type Marking } from '../matcher.js';
import { layoutOf, timeOfEvent } from './columns.js';
import { placeOfEntry, valueOf, type Entry } from './entries.js';
import { eventsAbout, objectOf, tableOf } from './get.js';
import { byAge } from './newest.js';
import { isSecondHand } from './shelves.js';

export interface Citation {
  file: string;
  hash?: string;
  /** `Kind/name .path[0].field`. Either part may be missing. */
  pointer?: string;
  namespace?: string;
  /** What was quoted of it, which tells apart objects of the same name, or of none. */
  text?: string;
}

/** As `oc` writes it, but with no line folded, so that `grep` finds whole messages. */
export const toYaml = (value: unknown): string =>
  yaml.dump(value, { noArrayIndent: true, noRefs: true, lineWidth: -1, quotingType: '"' });

type Tree = Record<string, unknown>;

/** The deepest field on the path that exists, as its parent and its key. A key may itself have dots. */
function follow(value: unknown, path: string): [Tree, string] | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  // A reader takes a lone object for a list of one.
  const rest = Array.isArray(value) ? path : path.replace(/^\[0\]/, '');
  const stepOf = (key: string): string => (Array.isArray(value) ? `[${key}]` : `.${key}`);
  const fits = (key: string): boolean =>
    rest.startsWith(stepOf(key)) && /^(?:$|[.[])/.test(rest.slice(stepOf(key).length));
  const key = maxBy(Object.keys(value).filter(fits), ({ length }) => length);
  if (key === undefined) return undefined;
  return follow((value as Tree)[key], rest.slice(stepOf(key).length)) ?? [value as Tree, key];
}

const MARKER = 'shiftline-marks-this-field';

/** Found by writing the object again with a marker in the field's place. */
function linesOfField(value: unknown, path: string, written: string): ObjectView['field'] {
  const [parent, key = ''] = follow(value, path) ?? [];
  if (!parent) return null;
  parent[key] = MARKER;
  const marked = toYaml(value).split('\n');
  const from = marked.findIndex((line) => line.endsWith(MARKER)) + 1;
  return { from, to: from + written.split('\n').length - marked.length };
}

function cited(inquiry: Inquiry, { file, hash, pointer = '', namespace, text = '' }: Citation): [Entry, path: string] {
  const [, kind = '', name = '', path = ''] = /^(\w*)(?:\/(\S*))? ?(.*)/s.exec(pointer) ?? [];
  const candidates = inquiry
    .shelves()
    .all.filter(({ record }) => record.file.path === file && record.file.hash === (hash ?? record.file.hash))
    .flatMap((shelf) => [...shelf.entries((yaml) => yaml.includes(name))])
    .filter((entry) => !kind || entry.name === name)
    .sort((a, b) => byAge(b, a));
  const words = text.match(/[\w.:-]{3,}/g) ?? [];
  const entry = maxBy(
    candidates,
    (one) =>
      Number(one.kind === kind) * 2000 +
      Number(one.namespace === namespace) * 1000 +
      words.filter((word) => one.text.includes(word.replace(/:$/, ''))).length,
  );
  if (entry) return [entry, path];
  throw new Refusal(
    'not-found',
    'That object is not stored. An export holds only what it quotes: add the original archive to this install.',
  );
}

const MOST_OWNERS = 6;

function ownersOf(inquiry: Inquiry, entry: Entry, room = MOST_OWNERS): ObjectView['owners'] {
  const shelves = inquiry.shelves();
  const references = room > 0 ? new Field(valueOf(entry)).get('metadata', 'ownerReferences').items : [];
  return references.slice(0, room).flatMap((reference, index) => {
    const [kind = '', name = '', version = ''] = ['kind', 'name', 'apiVersion'].map((key) => reference.get(key).text);
    const resource = shelves.find(`${kind}.${/^(.*)\//.exec(version)?.[1] ?? ''}`);
    const named = resource ? shelves.entries(resource, entry.namespace, (text) => text.includes(name)) : [];
    const owner = named.find((one) => one.name === name);
    const above = owner && index === 0 ? ownersOf(inquiry, owner, room - 1) : [];
    return [{ kind, name, place: owner ? placeOfEntry(owner) : null }, ...above];
  });
}

/** Each container's present and previous log, of the pods that `isWanted` picks. */
export function podLogs({ logs }: Inquiry, isWanted: (namespace: string, pod: string) => boolean): PodLog[] {
  // Rotated and second-hand parts are offered only where there is nothing better.
  const rank = (path: string): number => (isSecondHand(path) ? 2 : Number(/rotated\/|insecure/.test(path)));
  const wanted = logs.all().filter(({ path }) => {
    const log = containerLogAt(path);
    return log && isWanted(log.namespace, log.pod);
  });
  const found = logs.latestFirst(wanted).flatMap(({ path, hash, lines }) => {
    const log = containerLogAt(path);
    return log ? [{ ...log, file: path, hash, lines }] : [];
  });
  return uniqueBy(
    found.sort((a, b) => rank(a.file) - rank(b.file)),
    ({ namespace, pod, container, previous }) => `${namespace}/${pod}/${container}/${previous}`,
  ).sort((a, b) => byText(a.file, b.file));
}

const MOST_EVENTS = 200;

export async function viewObject(inquiry: Inquiry, citation: Citation & Marking): Promise<ObjectView> {
  const [entry, path] = cited(inquiry, citation);
  const { kind, name, namespace } = entry;
  const value = objectOf(entry);
  const written = toYaml(value);
  const marker = await markerOf(citation);
  const marks = written.split('\n').map((line, index) => [index + 1, marksIn(line, marker)] as const);
  const entries = kind === 'Event' ? [] : await eventsAbout(inquiry, entry);
  const events = { layout: layoutOf({ kind: 'Event', group: '' }), entries, hasNamespaces: false };
  return {
    ...placeOfEntry(entry),
    kind,
    name,
    yaml: written,
    matches: Object.fromEntries(marks.filter(([, found]) => found.length > 0)),
    time: kind === 'Event' ? timeOfEvent(new Field(value)) : null,
    field: linesOfField(value, path, written),
    owners: ownersOf(inquiry, entry),
    events: tableOf(inquiry, events, { offset: Math.max(0, entries.length - MOST_EVENTS) }),
    logs: kind === 'Pod' ? podLogs(inquiry, (within, pod) => within === namespace && pod === name) : [],
  };
}
