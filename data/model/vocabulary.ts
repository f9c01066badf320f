// What readers may say. Events are stored and exported as they are, so a kind or field may be added but never changed.
import type { ChangeFact } from './change.js';
import type { SettingId } from './cluster-records.js';
import type { GatheredFact } from './gathered-facts.js';
import type { Level } from './log-rows.js';
import type { RuleHead, Weight } from './rule.js';
import type { Stamp } from './stamp.js';
import type { Subject } from './subject.js';
import type { UpdateFact } from './update-facts.js';

export type WaitId =
  | 'network'
  | 'machines'
  | 'api'
  | 'bootstrap'
  | 'bootstrap-pods'
  | 'bootstrap-apiservers'
  | 'etcd-member'
  | 'initialize'
  | 'stability'
  | 'console';
export type Role = 'bootstrap' | 'master' | 'worker';
export type ConditionType = 'Available' | 'Progressing' | 'Degraded';
export type ConditionStatus = 'True' | 'False' | 'Unknown';

/** A host's way from nothing to a serving node, in order. */
export type HostStep =
  | 'machine-created'
  | 'bmc-registering'
  | 'inspecting'
  | 'provisioned'
  | 'discovered'
  | 'writing-disk'
  | 'awaiting-control-plane'
  | 'boot'
  | 'ignition'
  | 'ignition-done'
  | 'image-pull'
  | 'rebase'
  | 'reboot'
  | 'kubelet'
  | 'csr-requested'
  | 'csr-approved'
  | 'registered'
  | 'network-pod'
  | 'ready';

export type InstallerStep =
  | 'new-cluster'
  | 'assets-made'
  | 'infrastructure-started'
  | 'terraform-applied'
  | 'infrastructure-ready'
  | 'agent-waiting'
  | 'rendezvous-unreachable'
  | 'agent-answered'
  | 'agent-installing'
  | 'removing-etcd-member'
  | 'destroying-bootstrap'
  | 'bootstrap-destroyed'
  | 'finalizing'
  | 'install-complete'
  | 'interrupted'
  | 'cancelled'
  | 'gathering-after-failure'
  | 'destroyed';

export type Landmark =
  | 'captured'
  | 'install-started'
  | 'kube-system-created'
  | 'api-answered'
  | 'control-plane-starting'
  | 'api-is-up'
  | 'pods-started'
  | 'pods-timed-out'
  | 'apiservers-awaited'
  | 'apiservers-available'
  | 'apiservers-timed-out'
  | 'bootkube-complete'
  | 'bootstrap-finished'
  | 'bootstrap-configmap'
  | 'cvo-started'
  | 'cvo-working'
  | 'cvo-completed'
  | 'cvo-was-completed'
  | 'cvo-failing'
  | 'cvo-not-failing'
  | 'pods-listed'
  | 'history-pruned'
  | 'upgraded';

/** What runs an install, where that is not `openshift-install create` or `wait-for`. */
export type Runner = 'agent' | Controller;
export type Controller = 'hive' | 'assisted' | 'hypershift' | 'image-based';

export type AddonResource =
  'Subscription' | 'InstallPlan' | 'ClusterServiceVersion' | 'MultiClusterHub' | 'Component' | 'ManagedCluster';

/**
 * How a state became known. `transition`: recorded as it changed. `snapshot`: an object's lastTransitionTime, which
 * holds only the last flip. `seen`: it held at that time, and began who knows when.
 */
export type Via = 'transition' | 'snapshot' | 'seen';

export interface Sign {
  rule: string;
  weight: Weight;
  subject?: string;
}

/** A container that is not ready or has restarted. */
export interface ContainerState {
  name: string;
  ready: boolean;
  restarts: number;
  /** The field of the pod that says so. */
  pointer: string;
  /** In `oc describe`, the line that does. */
  said?: { line: number; text: string };
  memoryLimit?: string;
  /** Why it is not running, such as `CrashLoopBackOff: back-off 5m0s restarting…`. */
  waiting?: string;
  /** How it last ended. `message` is its termination message, often the end of its log. `isPresent`: it has not been started since. */
  exit?: { code: number; reason: string; at: Stamp | null; message?: string; isPresent?: true };
}

