// The pods that were unhealthy or had restarted, each with its operator and its last words.
import type { ContainerRecord, PodRecord } from '../../model/cluster-records.js';
import type { Evidence } from '../../model/document.js';
import { groupBy, maxBy, unique } from '../../model/lists.js';
import { faceValue, toIsoOrNull } from '../../model/stamp.js';
import type { Subject } from '../../model/subject.js';
import type { ContainerState } from '../../model/vocabulary.js';
import { byText } from '../../model/words.js';
import type { History } from '../history.js';
import { evidenceOf, type Observed } from '../observations.js';
import { FULL_LIST, isUnhealthy, standingConditions } from './operators.js';

export type Pod = Observed<'pod'>;

export const hasEnded = ({ state }: Pick<Pod, 'state'>): boolean =>
  /^(?:Error|Failed|Evicted|OOMKilled|ContainerStatusUnknown)$/.test(state);

/** Operators whose namespaces are not named after them, for evidence that has no relatedObjects. */
const NAMESPACES: Record<string, string> = {
  sdn: 'network',
  multus: 'network',
  'ovn-kubernetes': 'network',
  apiserver: 'openshift-apiserver',
  'controller-manager': 'openshift-controller-manager',
  'oauth-apiserver': 'authentication',
  'cluster-csi-drivers': 'storage',
  'cluster-storage': 'storage',
  'cluster-samples': 'openshift-samples',
};

function operatorNamedLike(namespace: string): string | undefined {
  const name = /^openshift-(.+?)(?:-operator)?$/.exec(namespace)?.[1];
  return name && (Object.hasOwn(NAMESPACES, name) ? NAMESPACES[name] : name);
}

/** Several operators may share a namespace, and then an object's own name says whose it is. */
function operatorInName(name: string, namespace: string, claimants: string[]): string | undefined {
  const namesake = `${operatorNamedLike(namespace)}-`;
  const isNamed = (operator: string): boolean =>
    name.startsWith(operator.replace(namesake, '')) || (name.includes(operator) && name.includes('-operator'));
  return maxBy(claimants.filter(isNamed), ({ length }) => length);
}

/** The operator that answers for an object: the one that it or its namespace is named after, or that relates to it. */
export function operatorOf(
  { namespace, name }: Omit<Subject, 'kind'>,
  { observed, operators }: History,
): string | null {
  if (!namespace) return null;
  const claimants = unique(
    observed.of('operator').flatMap(({ operator, namespaces }) => (namespaces?.includes(namespace) ? operator : [])),
  );
  const named = operatorNamedLike(namespace);
  const isKnown = observed.of('operator').length < FULL_LIST || operators.some((one) => one.name === named);
  // A namespace that many relate to, such as openshift-config, is nobody's.
  const related = claimants.length <= 3 ? operators.filter((one) => claimants.includes(one.name)) : [];
  const claimant = related.length === 1 ? related[0] : related.find((one) => standingConditions(one).some(isUnhealthy));
  return operatorInName(name, namespace, claimants) ?? (isKnown ? named : undefined) ?? claimant?.name ?? null;
}

/** Each pod once. A table may come before a description of it or after, and `oc get -w` has a row for each change. */
export function latestPods({ observed }: History): Pod[] {
  const byName = groupBy(observed.of('pod'), ({ name }) => name);
  return [...byName.values()].flatMap((named) => {
    const namespaces = unique(named.map(({ namespace }) => namespace).filter(Boolean));
    const pods = namespaces.length > 1 ? groupBy(named, ({ namespace }) => namespace).values() : [named];
    return [...pods].flatMap((all) => {
      const described = all.filter(({ containers, nodeName, owner }) => containers.length > 0 || (nodeName ?? owner));
      return maxBy((described.length > 0 ? described : all).toReversed(), ({ revision = 0 }) => revision) ?? [];
    });
  });
}

/** Gives the ends of a container's logs. */
export function lastLinesFinder({
  observed,
}: History): (pod: Pod, container: ContainerState) => Observed<'last-lines'>[] {
  const ends = groupBy(
    observed.of('last-lines'),
    ({ file: { about } }) => `${about?.namespace} ${about?.name} ${about?.container}`,
  );
  return ({ namespace, name }, container) => ends.get(`${namespace} ${name} ${container.name}`) ?? [];
}

/** `field` is the path within the container's status. */
export const containerEvidence = (
  pod: Pod,
  { pointer, said }: ContainerState,
  text: string,
  field: string,
): Evidence => ({
  ...evidenceOf(pod),
  ...(pointer ? { pointer: pointer + field, text } : said),
});

export const WAITING_FIELD = '.state.waiting';
export const exitField = ({ exit }: ContainerState): string => `.${exit?.isPresent ? 'state' : 'lastState'}.terminated`;

const LAST_WORDS = 3;

function containerOf(pod: Pod, state: ContainerState, ends: Observed<'last-lines'>[]): ContainerRecord {
  const { name, ready, restarts, waiting, exit } = state;
  const field = (text: string, path: string): Evidence => containerEvidence(pod, state, text, path);
  // The present log of a container that waits to start again is that of the run that ended.
  const end = ends.find(({ file }) => file.previous) ?? (ready ? undefined : ends[0]);
  const logged = end?.lines.slice(-LAST_WORDS).map((line) => ({ ...evidenceOf(end), ...line }));
  return {
    name,
    ready,
    restarts,
    waiting: waiting ?? null,
    exit: exit
      ? { code: exit.code, reason: exit.reason, at: toIsoOrNull(exit.at ? faceValue(exit.at) || null : null) }
      : null,
    lastWords: logged ?? (exit?.message ? [field(exit.message, `${exitField(state)}.message`)] : []),
    evidence: [
      waiting
        ? field(waiting, WAITING_FIELD)
        : exit
          ? field(`${exit.reason}, exit code ${exit.code}`, exitField(state))
          : field(`ready: ${ready}`, '.ready'),
    ],
  };
}

export function findPods(history: History): PodRecord[] {
  const endsOf = lastLinesFinder(history);
  return latestPods(history)
    .map((pod): PodRecord => {
      const { namespace, name, state, ready, restarts } = pod;
      return {
        namespace,
        name,
        node: pod.nodeName ?? null,
        operator: operatorOf(pod, history),
        state: state === 'Succeeded' ? 'Completed' : state,
        ready,
        restarts,
        created: toIsoOrNull(pod.time),
        containers: pod.containers.map((one) => containerOf(pod, one, endsOf(pod, one))),
        evidence: [evidenceOf(pod)],
      };
    })
    .sort(
      (a, b) =>
        Number(a.ready) - Number(b.ready) ||
        b.restarts - a.restarts ||
        byText(`${a.namespace} ${a.name}`, `${b.namespace} ${b.name}`),
    );
}
