import type { TextBlock } from '../../data/model/log-blocks.js';
import type { InstallEvent } from '../../data/model/vocabulary.js';
import { endsInPart } from '../grammars/partial-lines.js';
import { joined, lineBlocks, type Chunks } from '../sources/chunks.js';
import { enforce } from '../sources/limits.js';
import { withLinesCut, withoutNuls } from '../sources/mending.js';
import type { ReadContext } from './context.js';

/**
 * Of two copies of one file, the one with the higher version wins. Stored events follow the build by themselves, so raise
 * it only when exports of the last release hold much less of a file than new ones do.
 */
export const READER_VERSION = 2;

export interface FileReading {
  hash: string;
  reader: string;
  lines: number;
  events: InstallEvent[];
}

/** Takes a file's masked text. Where there is none, the text is not wanted. */
export type TextSink = ((block: TextBlock) => void) | undefined;

/** Kept in place of text that is not wanted, so that its file still counts as one that was read. */
export const NOTHING = Buffer.alloc(0);

/** Reads one file a block of whole lines at a time: masks it, hands its text on, and gathers its events. */
export interface FileReader {
  /** It may look at a block of objects again when the next is pushed. One of a log is only lent. */
  push(bytes: Buffer): void;
  end(): FileReading;
}

export async function readBlocks(blocks: Chunks, reader: FileReader): Promise<FileReading> {
  for await (const bytes of blocks) reader.push(bytes);
  return reader.end();
}

const BLOCK_SIZE = 256 * 1024;

/** No block ends between the parts of a line, unless that is over the limit. */
export async function* logBlocks(chunks: Chunks, { limits, lose = () => undefined }: ReadContext): Chunks {
  const held: Buffer[] = [];
  for await (const block of lineBlocks(withLinesCut(withoutNuls(chunks, lose), limits.lineLength, lose), BLOCK_SIZE)) {
    held.push(block);
    if (!endsInPart(block) || held.length * BLOCK_SIZE > limits.lineLength + BLOCK_SIZE) yield joined(held.splice(0));
  }
  if (held.length > 0) yield joined(held);
}

/** One line of an object may be as long as the object. */
export const objectBlocks = (chunks: Chunks, { limits }: ReadContext, path: string): Chunks =>
  lineBlocks(chunks, BLOCK_SIZE, (length) => enforce(limits, 'documentSize', length, path));
