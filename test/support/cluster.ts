// A synthetic must-gather of an install that is stuck on one operator, to plant faults in.
import yaml from 'js-yaml';
import { containerLine } from '../../ingest/sources/demo/writing.js';

const START = Date.parse('2024-09-10T09:00:00Z');
export const minute = (number) => new Date(START + number * 60_000).toISOString().replace('.000', '');
export const logLine = (number, text) => `${minute(number).replace('Z', '.000000000Z')} ${text}\n`;
export const errorLine = (number, text) =>
  logLine(number, `E0910 ${minute(number).slice(11, 19)}.000000       1 sync.go:10] ${text}`);

/** As `oc` writes it: fields in the order of the alphabet, and lists not indented. */
export const asYaml = (value) =>
  yaml.dump(value, { noArrayIndent: true, sortKeys: true, quotingType: '"', noRefs: true });
export const yamlList = (items) => asYaml({ apiVersion: 'v1', items, kind: 'List' });

export const condition = (type, status, since, message, reason) => ({
  type,
  status,
  lastTransitionTime: minute(since),
  message,
  reason,
});

const object = (apiVersion, kind, name, created, rest, metadata = {}) =>
  JSON.parse(
    JSON.stringify({ apiVersion, kind, metadata: { name, creationTimestamp: minute(created), ...metadata }, ...rest }),
  );

const operator = (name, complaint) =>
  object('config.openshift.io/v1', 'ClusterOperator', name, 5, {
    status: {
      conditions: [condition('Available', complaint ? 'False' : 'True', 20, complaint)],
      relatedObjects: [{ resource: 'namespaces', name: `openshift-${name}` }],
    },
  });

const node = (name) =>
  object(
    'v1',
    'Node',
    name,
    8,
    { status: { conditions: [condition('Ready', 'True', 9)] } },
    {
      labels: { [`node-role.kubernetes.io/${name.split('-')[0]}`]: '' },
    },
  );

/** `waiting` maps operators to what they say. With `completed`, the install was over at that minute. */
export function cluster({ waiting = {}, captured = 90, completed } = {}) {
  const entry = {
    version: '4.16.8',
    startedTime: minute(5),
    state: completed ? 'Completed' : 'Partial',
    completionTime: completed && minute(completed),
  };
  const names = new Set([
    'etcd',
    'kube-apiserver',
    'ingress',
    'authentication',
    'console',
    'monitoring',
    ...Object.keys(waiting),
  ]);
  const scoped = 'must-gather/cluster-scoped-resources';
  return {
    'must-gather/timestamp': `${minute(captured)}\n`,
    [`${scoped}/config.openshift.io/clusterversions.yaml`]: yamlList([
      object('config.openshift.io/v1', 'ClusterVersion', 'version', 4, { status: { history: [entry] } }),
    ]),
    [`${scoped}/config.openshift.io/clusteroperators.yaml`]: yamlList(
      [...names].map((name) => operator(name, waiting[name])),
    ),
    [`${scoped}/core/nodes.yaml`]: yamlList(['master-0', 'master-1', 'master-2', 'worker-0', 'worker-1'].map(node)),
    'must-gather/namespaces/kube-system/core/configmaps.yaml': yamlList([
      object('v1', 'ConfigMap', 'bootstrap', 15, {}, { namespace: 'kube-system' }),
    ]),
  };
}

/** A pod of a Deployment, with one container called `main`. `container` is its status. */
export const pod = (namespace, name, container, status = {}, spec = {}) =>
  object(
    'v1',
    'Pod',
    name,
    18,
    {
      spec: { nodeName: 'master-0', containers: [{ name: 'main' }], ...spec },
      status: {
        phase: 'Running',
        containerStatuses: container && [{ name: 'main', ready: false, restartCount: 0, ...container }],
        ...status,
      },
    },
    {
      namespace,
      labels: { 'pod-template-hash': name.split('-').at(-2) },
      ownerReferences: [{ kind: 'ReplicaSet', name: name.slice(0, -6) }],
    },
  );

export const crashing = (at, exit = {}) => ({
  restartCount: 9,
  state: { waiting: { reason: 'CrashLoopBackOff', message: 'back-off 5m0s restarting failed container' } },
  lastState: { terminated: { exitCode: 1, reason: 'Error', finishedAt: minute(at), ...exit } },
});

export const warning = (about, reason, message, first, last = first) =>
  object(
    'v1',
    'Event',
    `${about.name}.${reason}`,
    first,
    {
      type: 'Warning',
      reason,
      message,
      involvedObject: about,
      firstTimestamp: minute(first),
      lastTimestamp: minute(last),
      count: last - first + 1,
    },
    { namespace: about.namespace },
  );

export const podPath = ({ metadata: { namespace, name } }) =>
  `must-gather/namespaces/${namespace}/pods/${name}/${name}.yaml`;
export const logPath = (namespace, name, file = 'current') =>
  `must-gather/namespaces/${namespace}/pods/${name}/main/main/logs/${file}.log`;
export const eventsPath = (namespace) => `must-gather/namespaces/${namespace}/core/events.yaml`;

/** A different word for each number, with no digit for a pattern to drop. */
export const wordFor = (number) => number.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]);

/** So many logs of containers, of some 700 KB each, with a secret on every line. */
export const chattyLogs = (count, lines = 6000) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, number) => [
      logPath('chatty', `p${number}`),
      Array.from({ length: lines }, (_, index) =>
        containerLine(
          Date.parse('2024-09-10T09:10:00Z') + index * 100,
          index % 50 ? 'I' : 'E',
          `pod ${number} token=t${index}`,
        ),
      ).join('\n'),
    ]),
  );
