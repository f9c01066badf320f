// Search in objects and Events. Each field is matched as `key: value`, however YAML happened to fold or quote it.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { FieldRow } from '../../../data/model/inspection.js';
import { isAfter } from '../../../data/model/time.js';
import { screenFor } from '../../../ingest/grammars/literals.js';
import { Field } from '../../../ingest/readers/objects/fields.js';
import type { Inquiry } from '../inquiry.js';
import type { Matcher } from '../matcher.js';
import type { Found } from '../merged.js';
import type { Scope } from '../scope.js';
import type { Search } from '../search.js';
import { timeOfEvent } from './columns.js';
import { identityOf, placeOfEntry, revisionOf, valueOf, type Entry } from './entries.js';
import { isSecondHand, type Shelf } from './shelves.js';

function* leavesOf(value: unknown, path = '', key = ''): Iterable<[path: string, text: string]> {
  if (Array.isArray(value))
    for (const [index, item] of value.entries()) yield* leavesOf(item, `${path}[${index}]`, key);
  else if (typeof value === 'object' && value !== null)
    for (const [inner, item] of Object.entries(value)) yield* leavesOf(item, `${path}.${inner}`, inner);
  else if (value !== undefined) yield [path, `${key}: ${value as string | number | boolean | null}`];
}

const AROUND = 1000;

function hitsIn(entry: Entry, matcher: Matcher, { from, to }: Pick<Search, 'from' | 'to'>): FieldRow[] {
  const object = new Field(valueOf(entry));
  const isEvent = entry.kind === 'Event';
  const time = isEvent ? timeOfEvent(object) : null;
  // An Event that recurs may have done so at any time between its first and its last.
  const first = Date.parse(object.either('firstTimestamp', 'deprecatedFirstTimestamp', 'eventTime').text) || time;
  if ((from ?? to) !== undefined && (time === null || isAfter(from, time) || isAfter(first, to))) return [];
  const level = isEvent && object.get('type').text === 'Warning' ? 'warning' : null;
  const hits = [...leavesOf(object.value)].flatMap(([path, whole]): FieldRow[] => {
    const at = matcher.indexIn(whole);
    if (at < 0) return [];
    // Of a whole file in a ConfigMap, only the line.
    const start = Math.max(whole.lastIndexOf('\n', at) + 1, at - AROUND);
    const text = whole.slice(start, Math.min(at + AROUND, `${whole}\n`.indexOf('\n', at + 1)));
    return [{ ...placeOfEntry(entry, path), time, level, text, messageAt: 0 }];
  });
  if (!isEvent) return hits;
  // An Event is one thing said, wherever in it the words are.
  const said = `${object.get('reason').text}: ${object.either('message', 'note').text}`;
  const hit = hits.find(({ pointer }) => / \.(?:message|note)$/.test(pointer)) ?? hits[0];
  if (!hit) return [];
  return [{ ...hit, text: said.length < AROUND && matcher.indexIn(said) >= 0 ? said : hit.text }];
}

/** Only Events have times, and a file whose path gives no kind may hold some. */
const mayBeTimed = ({ filed }: Shelf): boolean => !filed || filed.plural === 'events';
/** Their schemas describe every field there is, and would bury the objects that have it. */
const isSchema = ({ filed }: Shelf): boolean => filed?.plural === 'customresourcedefinitions';

/** Events in the order of their times, and then what has none. */
export async function* searchObjects(
  inquiry: Inquiry,
  scope: Scope,
  matcher: Matcher,
  { source = '', pod, previous, container, from, to, namespace: within }: Search,
): AsyncIterable<Found<FieldRow>> {
  const mayMatch = screenFor(matcher.literals);
  const shelves = inquiry
    .shelves()
    .all.filter(
      ({ record: { file } }) => file.reader === source || file.path.toLowerCase().includes(source.toLowerCase()),
    );
  const turnOf = (shelf: Shelf): number =>
    isSchema(shelf) ? 2 : mayBeTimed(shelf) && !isSecondHand(shelf.record.file.path) ? 0 : 1;
  const isRanged = (from ?? to) !== undefined;
  shelves.sort((a, b) => turnOf(a) - turnOf(b));
  const lastTimed = shelves.findLastIndex((shelf) => turnOf(shelf) === 0);
  const isTaken = ({ kind, namespace, name, text, file }: Entry): boolean =>
    (!within || namespace === within) &&
    (!isRanged || kind === 'Event') &&
    (!pod || ((kind === 'Pod' || kind === 'Event') && name.includes(pod))) &&
    (scope.isNodes(file.path, [text]) || scope.isNodesPod(namespace, name));
  const seen = new Map<string, { revision: number; said: string[] }>();
  const hits: FieldRow[] = [];
  for (const [index, shelf] of previous || container ? [] : shelves.entries()) {
    for (const entry of isRanged && !mayBeTimed(shelf) ? [] : shelf.entries(mayMatch)) {
      const identity = identityOf(entry);
      const earlier = seen.get(identity);
      if (!isTaken(entry) || (earlier && (entry.isPast || earlier.revision >= revisionOf(entry)))) continue;
      // A newer copy adds what it says otherwise.
      const own = hitsIn(entry, matcher, { from, to }).filter(
        ({ level, text }) => scope.takesLevel(level) && !earlier?.said.includes(text),
      );
      seen.set(identity, {
        revision: revisionOf(entry),
        said: [...(earlier?.said ?? []), ...own.map(({ text }) => text)],
      });
      for (const hit of own) hits.push(hit);
      if (seen.size % 100 === 0) await nextTurn();
    }
    if (index % 20 === 0) await nextTurn();
    if (index === lastTimed) hits.sort((a, b) => (a.time ?? Infinity) - (b.time ?? Infinity) || 0);
    const due = index >= lastTimed ? hits.splice(0) : [];
    if (due.length > 0 || index % 500 === 0) yield [due, (index + 1) / shelves.length];
  }
}
