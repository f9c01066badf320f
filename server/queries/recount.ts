// Reads the warnings and errors of part of a log again, with the reader that first read it.
import type { SourceFile } from '../../data/model/files.js';
import type { EpochMs } from '../../data/model/stamp.js';
import { isAfter } from '../../data/model/time.js';
import type { InstallEvent, Provenance } from '../../data/model/vocabulary.js';
import { parseLine } from '../../ingest/grammars/line.js';
import { Block } from '../../ingest/readers/logs/block.js';
import { logReaderCalled } from '../../ingest/readers/logs/log-readers.js';
import { Scanner } from '../../ingest/readers/logs/scanner.js';
import { signFinder } from '../../ingest/readers/signs.js';
import { CATALOGUE } from '../built.js';
import type { Inquiry } from './inquiry.js';

let findSigns: ReturnType<typeof signFinder> | undefined;

/**
 * With repeats folded, or an event for each line. `among` spares the blocks in which none of those folds has a line.
 * Undefined if the file's text is not stored, or is no log.
 */
export async function problemsOnLines(
  { logs }: Inquiry,
  file: SourceFile,
  { from, to }: { from?: EpochMs; to?: EpochMs },
  repeats: 'folded' | 'each',
  among?: Provenance[],
): Promise<InstallEvent[] | undefined> {
  const log = logs.find(file.path, file.hash);
  if (!log) return undefined;
  const reader = logReaderCalled(log.reader);
  if (reader.own) return undefined;
  const fresh = (): Scanner => new Scanner(reader, (findSigns ??= signFinder(CATALOGUE)));
  const shared = fresh();
  const events: InstallEvent[] = [];
  const isRanged = from !== undefined || to !== undefined;
  for (const stored of logs.blocks.of(log)) {
    const [first, last] = logs.periodOf(log, stored);
    const holds = ({ line = 0, lastLine = line }: Provenance): boolean =>
      line < stored.firstLine + stored.lines && lastLine >= stored.firstLine;
    if (isAfter(first, to) || isAfter(from, last) || among?.some(holds) === false) continue;
    const block = new Block(await logs.bytes(log, stored), reader.hints);
    for (const index of reader.hints ? block.telling : Array(block.lines).keys()) {
      const [line, number] = [parseLine(block.line(index)), stored.firstLine + index];
      const time = line.at ? logs.timeOf(log, line.at, number, line.host) : null;
      if (time === null ? isRanged : isAfter(time, to) || isAfter(from, time)) continue;
      const scanner = repeats === 'folded' ? shared : fresh();
      scanner.interpret(line, number);
      if (scanner !== shared) events.push(...scanner.events());
    }
  }
  return [...events, ...shared.events()];
}
