// The other end of reader-handle.ts.
import { parentPort, workerData } from 'node:worker_threads';
import type { TextBlock } from '../data/model/log-blocks.js';
import { Refusal } from '../data/model/refusal.js';
import { openReader, routeCalled } from './layouts.js';
import type { Answer, Answers, Batch, Order, ThreadData } from './reader-handle.js';
import { contextOf, type ReadContext } from './readers/context.js';
import type { FileReader } from './readers/file-reader.js';
import { ObjectFile } from './readers/objects/object-file.js';

const { backlog, ...settings } = workerData as ThreadData;
let reader: FileReader;
let blocks: TextBlock[] = [];

/** Text that needed no masking is still in its batch, and goes back with that uncopied. */
const keep = (block: TextBlock): void => void blocks.push(block);

function answer({ opens, start, end, ends }: Order, bytes: ArrayBuffer, context: ReadContext): Answer {
  blocks = [];
  try {
    if (opens) reader = openReader(opens.path, routeCalled(opens.route), context, opens.keep ? keep : undefined);
    const lent = Buffer.from(bytes, start, end - start);
    if (end > start) reader.push(reader instanceof ObjectFile && !ends ? Buffer.from(lent) : lent);
    return { blocks, reading: ends ? reader.end() : undefined };
  } catch (error) {
    // An error loses its class on the way to another thread.
    if (error instanceof Refusal) return { blocks, refusal: [error.code, error.message] };
    throw error;
  } finally {
    Atomics.sub(backlog, 0, end - start);
  }
}

void contextOf(settings).then((context) =>
  parentPort?.on('message', ({ bytes, orders }: Batch) => {
    const answers = orders.map((order) => answer(order, bytes, context));
    parentPort?.postMessage({ bytes, answers } satisfies Answers, [bytes]);
  }),
);
