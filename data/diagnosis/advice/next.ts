// What to do next. It follows from the root's line, or else from the root, or else from the step that is missing.
import { installerStep } from '../../history/milestones.js';
import { present } from '../../model/lists.js';
import { phaseOf } from '../../plans/steps.js';
import { isDown } from '../../subjects/links.js';
import { topOf } from '../../subjects/things.js';
import { MOST_PICKED } from '../clues/clues.js';
import { isFault, type Line } from '../clues/lines.js';
import { isOutstanding, type Scene, type Situation, type Traced } from '../situation.js';
import { leadingOperators } from '../symptoms.js';
import { hasMustGather, toCollect } from './collecting.js';
import { filled, safe, writerOf } from './names.js';
import { platformRemedyIn, remedyFor } from './remedies.js';

/** `oc describe` knows these by their kind alone. */
const DESCRIBED =
  /^(?:Pod|Node|Deployment|ReplicaSet|DaemonSet|StatefulSet|Job|PersistentVolumeClaim|MachineConfigPool)$/;

/** Where an operator's own pods run, if that is not the namespace named after it. */
const OPERANDS = new Map([
  ['machine-config', 'openshift-machine-config-operator'],
  ['openshift-apiserver', 'openshift-apiserver'],
  ['network', 'openshift-network-operator'],
  ['storage', 'openshift-cluster-csi-drivers'],
]);
const NAMESAKES =
  /^(?:authentication|console|dns|etcd|image-registry|ingress|kube-(?:apiserver|controller-manager|scheduler)|machine-api|monitoring|service-ca)$/;

function ofOperator(name: string): string {
  const namespace = OPERANDS.get(name) ?? (NAMESAKES.test(name) ? `openshift-${name}` : undefined);
  return namespace
    ? `Run \`oc get pods -n ${namespace} -o wide\`, and read the Events and the log of any pod that is not ready.`
    : `Run \`oc describe clusteroperator ${name}\`, and read the logs of the pods in the namespaces that it lists.`;
}

/** What would say more of the thing that a line is about, unless that was given. */
export function lookCloser(line: Line, scene: Scene): string | undefined {
  const { about, thing, source, kind, lastWordsOf } = line;
  const isQuoted = kind === 'log' || lastWordsOf !== undefined;
  const isWhole = source.file.collector !== undefined || source.file.lines > MOST_PICKED;
  if (hasMustGather(scene) || (isQuoted && isWhole)) return undefined;
  const subject = source.host ? undefined : thing?.subject;
  const [name, namespace] = [safe(subject?.name), safe(subject?.namespace)];
  const within = namespace ? ` -n ${namespace}` : '';
  if (name && subject?.kind === 'Pod' && thing?.pod?.restarts)
    return `Read why it ended, with \`oc logs${within} ${name}${safe(about?.container) ? ` -c ${about?.container}` : ''} --previous\`.`;
  if (name && subject?.kind === 'Machine' && source.pointer === undefined)
    return `Run \`oc describe machine -n openshift-machine-api ${name}\`.`;
  const operator =
    thing && topOf(thing).subject.kind === 'ClusterOperator' && !thing.pod
      ? safe(topOf(thing).subject.name)
      : undefined;
  if (operator && subject?.kind !== 'MachineConfigPool') return ofOperator(operator);
  if (name && DESCRIBED.test(subject?.kind ?? '') && (kind === 'row' || thing?.isHearsay))
    return `Run \`oc describe ${subject?.kind.toLowerCase()}${within} ${name}\`.`;
  if (source.kind !== 'problem' || source.installer) return undefined;
  const [unit, program] = [safe(source.endedUnit), safe(source.unit)];
  const filter = unit
    ? `-u ${unit}`
    : program && !['systemd', 'ignition'].includes(program)
      ? `-t ${program}`
      : undefined;
  return filter && `On ${writerOf(line)}, read what came before that line: \`journalctl -b ${filter}\`.`;
}

const CONSOLE = "Read the host's serial console, and check that it can reach api-int on ports 22623 and 6443.";

