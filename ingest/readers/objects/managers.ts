// Who wrote an object and when, from its managedFields; and the objects whose very making is a change.
import { isoStamp } from '../../../data/model/stamp.js';
import type { InstallEvent } from '../../../data/model/vocabulary.js';
import { listOf } from '../../../data/model/words.js';
import { parsePiece, piecesOf } from '../../grammars/object-text.js';
import { Field, nameOf } from './fields.js';

/** What people and their pipelines write with. A browser, and so the console, is `Mozilla`. */
const CLIENT =
  /^(?:(?:oc|kubectl|kustomize|helm|argocd|terraform|pulumi|curl|k9s)(?:$|[-./])|Mozilla|OpenAPI-Generator|Swagger-Codegen|HashiCorp|config-policy-controller)|\.test$/i;
/** The platform's own writers. The last two are the API server's names for writers that it has forgotten. */
const PLATFORM =
  /operator|controller|manager|daemon|server|^kube(?:let|-)|^cluster-|^machine-|^(?:olm|catalog|console|ancient-changes|before-first-apply)\b/i;

/** Of an object's managedFields, those that may tell of an edit. */
export const withoutRoutineWrites = (entries: unknown): unknown[] =>
  new Field(entries).items
    .filter((entry) => CLIENT.test(entry.get('manager').text) || !PLATFORM.test(entry.get('manager').text))
    .filter((entry) => entry.get('subresource').text !== 'status')
    .map(({ value }) => value);

const CONFIGURING = /^(?:config|(?:\w+\.)?operator|machineconfiguration|tuned|performance)\.openshift\.io\//;

function isConfiguration(object: Field, kind: string): boolean {
  const namespace = object.get('metadata', 'namespace').text;
  if (kind === 'ConfigMap')
    return namespace === 'openshift-config' || object.get('metadata', 'name').text.endsWith('-monitoring-config');
  return kind !== 'ClusterOperator' && CONFIGURING.test(object.get('apiVersion').text);
}

/** Such as `spec.encryption`. */
const fieldsOf = (set: Field): string[] =>
  set.keys
    .filter((key) => key.startsWith('f:') && key !== 'f:status')
    .flatMap((key) => {
      const inner = set.get(key).keys.filter((one) => one.startsWith('f:'));
      return inner.length > 0 ? inner.map((one) => `${key.slice(2)}.${one.slice(2)}`) : key.slice(2);
    });

/** Controllers write every kind, under any name. Only of the configuration is an unknown writer taken for a person's. */
function edits(object: Field, kind: string): InstallEvent[] {
  const [about, step] = [nameOf(object, kind), isConfiguration(object, kind) ? 'configuration' : 'edit'] as const;
  // bootkube makes this one with `oc`.
  if (about.namespace === 'kube-system' && about.name === 'bootstrap') return [];
  return object.get('metadata', 'managedFields').items.flatMap((entry) => {
    const [by, time] = [entry.get('manager').text.slice(0, 128), entry.get('time')];
    if (!by || (!CLIENT.test(by) && (step === 'edit' || PLATFORM.test(by)))) return [];
    const fields = fieldsOf(entry.get('fieldsV1'));
    if (fields.length === 0 || entry.get('subresource').text === 'status') return [];
    const created = time.text === object.get('metadata', 'creationTimestamp').text || undefined;
    const telling = fields.filter((field) => !field.startsWith('metadata'));
    const detail = listOf(telling.length > 0 ? telling : fields).slice(0, 180);
    return time.ifDated({ kind: 'change', step, about, by, created, detail }, `manager: ${by}`);
  });
}

const STATIC_PODS = /^openshift-(?:etcd|kube-(?:apiserver|controller-manager|scheduler))$/;

/** The ConfigMap that a static pod's operator keeps for each revision stands for that revision. */
export function revisionChange(time: Field, namespace: string, revision: string, reason: string): InstallEvent[] {
  const about = { kind: 'ConfigMap', namespace, name: `revision-status-${revision}` };
  const detail = reason.slice(0, 180) || undefined;
  return STATIC_PODS.test(namespace)
    ? time.ifDated({ kind: 'change', step: 'revision', about, detail }, detail ?? about.name)
    : [];
}

