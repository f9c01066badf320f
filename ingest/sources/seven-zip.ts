// xz, bzip2, zstd, 7z and unusual zips, all through 7-Zip.
import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { asBuffer, type Chunks } from './chunks.js';
import { Cursor } from './cursor.js';
import { bytesFollow, Loss, notRead, REPACK } from './loss.js';
import type { Job, Message, Output } from './seven-zip-thread.js';
import { Spool } from './spool.js';
import type { Member } from './tar.js';

/** The bundles are all directly in dist/. Tests run this file from source. */
const THREAD = new URL(`${import.meta.url.endsWith('.ts') ? '../../dist' : '.'}/seven-zip-thread.js`, import.meta.url);

function lossFrom(problem: string, { format }: Omit<Job, 'answered'>, ranOut: boolean): Error {
  if (problem.includes('Encrypted')) return notRead('protected by a password (unpack it, and give the folder)');
  if (/Unsupported|allocate/.test(problem)) return notRead(`packed in a way that cannot be unpacked here (${REPACK})`);
  if (problem.includes('after the end')) return bytesFollow(format);
  if (problem.includes('Unexpected end of archive'))
    return new Loss('truncated', 'It is cut short, and a 7z cannot be read without its end.', 'cut short');
  return new Error(ranOut ? `unexpected end of the ${format}` : problem);
}

async function* outputOf(
  job: Omit<Job, 'answered'>,
  read: (position: number, length: number) => Promise<Buffer>,
): AsyncGenerator<Output, void> {
  const answered = new Int32Array(new SharedArrayBuffer(4));
  const thread = new Worker(THREAD, { workerData: { ...job, answered }, execArgv: [] });
  let ranOut = false;
  try {
    for await (const [{ output, wants, errors }] of on(thread, 'message') as AsyncIterable<[Message]>) {
      // A copy, or all that it is a slice of would be sent.
      const answer = new Uint8Array(wants ? await read(wants.position, wants.length) : []);
      ranOut ||= wants !== undefined && answer.length === 0;
      thread.postMessage(answer, [answer.buffer]);
      Atomics.store(answered, 0, 1);
      Atomics.notify(answered, 0);
      // A reader that gives up must not keep the process alive.
      thread.unref();
      yield* output;
      thread.ref();
      if (errors?.length) throw lossFrom(errors.join('; '), job, ranOut);
      if (errors) return;
    }
  } finally {
    await thread.terminate();
  }
}

/** 1 GB, as a zstd frame states it. */
const LARGEST_WINDOW = (30 - 10) << 3;

/** `--long=31` asks for more than WebAssembly has. With less, only a match from that far back fails, and says so. */
async function* withWindowNarrowed(source: Chunks): Chunks {
  let isFirst = true;
  for await (const chunk of source) {
    const [flags = 0, window = 0] = chunk.subarray(4, 6);
    const isWide = isFirst && chunk[0] === 0x28 && !(flags & 0x20) && window > LARGEST_WINDOW;
    isFirst = false;
    yield isWide ? Buffer.from(chunk).fill(LARGEST_WINDOW, 5, 6) : chunk;
  }
}

/** The source's first chunk has its whole header. */
export async function* decompressed(format: Exclude<Job['format'], '7z' | 'zip'>, source: Chunks): Chunks {
  const input = (format === 'zstd' ? withWindowNarrowed(source) : source)[Symbol.asyncIterator]();
  const cursor = new Cursor(input);
  try {
    for await (const one of outputOf({ format }, (_, length) => cursor.some(length)))
      if (!('name' in one)) yield asBuffer(one);
  } finally {
    await input.return?.();
  }
}

export async function* membersOf(
  spool: Spool,
  format: '7z' | 'zip',
  onBytes: (bytes: number) => void,
): AsyncIterable<Member> {
  const output = outputOf({ format, size: spool.size }, (position, length) => spool.read(position, length));
  async function next(): Promise<Output | void> {
    const { value } = await output.next();
    if (value && !('name' in value)) onBytes(value.length);
    return value;
  }
  let ahead = next();
  const advance = (): void => void (ahead = next()).catch(() => undefined);
  /** Leaves the next member, and any failure of the archive, to the loop below. */
  async function* content(): Chunks {
    for (let one; (one = await ahead.catch(() => undefined)) && !('name' in one);) {
      advance();
      yield asBuffer(one);
    }
  }
  try {
    for (let one; (one = await ahead);) {
      advance();
      if ('name' in one) yield { name: one.name, chunks: one.isLink ? null : content() };
    }
  } finally {
    await output.return();
  }
}

/** `onBytes` hears of all that is unpacked, and may throw: a member that is passed over has to be unpacked too. */
export const sevenZipMembers = (source: Chunks, onBytes: (bytes: number) => void): AsyncIterable<Member> =>
  Spool.over(source, (spool) => membersOf(spool, '7z', onBytes));
