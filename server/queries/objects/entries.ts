// One stored object. Its kind and name are picked out of its text, and it is parsed only when more is wanted.
import type { SourceFile } from '../../../data/model/files.js';
import type { ObjectPlace } from '../../../data/model/inspection.js';
import { isRecord, parsePiece } from '../../../ingest/grammars/object-text.js';
import { Field } from '../../../ingest/readers/objects/fields.js';
import { groupNamed, usualGroupOf, type Kind } from './kinds.js';

export interface Entry extends Kind {
  /** Empty for Insights' Events, and for what is no Kubernetes object. */
  name: string;
  namespace: string | undefined;
  file: SourceFile;
  text: string;
  /** It is a version of a watched object that has changed or been deleted since. */
  isPast?: boolean;
}

/** `oc` writes no aliases. A few lines of them can stand for gigabytes, or for themselves. */
function isBlownUp(value: unknown, most: number): boolean {
  const queue = [value];
  for (const inner of queue) {
    if (queue.length > most) return true;
    if (typeof inner === 'object' && inner !== null) for (const one of Object.values(inner)) queue.push(one);
  }
  return false;
}

/** Undefined if it is damaged. */
function parsedObject(text: string): unknown {
  try {
    const value = parsePiece(text);
    if (/&\S/.test(text) && isBlownUp(value, text.length)) return undefined;
    return Array.isArray(value) && text.startsWith('- ') ? value[0] : value;
  } catch {
    return undefined;
  }
}

const MANAGED_FIELDS = /\n( {2,4})managedFields:(?:\n\1[- ] .*|\n(?=\n))+/;

/** Without the API server's bookkeeping, as `oc` shows it. `trim` cuts more out of YAML, which is slow to parse. */
export function valueOf({ text }: Entry, trim = (yaml: string): string => yaml): unknown {
  const value = parsedObject(/^[[{]/.test(text) ? text : trim(text.replace(MANAGED_FIELDS, '')));
  if (isRecord(value) && isRecord(value.metadata)) delete value.metadata.managedFields;
  return value;
}

const scalar = (indent: string, key: string): RegExp =>
  new RegExp(`(?:^|\\n)${indent}"?${key}"?: +["']?([^\\s"']+)["']?,?(?=\\n|$)`);

const [TOP, NESTED] = ['', '[- ] '].map((indent) => ({
  kind: scalar(indent, 'kind'),
  version: scalar(indent, 'apiVersion'),
  metadata: new RegExp(`(?:^|\\n)${indent}"?metadata"?:(?: \\{)?(?=\\n)`),
  afterMetadata: new RegExp(`\\n {0,${indent ? 2 : 0}}\\S`),
  name: scalar(indent ? ' {4}' : ' {2}', 'name'),
  namespace: scalar(indent ? ' {4}' : ' {2}', 'namespace'),
  revision: scalar(indent ? ' {4}' : ' {2}', 'resourceVersion'),
}));

interface Head {
  kind?: string;
  version?: string;
  name?: string;
  namespace?: string;
}

const layoutOf = (text: string): typeof TOP => (/^(?:- |\{)/.test(text) ? NESTED : TOP);

function metadataOf(text: string): string | undefined {
  const fields = layoutOf(text);
  const start = fields?.metadata.exec(text);
  if (!fields || !start) return undefined;
  const rest = text.slice(start.index + start[0].length);
  return rest.slice(0, fields.afterMetadata.exec(rest)?.index);
}

/** Its resourceVersion, or 0. */
export function revisionOf({ text }: Entry): number {
  const metadata = metadataOf(text);
  const written =
    metadata === undefined
      ? new Field(parsedObject(text)).get('metadata', 'resourceVersion').text
      : layoutOf(text)?.revision.exec(metadata)?.[1];
  return Number(written) || 0;
}

function headOf(text: string): Head {
  const [fields, metadata] = [layoutOf(text), metadataOf(text)];
  if (!fields || metadata === undefined) return {};
  return {
    kind: fields.kind.exec(text)?.[1],
    version: fields.version.exec(text)?.[1],
    name: fields.name.exec(metadata)?.[1],
    namespace: fields.namespace.exec(metadata)?.[1],
  };
}

/** `expected` is the kind that the file's path promises. */
export function entriesOf(piece: string, file: SourceFile, expected: Kind): Entry[] {
  const entry = ({ kind, version, name = '', namespace }: Head, text: string): Entry => {
    const stated = version && groupNamed(version.includes('/') ? (version.split('/')[0] ?? '') : '');
    const guessed = !kind || kind === expected.kind ? expected.group : (usualGroupOf(kind) ?? '');
    return { kind: kind || expected.kind, group: version ? (stated ?? '') : guessed, name, namespace, file, text };
  };
  const head = headOf(piece);
  if (head.name) return [entry(head, piece)];
  // It is not laid out as `oc` does it, or it has no name.
  const parsed = new Field(parsedObject(piece));
  if (typeof parsed.value !== 'object' || parsed.value === null) return [];
  const isList = parsed.keys.includes('items');
  const listed = isList ? parsed.get('kind').text.replace(/List$/, '') : '';
  return (isList ? parsed.get('items').items : [parsed]).map((object) =>
    entry(
      {
        kind: object.get('kind').text || listed,
        version: object.get('apiVersion').text,
        name: object.get('metadata', 'name').text,
        namespace: object.either('metadata.namespace', 'namespace').text || undefined,
      },
      isList ? JSON.stringify(object.value, null, 2) : piece,
    ),
  );
}

/** The same in every file that holds the object. */
export const identityOf = ({ group, kind, namespace = '', name, text }: Entry): string =>
  [group, kind, namespace, name || text].join('/');

export const placeOfEntry = ({ file, kind, name, namespace }: Entry, path = ''): ObjectPlace => ({
  file: file.path,
  hash: file.hash,
  pointer: `${name ? `${kind}/${name}` : kind} ${path}`.trim(),
  namespace,
});
