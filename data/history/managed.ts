// A hub's evidence holds its own install and those that its controllers run. Each is an install apart from the others.
import type { ReadFile } from '../model/files.js';
import { groupBy, maxBy, unique } from '../model/lists.js';
import { Refusal } from '../model/refusal.js';
import { isEvidence } from '../model/vocabulary.js';
import { byText, listOf } from '../model/words.js';
import { nodeNamed } from './cluster/identities.js';
import type { Observation } from './observations.js';

export interface Installs {
  /** Undefined where there is nothing but the controllers' objects. */
  hub: Observation[] | undefined;
  /** By `namespace/name`, in that order. */
  managed: Map<string, Observation[]>;
  /** Hosts that are in no cluster yet. */
  unassigned: Observation[];
}

const namespaceOf = (key: string): string => key.slice(0, key.indexOf('/'));
const SHARED_NAMESPACE = /^(?:openshift|kube|open-cluster-management|multicluster-engine|hive$|default$)/;
const HOST_KINDS = new Set<Observation['kind']>(['host', 'host-step', 'trouble']);

/** Errors, pods and the ManagedCluster of another cluster are pasted along with a controller's objects. */
const showsHub = (one: Observation): boolean =>
  one.kind === 'addon'
    ? one.resource !== 'ManagedCluster' || one.name === 'local-cluster'
    : isEvidence(one) && one.kind !== 'problem' && one.kind !== 'pod';

/** The namespaces that are one cluster's alone: its control plane's, or the one that Hive installs it from. */
function ownersOf(tagged: Observation[]): Map<string, string> {
  const hosted = tagged.flatMap((one): [string, string][] =>
    one.kind === 'cluster' && one.namespace && one.managed ? [[one.namespace, one.managed]] : [],
  );
  const keys = new Set(tagged.flatMap(({ managed = '/' }) => (managed.endsWith('/') ? [] : managed)));
  const alone = [...groupBy(keys, namespaceOf)].flatMap(([namespace, [key, other]]): [string, string][] =>
    key && !other && !SHARED_NAMESPACE.test(namespace) ? [[namespace, key]] : [],
  );
  return new Map([...alone, ...hosted]);
}

export function separateInstalls(observations: Observation[]): Installs {
  const tagged = observations.filter(({ managed }) => managed !== undefined);
  if (tagged.length === 0) return { hub: observations, managed: new Map(), unassigned: [] };
  const owners = ownersOf(tagged);
  // An Agent names the BareMetalHost that booted it.
  const booted = new Map(
    tagged.flatMap((one) =>
      one.kind === 'host' && !one.managed?.endsWith('/')
        ? (one.aliases ?? []).map((alias) => [alias, one.managed])
        : [],
    ) as [string, string][],
  );
  const keyOf = (one: Observation): string | undefined => {
    if (one.managed === undefined) {
      // What a hub says of its managed clusters as add-ons is its own story.
      return one.kind === 'addon'
        ? undefined
        : owners.get(one.file.namespace ?? ('about' in one ? one.about?.namespace : '') ?? '');
    }
    const owner = owners.get(namespaceOf(one.managed));
    if (one.managed.endsWith('/')) return booted.get(nodeNamed(one) ?? '') ?? owner ?? '';
    // HyperShift makes a ClusterDeployment of its own to gather Agents with. Only those hosts are of interest.
    return owner && owner !== one.managed ? (HOST_KINDS.has(one.kind) ? owner : 'ignored') : one.managed;
  };
  const groups = groupBy(observations, keyOf);
  const [own = [], unassigned = []] = [groups.get(undefined), groups.get('')];
  const keys = [...groups.keys()].filter((key) => key?.includes('/')) as string[];
  const hasHub = own.some(showsHub);
  if (keys.length === 0)
    return { hub: hasHub ? own : [...own, ...unassigned], managed: new Map(), unassigned: hasHub ? unassigned : [] };
  const captured = maxBy(
    own.filter((one) => one.kind === 'landmark' && one.landmark === 'captured'),
    ({ time }) => time ?? 0,
  );
  const shared = !hasHub && keys.length === 1 ? own.filter(({ kind }) => kind !== 'addon') : captured ? [captured] : [];
  const managed = new Map(keys.sort(byText).map((key) => [key, [...(groups.get(key) ?? []), ...shared]]));
  return { hub: hasHub ? own : undefined, managed, unassigned };
}

/** The key of the cluster that was asked for. Undefined means the hub, which is the default where there is one. */
export function chosenInstall({ hub, managed }: Installs, wanted: string | undefined): string | undefined {
  const keys = [...managed.keys()];
  return wanted === undefined ? (hub ? undefined : keys[0]) : keyNamed(keys, wanted);
}

/** What a cluster is called once its files are redacted. They keep their hashes, and their events their order. */
export function renamedCluster(wanted: string | undefined, files: ReadFile[], clean: ReadFile[]): string | undefined {
  if (wanted === undefined) return undefined;
  const keys = unique(files.flatMap(({ events }) => events.flatMap(({ managed }) => managed ?? [])));
  const key = keyNamed(
    keys.filter((one) => !one.endsWith('/')),
    wanted,
  );
  const file = files.find(({ events }) => events.some(({ managed }) => managed === key));
  const index = file?.events.findIndex(({ managed }) => managed === key) ?? -1;
  return clean.find(({ hash }) => hash === file?.hash)?.events[index]?.managed;
}

function keyNamed(keys: string[], wanted: string): string | undefined {
  const found = keys.filter((key) => key === wanted || key.endsWith(`/${wanted}`));
  if (found.length === 1) return found[0];
  const problem =
    found.length > 1
      ? `Several clusters are called "${wanted}": ${listOf(found, 8)}. Give its namespace too.`
      : `There is no cluster "${wanted}": the evidence holds ${listOf(keys, 8) || 'none that a controller installs'}.`;
  throw new Refusal('bad-option', problem);
}
