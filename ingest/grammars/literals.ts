import { maxBy } from '../../data/model/lists.js';

const TOKEN =
  /\\[pPx]\{[^}]*\}|\\x..|\\[pP].|\\\d{1,3}|\\Q.*?(?:\\E|$)|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]|\{\d+(?:,\d*)?\}|./gs;
/** Quotes and backslashes are left out, since a log may have them escaped. */
const PLAIN = /^(?:[\w !#%&,/:;<=>@`~-]|\\[!#-&(-/:-@[\]^`{-~])$/;
const QUANTIFIER = /^(?:[?*+]|\{\d.*)$/;

/** For each alternative of a pattern, the longest plain text that it cannot match without. */
export function literalsOf(source: string): string[] {
  const alternatives = [['']];
  const tokens = source.match(TOKEN) ?? [];
  let depth = 0;
  tokens.forEach((token, index) => {
    const runs = alternatives.at(-1) ?? [];
    depth += Number(token === '(') - Number(token === ')');
    if (depth === 0 && token === '|') alternatives.push(['']);
    else if (depth === 0 && PLAIN.test(token) && !QUANTIFIER.test(tokens[index + 1] ?? ''))
      runs.push(`${runs.pop()}${token.at(-1)}`);
    else runs.push('');
  });
  return alternatives.map((runs) => maxBy(runs, ({ length }) => length) ?? '');
}

/**
 * Folding and quoting leave plain words alone, so objects that lack one of a literal's words cannot hold it. Any part of
 * `given` is taken to be there.
 */
export function screenFor(literals: string[] | undefined, given = ''): (text: string) => boolean {
  const alternatives = literals?.map((literal) =>
    (literal.match(/[\w.-]+/g) ?? [])
      .filter((word) => !given.includes(word.toLowerCase()))
      .sort((a, b) => b.length - a.length)
      .map((word) => new RegExp(word.replaceAll('.', '\\.'), 'i')),
  );
  return (text) => alternatives?.some((words) => words.every((word) => word.test(text))) ?? true;
}
