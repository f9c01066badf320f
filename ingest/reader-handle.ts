// This end of a reading-thread.ts. Files go to it in batches, whose memory comes back with the answers and is used again.
import { resourceLimits, Worker } from 'node:worker_threads';
import type { TextBlock } from '../data/model/log-blocks.js';
import { Refusal, type RefusalCode } from '../data/model/refusal.js';
import { nameOfRoute, type KnownRoute, type RouteName } from './layouts.js';
import type { ReadSettings } from './readers/context.js';
import type { FileReading, TextSink } from './readers/file-reader.js';
import { asBuffer } from './sources/chunks.js';

export interface Destination {
  path: string;
  keep: TextSink;
  done(reading: FileReading): void;
}

/** Takes the blocks of one file. */
export interface Taker {
  push(bytes: Buffer): unknown;
  /** Waits until it can take more. */
  room?(): Promise<void>;
  end(): void;
}

/** At most one block of a file, in the bytes of its batch. */
export interface Order {
  opens?: { path: string; keep: boolean; route: RouteName };
  start: number;
  end: number;
  ends?: boolean;
}

export interface Batch {
  bytes: ArrayBuffer;
  orders: Order[];
}

export interface Answer {
  blocks: TextBlock[];
  reading?: FileReading;
  refusal?: [code: RefusalCode, message: string];
}

/** One for each order of a batch. */
export interface Answers {
  bytes: ArrayBuffer;
  answers: Answer[];
}

export interface ThreadData extends ReadSettings {
  /** Its one number is the bytes that the thread has yet to read. It is shared, since answers wait while this one works. */
  backlog: Int32Array;
}

/** Room for two blocks, each of which runs on to the end of a line. */
const BATCH = 600 * 1024;
const MOST_WAITING = 8 * 2 ** 20;

export class ReaderHandle implements Taker {
  private readonly worker: Worker;
  private readonly backlog = new Int32Array(new SharedArrayBuffer(4));
  /** Those that are not done, oldest first. */
  private readonly files: Destination[] = [];
  private readonly spare: ArrayBuffer[] = [];
  private batch: Batch = { bytes: new ArrayBuffer(BATCH), orders: [] };
  private opening: Order['opens'];
  private failure: Error | undefined;
  private wake: (() => void) | undefined;

  constructor(script: URL, settings: ReadSettings) {
    // Enough for the largest document. V8 lets less garbage pile up in a heap of under 2 GB.
    const enough = Math.max(1024, (7 * settings.limits.documentSize) / 2 ** 20);
    const maxOldGenerationSizeMb = Math.min(resourceLimits.maxOldGenerationSizeMb ?? Infinity, enough);
    this.worker = new Worker(script, {
      execArgv: [],
      workerData: { ...settings, backlog: this.backlog } satisfies ThreadData,
      resourceLimits: { maxOldGenerationSizeMb, maxYoungGenerationSizeMb: 12 },
    })
      .on('message', (answers: Answers) => this.take(answers))
      .on('error', (error) => this.fail(error));
  }

  get waiting(): number {
    return Atomics.load(this.backlog, 0);
  }

  begin(route: KnownRoute, destination: Destination): Taker {
    this.opening = { path: destination.path, keep: destination.keep !== undefined, route: nameOfRoute(route) };
    this.files.push(destination);
    return this;
  }

  push(bytes: Buffer): Order {
    if (this.filled + bytes.length > this.batch.bytes.byteLength) this.send(bytes.length);
    const order = { opens: this.opening, start: this.filled, end: this.filled + bytes.length };
    new Uint8Array(this.batch.bytes).set(bytes, order.start);
    this.batch.orders.push(order);
    this.opening = undefined;
    Atomics.add(this.backlog, 0, bytes.length);
    return order;
  }

  room(): Promise<void> {
    return this.until(() => this.waiting < MOST_WAITING);
  }

  end(): void {
    const last = this.opening ? undefined : this.batch.orders.at(-1);
    (last ?? this.push(Buffer.alloc(0))).ends = true;
  }

  settle(): Promise<void> {
    this.send();
    return this.until(() => this.files.length === 0);
  }

  /** Waits only while the thread has work, so the condition must hold once it has none. */
  private async until(condition: () => boolean): Promise<void> {
    if (!condition()) this.send();
    while (!this.failure && !condition()) await new Promise<void>((resolve) => (this.wake = resolve));
    if (this.failure) throw this.failure;
  }

  async close(): Promise<void> {
    await this.worker.removeAllListeners('message').terminate();
  }

  private get filled(): number {
    return this.batch.orders.at(-1)?.end ?? 0;
  }

  /** `room` is what the next batch must have. */
  private send(room = 0): void {
    const { batch } = this;
    if (batch.orders.length > 0) this.worker.postMessage(batch, [batch.bytes]);
    const bytes = room > BATCH ? undefined : this.spare.pop();
    this.batch = { bytes: bytes ?? new ArrayBuffer(Math.max(BATCH, room)), orders: [] };
  }

  private take({ bytes, answers }: Answers): void {
    if (this.failure) return;
    try {
      for (const { refusal, blocks, reading } of answers) {
        if (refusal) throw new Refusal(...refusal);
        for (const { text, log } of blocks) this.files[0]?.keep?.({ text: asBuffer(text), log });
        if (reading) this.files.shift()?.done(reading);
      }
      if (bytes.byteLength === BATCH && this.spare.length * BATCH < MOST_WAITING) this.spare.push(bytes);
      this.wake?.();
    } catch (error) {
      this.fail(error as Error);
    }
  }

  private fail(error: Error): void {
    this.failure ??= error;
    this.wake?.();
  }
}
