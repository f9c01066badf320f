// One block of a log while it is being read. It stays bytes, and only the lines that are asked for become text.
// That also saves memory: V8 keeps a whole string alive for as long as any slice of it lives.
import { SECRET_WORDS } from '../../grammars/masking.js';
import { Needles } from '../../grammars/needles.js';
import type { LogReader } from '../messages/reader.js';

/** How a klog line opens: its level, the month and the first digit of the day. */
const KLOG = [...'WEF'].flatMap((level) =>
  Array.from({ length: 48 }, (_, index) => `${level}${String((index >> 2) + 1).padStart(2, '0')}${index % 4}`),
);

/** A warning or worse, in klog, logrus, zap or capnslog. */
const TROUBLE = [
  ...KLOG.flatMap((opening) => [` ${opening}`, `\n${opening}`]),
  ...['warn', 'error', 'fatal'].flatMap((level) => [`level=${level}`, `"level":"${level}`, `\t${level}`]),
  ...[' W | ', ' E | ', ' C | '],
  // Without a level: at the start of a line, or after the container runtime's stamp.
  ...['error', 'panic: ', 'fatal', 'Failed ', 'Unable to ', '[error]', '[fatal]', '[alert]'].flatMap((word) => [
    `\n${word}`,
    ...['Z', 'stdout F', 'stderr F'].map((lead) => `${lead} ${word}`),
  ]),
];

type Why = 'secret' | 'telling';

const needles = new Map<LogReader['hints'], Needles<Why>>();

function needlesFor(hints: LogReader['hints']): Needles<Why> {
  const words = (): [string, Why][] => [
    ...SECRET_WORDS.map((word): [string, Why] => [word, 'secret']),
    ...(hints ? [...TROUBLE, ...hints] : []).map((word): [string, Why] => [word, 'telling']),
  ];
  const found = needles.get(hints) ?? new Needles(words());
  needles.set(hints, found);
  return found;
}

export class Block {
  /** Where each line starts, and last where the line after them would. */
  private readonly starts = [0];
  /** The lines that have one of the reader's hints, or sound like trouble. */
  readonly telling: number[] = [];
  /** The places where a word ends that may introduce a secret. */
  readonly suspects: number[] = [];

  constructor(
    readonly bytes: Buffer,
    hints: LogReader['hints'],
  ) {
    const { starts, telling, suspects } = this;
    for (let start = 0; start < bytes.length; starts.push(start))
      start = bytes.indexOf(10, start) + 1 || bytes.length + 1;
    // No line end comes before the first line.
    if (KLOG.includes(bytes.toString('latin1', 0, 4))) telling.push(0);
    let index = 0;
    needlesFor(hints).find(bytes, (why, end) => {
      if (why === 'secret') return void suspects.push(end);
      while ((starts[index + 1] ?? Infinity) < end) index++;
      if (telling.at(-1) !== index) telling.push(index);
    });
  }

  get lines(): number {
    return this.starts.length - 1;
  }

  line(index: number): string {
    return this.bytes.toString('utf8', this.starts[index], (this.starts[index + 1] ?? 0) - 1);
  }

  /** Whether two lines have the same bytes from one column to another. */
  agree(first: number, second: number, from: number, to: number): boolean {
    const { bytes, starts } = this;
    const [a, b] = [starts[first] ?? 0, starts[second] ?? 0];
    for (let column = from; column < to; column++) if (bytes[a + column] !== bytes[b + column]) return false;
    return true;
  }
}
