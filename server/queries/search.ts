// Search in logs and objects. It goes a block at a time, so other requests are answered in between.
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Hit } from '../../data/model/inspection.js';
import type { LogFilter, LogRow, SearchMessage } from '../../data/model/log-rows.js';
import type { EpochMs } from '../../data/model/stamp.js';
import type { StoredLog } from '../../data/store/log-text.js';
import type { Inquiry } from './inquiry.js';
import { marked, matcherOf, type Matcher } from './matcher.js';
import { cursorOf, mergedLines, placeAt } from './merged.js';
import { searchObjects } from './objects/search.js';
import { Copies, Scope } from './scope.js';
import { sieveOf } from './sieve.js';

export const SEARCHED = ['logs', 'objects', 'all'] as const;

export interface Search extends LogFilter {
  text: string;
  regex?: boolean;
  from?: EpochMs;
  to?: EpochMs;
  in?: (typeof SEARCHED)[number];
  /** Long lines are not cut to what a screen can show. */
  whole?: boolean;
}

async function* hitsByFile(
  { logs }: Inquiry,
  scope: Scope,
  chosen: StoredLog[],
  matcher: Matcher,
  whole?: boolean,
): AsyncIterable<LogRow[]> {
  const [sieve, copies] = [sieveOf(logs, matcher), new Copies()];
  for (const [turn, log] of chosen.entries()) {
    const isNodes = scope.isNodesLog(log);
    for (const block of sieve.blocks(log)) {
      const hits = [...sieve.lines(await logs.text(log, block), block)]
        .filter(([, text]) => isNodes || scope.namesNode(text))
        .map(([index, text, around]) => logs.row(log, block.firstLine + index, text, { around, whole }))
        .filter((row) => scope.takesLevel(row.level) && !copies.has(row));
      if (hits.length > 0) yield hits;
    }
    if (turn % 50 === 0) await nextTurn();
  }
}

/** Every hit: objects first, since they are few and say how things stood. */
export async function* allHits(inquiry: Inquiry, query: Search): AsyncIterable<Hit[]> {
  const [matcher, scope] = [await matcherOf(query.text, query.regex), new Scope(inquiry, query)];
  const chosen = query.in === 'objects' ? [] : scope.logs();
  if (query.in !== 'logs') for await (const [hits] of searchObjects(inquiry, scope, matcher, query)) yield hits;
  if ((query.from ?? query.to) === undefined) yield* hitsByFile(inquiry, scope, chosen, matcher, query.whole);
  else if (query.in !== 'objects')
    for await (const [found] of mergedLines(inquiry, query, { matcher })) yield found.map(({ row }) => row);
}

export interface PagedSearch extends Search {
  limit: number;
  /** The `next` of the page before: the last line that it gave, and how many hits in objects have been given. */
  after?: string;
}

/** The earliest `limit` hits in logs, and then up to as many in objects that are no later than the last of those. */
export async function search(inquiry: Inquiry, query: PagedSearch): Promise<AsyncIterable<SearchMessage>> {
  const [matcher, scope] = [await matcherOf(query.text, query.regex), new Scope(inquiry, query)];
  const { limit, after: cursor = '0:0:0:0' } = query;
  // A bad pattern or filter is refused at once, before anything has been sent.
  if (query.in !== 'objects') scope.logs();
  const share = { logs: 1, objects: 0, all: 0.8 }[query.in ?? 'all'];
  let [after, given] = [placeAt(cursor), Number(cursor.split(':')[3])];
  let [hasMoreLines, hasMoreFields] = [false, false];

  async function* lines(): AsyncIterable<SearchMessage> {
    let room = limit;
    for await (const [found, done] of mergedLines(inquiry, query, { after, matcher })) {
      const taken = found.slice(0, room);
      after = taken.at(-1)?.place ?? after;
      yield {
        hits: marked(
          taken.map(({ row }) => row),
          matcher,
        ),
        searched: done * share,
      };
      if ((hasMoreLines = (room -= found.length) < 0)) return;
    }
  }
  async function* fields(): AsyncIterable<SearchMessage> {
    const [first, horizon] = [given, hasMoreLines ? after.time : Infinity];
    let seen = 0;
    for await (const [found, done] of searchObjects(inquiry, scope, matcher, query)) {
      const unseen = found.slice(Math.max(0, given - seen));
      const end = unseen.findIndex(({ time }, index) => given + index >= first + limit || (time ?? Infinity) > horizon);
      const taken = end < 0 ? unseen : unseen.slice(0, end);
      [seen, given] = [seen + found.length, given + taken.length];
      yield { hits: [], fields: marked(taken, matcher), searched: share + done * (1 - share) };
      if ((hasMoreFields = end >= 0)) return;
    }
  }
  return (async function* (): AsyncIterable<SearchMessage> {
    if (share > 0) yield* lines();
    if (share < 1) yield* fields();
    const capped = hasMoreLines || hasMoreFields;
    yield { done: true, hits: [], searched: 1, capped, next: capped ? `${cursorOf(after)}:${given}` : null };
  })();
}
