import { createHash } from 'node:crypto';
import type { BlockHead } from '../../../data/model/log-blocks.js';
import { isJournalEntries, journalEntryConverter } from '../../grammars/journal-entries.js';
import { BlockMasker } from '../../grammars/masking.js';
import { withBytePartsJoined } from '../../grammars/partial-lines.js';
import { plainBytes, withoutShownBytes } from '../../grammars/plain.js';
import type { ReadContext } from '../context.js';
import { NOTHING, type FileReader, type FileReading, type TextSink } from '../file-reader.js';
import type { LogReader, OwnReading } from '../messages/reader.js';
import type { LineMatches } from '../team-signs.js';
import { Block } from './block.js';
import { LastLines } from './last-lines.js';
import { ANY_TEXT } from './log-readers.js';
import { Scanner } from './scanner.js';
import { scanBlock } from './skimming.js';

function readOwn(block: Block, firstLine: number, own: OwnReading): BlockHead {
  for (let index = 0; own.read && index < block.lines; index++) own.read(block.line(index), firstLine + index);
  return { firstLine, lines: block.lines, bounds: [] };
}

export class LogFile implements FileReader {
  private readonly scanner: Scanner;
  private readonly masker = new BlockMasker();
  private readonly hash = createHash('sha1');
  private convert: ((text: string) => string) | undefined;
  private readonly matches: LineMatches | undefined;
  private readonly own: OwnReading | undefined;
  private readonly last = new LastLines();
  private lines = 0;

  constructor(
    private readonly reader: LogReader,
    private readonly context: ReadContext,
    private readonly keep: TextSink,
    path = '',
  ) {
    this.own = reader.own?.(path);
    this.scanner = new Scanner(reader, context.findSigns);
    this.matches = context.team?.inLines();
  }

  push(bytes: Buffer): void {
    const { reader, own } = this;
    if (this.lines === 0 && isJournalEntries(bytes.toString('utf8', 0, 8192))) this.convert = journalEntryConverter();
    const converted = this.convert ? Buffer.from(this.convert(new TextDecoder().decode(bytes))) : bytes;
    const whole = plainBytes(withBytePartsJoined(converted));
    const plain = reader === ANY_TEXT ? withoutShownBytes(whole) : whole;
    // Hints find the lines that are worth interpreting.
    const hints = this.context.textOnly ? undefined : reader.hints;
    const written = new Block(own ? Buffer.from(own.sift(plain.toString())) : plain, hints);
    const text = this.masker.mask(written.bytes, written.suspects);
    const block = text === written.bytes ? written : new Block(text, hints);
    const head = own ? readOwn(block, this.lines + 1, own) : scanBlock(block, this.lines + 1, reader, this.scanner);
    this.hash.update(text);
    this.matches?.push(text, this.lines + 1);
    this.lines += head.lines;
    if (reader.container && !this.context.textOnly) this.last.add(block, this.lines);
    const isWanted = this.context.wants.logs(() => text.toString('latin1'));
    this.keep?.({ text: isWanted ? text : NOTHING, log: head });
  }

  /** A log that grows may be pushed more afterwards. */
  end(): FileReading {
    const { reader, lines } = this;
    const events = this.own?.events?.() ?? [...this.scanner.events(), ...this.last.events(lines)];
    return {
      hash: this.hash.copy().digest('hex'),
      reader: reader.id,
      lines,
      events: this.matches?.among(events) ?? events,
    };
  }
}
