// Log text: searched, merged in time order, or one log by line.
import type { Hit } from '../../../data/model/inspection.js';
import type { LogRow } from '../../../data/model/log-rows.js';
import { Refusal } from '../../../data/model/refusal.js';
import { count } from '../../../data/model/words.js';
import { anyObject, list, logRow, object } from '../../http/schemas.js';
import { readAround } from '../around.js';
import { pageOf } from '../inquiry.js';
import { readRange } from '../lines.js';
import { marked, markerOf, matcherOf } from '../matcher.js';
import { mergedLines } from '../merged.js';
import { hitLine, hitsText, linesOf, mergedLine, moreAt } from '../printing.js';
import { allHits, search, SEARCHED } from '../search.js';
import { ranged } from '../times.js';
import { limit, marking, offset, oneOf, query, range, required, text, whichLogs, whole, yesOrNo } from './query.js';

const PLACE = '^\\d+:\\w+:\\d+';
const cursor = { type: 'string', nullable: true };

export const searching = query({
  name: 'search',
  route: 'search',
  description: 'Find text in logs, objects and Events, in any case',
  parameters: {
    text: required(text('What to find', { minLength: 1, maxLength: 200, flag: 'TEXT', route: { name: 'q' } })),
    regex: yesOrNo('The text is a regular expression, in the syntax of RE2', { flag: '--regex' }),
    in: oneOf('Where to look', SEARCHED, { default: 'all', flag: '--in <where>', route: { default: 'logs' } }),
    ...range,
    ...whichLogs,
    after: text('The `next` of the page before', { pattern: `${PLACE}:\\d+$`, tool: false }),
    offset: { ...offset, route: false },
    limit: limit([2000, 20_000], [20, 100]),
  },
  gives: anyObject(
    'A JSON object a line, earliest hits first: {hits, fields, searched}, and last {done, capped, next, warnings}. Hits in objects are `fields`. Closing the connection cancels it',
  ),
  check: ({ text, regex }) => matcherOf(text, regex),
  // Which pods ran on a node is known only from all of them.
  async wants({ text, regex, node, in: where }) {
    const { literals } = await matcherOf(text, regex);
    return node ? undefined : { objects: where === 'logs' ? [] : literals, logs: where === 'objects' ? [] : literals };
  },
  run(inquiry, question) {
    async function* hits(): AsyncIterable<Hit> {
      for await (const batch of allHits(inquiry, ranged(inquiry, question))) yield* batch;
    }
    return pageOf(hits(), question);
  },
  async text({ items, more }, { text, regex, offset, limit }) {
    const matcher = await matcherOf(text, regex);
    return [...hitsText(items, (line) => matcher.indexIn(line)), ...moreAt('offset', more && offset + limit)];
  },
  async *print(inquiry, question, output) {
    for await (const hits of allHits(inquiry, { ...ranged(inquiry, question), whole: true }))
      yield linesOf(hits, output, hitLine);
  },
  stream: (inquiry, question) => search(inquiry, ranged(inquiry, question)),
  none: () => 'Nothing matches',
  isThorough: true,
});

export const lines = query({
  name: 'logs',
  route: 'lines',
  description: 'Show the lines of all logs, merged in time order',
  parameters: {
    ...range,
    ...whichLogs,
    tail: whole('Only the last lines', { flag: '--tail <n>', route: false, tool: false }),
    after: text('The `next` of the page before', { pattern: `${PLACE}$` }),
    middle: text('A row to have in the middle, as its `time:hash:line`', { pattern: `${PLACE}$`, tool: false }),
    before: text('The `previous` of the page after', { pattern: `${PLACE}$`, tool: false }),
    limit: limit([300, 2000], [40, 200]),
  },
  gives: { ...anyObject('One page'), ...object({ rows: list(logRow), next: cursor, previous: cursor }) },
  wants: ({ node }) => (node ? undefined : { objects: [] }),
  run: (inquiry, question, signal) => readAround(inquiry, ranged(inquiry, question), signal),
  text: ({ rows, next }) => [...hitsText(rows), ...moreAt('after', next)],
  async *print(inquiry, { tail, ...question }, output) {
    let last: LogRow[] = [];
    for await (const [batch] of mergedLines(inquiry, { ...ranged(inquiry, question), whole: true })) {
      const rows = batch.map(({ row }) => row);
      if (tail === undefined) yield linesOf(rows, output, mergedLine);
      else last = tail > 0 ? last.concat(rows).slice(-tail) : [];
    }
    yield linesOf(last, output, mergedLine);
  },
  none: () => 'No such lines found',
});

export const log = query({
  name: 'logs',
  route: 'log',
  description: 'Show the lines of one log',
  parameters: {
    file: required(text('A path as evidence cites it')),
    hash: text('Where two files share the path', { tool: false }),
    line: whole('The first line; by default the end of the log is given', {
      minimum: 1,
      route: { name: 'from', description: 'The first line', default: 1 },
    }),
    limit: limit([200, 2000], [40, 200]),
    ...marking,
  },
  gives: {
    ...anyObject('The lines, and how many the file has'),
    ...object({ lines: { type: 'integer' }, rows: list(logRow) }),
  },
  async run({ logs }, { file, hash, line, limit, ...search }) {
    const found = logs.find(file, hash);
    if (!found)
      throw new Refusal(
        'not-found',
        'The text of that file is not stored. An export holds only the lines it cites: add the original archive to this install.',
      );
    const first = line ?? Math.max(1, found.lines - limit + 1);
    const rows = await readRange(logs, found, first, first + limit - 1);
    return { lines: found.lines, rows: marked(rows, await markerOf(search)) };
  },
  text({ rows, lines }) {
    const last = rows.at(-1)?.line ?? lines;
    return [...hitsText(rows), `The log has ${count(lines, 'line')}.`, ...moreAt('line', last < lines && last + 1)];
  },
});
