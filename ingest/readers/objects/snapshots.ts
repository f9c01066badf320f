// Which objects a file shows, and how new it is. Healthy objects are not parsed, so this is all that says they are well.
import { basename } from 'node:path/posix';
import { greatest } from '../../../data/model/lists.js';
import type { Subject } from '../../../data/model/subject.js';
import type { InstallEvent } from '../../../data/model/vocabulary.js';
import { revisionOf, type Field } from './fields.js';

type Snapshot = Extract<InstallEvent, { kind: 'snapshot' }>;

const KIND = /^(?:- | {2})?kind: (\w+?)(?:List)?$/m;
const REVISION = /resourceVersion: "(\d+)"/g;
/** Only what has a status can be unwell. A list of pods says as much when it is empty. */
const HAS_STATE = /\n {2,4}(?:conditions|phase|replicas):|kind: PodList/;
const EMPTY = /\nstatus:\n(?: .*\n)*? {2}replicas: 0$/m;

export class Snapshots {
  private readonly seen = new Map<string, Snapshot>();
  /** A collector names the file of one object after it. Any other of its files lists all of a kind. */
  private readonly stem: string | undefined;
  private isList = false;
  private isSkimmed = false;

  /** `path` is unset where no collector wrote the file, and so nothing says that a list in it is whole. */
  constructor(private readonly path: string | undefined) {
    this.stem = path && basename(path).replace(/\.(?:ya?ml|json)(?:\.gz)?$/, '');
  }

  /** A run of a collector's YAML, unparsed. */
  skim(yaml: string): void {
    this.isSkimmed = true;
    this.isList ||= yaml.startsWith('items:') || yaml.includes('\nitems:');
    const of = HAS_STATE.test(yaml) ? KIND.exec(yaml)?.[1] : undefined;
    if (!of) return;
    const namespace = /(?:^|\/)namespaces\/([^/]+)\//.exec(this.path ?? '')?.[1];
    const revision = greatest([...yaml.matchAll(REVISION)].map(([, digits]) => Number(digits)));
    this.note(of, namespace, this.isList ? undefined : this.stem, revision);
    // Where each pod has a file of its own, only this shows that one is gone.
    if (of === 'ReplicaSet' && !this.isList && EMPTY.test(yaml))
      this.note('Pod', namespace, `${this.stem}-*`, revision);
  }

  add(object: Field, { kind, namespace, name }: Subject): void {
    if (this.isSkimmed || object.get('status').value == null) return;
    this.note(kind, namespace, this.stem === undefined || this.stem === name ? name : undefined, revisionOf(object));
  }

  events(): InstallEvent[] {
    return [...this.seen.values()];
  }

  private note(of: string, namespace: string | undefined, name: string | undefined, latest?: number | null): void {
    const key = `${of} ${namespace} ${name}`;
    const revision = greatest([this.seen.get(key)?.revision, latest]) ?? undefined;
    this.seen.set(key, { kind: 'snapshot', of, namespace, name, revision, at: null, text: '' });
  }
}
