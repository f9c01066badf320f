// Redaction apart from an export: a look at what it would replace, and several installs at once.
import { renamedCluster } from './history/managed.js';
import { neededFiles } from './history/needed.js';
import type { Timeline, TimelineOptions } from './model/document.js';
import type { SeenBefore } from './model/faults.js';
import type { StoredFile } from './model/files.js';
import type { RuleHead } from './model/rule.js';
import { byText } from './model/words.js';
import { Redaction } from './present/export/redact.js';
import type { Replacement } from './present/redaction/tokens.js';
import { project, type Exportable, type Redacting } from './project.js';

/** What a redacted export of this evidence has tokens for, by kind. */
export function redactionsOf(
  { files, redacted, options }: Exportable & { options: TimelineOptions },
  words: readonly string[],
): Replacement[] {
  if (redacted && words.length === 0) return [];
  const needed = neededFiles(files, options);
  const redaction = new Redaction(needed, words);
  redaction.of(needed);
  return redaction.replacements().sort((a, b) => byText(a.kind, b.kind) || byText(a.original, b.original));
}

/** With one set of tokens, so that the same name is the same in each and two names never are. */
export function redactedTimelines(
  installs: (Exportable & { options: TimelineOptions })[],
  catalogue: readonly RuleHead[],
  words: readonly string[],
): Timeline[] {
  const sides = installs.map(({ files, options }) => ({ needed: neededFiles(files, options), options }));
  const redaction = new Redaction(
    sides.flatMap(({ needed }) => needed),
    words,
  );
  return sides.map(({ needed, options }) => {
    const clean = redaction.of(needed);
    return project(clean, catalogue, { ...options, cluster: renamedCluster(options.cluster, needed, clean) }).timeline;
  });
}

/** An install is often named after its cluster, and a note may name anything. */
export function redactedSeen({ installs, notes }: SeenBefore, files: StoredFile[], redacting: Redacting): SeenBefore {
  const redaction = new Redaction(
    notes.length > 0 ? neededFiles(files) : [],
    typeof redacting === 'boolean' ? [] : redacting,
  );
  const clean = (text: string): string => (redaction.learn(text), redaction.text(text, false));
  return {
    installs: installs.map(({ id }) => ({ id })),
    // A link with a token in it leads nowhere.
    notes: notes.map((note) => ({
      ...note,
      text: clean(note.text),
      link: note.link && clean(note.link) === note.link ? note.link : null,
    })),
  };
}