function forStep(situation: Situation): string | undefined {
  const { history, missing } = situation;
  const { step, pinned, unknown } = missing;
  const phase = phaseOf(step);
  if (unknown || history.plan.advice.at(step)) return undefined;
  if (step === 'config') return 'Fix what the error describes, and run the installer again.';
  if (phase === 'infrastructure') return 'Fix what the error describes.';
  if (step === 'api') return 'Check that the bootstrap host is up, and that the load balancer sends port 6443 to it.';
  if (step === 'control-plane' && !pinned) return 'Check that the masters are up, and read their serial consoles.';
  if (phase === 'bootstrap')
    return history.bootstrapHost
      ? 'On each master, find the control-plane container that is not running with `crictl ps -a`, and read its log.'
      : 'On the bootstrap host, read `journalctl -b -u release-image -u bootkube`.';
  if (step.endsWith('-network'))
    return "Run `oc get pods -o wide` in openshift-ovn-kubernetes or openshift-sdn, and read the log of that node's pod.";
  if (step === 'worker-machine') return 'Run `oc get machines -n openshift-machine-api -o yaml` and `oc get csr`.';
  if (phase === 'addons') return 'Read the log of the operator that owns the resource that is not ready.';
  if (phase !== 'operators') return CONSOLE;
  const root = safe(leadingOperators(situation)[0]);
  if (hasMustGather(situation)) return root && `Read what the ${root} operator logged when its trouble began.`;
  return root ? ofOperator(root) : 'Run `oc get clusteroperators`.';
}

export const WORKERS_FIRST =
  'First check that workers have joined, with `oc get nodes` and `oc get csr`: the routers need them.';

/** Nothing shows that there are workers, and the operators that need them fail together. */
function mayLackWorkers(situation: Situation): boolean {
  const { step, pinned } = situation.missing;
  const failing = ['ingress', 'monitoring', 'authentication', 'console'].filter((name) =>
    isOutstanding(name, situation),
  );
  return step === 'operators' && !pinned && failing.includes('ingress') && failing.length > 1;
}

/** Only what the installer itself is seen to have made, and has given up on, is safe to destroy. */
function toCleanUp({ history, missing, stuck }: Situation): string | undefined {
  const { observed } = history;
  const hasMade =
    installerStep(observed, 'infrastructure-started')?.installer ??
    observed
      .of('installer-failure')
      .some(({ infrastructure, message }) => infrastructure && message.startsWith('failed to'));
  return stuck && missing.step === 'infrastructure' && hasMade && history.profile.installer === 'classic'
    ? 'Then remove what this run made with `openshift-install destroy cluster`, and install again.'
    : undefined;
}

/** With one of three masters down, etcd loses its quorum with the next. */
function noneToSpare({ graph, history, update }: Situation): string | undefined {
  const down = graph.things.all.filter((thing) => isDown(thing) && thing.host?.role === 'master' && thing.host.ready);
  return !update && down.length === 1 && history.plan.nodes.master === 3
    ? 'Do not reboot or drain another master meanwhile: etcd has no member to spare.'
    : undefined;
}

/** Any advice, with the names that are known and the cautions that apply. */
export const completed = (advice: string, situation: Situation): string =>
  [filled(advice, situation), toCleanUp(situation), noneToSpare(situation)].filter(present).join(' ');

/** Until there is a control plane, every operator lacks something, and none of that is to be put right by hand. */
const awaitsControlPlane = ({ thing }: Line, { trace }: Situation): boolean =>
  trace.ends[0]?.thing.subject.kind === 'Hosts' &&
  thing !== undefined &&
  topOf(thing).subject.kind === 'ClusterOperator';

/** Where no rule says. */
export function nextStep(situation: Situation, best: Line | undefined): string {
  const lead = best && !awaitsControlPlane(best, situation) ? best : undefined;
  const remedy = lead && (lead.tells ? remedyFor(lead) : platformRemedyIn([lead.message]));
  const pointer = mayLackWorkers(situation) ? WORKERS_FIRST : undefined;
  const parts = remedy
    ? [pointer, remedy, lead && !isFault(lead) && toCollect(situation)]
    : [pointer ?? (lead && lookCloser(lead, situation)) ?? forStep(situation), toCollect(situation)];
  return completed(
    parts.filter(present).join(' ') || 'Start from the line that is quoted, and those before it.',
    situation,
  );
}

/** For the first root of a cluster that is unwell, where nothing is awaited. */
export function toMend(scene: Traced, best: Line | undefined): string {
  const [root] = scene.trace.ends;
  const line = best && root?.lines.includes(best) ? best : undefined;
  const remedy = line && ((line.tells ? remedyFor(line) : undefined) ?? lookCloser(line, scene));
  const { kind = '', namespace } = root?.thing.subject ?? {};
  const look =
    kind === 'Pod'
      ? 'Read the end of its log, and its Events: `oc describe pod -n <namespace> <name>`.'
      : DESCRIBED.test(kind) || /^(?:ClusterOperator|ClusterServiceVersion)$/.test(kind)
        ? `Read its conditions and Events: \`oc describe ${kind.toLowerCase()}${namespace ? ' -n <namespace>' : ''} <name>\`.`
        : 'Start from the line that is quoted, and those before it.';
  return filled(remedy ?? look, scene);
}
