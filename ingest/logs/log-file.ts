import { createHash } from 'node:crypto';
import stripAnsi from 'strip-ansi';
import type { LogBlock } from '../../data/events/log-blocks.js';
import { faceValue } from '../../data/events/stamp.js';
import type { InstallEvent } from '../../data/events/vocabulary.js';
import { lineBlocks, type Chunks } from '../archive/chunks.js';
import { isJournalEntries, journalEntryConverter } from '../grammars/journal-entries.js';
import { parseLine, type LogLine } from '../grammars/line.js';
import type { LogReader } from '../readers/reader.js';
import { blockMasker } from '../secrets.js';
import { detached } from './folds.js';
import { Scanner } from './scanner.js';

const BLOCK_SIZE = 256 * 1024;
/** A warning or worse, in klog, logrus, zap or capnslog. */
const TROUBLE = /[WEF]\d{4} \d|level=[wef]|"level":"[wef]|\t(?:ERROR|WARN)|[WEC] \| /;
/** How far into a block, from either end, to look for a line with a stamp. */
const EDGE = 200;

export interface FileReading {
  hash: string;
  lines: number;
  events: InstallEvent[];
}

/** Takes away what terminals and Windows add, and leaves every line where it was. */
export function plainText(text: string): string {
  const uncoloured = text.includes('\x1b') ? text.replace(/[^\n]*/g, (line) => stripAnsi(line)) : text;
  return uncoloured.includes('\r') ? uncoloured.replaceAll('\r', '') : uncoloured;
}

type Bound = LogBlock['bounds'][number];

/** First and last, and also earliest and latest: hosts interleave and clocks step. */
class Bounds {
  private kept: [first: Bound, last: Bound, earliest: Bound, latest: Bound] | undefined;

  add({ at, host }: LogLine, line: number): void {
    if (!at || (at.slice(0, 13) !== this.kept?.[1].at.slice(0, 13) && Number.isNaN(faceValue(at)))) return;
    const bound = { at, line, host };
    const kept = (this.kept ??= [bound, bound, bound, bound]);
    kept[1] = bound;
    if (at < kept[2].at) kept[2] = bound;
    if (at >= kept[3].at) kept[3] = bound;
  }

  list(): Bound[] {
    return detached([...new Set(this.kept)]);
  }
}

function lineStarts(text: string): number[] {
  const starts = [];
  for (let start = 0; start < text.length; start = text.indexOf('\n', start) + 1 || text.length) starts.push(start);
  return starts;
}

function scanBlock(
  scanner: Scanner,
  skim: RegExp | undefined,
  text: string,
  firstLine: number,
): Omit<LogBlock, 'text'> {
  const starts = lineStarts(text);
  const lineAt = (index: number): string =>
    text.slice(starts[index], (starts[index + 1] ?? text.length + Number(!text.endsWith('\n'))) - 1);
  const bounds = new Bounds();
  if (!skim) {
    starts.forEach((_, index) => {
      const line = lineAt(index);
      if (line) bounds.add(scanner.read(line, firstLine + index), firstLine + index);
    });
    return { firstLine, lines: starts.length, bounds: bounds.list() };
  }
  const edge = (from: number, step: number): void => {
    for (let index = from; starts[index] !== undefined && Math.abs(index - from) < EDGE; index += step) {
      const line = parseLine(lineAt(index));
      if (!line.at) continue;
      bounds.add(line, firstLine + index);
      return scanner.cover(line, firstLine + index);
    }
  };
  edge(0, 1);
  let index = 0;
  skim.lastIndex = 0;
  for (let match = skim.exec(text); match; match = skim.exec(text)) {
    while ((starts[index + 1] ?? Infinity) <= match.index) index++;
    scanner.read(lineAt(index), firstLine + index);
    skim.lastIndex = starts[index + 1] ?? text.length;
  }
  edge(starts.length - 1, -1);
  return { firstLine, lines: starts.length, bounds: bounds.list() };
}

export interface LogSink {
  block(block: LogBlock): Promise<void> | void;
  longLine(length: number): void;
}

/** Reads a log a block at a time: masks it, hands its text on, and gathers its events. */
export async function readLog(chunks: Chunks, reader: LogReader, sink: LogSink): Promise<FileReading> {
  const scanner = new Scanner(reader);
  const skim = reader.skim && new RegExp(`${TROUBLE.source}|${reader.skim.source}`, 'g');
  const mask = blockMasker();
  const hash = createHash('sha1');
  let convert: ((text: string) => string) | undefined;
  let lines = 0;
  for await (const bytes of lineBlocks(chunks, BLOCK_SIZE, (length) => sink.longLine(length))) {
    const written = bytes.toString();
    const unmarked = lines === 0 && written.startsWith('\ufeff') ? written.slice(1) : written;
    if (lines === 0 && isJournalEntries(unmarked)) convert = journalEntryConverter();
    const text = mask(plainText(convert?.(unmarked) ?? unmarked));
    const stored = text === written ? bytes : Buffer.from(text);
    const block = scanBlock(scanner, skim, text, lines + 1);
    scanner.endBlock();
    hash.update(stored);
    lines += block.lines;
    await sink.block({ ...block, text: stored });
  }
  return { hash: hash.digest('hex'), lines, events: scanner.events() };
}
