// Reads gzip's wrapping here, and leaves the inflating to zlib. Node's own gunzip takes whatever follows a stream for
// the next one, and when it is not, fails with up to a chunk of good text in its hands.
import { crc32, createInflateRaw } from 'node:zlib';
import type { Chunks } from './chunks.js';
import { Cursor } from './cursor.js';
import { bytesFollow, Loss } from './loss.js';

/** Large, because each chunk is a round trip to zlib's thread. */
const CHUNK = 2 ** 20;
const [HAS_CHECK, HAS_EXTRA, HAS_NAME, HAS_COMMENT] = [2, 4, 8, 16];

async function exactly(cursor: Cursor, size: number): Promise<Buffer> {
  const bytes = await cursor.take(size);
  if (bytes.length < size) throw new Error('unexpected end of the gzip');
  return bytes;
}

/** From after the two bytes that mark a gzip. */
async function skipHeader(cursor: Cursor): Promise<void> {
  const [, flags = 0] = await exactly(cursor, 8);
  if (flags & HAS_EXTRA) await exactly(cursor, (await exactly(cursor, 2)).readUInt16LE());
  for (const text of [HAS_NAME, HAS_COMMENT]) while (flags & text && (await exactly(cursor, 1))[0]);
  if (flags & HAS_CHECK) await exactly(cursor, 2);
}

/** Leaves the cursor at the end of what was deflated. */
export async function* inflated(cursor: Cursor): Chunks {
  // zlib passes stream options on; the high-water mark lets it work ahead on the second core.
  const options = { chunkSize: CHUNK, readableHighWaterMark: 2 * CHUNK };
  const output = createInflateRaw(options);
  async function feed(): Promise<void> {
    for (let fed = 0, chunk; (chunk = await cursor.some(Infinity)).length > 0;) {
      const bytes = chunk;
      await new Promise((resolve) => output.write(bytes, resolve));
      const unused = (fed += bytes.length) - output.bytesWritten;
      if (unused > 0 || output.destroyed) return cursor.unread(unused);
    }
    output.end();
  }
  const feeding = feed().catch((error: Error) => void output.destroy(error));
  try {
    yield* output as Chunks;
  } catch (error) {
    // A stream that fails keeps back what it had ready. In a truncated archive that is good data.
    const rest = output.read() as Buffer | null;
    if (rest) yield rest;
    throw error;
  }
  await feeding;
}

/** Whether another stream follows. Tapes and some uploaders pad a file with zeros. */
async function goesOn(cursor: Cursor): Promise<boolean> {
  let next = await cursor.take(2);
  if (next.toString('hex') === '1f8b') return true;
  for (; next.length > 0; next = await cursor.some(Infinity)) {
    if (next.some(Boolean)) throw bytesFollow('gzip');
  }
  return false;
}

export async function* gunzip(chunks: Chunks): Chunks {
  const source = chunks[Symbol.asyncIterator]();
  const cursor = new Cursor(source);
  try {
    while (await goesOn(cursor)) {
      await skipHeader(cursor);
      let check = 0;
      for await (const chunk of inflated(cursor)) {
        check = crc32(chunk, check);
        yield chunk;
      }
      if ((await exactly(cursor, 8)).readUInt32LE() !== check)
        throw new Loss('damaged', 'Its checksum is wrong, so some of its text may be garbled. All of it was used.');
    }
  } finally {
    // Not awaited: a read that is under way may be waiting for a sender who has stopped.
    source.return?.().catch(() => undefined);
  }
}
