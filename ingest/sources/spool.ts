// Room on disk for what cannot be read yet, such as a zip, whose index is at its end. The file loses its name at once,
// and what it holds is encrypted with a key that is only in memory: not even a kill leaves anything that can be read.
import { createCipheriv, randomBytes, randomUUID, type Cipher } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { open, unlink, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf, Refusal } from '../../data/model/refusal.js';
import type { Chunks } from './chunks.js';

const AES_BLOCK = 16;

function noRoom(error: unknown): never {
  const what = 'A zip or 7z needs room in the temporary folder, and there is none';
  throw new Refusal('disk-full', `${what}: ${messageOf(error)}`);
}

export class Spool {
  size = 0;
  private readonly key = randomBytes(32);

  private constructor(private readonly file: FileHandle) {}

  static async open(): Promise<Spool> {
    const path = join(tmpdir(), `shiftline-${randomUUID()}`);
    const file = await open(path, 'wx+', 0o600).catch(noRoom);
    await unlink(path);
    return new Spool(file);
  }

  /** Passes on what `read` gives of the spooled source. */
  static async *over<T>(source: Chunks, read: (spool: Spool) => AsyncIterable<T>): AsyncIterable<T> {
    const spool = await Spool.open();
    try {
      for await (const chunk of source) spool.append(chunk);
      yield* read(spool);
    } finally {
      await spool.close();
    }
  }

  append(bytes: Uint8Array): void {
    try {
      writeFileSync(this.file.fd, this.cipherAt(this.size).update(bytes));
    } catch (error) {
      noRoom(error);
    }
    this.size += bytes.length;
  }

  close(): Promise<void> {
    return this.file.close();
  }

  /** Fewer only at the end. */
  async read(start: number, length: number): Promise<Buffer> {
    const { buffer, bytesRead } = await this.file.read(Buffer.allocUnsafe(length), 0, length, start);
    return this.cipherAt(start).update(buffer.subarray(0, bytesRead));
  }

  /** Counter mode can begin anywhere, and undoes itself. */
  private cipherAt(position: number): Cipher {
    const counter = Buffer.alloc(AES_BLOCK);
    counter.writeUIntBE(Math.floor(position / AES_BLOCK), AES_BLOCK - 6, 6);
    const cipher = createCipheriv('aes-256-ctr', this.key, counter);
    cipher.update(Buffer.alloc(position % AES_BLOCK));
    return cipher;
  }
}
