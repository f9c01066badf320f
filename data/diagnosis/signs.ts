import type { Sign, Weight } from '../events/vocabulary.js';
import { RULES } from './rules/index.js';

export interface FoundSigns {
  signs: Sign[];
  /** Where in the text the first of them is. */
  index: number;
}

const PATTERNS = RULES.flatMap(({ id, signs = {} }) =>
  (Object.entries(signs) as [Weight, RegExp[]][]).flatMap(([weight, patterns]) =>
    patterns.map((pattern) => ({ rule: id, weight, pattern })),
  ),
);

const ANY = new RegExp(PATTERNS.map(({ pattern }) => pattern.source.replaceAll('(?<subject>', '(?:')).join('|'));

/** Errors wrap their cause, so a long one tells most at its two ends. Looking no further bounds the cost of a line. */
const END = 8192;

export function findSigns(text: string): FoundSigns | undefined {
  const skipped = Math.max(0, text.length - 2 * END);
  const ends = skipped ? `${text.slice(0, END)}\n${text.slice(-END)}` : text;
  const index = ends.search(ANY);
  if (index < 0) return undefined;
  const signs = new Map<string, Sign>();
  for (const { rule, weight, pattern } of PATTERNS) {
    const match = signs.has(rule) ? null : pattern.exec(ends);
    if (match) signs.set(rule, { rule, weight, subject: match.groups?.subject });
  }
  return { signs: [...signs.values()], index: index < END ? index : index + skipped };
}
