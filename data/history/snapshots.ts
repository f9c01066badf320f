// Of one cluster, the newest says how things stand: a later gather, or a later row of a paste.
import { withEventsKept, type ReadFile } from '../model/files.js';
import { groupBy, maxBy, unique } from '../model/lists.js';
import { isSameSubject, keyOf, type Subject } from '../model/subject.js';
import type { InstallEvent } from '../model/vocabulary.js';
import type { Observation, Observed } from './observations.js';

type Snapshot = Extract<InstallEvent, { kind: 'snapshot' }>;

/** The object that this says is unwell, if it is how that object stood and not something that happened. */
function unwellIn(one: InstallEvent): Subject | undefined {
  if (one.kind === 'pod') return { kind: 'Pod', namespace: one.namespace, name: one.name };
  if (one.kind === 'problem') return one.standing || one.about?.kind === 'ClusterVersion' ? one.about : undefined;
  if (one.kind === 'not-upgradeable') return one.about;
  if (one.kind === 'budget-spent') return { kind: 'PodDisruptionBudget', namespace: one.namespace, name: one.name };
  const isDegraded = one.kind === 'pool-condition' && one.condition.endsWith('Degraded');
  return isDegraded ? { kind: 'MachineConfigPool', name: one.pool } : undefined;
}

const listKey = (kind: string, namespace = ''): string => `${kind} in ${namespace}`;
const keyOfSnapshot = ({ of, namespace, name }: Snapshot): string =>
  name === undefined ? listKey(of, namespace) : keyOf({ kind: of, name });

/** Gives the snapshots that show a subject: in a list, by its name, or as `NAME-*`, the pods of a ReplicaSet. */
export function snapshotFinder<S extends Snapshot>(snapshots: S[]): (subject: Subject) => S[] {
  const byKey = groupBy(snapshots, keyOfSnapshot);
  return (subject) => [
    ...(byKey.get(listKey(subject.kind, subject.namespace)) ?? []),
    ...unique([keyOf(subject), keyOf(subject).replace(/-\w{5}$/, '-*')])
      .flatMap((key) => byKey.get(key) ?? [])
      .filter(({ namespace }) => isSameSubject(subject, { ...subject, namespace })),
  ];
}

function isSuperseded(one: Observation, snapshots: Observed<'snapshot'>[]): boolean {
  // Whatever a must-gather holds is later than the Insights archives within it.
  if (one.file.collector === 'earlier-insights') return true;
  const revision = 'revision' in one ? one.revision : undefined;
  if (revision === undefined)
    return snapshots.some(({ file, line = 0 }) => file === one.file && line > (one.lastLine ?? one.line ?? Infinity));
  const newest = maxBy(snapshots, (snapshot) => snapshot.revision ?? 0);
  return newest !== undefined && newest.file !== one.file && (newest.revision ?? 0) > revision;
}

/** Leaves out what an object said of itself before it was seen again. Resource versions compare only within one cluster. */
export function withoutSuperseded(cluster: Observation[]): Observation[] {
  const snapshotsOf = snapshotFinder(cluster.filter((one) => one.kind === 'snapshot'));
  return cluster.filter((one) => {
    const subject = unwellIn(one);
    return !subject || !isSuperseded(one, snapshotsOf(subject));
  });
}

/** Only a snapshot of something that is complained of can tell that it is well. */
export function withoutIdleSnapshots(files: ReadFile[]): ReadFile[] {
  const events = files.flatMap((file) => file.events);
  const snapshotsOf = snapshotFinder(events.filter((one) => one.kind === 'snapshot'));
  const subjects = events.flatMap((one) => unwellIn(one) ?? (one.kind === 'problem' && one.about ? one.about : []));
  const telling = new Set<InstallEvent>(subjects.flatMap(snapshotsOf));
  // Operators' messages and containers' logs name pods too.
  const isKept = (one: InstallEvent): boolean =>
    one.kind !== 'snapshot' || telling.has(one) || (one.of === 'Pod' && one.name === undefined);
  return withEventsKept(files, isKept);
}
