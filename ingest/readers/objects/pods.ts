// Pods that are unhealthy or have restarted. The healthy ones are stored, and never parsed.
import { sum } from '../../../data/model/lists.js';
import { isoStamp } from '../../../data/model/stamp.js';
import { deploymentOf, type Subject } from '../../../data/model/subject.js';
import type { ContainerState, Fact } from '../../../data/model/vocabulary.js';
import { badConditions } from './conditions.js';
import { QUOTA_VARIABLE, quotaOf } from './etcd.js';
import { nameOf, quoting, revisionOf, storedAs, type Draft, type Field, type ObjectReader } from './fields.js';

const isDone = (state: Field): boolean => state.get('terminated', 'exitCode').text === '0';

function containerState(status: Field, pod: Field): ContainerState {
  const name = status.get('name').text;
  const spec = ['containers', 'initContainers']
    .flatMap((list) => pod.get('spec', list).items)
    .find((one) => one.get('name').text === name);
  const waiting = status.get('state', 'waiting');
  const ended = [status.get('state', 'terminated'), status.get('lastState', 'terminated')].find(({ value }) => value);
  const why = [waiting.get('reason').text, waiting.get('message').message].filter(Boolean).join(': ');
  return {
    name,
    ready: status.get('ready').text === 'true' || isDone(status.get('state')),
    restarts: Number(status.get('restartCount').text) || 0,
    pointer: status.cited().pointer ?? '',
    memoryLimit: spec?.get('resources', 'limits', 'memory').text || undefined,
    waiting: why.slice(0, 800) || undefined,
    exit: ended && {
      code: Number(ended.get('exitCode').text) || 0,
      reason: ended.get('reason').text,
      at: isoStamp(ended.get('finishedAt').value),
      message: ended.get('message').message.trim().slice(-600) || undefined,
      isPresent: status.get('state', 'terminated').value ? true : undefined,
    },
  };
}

/** The STATUS column of `oc get pods`. */
export function podState(pod: Field): string {
  const status = pod.get('status');
  const reasonOf = (container: Field): string =>
    container.either('state.waiting.reason', 'state.terminated.reason').text;
  if (pod.get('metadata', 'deletionTimestamp').text) return 'Terminating';
  const inits = status.get('initContainerStatuses').items;
  // A sidecar is an init container that goes on running.
  const init = inits.find((one) => !isDone(one.get('state')) && one.get('ready').text !== 'true');
  if (init) return `Init:${reasonOf(init).replace('PodInitializing', '') || `${inits.indexOf(init)}/${inits.length}`}`;
  const reasons = status.get('containerStatuses').items.map(reasonOf);
  const isRunning = status.get('phase').text === 'Running';
  return (
    reasons.find((reason) => reason && !(isRunning && reason === 'Completed')) ?? status.either('reason', 'phase').text
  );
}

/** A static pod's owner is its Node. */
function ownerOf(pod: Field): Subject | undefined {
  const [owner] = pod.get('metadata', 'ownerReferences').items;
  const [kind, name] = [owner?.get('kind').text, owner?.get('name').text];
  return kind && name ? (deploymentOf({ kind, name }) ?? { kind, name }) : undefined;
}

function readPod(pod: Field, name: string): Draft[] {
  const status = pod.get('status');
  const phase = status.get('phase').text;
  const all = [...status.get('initContainerStatuses').items, ...status.get('containerStatuses').items].map((one) =>
    containerState(one, pod),
  );
  const containers = all.filter(({ ready, restarts }) => !ready || restarts > 0);
  const ready = phase === 'Succeeded' || (phase === 'Running' && all.every((one) => one.ready));
  if (!phase || (ready && containers.length === 0)) return [];
  const about = nameOf(pod, 'Pod');
  const state = podState(pod);
  const claims = pod
    .get('spec', 'volumes')
    .items.flatMap((one) => one.get('persistentVolumeClaim', 'claimName').text || []);
  const revision = revisionOf(pod);
  const fact: Fact = {
    kind: 'pod',
    namespace: about.namespace ?? '',
    name,
    state,
    ready,
    restarts: sum(containers.map(({ restarts }) => restarts)),
    nodeName: pod.get('spec', 'nodeName').text || undefined,
    owner: ownerOf(pod),
    containers,
    claims: claims.length > 0 ? claims : undefined,
    since: (!ready && isoStamp(pod.condition('Ready').get('lastTransitionTime').value)) || undefined,
    revision,
  };
  // Its other conditions only repeat that a container is not ready.
  const unscheduled = badConditions(pod, about).filter(({ quoted }) => quoted?.startsWith('PodScheduled='));
  const evicted = status.get('message').message;
  // It is dated by its creation, but what it says is its state.
  const held = containers.find((one) => !one.ready);
  const pointer = held ? `${held.pointer}.state` : status.get('phase').cited().pointer;
  return [
    { ...pod.get('metadata', 'creationTimestamp').dates(fact, `${name}: ${state}`), pointer },
    ...unscheduled,
    ...(evicted
      ? [
          quoting(
            status.get('message').dates({ kind: 'problem', level: 'error', standing: true, about, revision }),
            evicted,
          ),
        ]
      : []),
  ];
}

const SPEC = /\n( {0,2})spec:(?:\n\1 .*|\n(?=\n))+/;
const withoutSpec = (yaml: string): string =>
  yaml.replace(SPEC, (spec, indent: string) => `\n${indent}spec: {${/nodeName: \S+/.exec(spec)?.[0] ?? ''}}`);
/** Only then do its limits, its volumes or its environment matter. */
const NEEDS_SPEC = new RegExp(`OOMKilled|claimName:|name: ${QUOTA_VARIABLE}`);
const UNUSED = /\n( +)(?:annotations|volumeMounts|managedFields):(?:\n\1[- ] .*|\n(?=\n))+/g;

export const podReader: ObjectReader = {
  kind: 'Pod',
  group: /^v1$/,
  path: /(?:^|\/)(?:core\/pods\.yaml|pods\/[^/]+\/[^/]+\.yaml|(?:resources|artifacts)\/pods\.json|config\/pod\/[^/]+\/[^/]+\.json)(?:\.gz)?$/,
  worthParsing: (yaml) =>
    /restartCount: [1-9]|phase: (?:Pending|Failed|Unknown)/.test(yaml) ||
    yaml.includes(QUOTA_VARIABLE) ||
    (yaml.includes('ready: false') && !yaml.includes('phase: Succeeded')),
  knownBy: ['status', 'qosClass'],
  trim: (yaml) => (NEEDS_SPEC.test(yaml) ? yaml : withoutSpec(yaml)).replace(UNUSED, ''),
  ownConditions: true,
  read: (pod, name) => [...readPod(pod, name), ...quotaOf(pod)],
};

/** A claim that is not bound has no condition to say so. */
export const claimReader: ObjectReader = {
  kind: 'PersistentVolumeClaim',
  group: /^v1$/,
  path: storedAs('core', 'persistentvolumeclaims'),
  worthParsing: (yaml) => /phase: (?:Pending|Lost)/.test(yaml),
  read(claim) {
    const phase = claim.get('status', 'phase');
    const [about, revision] = [nameOf(claim, 'PersistentVolumeClaim'), revisionOf(claim)];
    const fact: Fact = { kind: 'problem', level: 'warning', standing: true, stateOnly: true, about, revision };
    const text = `phase: ${phase.text}, storageClassName: ${claim.get('spec', 'storageClassName').text || 'not set'}`;
    return /^(?:Pending|Lost)$/.test(phase.text) ? [phase.dates(fact, text)] : [];
  },
};
