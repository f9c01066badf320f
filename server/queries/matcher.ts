// What a search looks for. Either kind takes time in step with the text, so no pattern can hang the server.
import type { Match } from '../../data/model/log-rows.js';
import { messageOf, Refusal } from '../../data/model/refusal.js';
import { literalsOf } from '../../ingest/grammars/literals.js';

export interface Matcher {
  /** Whatever matches holds one of these, in any case. Undefined if no such words are known. */
  literals: string[] | undefined;
  /** Where in a line it first matches, or -1. */
  indexIn(text: string): number;
  matchesIn(text: string): Iterable<Match>;
}

export const escaped = (text: string): string => text.replace(/[^\w\s]/g, '\\$&');

/** Case never matters, unless a regular expression says `(?-i)`. */
export async function matcherOf(text: string, isRegex = false): Promise<Matcher> {
  if (text === '') throw new Refusal('bad-option', 'There is nothing to search for.');
  if (!isRegex) {
    const needle = new RegExp(escaped(text), 'i');
    return {
      literals: [text],
      indexIn: (line) => line.search(needle),
      *matchesIn(line) {
        for (const { index } of line.matchAll(new RegExp(needle, 'gi'))) yield [index, index + text.length];
      },
    };
  }
  const { RE2JS } = await import('re2js');
  let pattern: InstanceType<typeof RE2JS>;
  try {
    pattern = RE2JS.compile(text, RE2JS.CASE_INSENSITIVE);
  } catch (error) {
    throw new Refusal(
      'bad-option',
      `That is not a regular expression: ${messageOf(error).replace(/^error parsing regexp: |\(\?i\)/g, '')}.`,
      'The syntax is that of RE2, which has no lookaround and no backreferences.',
    );
  }
  const literals = literalsOf(text);
  return {
    literals: literals.includes('') ? undefined : literals,
    indexIn: (line) => {
      const matcher = pattern.test(line) ? pattern.matcher(line) : undefined;
      return matcher?.find() ? matcher.start() : -1;
    },
    *matchesIn(line) {
      if (!pattern.test(line)) return;
      for (const matcher = pattern.matcher(line); matcher.find();) yield [matcher.start(), matcher.end()];
    },
  };
}

/** Each match is looked for anew, so without a limit the time could grow with the square of a line. */
const MOST_MARKS = 10;

/** What there is to mark in a text. */
export function marksIn(text: string, matcher: Matcher | undefined): Match[] {
  const found: Match[] = [];
  for (const match of matcher?.matchesIn(text) ?? []) if (found.push(match) === MOST_MARKS) break;
  return found.filter(([start, end]) => end > start);
}

export const marked = <T extends { text: string }>(rows: T[], matcher: Matcher | undefined): T[] =>
  matcher ? rows.map((row) => ({ ...row, matches: marksIn(row.text, matcher) })) : rows;

export interface Marking {
  q?: string;
  regex?: boolean;
}

/** A search that would be refused marks nothing, and keeps no log from being read. */
export const markerOf = ({ q = '', regex }: Marking): Promise<Matcher | undefined> =>
  matcherOf(q, regex).catch(() => undefined);
