// Runs 7-Zip. It never yields, so it has a thread of its own, which stands still until each of its messages is answered.
// Its file system is in memory, and holds nothing but a stand-in for the archive.
import { parentPort, receiveMessageOnPort, workerData, type MessagePort } from 'node:worker_threads';
import SevenZip, { type SevenZipModule } from '7z-wasm';

export interface Job {
  format: 'xz' | 'bzip2' | 'zstd' | '7z' | 'zip';
  /** Of an archive, which is read at any position. Anything else is a stream. */
  size?: number;
  /** Set when an answer has been sent. */
  answered: Int32Array;
}

/** Unpacked bytes, or the start of the member that the next ones are of. */
export type Output = Uint8Array | { name: string; isLink: boolean };

export interface Message {
  output: Output[];
  wants?: { position: number; length: number };
  /** Only in the last message: all that 7-Zip complained of. */
  errors?: string[];
}

/** Emscripten's files, which the library's types leave out. */
type Transfer = (stream: unknown, heap: Int8Array, offset: number, length: number, position: number) => number;
interface File {
  usedBytes?: number;
  stream_ops: { read: Transfer; write: Transfer };
}

const BATCH = 2 ** 20;
const ARCHIVE = '/archive';

const { format, size, answered } = workerData as Job;
const port = parentPort as MessagePort;
const output: Output[] = [];
let queued = 0;

function send(rest?: Omit<Message, 'output'>): Uint8Array {
  const buffers = output.flatMap((one) => ('name' in one ? [] : [one.buffer as ArrayBuffer]));
  port.postMessage({ output: output.splice(0), ...rest }, buffers);
  queued = 0;
  while (Atomics.exchange(answered, 0, 0) === 0) Atomics.wait(answered, 0, 0);
  return receiveMessageOnPort(port)?.message as Uint8Array;
}

function give(one: Output): void {
  output.push(one);
  if ((queued += 'name' in one ? 512 : one.length) >= BATCH) send();
}

const read: Transfer = (_, heap, offset, length, position) => {
  const bytes = send({ wants: { position, length } });
  heap.set(bytes, offset);
  return bytes.length;
};

const write: Transfer = (_, heap, offset, length) => {
  for (let at = 0; at < length; at += BATCH)
    give(new Uint8Array(heap.buffer, offset + at, Math.min(BATCH, length - at)).slice());
  return length;
};

const [links, errors] = [new Set<string>(), new Set<string>()];
let listed = '';

function hear(line: string): void {
  const [, name] = /^[-T] (.*[^/])$/.exec(line) ?? [];
  const [, error] = /^(?:Open )?ERROR: (?!\/archive$)([^:]*[^: ])/.exec(line) ?? [];
  if (name) give({ name, isLink: links.has(name) });
  else if (line.startsWith('Path = ')) listed = line.slice('Path = '.length);
  else if (/^Attributes = .*\bl[rwx-]{9}/.test(line)) links.add(listed);
  else if (/^Encrypted = \+|Cannot open encrypted archive/.test(line)) errors.add('Encrypted');
  else if (error ?? line.startsWith('Unexpected end')) errors.add(error ?? line);
}

function unpack(sevenZip: SevenZipModule): void {
  const { FS } = sevenZip;
  FS.writeFile(ARCHIVE, '');
  const archive = FS.lookupPath(ARCHIVE).node as unknown as File;
  const [stdin, stdout] = (FS as unknown as { streams: [File, File] }).streams;
  for (const file of [archive, stdin]) file.stream_ops = { ...file.stream_ops, read };

  /** With a password of any kind, it does not ask for one. */
  function run(...args: string[]): void {
    const status: unknown = sevenZip.callMain([...args, `-t${format}`, '-bsp0', '-bso2', '-p-']);
    if (status !== 0 && errors.size === 0) errors.add(`7-Zip ended with ${String(status)}`);
  }

  archive.usedBytes = size;
  if (size !== undefined) run('l', '-slt', ARCHIVE);
  stdout.stream_ops = { ...stdout.stream_ops, write };
  if (size === undefined) run('x', '-so', '-si');
  else if (!errors.has('Encrypted')) run('x', '-so', '-bb1', ARCHIVE);
  send({ errors: [...errors] });
}

void (SevenZip as unknown as typeof SevenZip.default)({ print: hear, printErr: hear }).then(unpack);
