// Answers as lines of text, for a terminal and for an assistant alike. Nothing in them can steer a terminal.
import type { Hit, ObjectTable } from '../../data/model/inspection.js';
import type { LogRow } from '../../data/model/log-rows.js';
import { toIsoOrNull, type EpochMs } from '../../data/model/stamp.js';
import { briefName, clipped, printable } from '../../data/model/words.js';
import { parseLine } from '../../ingest/grammars/line.js';
import { containerLogAt } from '../../ingest/collectors.js';

const CONTROLS = /(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]|\p{Cs}/gu;

/** Unlike `printable`, it leaves spaces, tabs and line ends as they are. */
export const harmless = (text: string): string => text.replace(CONTROLS, '\ufffd');

/** JSON can spell a control, so nothing is lost. */
export const harmlessJson = (value: unknown, indent?: number): string =>
  JSON.stringify(value, null, indent).replace(
    CONTROLS,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

export const placeOfHit = ({ file, line, pointer }: { file: string; line?: number; pointer?: string }): string =>
  printable(line === undefined ? `${file}:${pointer}` : `${file}:${line}`);

const timesOf = ({ count }: Hit): string => (count === undefined ? '' : ` (${count} times)`);

/** As `grep` prints it. */
export const hitLine = (hit: Hit): string =>
  `${placeOfHit(hit)}: ${harmless(hit.text).replaceAll('\n', ' ')}${timesOf(hit)}`;

export const stampOf = (time: EpochMs | null): string => (time === null ? '-' : new Date(time).toISOString());

/** The line's own stamps give way to its true time. */
const messageOfRow = ({ level, text, messageAt }: LogRow): string =>
  `${level?.charAt(0).toUpperCase() ?? '-'} ${harmless(text.slice(messageAt))}`;

export function mergedLine(row: LogRow): string {
  const log = containerLogAt(row.file);
  const name = row.file.split('/').at(-1);
  const host = row.host ? `${briefName(row.host)}/` : '';
  const origin = log ? `${log.pod}/${log.container}${log.previous ? '/previous' : ''}` : `${host}${name}`;
  return `${stampOf(row.time)} ${printable(origin)}:${row.line} ${messageOfRow(row)}`;
}

/** Lines up rows that come a batch at a time. A column only ever grows. */
export function aligner(): (rows: string[][]) => string[] {
  const widths: number[] = [];
  return (given) => {
    const rows = given.map((cells) => cells.map((cell) => printable(cell).trim()));
    for (const cells of rows)
      cells.forEach(({ length }, index) => (widths[index] = Math.max(widths[index] ?? 0, length)));
    const padded = (cell: string, index: number, { length }: string[]): string =>
      index < length - 1 ? cell.padEnd(widths[index] ?? 0) : cell;
    return rows.map((cells) => cells.map(padded).join('   ').trimEnd());
  };
}

export function cellsOf({ columns, wide, rows }: ObjectTable, isWide: boolean): string[][] {
  const shown = columns.length - (isWide ? 0 : wide);
  return [columns, ...rows.map(({ cells }) => cells)].map((cells) => cells.slice(0, shown));
}

/** JSON has an object a line, with its time in ISO 8601 as in an export. */
export const linesOf = <T extends Hit>(hits: T[], output: string | undefined, asText: (hit: T) => string): string[] =>
  hits.map((hit) => (output ? harmlessJson({ ...hit, time: toIsoOrNull(hit.time) }) : asText(hit)));

/** Of what an assistant is told. */
export const LONGEST_LINE = 400;

/** Under the name of each file, which is long and is not repeated. `hits` are whole, and are cut here. */
export function hitsText(hits: Hit[], indexIn: (text: string) => number = () => 0): string[] {
  return hits.flatMap((hit, index) => {
    const { file, line, pointer, time, level, text } = hit;
    // Redaction may have moved the message, and the stamps before it are never redacted.
    const start = pointer === undefined ? Math.max(0, text.indexOf(parseLine(text).quote.slice(0, 40))) : 0;
    const found = indexIn(text);
    const from = found > start + LONGEST_LINE - 100 ? found - 100 : start;
    const said = `${from > start ? '…' : ''}${clipped(printable(text.slice(from)), LONGEST_LINE)}`;
    const head = [`${line ?? pointer}:`, time !== null && stampOf(time), hit.host, level].filter(Boolean).join(' ');
    return [...(file === hits[index - 1]?.file ? [] : [file]), `  ${head} ${said}${timesOf(hit)}`];
  });
}

export const moreAt = (name: string, value: string | number | null | false): string[] =>
  value ? [`There is more: ask again with ${name} = ${JSON.stringify(value)}.`] : [];

export const moreAfter = ({ offset, limit }: { offset: number; limit: number }, total: number): string[] =>
  moreAt('offset', offset + limit < total && offset + limit);
