// Replaces secrets in bytes, and touches nothing else. Masking never adds or removes a line.
import { REACH, type Span } from './secret-forms/form.js';
import { mayHaveMark, secretsAt, suspectsIn, WORDS, type Suspect } from './secret-forms/index.js';

/** Raise this when something that was kept is now masked: stored text is then masked again, which cannot be undone. */
export const MASKING_VERSION = 2;

/** Whatever is masked comes with one of these, or with a mark that the masker finds by itself. */
export const SECRET_WORDS = WORDS;

/** Bytes are looked at in pieces of whole lines. V8 makes a string of over 128 KB at several times the cost. */
const PIECE = 90_000;
const LINE_END = 10;
const MASK = Buffer.from('***');
/** A form looks no further back from its word than this. */
const LOOK_BACK = 400;

function withoutSpans(bytes: Buffer, spans: Span[]): Buffer {
  if (spans.length === 0) return bytes;
  const parts: Buffer[] = [];
  let copied = -1;
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (start > copied) parts.push(bytes.subarray(Math.max(0, copied), start), MASK);
    copied = Math.max(copied, end);
  }
  const masked = Buffer.concat([...parts, bytes.subarray(copied)]);
  return masked.equals(bytes) ? bytes : masked;
}

const shifted = (suspects: Suspect[], by: number): Suspect[] =>
  suspects.map(({ place, form }) => ({ place: place + by, form }));

/** For one text that arrives in blocks of whole lines, where a secret may run from one block into the next. */
export class BlockMasker {
  /** Most texts are one block, so this is looked at only when another comes. */
  private last: { text: string; found: Suspect[] } | undefined;
  /** The end of the text so far, and the suspects in it that can reach past that end. */
  private tail = '';
  private open: Suspect[] = [];

  /** `suspects` are the places where one of SECRET_WORDS ends, in order. Gives `bytes` itself if there is nothing to mask. */
  mask(bytes: Buffer, suspects: number[]): Buffer {
    const spans: Span[] = [];
    let next = 0;
    for (let [from, to] = [0, 0]; from < bytes.length; from = to) {
      to = bytes.indexOf(LINE_END, from + PIECE) + 1 || bytes.length;
      if (bytes.length - to < REACH) to = bytes.length;
      const ends: number[] = [];
      for (let end; (end = suspects[next] ?? Infinity) <= to; next++) ends.push(end - from);
      const goesOn = from === 0 && (this.open.length > 0 || Boolean(this.last?.found.length));
      if (ends.length === 0 && !goesOn && !mayHaveMark(bytes.subarray(from, to))) {
        [this.last, this.tail, this.open] = [undefined, '', []];
        continue;
      }
      const text = bytes.toString('latin1', from, to + REACH);
      const found = suspectsIn(text, ends, to - from);
      if (from === 0) for (const span of this.continued(text)) spans.push(span);
      for (const { start, end } of secretsAt(text, found)) spans.push({ start: start + from, end: end + from });
      if (to === bytes.length) this.last = { text, found };
    }
    return withoutSpans(bytes, spans);
  }

  private continued(text: string): Span[] {
    if (this.last) this.remember(this.last.text, this.last.found);
    const { tail, open } = this;
    if (open.length === 0) return [];
    return secretsAt(tail + text.slice(0, REACH), open)
      .filter(({ start }) => start >= tail.length)
      .map(({ start, end }) => ({ start: start - tail.length, end: end - tail.length }));
  }

  private remember(text: string, found: Suspect[]): void {
    const canReach = ({ place, form }: Suspect): boolean => !form.mark && place > text.length - REACH;
    const open = [...shifted(this.open, -this.tail.length), ...found].filter(canReach);
    const from = Math.max(-this.tail.length, (open[0]?.place ?? Infinity) - LOOK_BACK);
    this.tail = from < 0 ? this.tail.slice(from) + text : text.slice(from);
    this.open = shifted(open, -from);
  }
}