export type Fact =
  | UpdateFact
  | ChangeFact
  | GatheredFact
  | { kind: 'installer-run'; version: string }
  | { kind: 'installer-step'; step: InstallerStep; bundle?: 'saved' | 'lost' }
  | { kind: 'wait-started'; wait: WaitId; limitSeconds: number }
  | { kind: 'wait-progress'; wait: WaitId; message: string; /** Whose message it is. */ operator?: string }
  | { kind: 'wait-met'; wait: WaitId }
  /**
   * `waits` are those that the line can be about; `infrastructure` is set when it blames creating that. `final`: it ends
   * an install by its own words, with nothing around it.
   */
  | { kind: 'installer-failure'; waits: WaitId[]; message: string; infrastructure?: boolean; final?: boolean }
  /** A row of the table that the installer prints when a command succeeds. Without `stage`, the command's total. */
  | { kind: 'stage-time'; seconds: number; stage?: string; covers?: 'infrastructure' | 'bootstrap' | 'operators' }
  /** A condition that a controller keeps. `pending` comes with time; `blocked` is the controller's own complaint. */
  | {
      kind: 'controller';
      about?: Subject;
      condition: string;
      state: 'met' | 'pending' | 'blocked';
      message?: string;
    }
  /** What Metal3 or the assisted service holds against a host or, without `node`, against the cluster. */
  | {
      kind: 'trouble';
      state: 'provisioning' | 'validation' | 'installation';
      node?: string;
      message: string;
      cleared?: boolean;
    }
  | { kind: 'infrastructure-resource'; address: string; done: boolean }
  | {
      kind: 'cluster';
      version?: string;
      platform?: string;
      clusterId?: string;
      infraName?: string;
      domain?: string;
      singleNode?: boolean;
      noWorkers?: boolean;
      /** How many it is meant to have, arbiters apart. None where the control plane is hosted. */
      masters?: number;
      arbiters?: number;
      runBy?: Runner;
      /** On a hub, the namespace that holds this cluster's control plane. */
      namespace?: string;
    }
  | {
      kind: 'landmark';
      landmark: Landmark;
      /** In place of a time, for how long it has been so. */ sinceSeconds?: number;
    }
  /** This kind of thing was collected, so that one that is absent did not exist. */
  | { kind: 'listed'; resource: 'nodes' | 'operators' | 'configmaps' | 'kubelet-pods' | 'stages' }
  | { kind: 'service'; service: string; stage?: string; state: 'started' | 'succeeded' | 'failed' }
  | { kind: 'host'; node?: string; role?: Role; aliases?: string[]; object?: 'Node' | 'Machine' | 'Event' }
  | { kind: 'host-step'; step: HostStep; node?: string; via?: Via }
  | { kind: 'node-not-ready'; node?: string; via?: Via }
  | { kind: 'ignition-served'; pool: string }
  | { kind: 'csr'; csr: string; state: 'pending' | 'approved' | 'refused'; node?: string; serving?: boolean }
  | {
      kind: 'operator';
      operator: string;
      /** Those among its relatedObjects. */ namespaces?: string[];
      /** The resources among them that configure it, such as `kubeapiservers`. */ configs?: string[];
    }
  | {
      kind: 'operator-condition';
      operator: string;
      condition: ConditionType;
      status: ConditionStatus;
      via: Via;
      message?: string;
      /** The object's resourceVersion: tells which of two snapshots is the later. */
      revision?: number;
      /** It is a row of `oc get clusteroperators`. */
      row?: boolean;
      /** From a table, which says for how long it has been so in place of since when. */
      sinceSeconds?: number;
    }
  | { kind: 'operator-synced'; operator: string }
  | { kind: 'rollout'; node: string; step: 'target' | 'landed' | 'serving' | 'stopped'; revision?: number }
  /** The kube-apiserver was given a new revision, for this reason. */
  | { kind: 'revision'; revision: number; trigger: string }
  /** With no values it is off, or there are none. `role` is that of a machine whose size it gives. */
  | { kind: 'setting'; setting: SettingId; values: string[]; role?: string }
  | { kind: 'etcd-leader'; term: number }
  | { kind: 'pool-condition'; pool: string; condition: string; message?: string; revision?: number }
  | {
      kind: 'addon';
      resource: AddonResource;
      name: string;
      state: 'created' | 'pending' | 'ready' | 'failed';
      via?: Via;
      message?: string;
    }
  /** A warning or error, or a line that carries a sign. `standing`: part of an object, so it held at capture. */
  | {
      kind: 'problem';
      level: 'warning' | 'error';
      node?: string;
      standing?: boolean;
      /** The program ended with it. */
      fatal?: boolean;
      /** Its level, if it has one, is lower: it is its words that sound wrong. */
      byWording?: boolean;
      /** It is the last thing that this unit said before it failed. */
      endedUnit?: string;
      /** It is an Event in a table. */
      row?: boolean;
      /** How long ago it last happened, at the least, where there is no time. */
      agoSeconds?: number;
      /** Whose it is, where that is not the writer of its file. */
      about?: Subject;
      /** It shows a state, and gives no reason for it. */
      stateOnly?: boolean;
      revision?: number;
      /** On a journal line, the unit or program that wrote it. */
      unit?: string;
    }
  /** A pod that is unhealthy or has restarted, at its creation. `state` is as `oc get pods` prints it. */
  | {
      kind: 'pod';
      namespace: string;
      name: string;
      state: string;
      ready: boolean;
      restarts: number;
      nodeName?: string;
      owner?: Subject;
      containers: ContainerState[];
      /** The PersistentVolumeClaims that it mounts. */
      claims?: string[];
      /** When it last ceased to be ready. */
      since?: Stamp;
      revision?: number;
      /** From a table, which gives an age in place of a time. */
      ageSeconds?: number;
    }
  /**
   * The file shows how this object stands or, with no `name`, all of this kind in the namespace. One that it does not
   * complain of is well or gone. `revision` is the highest resourceVersion among them.
   */
  | { kind: 'snapshot'; of: string; namespace?: string; name?: string; revision?: number }
  /** An operator, or the ClusterVersion, says Upgradeable=False. */
  | { kind: 'not-upgradeable'; about: Subject; message: string; revision?: number }
  /** The last things that a container said, whatever their level, in order. */
  | { kind: 'last-lines'; lines: { line: number; text: string; level?: Level }[] }
  /** A line or field that a team's own rule matches. It carries the rule, so that an export reopens without its file. */
  | { kind: 'match'; rule: RuleHead; weight: Weight; subject?: string; standing?: boolean }
  /** What the user's own healthy installs complain of, as hashes. `alone`: in place of the shipped baseline. */
  | { kind: 'baseline'; alone?: boolean; installs: number; passing: string[]; lasting: string[] }
  /** The file has lines from `at` to `last`, `count` of them. */
  | { kind: 'coverage' }
  /** The API could not be watched from `at` to `last`, or from `at` on. `text` says why. */
  | { kind: 'unobserved' }
  /** `at` is the same instant as `instant`, which has the year or zone that `at` lacks. */
  | { kind: 'clock-anchor'; instant: Stamp }
  | { kind: 'clock-zone'; zone: string }
  | { kind: 'clock-step'; seconds: number }
  | { kind: 'notice'; code: string; message: string };

