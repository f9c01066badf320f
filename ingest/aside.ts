// The few files that show the phases lie all over an archive. To read those first, the rest are put aside in a spool.
import { statfs } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { pack, unpack } from '../data/model/log-blocks.js';
import { showsPhases, type KnownRoute } from './layouts.js';
import type { Destination } from './reader-handle.js';
import type { Readers } from './reading-pool.js';
import type { Chunks } from './sources/chunks.js';
import { Cursor } from './sources/cursor.js';
import { Spool } from './sources/spool.js';

/** Small files are packed and written together. */
const PAGE = 2 ** 20;

interface Waiting {
  route: KnownRoute;
  destination: Destination;
  /** Of its blocks. */
  sizes: number[];
  /** Those that there was no room for. */
  rest?: Chunks;
}

export class Aside implements Readers {
  /** Bytes that are waiting. */
  size = 0;
  private readonly files: Waiting[] = [];
  /** How long each page is in the spool. */
  private readonly pages: number[] = [];
  private readonly page = Buffer.allocUnsafeSlow(PAGE);
  private filled = 0;
  /** What follows the last page, once the spool has taken all that it can. */
  private overflow: Buffer | undefined;

  private constructor(
    private readonly readers: Readers,
    private readonly spool: Spool,
    private readonly room: number,
  ) {}

  /** Undefined where the temporary folder is of no use. It leaves half of the room there to others. */
  static async before(readers: Readers, room?: number): Promise<Aside | undefined> {
    try {
      const { bavail, bsize } = await statfs(tmpdir());
      return new Aside(readers, await Spool.open(), room ?? (bavail * bsize) / 2);
    } catch {
      return undefined;
    }
  }

  async read(blocks: Chunks, route: KnownRoute, destination: Destination): Promise<void> {
    if (this.overflow || showsPhases(destination.path, route)) return this.readers.read(blocks, route, destination);
    const file: Waiting = { route, destination, sizes: [] };
    const source = blocks[Symbol.asyncIterator]();
    this.files.push(file);
    for (let next; !this.overflow && !(next = await source.next()).done;) file.sizes.push(this.append(next.value));
    if (!this.overflow) return;
    file.rest = { [Symbol.asyncIterator]: () => source };
    await this.readAll();
  }

  readWhole(bytes: Buffer, route: KnownRoute, destination: Destination): void {
    if (this.overflow || showsPhases(destination.path, route)) this.readers.readWhole(bytes, route, destination);
    else this.files.push({ route, destination, sizes: [this.append(bytes)] });
  }

  async readAll(): Promise<void> {
    const cursor = new Cursor(this.written()[Symbol.asyncIterator]());
    for (const { route, destination, sizes, rest = [] } of this.files.splice(0)) {
      async function* blocks(): Chunks {
        for (const size of sizes) yield await cursor.take(size);
        yield* rest;
      }
      await this.readers.read(blocks(), route, destination);
    }
    this.size = 0;
  }

  close(): Promise<void> {
    return this.spool.close();
  }

  private append(bytes: Buffer): number {
    for (let at = 0; at < bytes.length && !this.overflow;) {
      const copied = bytes.copy(this.page, this.filled, at);
      [at, this.filled] = [at + copied, this.filled + copied];
      if (this.filled === PAGE && !this.turnPage()) this.overflow = bytes.subarray(at);
    }
    this.size += bytes.length;
    return bytes.length;
  }

  private turnPage(): boolean {
    const { packed } = pack(this.page);
    if (this.spool.size + packed.length > this.room) return false;
    try {
      this.spool.append(packed);
    } catch {
      return false;
    }
    this.pages.push(packed.length);
    this.filled = 0;
    return true;
  }

  private async *written(): Chunks {
    let start = 0;
    for (const length of this.pages) {
      yield unpack({ packed: await this.spool.read(start, length), codec: 'lz4' });
      start += length;
    }
    yield this.page.subarray(0, this.filled);
    if (this.overflow) yield this.overflow;
  }
}
