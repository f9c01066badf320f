// What a fact is about. One thing is one subject, however it arrives.

/** `kind` is Kubernetes' own, or Host, Hosts, Unit, Container, Installer, Webhook, Endpoint, EtcdCluster or EtcdMember. */
export interface Subject {
  kind: string;
  namespace?: string;
  name: string;
  container?: string;
}

export const CLUSTER_VERSION: Subject = { kind: 'ClusterVersion', name: 'version' };
export const INSTALLER: Subject = { kind: 'Installer', name: 'openshift-install' };
export const ETCD: Subject = { kind: 'EtcdCluster', namespace: 'openshift-etcd', name: 'etcd' };
export const BOOTSTRAP: Subject = { kind: 'Host', name: 'bootstrap' };
export const CONTROL_PLANE: Subject = { kind: 'Hosts', name: 'control plane' };
export const WORKERS: Subject = { kind: 'Hosts', name: 'workers' };

export const clusterOperator = (name: string): Subject => ({ kind: 'ClusterOperator', name });

/** Tables write a kind in lower case, and often leave the namespace to the command above them. */
export const keyOf = ({ kind, name }: Subject): string => `${kind.toLowerCase()}/${name}`;

export const isSameSubject = (a: Subject, b: Subject): boolean =>
  keyOf(a) === keyOf(b) && (!a.namespace || !b.namespace || a.namespace === b.namespace);

export const isHostKind = (kind: string): boolean => ['Node', 'Machine', 'BareMetalHost', 'Host'].includes(kind);

/** A host is a Machine or a Node by how far it had got. */
export const isSameThing = (a: Subject, b: Subject): boolean =>
  isSameSubject(a, b) || (isHostKind(a.kind) && isHostKind(b.kind) && a.name === b.name);

export const subjectName = ({ kind, namespace, name }: Subject): string =>
  `${kind} ${namespace ? `${namespace}/` : ''}${name}`;

/** A pod's name without what its controllers generated: a template's hash, five random characters, an ordinal. */
export const workloadOf = (pod: string): string =>
  pod.replace(/(?:-[b-df-hj-np-tv-xz2-9]{6,10})?-[b-df-hj-np-tv-xz2-9]{5}$|-\d+$/, '');

/** Kubernetes names a Deployment's ReplicaSet after it and the hash of its template. */
export function deploymentOf({ kind, namespace, name }: Subject): Subject | undefined {
  const stem = kind.toLowerCase() === 'replicaset' ? /^(.+)-[b-df-hj-np-tv-xz2-9]{6,10}$/.exec(name)?.[1] : undefined;
  return stem === undefined ? undefined : { kind: 'Deployment', ...(namespace && { namespace }), name: stem };
}
