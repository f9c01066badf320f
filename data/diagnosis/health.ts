// What is unwell when the evidence ends, by the same graph as an install's root, with nothing awaited.
import { findAlerts } from '../history/cluster/alerts.js';
import { findEtcd } from '../history/cluster/etcd.js';
import { isUnhealthy, latestCondition, standingConditions } from '../history/cluster/operators.js';
import type { History } from '../history/history.js';
import { cited, evidenceOf, type Observation, type Observed } from '../history/observations.js';
import type { AlertRecord, EtcdRecord, Health, Unwell, UpdateBlocker } from '../model/health.js';
import { groupBy, maxBy } from '../model/lists.js';
import { toIsoOrNull } from '../model/stamp.js';
import { clusterOperator, keyOf } from '../model/subject.js';
import { gatheredComplaints } from '../subjects/gathered.js';
import { topOf, type Thing } from '../subjects/things.js';
import { toMend } from './advice/next.js';
import { findClues } from './clues/clues.js';
import { reasonIn } from './clues/gist.js';
import { isYoung, traceOf } from './root.js';
import { sceneOf, type Scene } from './situation.js';
import { wayOf } from './way.js';
import { stateOf } from './why.js';

/** Any other kind is listed only where it is the root of one of these. */
const LISTED = new Set([
  ...['ClusterOperator', 'Node', 'Machine', 'MachineConfigPool', 'Deployment', 'DaemonSet', 'StatefulSet', 'Pod'],
  ...['PersistentVolumeClaim', 'Subscription', 'ClusterServiceVersion', 'MultiClusterHub', 'ManagedCluster'],
  ...['EtcdCluster', 'EtcdMember'],
]);

const newest = <T extends { revision?: number }>(all: T[], nameOf: (one: T) => string): T[] =>
  [...groupBy(all, nameOf).values()].flatMap((same) => maxBy(same.toReversed(), ({ revision = 0 }) => revision) ?? []);

function blockersOf({ observed }: History, pools: Observed<'pool'>[]): UpdateBlocker[] {
  const ofPools = pools.flatMap((one) => {
    const reason = one.paused ? 'it is paused' : one.degraded > 0 ? 'it is degraded' : undefined;
    return reason
      ? { subject: { kind: 'MachineConfigPool', name: one.pool }, reason, evidence: [evidenceOf(one)] }
      : [];
  });
  // The ClusterVersion repeats what its operators say.
  const refusals = observed.of('not-upgradeable');
  const own = refusals.filter(({ about }) => about.kind === 'ClusterOperator');
  const isRepeat = ({ about, message }: Observed<'not-upgradeable'>): boolean =>
    about.kind === 'ClusterVersion' && own.some((one) => message.includes(one.about.name));
  return [
    ...newest(refusals, ({ about }) => keyOf(about))
      .filter((one) => !isRepeat(one))
      .map((one) => ({ subject: one.about, reason: reasonIn(one) ?? one.text, evidence: [evidenceOf(one)] })),
    ...ofPools,
    ...newest(observed.of('budget-spent'), ({ namespace, name }) => `${namespace}/${name}`).map((one) => ({
      subject: { kind: 'PodDisruptionBudget', namespace: one.namespace, name: one.name },
      reason: 'it allows no disruption',
      evidence: [evidenceOf(one)],
    })),
  ];
}

/** Operators and pools that say so, and are otherwise well. */
function rollouts({ operators }: History, pools: Observed<'pool'>[]): Unwell[] {
  const rolling = { because: null, rollingOut: true };
  return [
    ...operators.flatMap((operator): Unwell[] => {
      const one = latestCondition(operator, 'Progressing');
      if (one?.status !== 'True' || standingConditions(operator).some(isUnhealthy)) return [];
      const [subject, state] = [clusterOperator(operator.name), reasonIn(one) ?? 'Progressing'];
      return [{ subject, state, since: toIsoOrNull(one.time), ...rolling, evidence: cited(one) }];
    }),
    ...pools
      .filter(({ updating, degraded }) => updating && degraded === 0)
      .map((one) => ({
        subject: { kind: 'MachineConfigPool', name: one.pool },
        state: `${one.updated} of ${one.machines} nodes updated`,
        since: toIsoOrNull(one.time),
        ...rolling,
        evidence: cited(one),
      })),
  ];
}

/** Most clusters are well, and then no line need be weighed. */
const showsTrouble = ({ observed, operators }: History): boolean =>
  operators.some((one) => standingConditions(one).some(isUnhealthy)) ||
  observed.all.some((one) =>
    one.kind === 'pod'
      ? !one.ready || one.restarts >= 3
      : one.kind === 'problem'
        ? one.standing
        : ['node-not-ready', 'pool-condition', 'addon', 'node-config'].includes(one.kind),
  );

