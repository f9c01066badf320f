// Masks runs of objects. YAML as `oc` writes it is masked in place, and every line stays where it was. Anything else is
// parsed, and kept as JSON.
import yaml from 'js-yaml';
import { maskDocument, maskParsed } from './field-masking.js';
import { isDescription, maskLines } from './line-masking.js';
import { jsonPiece, objectsOf, parseAll, piecesOf, UNPARSED, whyUnparsed } from './object-text.js';
import { OtherShape, Outline } from './outline.js';
import { maskSecrets } from './secrets.js';

/** Undefined if it has another shape. */
function maskOutlined(bytes: Buffer, decoded?: string): Buffer | undefined {
  // JSON is not worth a first look.
  if (/^(?:---.*\n)?[[{]/.test(bytes.toString('latin1', 0, 40))) return undefined;
  const outline = new Outline(bytes, decoded);
  try {
    for (const document of outline.documents()) maskDocument(document);
    return outline.result();
  } catch (error) {
    if (error instanceof OtherShape || error instanceof yaml.YAMLException || error instanceof RangeError)
      return undefined;
    throw error;
  }
}

/** What can be vouched for in a text that does not parse, as an object that says so. */
const unparsed = (text: string, error: Error): object => ({
  [UNPARSED]: whyUnparsed(error),
  lines: maskSecrets(maskLines(text.split('\n')).join('\n'))
    .split('\n')
    .filter(Boolean),
});

/** Two objects with no mark between them are told by the first key coming again. */
const objectsIn = (piece: string): string[] =>
  piece.split(piece.startsWith('kind') ? /^(?=kind:)/m : /^(?=apiVersion:)/m);

/** None for a credential. */
export function maskedObjectsOf(document: unknown): unknown[] {
  const masked = maskParsed(document);
  return masked === undefined || masked === null ? [] : objectsOf(masked);
}

function parsedPieces(text: string, admit?: (piece: string) => void): string[] {
  const parsed = (piece: string, isLast: boolean): unknown[] => {
    const documents = parseAll(piece);
    if (!(documents instanceof Error)) return documents;
    const parts = isLast ? [] : objectsIn(piece);
    return parts.length > 1 ? parts.flatMap((part) => parsed(part, true)) : [unparsed(piece, documents)];
  };
  // Cutting a list is a guess at its shape, so it is tried only where the whole does not parse.
  const pieces = piecesOf(text);
  if (admit) pieces.forEach(admit);
  const whole = parseAll(text);
  const documents = whole instanceof Error ? pieces.flatMap((piece) => parsed(piece, false)) : whole;
  return documents.flatMap(maskedObjectsOf).map(jsonPiece);
}

/** A watch notes in the mark before each object how it was seen. */
const MARKED = /^(?=--- # [a-z]+\n\{\n)/m;

/**
 * Takes whole objects, and gives `bytes` itself if there is nothing to mask. `admit` sees what is about to be parsed,
 * and may refuse it. `decoded` is their text, if the caller has it anyway.
 */
export function maskObjects(bytes: Buffer, admit?: (piece: string) => void, decoded?: string): Buffer {
  const outlined = maskOutlined(bytes, decoded);
  if (outlined) return outlined;
  const masked = Buffer.from(
    bytes
      .toString()
      .split(MARKED)
      .flatMap((part) => {
        const mark = /^--- # [a-z]+(?=\n)/.exec(part)?.[0] ?? '---';
        return parsedPieces(part, admit).map((piece) => mark + piece.slice(3));
      })
      .join(''),
  );
  return masked.equals(bytes) ? bytes : masked;
}

/** An object among a paste's lines, each of which stays where it was. */
export function maskSection(lines: string[]): string[] {
  const text = lines.join('\n');
  if (isDescription(lines[0] ?? '', lines[1] ?? '')) return maskLines(lines);
  const margin = ' '.repeat(Math.max(0, text.search(/\S/)));
  const outlined = maskOutlined(Buffer.from(lines.map((line) => line.slice(margin.length)).join('\n')));
  if (outlined)
    return outlined
      .toString()
      .split('\n')
      .map((line) => line && margin + line);
  // Programs print JSON that is no object, such as a cloud's answer. Like any line of a log, it is left to the patterns.
  const isForeign = /^[[{]/.test(text) && !/\b(?:apiVersion|kind|metadata|spec|data|stringData|env)"?:/.test(text);
  return isForeign ? lines : maskLines(lines);
}
