// The columns that `oc get` prints for each kind.
import { sum } from '../../../data/model/lists.js';
import { keyOf } from '../../../data/model/subject.js';
import { subjectOfAlert } from '../../../ingest/readers/objects/alerts.js';
import { Field } from '../../../ingest/readers/objects/fields.js';
import { podReader, podState } from '../../../ingest/readers/objects/pods.js';
import { jsonPath, textOf } from './json-path.js';
import type { Kind } from './kinds.js';
import { picker } from './picking.js';
import { USUAL_COLUMNS, type PrinterColumn } from './printer-columns.js';

type Cell = (object: Field, age: (time: Field) => string) => string;

export interface Layout {
  columns: Record<string, Cell>;
  /** Only with `-o wide`. */
  wide?: Record<string, Cell>;
  /** Cuts out of an object's YAML what the columns have no use for. */
  trim?: (yaml: string) => string;
  /** Gives the fields that the columns need, if it can do so without parsing the object. */
  pick?: (yaml: string) => unknown;
}

function field(path: string, otherwise = ''): Cell {
  const keys = path.split('.');
  return (object) => object.get(...keys).text || otherwise;
}
const number = (path: string): Cell => field(path, '0');
const outOf =
  (part: string, whole: string): Cell =>
  (object, age) =>
    `${number(part)(object, age)}/${number(whole)(object, age)}`;
const NONE = '<none>';
const NAME = field('metadata.name');
const AGE: Cell = (object, age) => age(object.get('metadata', 'creationTimestamp'));

const without = (...keys: string[]): ((yaml: string) => string) => {
  const block = new RegExp(`\\n( *)(?:${keys.join('|')}):.*(?:\\n\\1[- ] .*|\\n(?=\\n))*`, 'g');
  return (yaml) => yaml.replace(block, '');
};

const containersOf = (pod: Field): Field[] => pod.get('status', 'containerStatuses').items;

function restartsOf(pod: Field, age: Parameters<Cell>[1]): string {
  const isStarting = podState(pod).startsWith('Init:');
  const counted = isStarting ? pod.get('status', 'initContainerStatuses').items : containersOf(pod);
  const restarts = sum(counted.map((one) => Number(one.get('restartCount').text) || 0));
  const ends = counted.map((one) => one.get('lastState', 'terminated', 'finishedAt')).filter(({ text }) => text);
  const last = ends.sort((a, b) => Date.parse(b.text) - Date.parse(a.text))[0];
  return restarts > 0 && last ? `${restarts} (${age(last)} ago)` : String(restarts);
}

const address =
  (type: string): Cell =>
  (node) =>
    node
      .get('status', 'addresses')
      .items.find((one) => one.get('type').text === type)
      ?.get('address').text ?? NONE;

/** That of the condition which is most out of order. */
function complaintOf(operator: Field): string {
  const amiss = Object.entries({ Available: 'False', Degraded: 'True', Progressing: 'True' });
  const [type] = amiss.find(([type, bad]) => operator.condition(type).get('status').text === bad) ?? [];
  return type ? operator.condition(type).get('message').text : '';
}

const LAST_SEEN = [
  ['series', 'lastObservedTime'],
  ['lastTimestamp'],
  ['deprecatedLastTimestamp'],
  ['eventTime'],
  ['firstTimestamp'],
  ['metadata', 'creationTimestamp'],
];

export const lastSeenOf = (event: Field): Field =>
  event.get(...(LAST_SEEN.find((path) => event.get(...path).text) ?? []));

export const timeOfEvent = (event: Field): number | null => Date.parse(lastSeenOf(event).text) || null;

export const subjectOf = (event: Field): Field =>
  event.get(event.get('regarding').value ? 'regarding' : 'involvedObject');

const podDetails = without(
  'conditions',
  'labels',
  'ownerReferences',
  'hostIPs',
  'podIPs',
  'image',
  'imageID',
  'containerID',
);

const eventFields = picker([
  ...['type', 'reason', 'message', 'note', 'involvedObject', 'regarding', 'series', 'count', 'deprecatedCount'],
  ...['lastTimestamp', 'deprecatedLastTimestamp', 'eventTime'],
]);

const pairsOf = (labels: Field): string[] => labels.keys.sort().map((key) => `${key}=${labels.get(key).text}`);
const labelsAt =
  (...keys: string[]): Cell =>
  (object) =>
    pairsOf(object.get(...keys)).join() || NONE;

function selectorOf(workload: Field): string {
  const selector = workload.get('spec', 'selector');
  const expressions = selector.get('matchExpressions').items.map((one) => {
    const [key, operator] = [one.get('key').text, one.get('operator').text];
    const values = one.get('values').items.map(({ text }) => text);
    return operator.endsWith('In')
      ? `${key} ${operator.toLowerCase()} (${values.join()})`
      : `${operator === 'Exists' ? '' : '!'}${key}`;
  });
  return [...pairsOf(selector.get('matchLabels')), ...expressions].join() || NONE;
}