function troublesIn(scene: Scene, inTurn: string[]): Pick<Health, 'unwell' | 'clues' | 'way' | 'next'> {
  const { graph, history } = scene;
  const listed = graph.things.all.filter(({ state, subject }) => state === 'unwell' && LISTED.has(subject.kind));
  // Pods come and go all the time. One that is new and has not crashed has had no time to be anything else.
  const isPassing = (thing: Thing): boolean =>
    inTurn.includes(thing.pod?.nodeName ?? '') ||
    (thing.subject.kind !== 'ClusterOperator' &&
      !thing.host &&
      isYoung(thing, history.end) &&
      !thing.complaints.some(
        ({ lastWordsOf, isState, source }) => lastWordsOf ?? (isState && source.kind === 'alert'),
      ));
  const lasting = listed.filter((thing) => !isPassing(thing));
  const entry = (thing: Thing, root = thing): Unwell => {
    const { subject, since, says, evidence } = stateOf(thing, scene);
    const mute = thing.state === 'well' ? 'it calls itself well' : 'unwell';
    const state = thing.pod && thing.state === 'unwell' ? podState(thing, says) : (says ?? mute);
    return { subject, state, since, because: root === thing ? null : root.subject, evidence };
  };
  const rolling = (things: Thing[]): Unwell[] => things.map((thing) => ({ ...entry(thing), rollingOut: true }));
  if (lasting.length === 0) return { unwell: rolling(listed), clues: [] };

  const trace = traceOf(scene, lasting);
  const rootOf = (thing: Thing): Thing => trace.ends.find((end) => trace.below(thing).has(end.thing))?.thing ?? thing;
  const reached = new Set(lasting.map(rootOf));
  const roots = trace.ends.map(({ thing }) => thing).filter((end) => reached.has(end));
  const isTop = (thing: Thing): number => Number(topOf(thing) === thing);
  const victims = lasting.filter((thing) => !reached.has(thing)).sort((a, b) => isTop(b) - isTop(a));
  const { clues, lead } = findClues({ ...scene, trace, causes: [], isInTrouble: true, phase: null });
  return {
    unwell: [
      ...roots.map((root) => entry(root)),
      ...victims.map((thing) => entry(thing, rootOf(thing))),
      ...rolling(listed.filter((thing) => isPassing(thing) && !reached.has(thing))),
    ],
    clues,
    way: wayOf(scene, trace, { unwell: lasting }),
    next: toMend({ ...scene, trace }, lead),
  };
}

function podState({ pod }: Thing, says: string | null): string {
  const state = pod?.state === 'Running' ? 'Running, but not ready' : (pod?.state ?? '');
  return !says ? state : says.startsWith(state) ? says : `${state}: ${says}`;
}

/** Watchdog always fires, so a list that was collected is never empty. */
function alertsOf({ observed }: History): AlertRecord[] | null {
  const alerts = findAlerts(observed).map((one) => ({
    name: one.alert,
    severity: one.severity,
    state: one.state,
    since: toIsoOrNull(one.time),
    subject: one.about ?? null,
    evidence: cited(one),
  }));
  return alerts.length > 0 ? alerts : null;
}

function etcdOf({ observed }: History): EtcdRecord | null {
  const etcd = findEtcd(observed);
  if (!etcd) return null;
  const { members, leader, hasLostQuorum, largest, quota, alarms } = etcd;
  return {
    members: members.map(({ name, health, isLearner, status }) => ({
      name,
      healthy: health?.healthy ?? null,
      learner: isLearner,
      size: status?.size ?? null,
    })),
    leader: leader?.name ?? null,
    hasLostQuorum,
    size: largest?.size ?? null,
    quota: quota?.bytes ?? null,
    alarms: alarms?.map(({ alarm }) => alarm) ?? null,
    evidence: cited(
      ...(alarms ?? []).map(({ source }) => source),
      ...members.map(({ health }) => health),
      largest,
      quota,
    ),
  };
}

/** Null where the evidence holds no objects. */
export function healthOf(history: History): Health | null {
  const { observed } = history;
  const isObject = (one: Observation): boolean =>
    one.pointer !== undefined &&
    (one.kind === 'host'
      ? one.object === 'Node'
      : ['operator', 'pod', 'alert', 'etcd-health', 'etcd-alarm'].includes(one.kind));
  if (!observed.all.some(isObject)) return null;
  const pools = newest(observed.of('pool'), ({ pool }) => pool);
  const inTurn = newest(observed.of('node-config'), ({ node }) => node)
    .filter(({ state, current, desired }) => current !== desired && state === 'Working')
    .map(({ node }) => node);
  const { unwell, ...explained } =
    showsTrouble(history) || gatheredComplaints(history).some(({ isState }) => isState)
      ? troublesIn(sceneOf(history, { awaited: [], inTurn }), inTurn)
      : { unwell: [], clues: [] };
  const at = toIsoOrNull(history.end);
  return {
    at,
    unwell: [...unwell, ...rollouts(history, pools)],
    ...explained,
    blockers: blockersOf(history, pools),
    alerts: alertsOf(history),
    etcd: etcdOf(history),
  };
}
