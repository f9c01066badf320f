// The structure of YAML exactly as `oc` writes it, at a small part of the cost of parsing it. Only what is asked for is
// looked at, and any other shape there throws.
import { isAscii } from 'node:buffer';
import yaml from 'js-yaml';
import type { Field } from './field.js';
import { suspectPlaces } from './secrets.js';

export class OtherShape extends Error {}

const [LINE_END, SPACE, HASH, DASH, COLON] = [10, 32, 35, 45, 58];
const DEEPEST = 400;

/** What a plain key or value cannot start with: quotes, flow style, anchors, aliases, tags and comments. */
const IS_SIGN = new Uint8Array(256);
for (const sign of Buffer.from('\'"[]{}&*!|>#?%@`,\t \n')) IS_SIGN[sign] = 1;

const DOCUMENT_MARK = /---(?: # [a-z]+)?(?:\n|$)/y;
const QUOTED_KEY = /(?:"[^"\\\n @]+"|'[^'\n @]+'):(?=[ \n]|$)/y;
const QUOTED = /"[^"\\]*(?:\\[^][^"\\]*)*"|'[^']*(?:''[^']*)*'|\{\}|\[\]/y;
const BLOCK_OPENING = /[|>]\d?[+-]?\n/y;

class Entry implements Field {
  private found: Entry[] | undefined;

  /** Its value is from `start` to `end`, and starts on `line`. `column` is that of its children, or -1 for a scalar. */
  constructor(
    private readonly outline: Outline,
    readonly key: string,
    readonly start: number,
    readonly end: number,
    readonly line: number,
    private readonly column: number,
  ) {}

  get children(): Entry[] | undefined {
    return this.column < 0 ? undefined : (this.found ??= this.outline.childrenOf(this, this.column));
  }

  get size(): number {
    return this.end - this.start;
  }

  text(): string {
    return scalarText(this.outline.written(this));
  }

  isSuspect(): boolean {
    return this.outline.hasSuspect(this);
  }

  replace(text: string): void {
    this.outline.edits.push({ start: this.start, end: this.end, text: scalarFor(text, this.outline.written(this)) });
  }

  rename(): void {
    throw new OtherShape();
  }

  leaveOut(): void {
    const { text, edits } = this.outline;
    const start = text.lastIndexOf('\n', this.start) + 1;
    edits.push({ start, end: this.end, text: text.slice(start, this.end).replace(/[^\n]+/g, '') });
  }
}

export class Outline {
  /** It has a character for each byte. */
  readonly text: string;
  readonly edits: { start: number; end: number; text: string }[] = [];
  private readonly suspects: number[];
  /** Of each line that is not blank: where it starts, its indent, and where it ends. */
  private readonly starts: number[] = [];
  private readonly indents: number[] = [];
  private readonly ends: number[] = [];
  private readonly isAscii: boolean;

  constructor(
    private readonly bytes: Buffer,
    decoded?: string,
  ) {
    this.isAscii = isAscii(bytes);
    const text = (this.text = (this.isAscii && decoded) || bytes.toString('latin1'));
    this.suspects = suspectPlaces(bytes, text);
    for (let start = 0, end = 0; start < bytes.length; start = end + 1) {
      let at = start;
      while (bytes[at] === SPACE) at++;
      end = text.indexOf('\n', at);
      if (end < 0) end = bytes.length;
      if (at === end) continue;
      this.starts.push(start);
      this.indents.push(at - start);
      this.ends.push(end);
    }
  }

  /** The bytes themselves, if nothing was changed. */
  result(): Buffer {
    const { bytes, edits } = this;
    if (edits.length === 0) return bytes;
    let copied = 0;
    const parts = edits
      .sort((a, b) => a.start - b.start)
      .flatMap(({ start, end, text }) => {
        const before = bytes.subarray(copied, start);
        copied = end;
        return [before, Buffer.from(text)];
      });
    return Buffer.concat([...parts, bytes.subarray(copied)]);
  }

  written({ start, end }: Entry): string {
    return this.isAscii ? this.text.slice(start, end) : this.bytes.toString('utf8', start, end);
  }

  hasSuspect({ start, end }: Entry): boolean {
    const { suspects } = this;
    let low = 0;
    for (let high = suspects.length; low < high;) {
      const middle = (low + high) >>> 1;
      if ((suspects[middle] ?? 0) <= start) low = middle + 1;
      else high = middle;
    }
    // A word may end with the character that follows the value.
    return low < suspects.length && (suspects[low] ?? 0) <= end + 1;
  }

  /** A run may start within a list, and then go on with that list's own fields. */
  documents(): Field[] {
    const { starts, indents, ends, text } = this;
    const documents: Entry[] = [];
    const isMark = (line: number): boolean => indents[line] === 0 && text.startsWith('---', starts[line]);
    for (let line = 0, next = 1; line < starts.length; line = next++) {
      const start = starts[line] ?? 0;
      if (isMark(line)) {
        this.endOf(DOCUMENT_MARK, start);
        continue;
      }
      const isList = this.isItem(start);
      const goesOn = (at: number): boolean =>
        indents[at] !== 0 || (isList ? this.isItem(starts[at] ?? 0) : !isMark(at));
      while (next < starts.length && goesOn(next)) next++;
      const document = new Entry(this, '', start, ends[next - 1] ?? 0, line, 0);
      // Two objects with no mark between them. Which of them a field belongs to cannot be told.
      const own = document.children?.map(({ key }) => key) ?? [];
      if (!isList && new Set(own).size < own.length) throw new OtherShape();
      documents.push(document);
    }
    return documents;
  }

  childrenOf(parent: Entry, column: number): Entry[] {
    const { starts, indents, ends } = this;
    if (column > DEEPEST) throw new OtherShape();
    const children: Entry[] = [];
    const isList = this.isItem(parent.start);
    for (let line = parent.line, at = parent.start; at < parent.end; at = (starts[line] ?? parent.end) + column) {
      if (this.isItem(at) !== isList || (line > parent.line && indents[line] !== column)) throw new OtherShape();
      let next = line + 1;
      // A list is not indented below its key.
      while (
        (indents[next] ?? -1) > column ||
        (!isList && indents[next] === column && this.isItem((starts[next] ?? 0) + column))
      )
        next++;
      const end = ends[next - 1] ?? 0;
      children.push(isList ? this.item(at + 2, end, line, column + 2) : this.field(at, end, line, column));
      line = next;
    }
    return children;
  }

  private endOf(pattern: RegExp, at: number): number {
    pattern.lastIndex = at;
    if (!pattern.test(this.text)) throw new OtherShape();
    return pattern.lastIndex;
  }

  private isItem(at: number): boolean {
    return this.bytes[at] === DASH && this.bytes[at + 1] === SPACE;
  }

  /** The colon after the key that starts here, or -1. */
  private colon(start: number): number {
    const { bytes } = this;
    if (IS_SIGN[bytes[start] ?? LINE_END]) {
      QUOTED_KEY.lastIndex = start;
      return QUOTED_KEY.test(this.text) ? QUOTED_KEY.lastIndex - 1 : -1;
    }
    let at = start;
    while ((bytes[at] ?? 0) > SPACE) at++;
    return bytes[at - 1] === COLON && at > start + 1 ? at - 1 : -1;
  }

  private item(at: number, end: number, line: number, column: number): Entry {
    const isScalar = !this.isItem(at) && this.colon(at) < 0;
    return isScalar ? this.scalar('', at, end, line) : new Entry(this, '', at, end, line, column);
  }

  private field(at: number, end: number, line: number, column: number): Entry {
    const colon = this.colon(at);
    if (colon < 0) throw new OtherShape();
    const quotes = IS_SIGN[this.bytes[at] ?? 0] ?? 0;
    const key = this.text.slice(at + quotes, colon - quotes);
    if (colon + 1 === end) return new Entry(this, key, end, end, line, column);
    if (colon + 1 < (this.ends[line] ?? 0)) return this.scalar(key, colon + 2, end, line);
    const indent = this.indents[line + 1] ?? 0;
    const start = (this.starts[line + 1] ?? 0) + indent;
    if (indent !== (this.isItem(start) ? column : column + 2)) throw new OtherShape();
    return new Entry(this, key, start, end, line + 1, indent);
  }

  private scalar(key: string, start: number, end: number, line: number): Entry {
    const { bytes, text } = this;
    const first = text[start];
    if (first === '|' || first === '>') this.endOf(BLOCK_OPENING, start);
    else if (IS_SIGN[bytes[start] ?? LINE_END]) {
      if (this.endOf(QUOTED, start) !== end) throw new OtherShape();
      if (first === '{' || first === '[') return new Entry(this, key, end, end, line, 0);
    } else {
      // A plain value has no comment in it, and no field.
      for (let at = start; at < end; at++)
        if ((bytes[at] ?? 0) <= SPACE && (bytes[at - 1] === COLON || bytes[at + 1] === HASH)) throw new OtherShape();
    }
    return new Entry(this, key, start, end, line, -1);
  }
}

const unfolded = (text: string): string =>
  text.replace(/ *\n[ \n]*/g, (fold) => fold.replace(/ /g, '').slice(1) || ' ');

/** What a scalar says. Throws if it has an escape that YAML does not know. */
function scalarText(written: string): string {
  const [first] = written;
  if (first === '|' || first === '>') {
    const [opening = '', indent = ''] = /^.*\n+(?=( *))/.exec(written) ?? [written];
    const lines = written.slice(opening.length + indent.length).replaceAll(`\n${indent}`, '\n');
    return (first === '>' ? lines.replace(/(?<=\S)\n(?=\S)/g, ' ') : lines) + (opening.includes('-') ? '' : '\n');
  }
  if (first === '"' && written.includes('\\')) return String(yaml.load(written));
  const text =
    first === '"' ? written.slice(1, -1) : first === "'" ? written.slice(1, -1).replaceAll("''", "'") : written;
  return text.includes('\n') ? unfolded(text) : text;
}

/** A scalar that says `text`, on as many lines as the one that it replaces. */
function scalarFor(text: string, replaced: string): string {
  const lines = replaced.split('\n');
  const own = text.replace(/\n$/, '').split('\n');
  const indent = /^\|-?\n( +)\S/.exec(replaced)?.[1];
  const fitsBlock = indent && own.length > 1 && own.length < lines.length && !/^\s|[^\n -~]/.test(text);
  const block = [text.endsWith('\n') ? '|' : '|-', ...own.map((line) => line && `${indent}${line}`)];
  const written = fitsBlock ? block : [/^<\w+>$/.test(text) ? text : JSON.stringify(text)];
  return written.join('\n') + '\n'.repeat(lines.length - written.length);
}
