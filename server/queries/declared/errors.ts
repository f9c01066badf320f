// Warnings and errors.
import type { ErrorPage, ErrorPattern, PatternLines } from '../../../data/model/inspection.js';
import { sum } from '../../../data/model/lists.js';
import { toIso, toIsoOrNull } from '../../../data/model/stamp.js';
import { clipped, count, listOf, printable } from '../../../data/model/words.js';
import { anyObject } from '../../http/schemas.js';
import { errorsIn, linesOfPattern, type ErrorQuery } from '../errors.js';
import { aligner, harmlessJson, hitLine, hitsText, linesOf, moreAfter, placeOfHit, stampOf } from '../printing.js';
import { ranged } from '../times.js';
import { limit, offset, query, range, required, text, whose, yesOrNo } from './query.js';

const loggersOf = ({ loggers }: ErrorPattern): string =>
  listOf(
    loggers.map(({ name }) => name),
    2,
  );

const during = ({ from, to }: ErrorQuery): string =>
  `${from === undefined ? '' : ` from ${toIso(from)}`}${to === undefined ? '' : ` to ${toIso(to)}`}`;

function summaryOf({ total }: ErrorPage, period: ErrorQuery): string {
  const lines = count(total.lines, 'warning or error', 'warnings and errors');
  return `${lines}${during(period)}, in ${count(total.patterns, 'pattern')}${period.from === undefined ? '' : `, ${total.new} of them new`}.`;
}

const described = ({ example, ...one }: ErrorPattern): string[] => [
  `${one.id}: ${count(one.count, one.level)}${one.isNew === null ? '' : one.isNew ? ', new' : ', seen before'}, ${stampOf(one.first)} to ${stampOf(one.last)}, by ${loggersOf({ example, ...one })}`,
  `  ${placeOfHit(example)}: ${clipped(printable(example.text), 300)}`,
];

const rowOf = (one: ErrorPattern): string[] => [
  String(one.count),
  one.level,
  one.isNew === null ? '-' : one.isNew ? 'new' : 'before',
  one.first === null ? '-' : `${stampOf(one.first).slice(0, 19)}Z`,
  one.id,
  `${one.pattern}  [${loggersOf(one)}]`,
];

const A_SCREEN = 30;

export const errors = query({
  name: 'errors',
  route: 'errors',
  description: 'Sum up warnings and errors by pattern, with who logged them and whether they are new',
  parameters: {
    ...range,
    ...whose,
    all: yesOrNo('Every pattern, and not one screen of them', { flag: '--all', route: false, tool: false }),
    offset,
    limit: limit([200, 2000], [15, 50]),
  },
  gives: anyObject(
    '{total: {patterns, lines, new}, patterns: [{id, pattern, level, count, first, last, isNew, loggers, example}], from, to}',
  ),
  async run(inquiry, question) {
    const { offset, limit, from, to } = ranged(inquiry, question);
    const { total, patterns } = await errorsIn(inquiry, { ...question, from, to });
    return { total, patterns: patterns.slice(offset, offset + limit), from, to };
  },
  text: (page, question) =>
    page.total.patterns > 0
      ? [summaryOf(page, page), ...page.patterns.flatMap(described), ...moreAfter(question, page.total.patterns)]
      : [],
  async *print(inquiry, question, output) {
    const period = ranged(inquiry, question);
    const page = await errorsIn(inquiry, period);
    if (page.patterns.length === 0) return;
    console.error(summaryOf(page, period));
    if (output) {
      yield page.patterns.map((one) =>
        harmlessJson({ ...one, first: toIsoOrNull(one.first), last: toIsoOrNull(one.last) }),
      );
      return;
    }
    const shown = question.all ? page.patterns : page.patterns.slice(0, A_SCREEN);
    yield aligner()([['COUNT', 'LEVEL', 'SEEN', 'FIRST', 'ID', 'PATTERN [WHO]'], ...shown.map(rowOf)]);
    const rest = page.patterns.length - shown.length;
    if (rest > 0) console.error(`--all shows ${count(rest, 'more pattern')}, and --pattern ID the lines of one.`);
  },
  none: (inquiry, question) => `No warnings or errors found${during(ranged(inquiry, question))}`,
});

export const errorLines = query({
  name: 'errors',
  route: 'errors/lines',
  description: 'List the lines and Events of that pattern',
  parameters: {
    pattern: required(text("A pattern's id", { flag: '--pattern <id>' })),
    ...range,
    ...whose,
    offset,
    limit: limit([500, 2000], [15, 50]),
  },
  gives: anyObject(
    '{rows, total, count}. A row has a `line` of a log, or a `pointer` into an object, and a `count` if it recurred',
  ),
  async run(inquiry, { pattern, offset, limit, ...question }): Promise<PatternLines> {
    const rows = await linesOfPattern(inquiry, ranged(inquiry, question), pattern);
    return {
      rows: rows.slice(offset, offset + limit),
      total: rows.length,
      count: sum(rows.map((row) => row.count ?? 1)),
    };
  },
  text: ({ rows, total }, question) => [...hitsText(rows), ...moreAfter(question, total)],
  async *print(inquiry, question, output) {
    const rows = await linesOfPattern(inquiry, ranged(inquiry, question), question.pattern);
    yield linesOf(rows, output, (hit) => `${stampOf(hit.time)} ${hitLine(hit)}`);
  },
  none: () => 'No such lines found',
});
