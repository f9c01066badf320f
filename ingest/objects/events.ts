// Kubernetes Events, in the core form, the events.k8s.io form and the bare form that Insights keeps.
import { isoStamp } from '../../data/events/stamp.js';
import type { Fact, InstallEvent } from '../../data/events/vocabulary.js';
import { apiserverRollout, statusChanges } from '../readers/status-changes.js';
import { quoting, type Field, type ObjectReader } from './fields.js';

const TELLING =
  /^[ -]{0,4}(?:type: Warning|reason: (?:OperatorStatusChanged|Node(?:Not)?Ready|Node\w+RevisionChanged|TerminationGracefulTerminationFinished)| {2}name: bootstrap-finished)$/m;

function factsOf(event: Field, name: string, message: string): Fact[] {
  const reason = event.get('reason').text;
  const namespace = event.either('metadata.namespace', 'namespace').text;
  const about = event.either('involvedObject.name', 'regarding.name').text;
  if (name === 'bootstrap-finished') return [{ kind: 'landmark', landmark: 'bootstrap-finished' }];
  if (reason === 'OperatorStatusChanged') return statusChanges(message);
  if (event.either('involvedObject.kind', 'regarding.kind').text === 'Node') {
    if (reason === 'NodeReady') return [{ kind: 'host-step', step: 'ready', node: about }];
    if (reason === 'NodeNotReady') return [{ kind: 'node-not-ready', node: about }];
  }
  if (namespace === 'openshift-kube-apiserver' && about.startsWith('kube-apiserver-')) {
    const node = about.slice('kube-apiserver-'.length);
    if (reason === 'KubeAPIReadyz') return [{ kind: 'rollout', node, step: 'serving' }];
    if (reason === 'TerminationGracefulTerminationFinished') return [{ kind: 'rollout', node, step: 'stopped' }];
  }
  return apiserverRollout(namespace, message);
}

function readEvent(event: Field, name: string): InstallEvent[] {
  const message = event.either('message', 'note').message;
  const first = event.either(
    'firstTimestamp',
    'deprecatedFirstTimestamp',
    'eventTime',
    'metadata.creationTimestamp',
    'lastTimestamp',
  );
  const latest = event.either('series.lastObservedTime', 'lastTimestamp', 'deprecatedLastTimestamp');
  const count = Number(event.either('series.count', 'count', 'deprecatedCount').text) || 1;
  const repeated = count > 1 && isoStamp(latest.value) !== null && latest.text !== first.text;
  const facts = factsOf(event, name, message);
  // An Event that recurs keeps its first and last times only. Each is a true occurrence.
  const times = repeated ? [first, latest] : [first];
  if (facts.length > 0)
    return times.flatMap((time) => facts.flatMap((fact) => time.ifDated(fact, message.slice(0, 280))));
  if (event.get('type').text !== 'Warning') return [];
  const problem = quoting(
    first.dates({ kind: 'problem', level: 'warning' }),
    `${event.get('reason').text}: ${message}`,
  );
  return [repeated ? { ...problem, last: isoStamp(latest.value) ?? undefined, count } : problem];
}

export const eventReader: ObjectReader = {
  kind: 'Event',
  group: /^(?:v1$|events\.k8s\.io)/,
  path: /(?:^|\/)(?:(?:core|events\.k8s\.io)\/events(?:\/[^/]+)?\.yaml|(?:resources|artifacts)\/events\.json|events\/[^/]+\.json)(?:\.gz)?$/,
  worthParsing: (yaml) => TELLING.test(yaml),
  read: readEvent,
};

const LAST_SEEN = /(?:[lL]astTimestamp|lastObservedTime)"?: "([^"]+)"/;
const CREATED = /creationTimestamp"?: "([^"]+)"/;

/** Events expire three hours after they last occurred, so these times show what period is left. No parsing needed. */
export const lastSeenIn = (yaml: string): string | undefined => (LAST_SEEN.exec(yaml) ?? CREATED.exec(yaml))?.[1];