const ofContainers =
  (key: string): Cell =>
  (workload) =>
    workload
      .get('spec', 'template', 'spec', 'containers')
      .items.map((one) => one.get(key).text)
      .join();
const TEMPLATE = { CONTAINERS: ofContainers('name'), IMAGES: ofContainers('image') };
const workloadDetails = without('annotations', 'volumes', 'volumeMounts', 'initContainers');

function externalAddress(service: Field): string {
  const type = service.get('spec', 'type').text;
  if (type === 'ExternalName') return service.get('spec', 'externalName').text;
  const balancers = service.get('status', 'loadBalancer', 'ingress').items.map((one) => one.either('ip', 'hostname'));
  const all = [...balancers, ...service.get('spec', 'externalIPs').items].map(({ text }) => text);
  return all.join() || (type === 'LoadBalancer' ? '<pending>' : NONE);
}

const portOf = (port: Field): string =>
  `${[port.get('port').text, port.get('nodePort').text].filter(Boolean).join(':')}/${port.get('protocol').text || 'TCP'}`;

const MODES = { ReadWriteOnce: 'RWO', ReadOnlyMany: 'ROX', ReadWriteMany: 'RWX', ReadWriteOncePod: 'RWOP' };

function accessModes(claim: Field): string {
  const own = claim.get('status', 'accessModes').items.map(({ text }) => text);
  return Object.entries(MODES)
    .flatMap(([mode, short]) => (own.includes(mode) ? short : []))
    .join();
}

