import { Readable } from 'node:stream';
import yauzl from 'yauzl';
import type { Chunks } from './chunks.js';
import { Cursor } from './cursor.js';
import { inflated } from './gzip.js';
import { notRead } from './loss.js';
import { membersOf } from './seven-zip.js';
import { Spool } from './spool.js';
import type { Member } from './tar.js';

const STEP = 2 ** 18;

async function* range(spool: Spool, start: number, end: number): Chunks {
  for (let position = start; position < end; position += STEP)
    yield await spool.read(position, Math.min(STEP, end - position));
}

class SpoolReader extends yauzl.RandomAccessReader {
  constructor(private readonly spool: Spool) {
    super();
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(range(this.spool, start, end), { objectMode: false });
  }
}

const [STORED, DEFLATE] = [0, 8];

function memberOf(zip: yauzl.ZipFile, entry: yauzl.Entry): Member[] {
  // Decoded here because yauzl rejects a whole archive over one `..`, and our names never reach a file system.
  const name = entry.fileNameRaw.toString();
  const isLink = entry.externalFileAttributes >>> 28 === 0xa;
  async function* content(): Chunks {
    if (entry.isEncrypted()) throw notRead('protected by a password (unpack the zip, and give the folder)');
    yield* (await zip.openReadStreamPromise(entry)) as Chunks;
  }
  return /[/\\]$/.test(name) ? [] : [{ name, chunks: isLink ? null : content(), unpacks: true }];
}

/** `otherwise` is for a zip that zlib cannot unpack all of. */
async function* indexedMembers(
  zip: yauzl.ZipFile,
  most: number,
  otherwise: () => AsyncIterable<Member>,
): AsyncIterable<Member> {
  const members: Member[] = [];
  let isPlain = true;
  try {
    for await (const entry of zip.eachEntry()) {
      isPlain = entry.isEncrypted() || [STORED, DEFLATE].includes(entry.compressionMethod);
      if (!isPlain || members.push(...memberOf(zip, entry)) > most) break;
    }
  } finally {
    // Also where the index is damaged: what it listed until then is good.
    yield* isPlain ? members : otherwise();
  }
}

const [HEADER, HEADER_SIZE, WINDOW] = ['PK\x03\x04', 30, 2 ** 15];

/** The zip's size if there is none. */
async function nextHeader(spool: Spool, from: number): Promise<number> {
  for (let start = from; start + HEADER_SIZE < spool.size; start += WINDOW) {
    const found = (await spool.read(start, WINDOW + HEADER_SIZE)).indexOf(HEADER);
    if (found >= 0 && start + found + HEADER_SIZE < spool.size) return start + found;
  }
  return spool.size;
}

/** A zip that was cut short has lost its index, which comes last, but each member still has a header of its own. */
async function* salvagedMembers(spool: Spool): AsyncIterable<Member> {
  for (let at = await nextHeader(spool, 0), end; at < spool.size; at = end) {
    const header = await spool.read(at, HEADER_SIZE);
    const [method, size, nameSize] = [header.readUInt16LE(8), header.readInt32LE(18), header.readUInt16LE(26)];
    const name = (await spool.read(at + HEADER_SIZE, nameSize)).toString();
    const start = at + HEADER_SIZE + nameSize + header.readUInt16LE(28);
    // One that was written as a stream does not say its size.
    end = await nextHeader(spool, start + Math.max(0, size));
    const bytes = range(spool, start, size > 0 ? Math.min(end, start + size) : end);
    const chunks = method === STORED ? bytes : inflated(new Cursor(bytes[Symbol.asyncIterator]()));
    if (!name.endsWith('/')) yield { name, chunks, unpacks: true };
  }
  throw new Error('unexpected end of the zip: its index is missing');
}

/** zlib is several times as fast as 7-Zip, which is left the other methods: Windows' Deflate64, for one. */
export const zipMembers = (source: Chunks, most: number, onBytes: (bytes: number) => void): AsyncIterable<Member> =>
  Spool.over(source, async function* (spool) {
    const options = { lazyEntries: true, decodeStrings: false, autoClose: false };
    const zip = await yauzl
      .fromRandomAccessReaderPromise(new SpoolReader(spool), spool.size, options)
      .catch(() => null);
    yield* zip ? indexedMembers(zip, most, () => membersOf(spool, 'zip', onBytes)) : salvagedMembers(spool);
  });
