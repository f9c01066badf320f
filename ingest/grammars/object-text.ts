// Objects as text: YAML as `oc` writes it, in which an indented JSON object is a document too.
import yaml from 'js-yaml';

/** Where the last object that starts in `bytes` does, or -1. In a list each item starts in the first column. */
export function lastObjectStart(bytes: Buffer): number {
  const item = bytes.lastIndexOf('\n- ');
  const start = item < 0 ? bytes.lastIndexOf('\n---') : item;
  return start < 0 ? -1 : start + 1;
}

/** By its start and its list. Text of another shape is kept as JSON, and is not skimmed. */
export const isAsOcWrites = (text: string): boolean =>
  /^(?:---\n)?(?:- )?apiVersion: /.test(text) && !text.includes('\nitems:\n ');

function documentsOf(text: string): string[] {
  const [first = '', ...others] = text.split('\n---');
  const afterMark = (document: string): string => document.slice(document.indexOf('\n') + 1 || document.length);
  return [first.startsWith('---') ? afterMark(first) : first, ...others.map(afterMark)];
}

function itemsOf(document: string): string[] {
  const opening = document.startsWith('- ') ? 0 : /^items:\n+(?=- |$(?!\n))/m.exec(document);
  if (opening === null) return document.trim() ? [document] : [];
  const items = [];
  for (let start = opening && opening.index + opening[0].length; document.startsWith('- ', start);) {
    const next = document.indexOf('\n- ', start);
    // After the last item come the list's own fields.
    const end = next < 0 ? document.slice(start).search(/\n[A-Za-z]|$/) + start : next;
    items.push(document.slice(start, end + 1));
    start = end + 1;
  }
  return items;
}

/** Cuts a run of objects into pieces that parse alone, so that only those worth it need be parsed. */
export const piecesOf = (text: string): string[] => documentsOf(text).flatMap(itemsOf);

/** The core schema leaves times as they were written. */
export const parsePiece = (piece: string): unknown =>
  piece.startsWith('{') || piece.startsWith('[')
    ? JSON.parse(piece)
    : yaml.load(piece, { schema: yaml.CORE_SCHEMA, json: true });

/** The field that says why an object's text is not kept. */
export const UNPARSED = 'withheld, since it does not parse';

/** The parsers quote the text around an error, and it may hold a secret. */
export const whyUnparsed = (error: Error): string =>
  (error instanceof yaml.YAMLException ? error.reason : error.message)
    .replace(/[,:]? (?:\.\.\.)?["'!][^]*/, '')
    .slice(0, 80);

/** A few lines of aliases can stand for gigabytes, or for themselves. */
export function checkSize(value: unknown, most: number): void {
  let size = 0;
  const add = (inner: unknown, depth: number): void => {
    size += typeof inner === 'string' ? inner.length + 1 : 1;
    if (size > most || depth > 200) throw new RangeError('it is too deep, or has too many aliases');
    if (typeof inner === 'object' && inner !== null) for (const one of Object.values(inner)) add(one, depth + 1);
  };
  add(value, 0);
}

/** Every document of a text in YAML or JSON of any shape, or why there is none. */
export function parseAll(text: string): unknown[] | Error {
  const asYaml = (): unknown[] => yaml.loadAll(text, null, { schema: yaml.CORE_SCHEMA });
  const asJson = (): unknown[] => documentsOf(text).map((document): unknown => JSON.parse(document));
  let failure = new Error();
  for (const parse of /^(?:---.*\n)?\s*[[{]/.test(text) ? [asJson, asYaml] : [asYaml]) {
    try {
      const documents = parse();
      checkSize(documents, 20 * text.length + 1000);
      return documents;
    } catch (error) {
      failure = error as Error;
    }
  }
  return failure;
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Each object of a parsed document. The API leaves `kind` off the items of a list. */
export function objectsOf(value: unknown): unknown[] {
  const list = isRecord(value) ? value.items : value;
  const isList = Array.isArray(list) && (isRecord(value) || list.some((item) => isRecord(item) && 'metadata' in item));
  if (!isList) return [value];
  const kind = isRecord(value) && typeof value.kind === 'string' ? value.kind.replace(/List$/, '') : '';
  const typed = isRecord(value) && kind ? { apiVersion: value.apiVersion, kind } : {};
  return (list as unknown[]).filter(isRecord).flatMap((item) => objectsOf({ ...typed, ...item }));
}

export const jsonPiece = (object: unknown): string => `---\n${JSON.stringify(object, null, 2)}\n`;