const LAYOUTS: Record<string, Layout> = {
  '/Pod': {
    columns: {
      NAME,
      READY: (pod) => {
        const ready = containersOf(pod).filter((one) => one.get('ready').text === 'true');
        return `${ready.length}/${containersOf(pod).length || pod.get('spec', 'containers').items.length}`;
      },
      STATUS: (pod) => podState(pod).replace(/^Succeeded$/, 'Completed'),
      RESTARTS: restartsOf,
      AGE,
    },
    wide: { IP: field('status.podIP', NONE), NODE: field('spec.nodeName', NONE) },
    // A pod that has not started lists its containers only in its spec.
    trim: (yaml) => (yaml.includes(' containerStatuses:') ? podDetails(podReader.trim?.(yaml) ?? yaml) : yaml),
  },
  '/Node': {
    columns: {
      NAME,
      STATUS: (node) => {
        const ready = node.condition('Ready').get('status').text;
        const cordoned = node.get('spec', 'unschedulable').text === 'true' ? ',SchedulingDisabled' : '';
        return (ready === 'True' ? 'Ready' : ready ? 'NotReady' : 'Unknown') + cordoned;
      },
      ROLES: (node) =>
        node
          .get('metadata', 'labels')
          .keys.flatMap((key) => /^node-role\.kubernetes\.io\/(.+)/.exec(key)?.[1] ?? [])
          .sort()
          .join() || NONE,
      AGE,
      VERSION: field('status.nodeInfo.kubeletVersion'),
    },
    wide: {
      'INTERNAL-IP': address('InternalIP'),
      'EXTERNAL-IP': address('ExternalIP'),
      'OS-IMAGE': field('status.nodeInfo.osImage'),
      'KERNEL-VERSION': field('status.nodeInfo.kernelVersion'),
      'CONTAINER-RUNTIME': field('status.nodeInfo.containerRuntimeVersion'),
    },
    trim: without('images', 'annotations'),
  },
  '/Event': {
    columns: {
      'LAST SEEN': (event, age) => age(lastSeenOf(event)),
      TYPE: field('type'),
      REASON: field('reason'),
      OBJECT: (event) => {
        const [kind, name] = ['kind', 'name'].map((key) => subjectOf(event).get(key).text);
        return name ? `${kind?.toLowerCase()}/${name}` : '';
      },
      MESSAGE: (event) => event.either('message', 'note').text,
    },
    wide: {
      COUNT: (event) => event.either('series.count', 'count', 'deprecatedCount').text || '1',
      TIME: (event) => lastSeenOf(event).text,
    },
    pick: (yaml) => {
      const event = eventFields(yaml);
      return (event?.lastTimestamp ?? event?.eventTime ?? event?.deprecatedLastTimestamp) ? event : undefined;
    },
  },
  'certificates.k8s.io/CertificateSigningRequest': {
    columns: {
      NAME,
      AGE,
      SIGNERNAME: field('spec.signerName', NONE),
      REQUESTOR: field('spec.username'),
      CONDITION: (csr) => {
        const decided = ['Denied', 'Approved'].find((type) => csr.condition(type).value) ?? 'Pending';
        const failed = csr.condition('Failed').value ? ',Failed' : '';
        return decided + failed + (csr.get('status', 'certificate').text ? ',Issued' : '');
      },
    },
    trim: without('request', 'groups', 'usages', 'extra'),
  },
  'prometheus.io/Alert': {
    columns: {
      NAME,
      SEVERITY: field('metadata.labels.severity', NONE),
      STATE: field('status.state'),
      AGE,
      OBJECT: (alert) => {
        const subject = subjectOfAlert(alert);
        return subject ? keyOf(subject) : NONE;
      },
      SUMMARY: (alert) => alert.either('status.summary', 'status.message').text,
    },
  },
  'apps/Deployment': {
    columns: {
      NAME,
      READY: outOf('status.readyReplicas', 'spec.replicas'),
      'UP-TO-DATE': number('status.updatedReplicas'),
      AVAILABLE: number('status.availableReplicas'),
      AGE,
    },
    wide: { ...TEMPLATE, SELECTOR: selectorOf },
    trim: workloadDetails,
  },
  'apps/DaemonSet': {
    columns: {
      NAME,
      DESIRED: number('status.desiredNumberScheduled'),
      CURRENT: number('status.currentNumberScheduled'),
      READY: number('status.numberReady'),
      'UP-TO-DATE': number('status.updatedNumberScheduled'),
      AVAILABLE: number('status.numberAvailable'),
      'NODE SELECTOR': labelsAt('spec', 'template', 'spec', 'nodeSelector'),
      AGE,
    },
    wide: { ...TEMPLATE, SELECTOR: selectorOf },
    trim: workloadDetails,
  },
  'apps/StatefulSet': {
    columns: { NAME, READY: outOf('status.readyReplicas', 'spec.replicas'), AGE },
    wide: TEMPLATE,
    trim: workloadDetails,
  },
  '/Service': {
    columns: {
      NAME,
      TYPE: field('spec.type'),
      'CLUSTER-IP': field('spec.clusterIP', NONE),
      'EXTERNAL-IP': externalAddress,
      'PORT(S)': (service) => service.get('spec', 'ports').items.map(portOf).join() || NONE,
      AGE,
    },
    wide: { SELECTOR: labelsAt('spec', 'selector') },
  },
  '/PersistentVolumeClaim': {
    columns: {
      NAME,
      STATUS: (claim) =>
        claim.get('metadata', 'deletionTimestamp').text ? 'Terminating' : claim.get('status', 'phase').text,
      VOLUME: field('spec.volumeName'),
      CAPACITY: field('status.capacity.storage'),
      'ACCESS MODES': accessModes,
      STORAGECLASS: field('spec.storageClassName'),
      VOLUMEATTRIBUTESCLASS: field('spec.volumeAttributesClassName', '<unset>'),
      AGE,
    },
    wide: { VOLUMEMODE: field('spec.volumeMode', '<unset>') },
  },
  'policy/PodDisruptionBudget': {
    columns: {
      NAME,
      'MIN AVAILABLE': field('spec.minAvailable', 'N/A'),
      'MAX UNAVAILABLE': field('spec.maxUnavailable', 'N/A'),
      'ALLOWED DISRUPTIONS': number('status.disruptionsAllowed'),
      AGE,
    },
  },
};

/** A definition of a custom resource alone may run to a megabyte. */
export const onlyMetadata = (yaml: string): string =>
  yaml.replace(
    yaml.startsWith('- ')
      ? /\n {2}(?:spec|status|data|rules):.*(?:\n {2}[- ] .*|\n(?=\n))*/g
      : /\n(?:spec|status|data|rules):.*(?:\n[- ] .*|\n(?=\n))*/g,
    '',
  );

/** As the API server does, it shows the first value that the path leads to. */
function cellOf({ path, isDate }: PrinterColumn): Cell {
  const find = jsonPath(path);
  return (object, age) => {
    const [value] = find?.(object.value) ?? [];
    return isDate && value !== undefined ? age(new Field(value)) : textOf(value);
  };
}

/** `defined` are the columns that the kind's definition gives. */
export function layoutOf({ group, kind }: Kind, defined?: PrinterColumn[]): Layout {
  const key = `${group}/${kind}`;
  const given = defined ?? USUAL_COLUMNS[key];
  if (!given) return LAYOUTS[key] ?? { columns: { NAME, AGE }, trim: onlyMetadata };
  const cells = (isWide: boolean): Record<string, Cell> =>
    Object.fromEntries(
      given.filter((one) => Boolean(one.isWide) === isWide).map((one) => [one.name.toUpperCase(), cellOf(one)]),
    );
  // OpenShift's API server adds this one itself.
  const message = key === 'config.openshift.io/ClusterOperator' && { MESSAGE: complaintOf };
  return { columns: { NAME, ...cells(false), ...message }, wide: cells(true), trim: without('relatedObjects') };
}
