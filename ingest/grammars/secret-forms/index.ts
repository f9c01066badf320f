// Tries each form where its words stand.
import { groupBy } from '../../../data/model/lists.js';
import { COMMANDS } from './commands.js';
import type { SecretForm, Span } from './form.js';
import { NAMED } from './named.js';
import { PRIVATE_KEYS } from './private-keys.js';
import { SHAPES } from './shapes.js';

const FORMS = [NAMED, ...COMMANDS, ...SHAPES, PRIVATE_KEYS];

export const WORDS = [...new Set(FORMS.flatMap(({ words }) => words))];

/** Of the five characters before `end`, in any case. */
function endingOf(text: string, end: number): number {
  let hash = 0;
  for (let at = end - 5; at < end; at++) hash = (Math.imul(hash, 61) + (text.charCodeAt(at) | 0x20)) & 0x3fffffff;
  return hash;
}

const BY_ENDING = groupBy(
  FORMS.flatMap((form) => form.words.map((word) => ({ word: word.toLowerCase(), form }))),
  ({ word }) => endingOf(word, word.length),
);
const MARKED = FORMS.flatMap((form) => (form.mark ? { mark: form.mark, last: form.mark.slice(-1), form } : []));

export const mayHaveMark = (bytes: Buffer): boolean => MARKED.some(({ last }) => bytes.includes(last.charCodeAt(0)));

export interface Suspect {
  place: number;
  form: SecretForm;
}

/** In order of place, up to `length`. `wordEnds` are where one of WORDS ends in `text`. */
export function suspectsIn(text: string, wordEnds: number[], length = text.length): Suspect[] {
  const suspects: Suspect[] = [];
  for (const place of wordEnds) {
    for (const { word, form } of BY_ENDING.get(endingOf(text, place)) ?? [])
      if (text.slice(place - word.length, place).toLowerCase() === word) suspects.push({ place, form });
  }
  for (const { mark, last, form } of MARKED) {
    for (let place = text.indexOf(last) + 1; place > 0 && place <= length; place = text.indexOf(last, place) + 1)
      if (text.endsWith(mark, place)) suspects.push({ place, form });
  }
  return suspects.sort((a, b) => a.place - b.place);
}

/** In no order, and they may overlap. */
export function secretsAt(text: string, suspects: Suspect[]): Span[] {
  const secrets: Span[] = [];
  let inside: Span | undefined;
  for (const { place, form } of suspects) {
    // What lies within a value is settled. But a key that opens there goes on below it.
    if (inside && place > inside.start && place < inside.end && form !== PRIVATE_KEYS) continue;
    const spans = form.find(text, place);
    const [first] = spans;
    if (first && first.end > (inside?.end ?? 0)) inside = first;
    for (const span of spans) if (!span.isPublic) secrets.push(span);
  }
  return secrets;
}
