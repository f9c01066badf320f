// Hands files to other threads, while this one goes on through the archive and stores what they give back.
import { availableParallelism, totalmem } from 'node:os';
import { openReader, type KnownRoute } from './layouts.js';
import { ReaderHandle, type Destination, type Taker } from './reader-handle.js';
import type { ReadContext, ReadSettings } from './readers/context.js';
import type { Chunks } from './sources/chunks.js';

const MB = 2 ** 20;
/** A thread that has this much waiting is given another file only if that is not to be read here. */
const BUSY = 4 * MB;
/** In blocks. */
const LONG = 16;
/** Each thread compiles for itself the readers that it runs. Up to here, that costs more than a hand with them saves. */
const WORTH_A_SECOND_TRADE = 100 * MB;
/** The thread that unpacks and stores keeps no more than these at work. */
const MOST_THREADS = 5;

/** A container may allow less than the machine has. */
const usableMemory = (): number => Math.min(process.constrainedMemory() || Infinity, totalmem());

/** A thread takes some 60 MB, and all of them at most an eighth of the memory. */
export const poolSize = (cores = availableParallelism(), memory = usableMemory()): number =>
  Math.min(cores - 1, Math.floor(memory / 8 / (60 * MB)), MOST_THREADS);

/** Takes the files whose path says how to read them. */
export interface Readers {
  /** Returns when the blocks have been taken. `done` may be called later. */
  read(blocks: Chunks, route: KnownRoute, destination: Destination): Promise<void>;
  /** The same for a file of one block. */
  readWhole(bytes: Buffer, route: KnownRoute, destination: Destination): void;
}

export class ReadingPool implements Readers {
  private readonly threads: ReaderHandle[] = [];
  /** The threads that have read each. */
  private readonly versed = { log: new Set<ReaderHandle>(), objects: new Set<ReaderHandle>() };
  private readonly seen = { log: 0, objects: 0 };
  private isOpen = false;

  /** `script` is the built reading-thread.ts. Without it everything is read here. */
  constructor(
    private readonly script: URL | undefined,
    private readonly size: number,
    private readonly settings: ReadSettings,
    private readonly context: ReadContext,
  ) {}

  /** The input is large enough to be worth other threads. */
  open(): void {
    if (!this.isOpen) this.versed.objects = new Set(this.startOne());
    this.isOpen = true;
  }

  async read(blocks: Chunks, route: KnownRoute, destination: Destination): Promise<void> {
    const held: Buffer[] = [];
    let taker: Taker | undefined;
    for await (const bytes of blocks) {
      this.seen[route.to] += bytes.length;
      if (held.push(bytes) < LONG && !taker) continue;
      taker ??= this.takerOf(route, destination, true);
      for (const one of held.splice(0)) taker.push(one);
      await taker.room?.();
    }
    taker ??= this.takerOf(route, destination);
    for (const one of held) taker.push(one);
    taker.end();
    await taker.room?.();
  }

  readWhole(bytes: Buffer, route: KnownRoute, destination: Destination): void {
    this.seen[route.to] += bytes.length;
    const taker = this.takerOf(route, destination);
    taker.push(bytes);
    taker.end();
  }

  /** Every file that was given is done after this. */
  async settle(): Promise<void> {
    await Promise.all(this.threads.map((thread) => thread.settle()));
  }

  /** Nothing is handed on after this. */
  async close(): Promise<void> {
    await Promise.all(this.threads.map((thread) => thread.close()));
  }

  private takerOf(route: KnownRoute, destination: Destination, isLong = false): Taker {
    // A long file that was read here would leave the threads with nothing to do. This thread's own trade is logs.
    const isNotForHere = isLong || (route.to === 'objects' && this.seen.objects < WORTH_A_SECOND_TRADE);
    const thread = this.isOpen && (this.threadFor(route, BUSY) ?? (isNotForHere && this.threadFor(route, Infinity)));
    if (thread) return thread.begin(route, destination);
    const reader = openReader(destination.path, route, this.context, destination.keep);
    return { push: (bytes) => reader.push(bytes), end: () => destination.done(reader.end()) };
  }

  private threadFor({ to }: KnownRoute, busy: number): ReaderHandle | undefined {
    const free = this.threads.filter(({ waiting }) => waiting < busy).sort((a, b) => a.waiting - b.waiting);
    const thread =
      free.find((one) => this.versed[to].has(one)) ??
      this.startOne()[0] ??
      (this.seen[to] > WORTH_A_SECOND_TRADE || this.context.textOnly ? free[0] : undefined);
    if (thread) this.versed[to].add(thread);
    return thread;
  }

  private startOne(): ReaderHandle[] {
    if (!this.script || this.threads.length >= this.size) return [];
    this.threads.push(new ReaderHandle(this.script, this.settings));
    return this.threads.slice(-1);
  }
}
