// What a container said last. A program that crashes often does so on a line with no level, and no word such as "error".
import type { Level } from '../../../data/model/log-rows.js';
import type { InstallEvent } from '../../../data/model/vocabulary.js';
import { isAfterword } from '../../grammars/afterwords.js';
import { parseLine } from '../../grammars/line.js';
import { short } from '../../grammars/quoting.js';
import type { Block } from './block.js';

const KEPT = 8;
const LOOKED_AT = 800;

/** A command that a script echoes before it runs it. */
const SHELL_TRACE = /^\++ /;

export class LastLines {
  private lines: { line: number; text: string; level?: Level }[] = [];

  /** The block ends with the line numbered `end`. */
  add(block: Block, end: number): void {
    const own: typeof this.lines = [];
    for (let back = 0; back < Math.min(block.lines, LOOKED_AT) && own.length < KEPT; back++) {
      const parsed = parseLine(block.line(block.lines - 1 - back));
      const { quote } = parsed;
      if (!quote || isAfterword(quote)) continue;
      const level = SHELL_TRACE.test(quote) ? 'debug' : parsed.level;
      own.unshift({ line: end - back, text: short(quote), ...(level && { level }) });
    }
    this.lines = [...this.lines.filter(({ line }) => end - line < LOOKED_AT), ...own].slice(-KEPT);
  }

  events(total: number): InstallEvent[] {
    const { lines } = this;
    return lines.length > 0 ? [{ kind: 'last-lines', lines, at: null, line: total, text: '' }] : [];
  }
}
