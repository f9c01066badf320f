// Each subject once, with what it belongs to.
import type { Host } from '../history/cluster/hosts.js';
import { BOOTSTRAP_HOST, nodeNamed } from '../history/cluster/identities.js';
import { latestPods, operatorOf, type Pod } from '../history/cluster/pods.js';
import type { History } from '../history/history.js';
import type { Observation } from '../history/observations.js';
import type { EpochMs } from '../model/stamp.js';
import {
  BOOTSTRAP,
  clusterOperator,
  deploymentOf,
  isHostKind,
  isSameSubject,
  keyOf,
  type Subject,
} from '../model/subject.js';
import type { Relation } from '../model/why.js';
import type { Complaint } from './complaint.js';

export interface Link {
  how: Relation;
  to: Thing;
  /** A message shows that it went without this, so this is looked into even if it calls itself well. */
  isMissed?: boolean;
}

export interface Thing {
  subject: Subject;
  state: 'well' | 'unwell' | 'unknown';
  /** When it became unwell. */
  since: EpochMs | null;
  /** Only another's message says how it stands. */
  isHearsay?: boolean;
  complaints: Complaint[];
  owner?: Thing;
  parts: Thing[];
  /** To what may be why it is unwell. */
  links: Link[];
  host?: Host;
  pod?: Pod;
}

export const ownersOf = ({ owner }: Thing): Thing[] => (owner ? [...ownersOf(owner), owner] : []);
export const withParts = (thing: Thing): Thing[] => [thing, ...thing.parts.flatMap(withParts)];
export const topOf = (thing: Thing): Thing => ownersOf(thing)[0] ?? thing;

function subjectOfHost({ key, name, joined, steps, observations }: Host): Subject {
  if (key === BOOTSTRAP_HOST) return BOOTSTRAP;
  if (joined ?? observations.some((one) => one.kind === 'host' && one.object === 'Node')) return { kind: 'Node', name };
  return steps.some(({ step }) => step === 'machine-created') ? { kind: 'Machine', name } : { kind: 'Host', name };
}

export class Things {
  readonly all: Thing[] = [];
  private readonly byKey = new Map<string, Thing[]>();
  private readonly byHost = new Map<string | undefined, Thing>();
  private readonly hostsByName = new Map<string, Thing>();

  constructor(private readonly history: History) {
    const { hosts, laterHosts, bootstrapHost, operators } = history;
    for (const host of [...hosts, ...laterHosts, ...(bootstrapHost ? [bootstrapHost] : [])]) {
      const thing = Object.assign(this.add(subjectOfHost(host)), { host });
      this.byHost.set(host.key, thing);
      const names = host.observations.flatMap((one) => (one.kind === 'host' ? [one.node, ...(one.aliases ?? [])] : []));
      for (const name of [host.key, host.name, ...names]) if (name) this.hostsByName.set(name, thing);
    }
    for (const { name } of operators) this.of(clusterOperator(name));
    for (const pod of latestPods(history)) {
      const { namespace, name, owner } = pod;
      // A static pod belongs to its node, and its installer to the revision's ConfigMap. Neither runs it.
      const workload =
        owner && !['Node', 'ConfigMap'].includes(owner.kind) ? this.of({ ...owner, namespace }) : undefined;
      this.add({ kind: 'Pod', namespace: namespace || undefined, name }, workload).pod = pod;
    }
  }

  get hosts(): number {
    return this.byHost.size;
  }

  /** A host goes by its Node's name, its Machine's and its addresses. */
  hostNamed(name: string | undefined): Thing | undefined {
    return name === undefined ? undefined : this.hostsByName.get(name);
  }

  find(subject: Subject): Thing | undefined {
    const host = isHostKind(subject.kind) ? this.hostNamed(subject.name) : undefined;
    return host ?? this.byKey.get(keyOf(subject))?.find((one) => isSameSubject(one.subject, subject));
  }

  of(subject: Subject): Thing {
    return this.find(subject) ?? this.configured(subject) ?? this.add(subject);
  }

  /** What a complaint is about, or else the host that it is from. */
  behind({ about, source }: Complaint): Thing | undefined {
    const host = (): Thing | undefined => this.hostOf(source);
    if (!about) return host();
    if (about.kind !== 'Unit' && about.kind !== 'Container') return this.of(about);
    // Every host has units of the same names.
    const owner = host();
    const known = this.byKey.get(keyOf(about))?.find((one) => one.owner === owner);
    return known ?? this.add(about, owner);
  }

  private hostOf(source: Observation): Thing | undefined {
    const known = this.byHost.get(this.history.identify(source));
    const node = source.kind === 'csr' ? undefined : nodeNamed(source);
    return known ?? (node ? this.of({ kind: 'Node', name: node }) : undefined);
  }

  /** An operator's own configuration repeats its conditions, and is no second subject. */
  private configured({ kind, namespace }: Subject): Thing | undefined {
    const isResource = (resource: string): boolean =>
      resource.replace(/e?s$/, '') === kind.toLowerCase().replace(/e$/, '');
    const owners = namespace
      ? []
      : this.history.observed.of('operator').filter(({ configs }) => configs?.some(isResource));
    const [operator, ...others] = new Set(owners.map((one) => one.operator));
    return operator && others.length === 0 ? this.of(clusterOperator(operator)) : undefined;
  }

  private ownerOf(subject: Subject): Thing | undefined {
    const deployment = deploymentOf(subject);
    if (deployment) return this.of(deployment);
    const operator = subject.kind === 'MachineConfigPool' ? 'machine-config' : operatorOf(subject, this.history);
    return operator ? this.of(clusterOperator(operator)) : undefined;
  }

  private add({ kind, namespace, name }: Subject, given?: Thing): Thing {
    const subject = { kind, ...(namespace && { namespace }), name };
    const owner = given ?? this.ownerOf(subject);
    const thing: Thing = { subject, state: 'unknown', since: null, complaints: [], owner, parts: [], links: [] };
    owner?.parts.push(thing);
    this.all.push(thing);
    this.byKey.set(keyOf(subject), [...(this.byKey.get(keyOf(subject)) ?? []), thing]);
    return thing;
  }
}