/** MachineConfigs are never stored, so an Event or a pool has to tell of one. */
export const renderedChange = (time: Field, name: string, bounded?: true): InstallEvent[] =>
  name.startsWith('rendered-')
    ? time.ifDated({ kind: 'change', step: 'rendered', about: { kind: 'MachineConfig', name }, bounded }, name)
    : [];

/** Whoever gave the pool its rendered config may have written to it again since. */
export const poolChanges = (pool: Field): InstallEvent[] =>
  pool
    .get('metadata', 'managedFields')
    .items.filter((entry) => entry.get('fieldsV1', 'f:spec', 'f:configuration', 'f:name').value)
    .flatMap((entry) => renderedChange(entry.get('time'), pool.get('spec', 'configuration', 'name').text, true));

/** Pods and Events come and go, and configure nothing. */
const isPassing = (kind: string): boolean => kind === 'Pod' || kind === 'Event';

export function changesOf(object: Field, kind: string): InstallEvent[] {
  const [about, created] = [nameOf(object, kind), object.get('metadata', 'creationTimestamp')];
  if (isPassing(kind) || !about.name) return [];
  if (kind === 'ReplicaSet') return created.ifDated({ kind: 'change', step: 'replicas', about }, about.name);
  const revision = kind === 'ConfigMap' && /^revision-status-(\d+)$/.exec(about.name)?.[1];
  return revision
    ? revisionChange(created, about.namespace ?? '', revision, object.get('data', 'reason').message)
    : edits(object, kind);
}

const KIND = /^(?:- | {2})?kind: (\w+?)(?:List)?$/m;
const MANAGER = /manager: (.+)/g;
/** Of an object, the fields that `changesOf` reads; and within its metadata, likewise. */
const TOP = /^(?:apiVersion|metadata|data):/;
const INNER = /^ {2}(?:name|namespace|creationTimestamp|managedFields|reason):/;

function hasManager(yaml: string, isWanted: (name: string) => boolean): boolean {
  for (const [, name = ''] of yaml.matchAll(MANAGER)) if (isWanted(name)) return true;
  return false;
}

function mayTell(yaml: string, kind: string): boolean {
  if (kind === 'ReplicaSet' || (kind === 'ConfigMap' && yaml.includes('revision-status-'))) return true;
  const mayConfigure = kind === 'ConfigMap' || /apiVersion: [\w.]+\.openshift\.io/.test(yaml.slice(0, 200));
  return hasManager(yaml, (name) => CLIENT.test(name) || (mayConfigure && !PLATFORM.test(name)));
}

/** The few lines of an object that say what it is and who wrote it. */
function headOf(piece: string, kind: string): string {
  const own = piece.startsWith('- ') ? piece.slice(2).replaceAll('\n  ', '\n') : piece;
  const isWanted = (field: string): boolean =>
    INNER.test(field) && !(field.startsWith('  managedFields') && kind === 'ReplicaSet');
  return own
    .split(/\n(?=\S)/)
    .filter((block) => TOP.test(block))
    .flatMap((block) => block.split(/\n(?= {2}[^\s-])/).filter((field, index) => index === 0 || isWanted(field)))
    .map((field) => (field.startsWith('  managedFields') ? field.replace(/\n {9}.*/g, '') : field))
    .join('\n');
}

/** A run of objects in YAML, as `oc` writes it. Most are passed over at a glance, and of the rest only the head is parsed. */
export function skimChanges(yaml: string, isOneKind: boolean, masked: (piece: string) => string): InstallEvent[] {
  const kindIn = (text: string): string => KIND.exec(text)?.[1] ?? '';
  const first = kindIn(yaml);
  if (isOneKind && (isPassing(first) || !mayTell(yaml, first))) return [];
  return piecesOf(yaml).flatMap((piece) => {
    const kind = kindIn(piece);
    if (!kind || isPassing(kind) || !mayTell(piece, kind)) return [];
    try {
      const head = new Field(parsePiece(headOf(masked(piece), kind)));
      const isDated = isoStamp(head.get('metadata', 'creationTimestamp').value) !== null;
      return isDated ? changesOf(head.named(`${kind}/${head.get('metadata', 'name').text}`), kind) : [];
    } catch {
      // Whoever reads the whole object reports it as damaged.
      return [];
    }
  });
}
