import type { ReadFile } from '../data/model/files.js';

const EXAMPLES = 3;

/**
 * The files left unread: most of a must-gather. A few examples of each reason are kept, and a count of the rest, so
 * that thousands of paths are neither stored nor exported.
 */
export class Skipped {
  private readonly reasons = new Map<string, { examples: string[]; others: number }>();

  add(path: string, reason: string): void {
    const known = this.reasons.get(reason) ?? { examples: [], others: 0 };
    this.reasons.set(reason, known);
    // The first in the alphabet, whatever order they come in.
    const last = known.examples[EXAMPLES - 1];
    if (last !== undefined) known.others++;
    if (last === undefined || path < last) known.examples = [...known.examples, path].sort().slice(0, EXAMPLES);
  }

  files(): ReadFile[] {
    const unread = { hash: '', reader: 'none', readerVersion: 0, lines: 0 };
    return [...this.reasons].flatMap(([skipped, { examples, others }]) =>
      examples.map((path, index) => ({
        path,
        ...unread,
        skipped,
        ...(index === 0 && others > 0 && { others }),
        events: [],
      })),
    );
  }
}
