// Evidence as it is kept: runs of whole lines or whole objects, compressed.
import { brotliDecompressSync } from 'node:zlib';
import lz4 from 'lz4-napi';
import { filterOf } from './block-filter.js';
import type { Stamp } from './stamp.js';

export interface BlockHead {
  firstLine: number;
  lines: number;
  /** The stamps that bound it. */
  bounds: { at: Stamp; line: number; host?: string }[];
}

/** Stores of schema 1 hold Brotli. LZ4 is larger, but several times as fast both ways. */
export type Codec = 'lz4' | 'brotli';

export interface Packed {
  packed: Uint8Array;
  codec: Codec;
}

/** A block of a log, with the filter by which a search passes over it; or, with neither, a run of objects. */
export type PackedBlock = Packed & { log?: BlockHead & { filter: Uint8Array | null } };

export const pack = (text: Buffer): Packed => ({ packed: lz4.compressSync(text), codec: 'lz4' });

/** A block of a log or a run of objects, masked. Its text is only lent: it may be overwritten once it has been taken. */
export interface TextBlock {
  text: Buffer;
  log?: BlockHead;
}

/** So much text is searched in a moment without filters, and they would cost a small import a twentieth of its time. */
const UNFILTERED = 80 * 2 ** 20;

/** For the blocks of one upload. */
export function packer(): (block: TextBlock) => PackedBlock {
  let logged = 0;
  return ({ text, log }) => ({
    log: log && { filter: (logged += text.length) > UNFILTERED ? filterOf(text) : null, ...log },
    ...pack(text),
  });
}

export const unpack = ({ packed, codec }: Packed): Buffer =>
  codec === 'lz4' ? lz4.uncompressSync(packed) : brotliDecompressSync(packed, { chunkSize: 512 * 1024 });
