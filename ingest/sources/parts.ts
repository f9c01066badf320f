// Joins the parts that `split` makes of a file: must-gather.tar.gz.aa, .ab and so on, or .00, .01.
import { byText } from '../../data/model/words.js';
import { drain, peek, type Chunks } from './chunks.js';
import { packingOf } from './signatures.js';
import type { Member } from './tar.js';

const ENDING = String.raw`((?:\.(?:part|split|chunk|bin))?)$`;
const FIRST = new RegExp(String.raw`^(.*?)(a{2,}|(?<!\d)(?:0+|0*1))${ENDING}`);
/** A name that says by itself that it is a part, as that of a rotated log or a numbered host does not. */
const PLAINLY_A_PART = new RegExp(
  String.raw`(?:(?:^|/)x|\.|(?:part|split|chunk)[._-]?)(?:a[a-z]{1,2}|0\d{1,3})${ENDING}|(?:\.(?:tar|tgz|gz|xz|bz2|zip|7z|zst)[._-]?(?:part[._-]?)?)(?:[a-f][a-z]|\d+)${ENDING}|\.z\d\d$`,
);

export const looksLikePart = (name: string): boolean => PLAINLY_A_PART.test(name);

/** By the alphabet, but part2 before part10. */
export function inPartOrder(a: string, b: string): number {
  const padded = (name: string): string =>
    name.replace(/\d+(?=(?:\.(?:part|split|chunk|bin))?$)/, (n) => n.padStart(9, '0'));
  return byText(padded(a), padded(b));
}

/** What can follow a counter. GNU's split widens its own before they run out: 89 to 9000, and yz to zaaa. */
function after(counter: string): string[] {
  if (/\d/.test(counter)) {
    const next = String(Number(counter) + 1).padStart(counter.length, '0');
    return [next, `${next}00`];
  }
  const [, head = '', last = '', rest = ''] = /^(.*)([a-y])(z*)$/.exec(counter) ?? [];
  const next = head + String.fromCharCode(last.charCodeAt(0) + 1) + 'a'.repeat(rest.length);
  return [next, `${next}aa`];
}

/** The members, with each first part going on into those that follow it in order. It keeps the first part's name. */
export async function* withPartsJoined<T extends Member>(members: AsyncIterable<T> | Iterable<T>): AsyncIterable<T> {
  const source = (async function* () {
    yield* members;
  })();
  let ahead: IteratorResult<T, void> | undefined;

  async function* joined(name: string, first: Chunks, [, stem = '', start = '', ending = '']: string[]): Chunks {
    const opened = await peek(first, 512);
    const packing = packingOf(opened.head);
    yield* opened.chunks;
    for (let counter: string | undefined = start; packing || looksLikePart(name); ahead = undefined) {
      const { done, value } = (ahead = await source.next());
      counter = after(counter).find((next) => !done && value.name === stem + next + ending);
      if (done || !counter || !value.chunks) return;
      const { head, chunks } = await peek(value.chunks, 512);
      ahead = { value: { ...value, chunks } };
      // An archive of its own. A plain tar, though, may have been cut just before a member.
      if (packingOf(head) && !(packing === 'tar' && packingOf(head) === 'tar')) return;
      yield* chunks;
    }
  }

  try {
    for (let next = await source.next(); !next.done; next = ahead ?? (await source.next())) {
      ahead = undefined;
      const member = next.value;
      const numbered = member.chunks && FIRST.exec(member.name);
      if (!member.chunks || !numbered) {
        yield member;
        continue;
      }
      const parts = joined(member.name, member.chunks, numbered)[Symbol.asyncIterator]();
      let isBegun = false;
      // Without `return`: a reader that stops early must not leave the later parts to be taken for files.
      const chunks: Chunks = { [Symbol.asyncIterator]: () => ({ next: () => ((isBegun = true), parts.next()) }) };
      yield { ...member, chunks, whole: undefined };
      if (isBegun) await drain(chunks);
    }
  } finally {
    await source.return();
  }
}