export interface Provenance {
  at: Stamp | null;
  /** Set, with `count`, where repeats were folded into one event. */
  last?: Stamp;
  count?: number;
  /** Counts from 1. */
  line?: number;
  lastLine?: number;
  pointer?: string;
  /** A verbatim part of the line, or the field's value. */
  text: string;
  /** More of a complaint than `text` holds: all of it, or its two ends around ` … `. */
  whole?: string;
  /** The host name on a journal line. */
  host?: string;
  /** The line was logged as a warning or an error, and this event stands for it in place of a `problem`. */
  level?: 'warning' | 'error';
  /** The installer printed this line. */
  installer?: boolean;
  /** It is about a cluster that this one's controllers install: `namespace/name`, or `namespace/` if it names none. */
  managed?: string;
  /** Which of Hive's tries it is of, from 0. */
  provision?: number;
  signs?: Sign[];
}

export type InstallEvent = Fact & Provenance;

/** Something said about the install, as opposed to a step that it took. */
export const isRemark = ({ kind }: InstallEvent): boolean =>
  kind === 'problem' || kind === 'match' || kind === 'last-lines';

/** Kinds that say something about a file, not about an install. */
const BOOKKEEPING = new Set<Fact['kind']>([
  'coverage',
  'unobserved',
  'clock-anchor',
  'clock-zone',
  'clock-step',
  'notice',
  'listed',
  'snapshot',
  'last-lines',
  'baseline',
  'change',
]);

/** A capture time alone could come from any program. So could an error, but someone thought it worth sending. */
export function isEvidence(event: InstallEvent): boolean {
  if (event.kind === 'landmark') return event.landmark !== 'captured';
  return !BOOKKEEPING.has(event.kind);
}
