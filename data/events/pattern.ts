// A quoted name, a word with a digit in it, or a generated suffix (these have no vowels, and may have no digits).
const VARIABLE = /\\?"[^" ]{1,150}"|(?<![\w./-])[a-zA-Z_./-]*\d[\w./:-]*|-[b-df-hj-np-tv-xz]{5}\b/g;

/** What repeats of one message have in common: its start, without names, numbers and addresses. */
export const patternOf = (message: string): string => message.slice(0, 160).replace(VARIABLE, '#').slice(0, 90).trim();
