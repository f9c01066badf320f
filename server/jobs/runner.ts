import type { IncomingMessage } from 'node:http';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { Refusal } from '../../data/model/refusal.js';
import type { Opened } from '../../data/store/database.js';
import { enforce, type Limits } from '../../ingest/sources/limits.js';
import { builtUrl } from '../built.js';
import type { Team } from '../stored.js';
import { callOff, type Gate } from './gate.js';
import type { Draft, JobName, JobOrder, JobReply, Jobs } from './jobs.js';

/** An upload that has sent nothing for this long gives up its place. */
const IDLE_UPLOAD = 5 * 60_000;

export interface RunnerOptions {
  store: Opened;
  team: Team;
  limits: Limits;
  /** The most heap, in MB, that one job may use. Past it the job ends and the server lives. */
  jobMemory: number;
}

interface Sending {
  body: IncomingMessage;
  drafted(timeline: string): void;
}

/** Feeds a request's body to a worker. Returns a way to learn why it stopped early, if it did. */
function feed(body: IncomingMessage, worker: Worker, gate: Gate, limits: Limits): () => Error | undefined {
  const { stdin } = worker;
  let reason: Error | undefined;
  const stop = (why: Error): void => {
    reason ??= why;
    callOff(gate);
    body.unpipe();
    stdin?.end();
  };
  const brokenOff = (): void =>
    void (body.complete && body.readableEnded
      ? undefined
      : stop(new Refusal('aborted', 'The upload was broken off. Nothing was stored.')));
  if (body.destroyed || !stdin) brokenOff();
  else {
    let size = 0;
    const idle = setTimeout(
      () => (body.complete || body.isPaused() ? idle.refresh() : body.destroy()),
      IDLE_UPLOAD,
    ).unref();
    const count = (chunk: Buffer): void => {
      idle.refresh();
      try {
        enforce(limits, 'uploadSize', (size += chunk.length), 'This upload');
      } catch (error) {
        stop(error as Error);
      }
    };
    body
      .on('close', brokenOff)
      .on('data', count)
      .pipe(stdin.on('error', () => undefined));
    worker.once('exit', () => (clearTimeout(idle), body.off('data', count).unpipe().resume()));
  }
  return () => reason;
}

export class Runner {
  // Apart, so that a queue of uploads never keeps anyone from opening a timeline.
  private readonly uploads = pLimit(3);
  private readonly others = pLimit(2);
  private readonly workers = new Set<Worker>();

  /** It has loaded the program and waits for a job. */
  private spare: Worker | undefined;

  constructor(private readonly options: RunnerOptions) {}

  /** The next job will not have to wait for its thread to start. */
  getReady(): void {
    this.spare ??= this.newWorker();
  }

  run<N extends JobName>(name: N, given: Jobs[N]['given'], sending?: Sending): Promise<Jobs[N]['gives']> {
    return (sending ? this.uploads : this.others)(() => this.start(name, given, sending));
  }

  async close(): Promise<void> {
    for (const queue of [this.uploads, this.others]) queue.clearQueue();
    await Promise.all([...this.workers].map((worker) => worker.terminate()));
  }

  private newWorker(): Worker {
    const resourceLimits = { maxOldGenerationSizeMb: this.options.jobMemory, maxYoungGenerationSizeMb: 24 };
    const worker = new Worker(builtUrl('worker.js'), { stdin: true, execArgv: [], resourceLimits });
    const forget = (): void => {
      this.workers.delete(worker);
      if (worker === this.spare) this.spare = undefined;
    };
    this.workers.add(worker.once('error', forget).once('exit', forget));
    return worker;
  }

  private start<N extends JobName>(name: N, given: Jobs[N]['given'], sending?: Sending): Promise<Jobs[N]['gives']> {
    const { store, team, limits, jobMemory } = this.options;
    const body = sending?.body;
    const order: JobOrder<N> = { name, given, store, team };
    const worker = this.spare ?? this.newWorker();
    this.spare = undefined;
    worker.postMessage(order);
    const { threadId } = worker;
    const stopped = body && 'gate' in given ? feed(body, worker, given.gate, limits) : undefined;
    return new Promise((resolve, reject) => {
      worker.on('message', (reply: JobReply | Draft) => {
        if ('draft' in reply) return sending?.drafted(reply.draft);
        if ('gives' in reply) resolve(reply.gives);
        else reject(stopped?.() ?? new Refusal(reply.refusal, reply.message));
        void worker.terminate();
      });
      worker.once('error', (error: NodeJS.ErrnoException) => {
        const tooLarge = new Refusal(
          'limit',
          `This needs more memory than the limit of ${jobMemory} MB for one job. Raise it with --max-job-memory.`,
        );
        // It had no chance to take back what it wrote.
        if (body) this.run('sweep', { deadThread: threadId }).catch(() => undefined);
        reject(stopped?.() ?? (error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? tooLarge : error));
      });
      worker.once('exit', () => {
        reject(stopped?.() ?? new Error(`The ${name} job ended without an answer.`));
      });
    });
  }
}
