// For every stretch of the install, the one thing that it was waiting for.
import { greatest, maxBy, present } from '../common/lists.js';
import { briefName, listOf } from '../common/words.js';
import { MINUTE, toIso, type EpochMs } from '../events/stamp.js';
import type { HostStep } from '../events/vocabulary.js';
import type { Host } from './cluster/hosts.js';
import { operatorsNamedIn } from './cluster/operators.js';
import type { RolloutStep } from './cluster/rollout.js';
import type { Evidence, Phase, PhaseId, Stretch } from './document.js';
import { hostsIn, mastersNeeded, type History } from './history.js';
import type { MissingStep } from './missing-step.js';
import { phaseOf, stepAfter } from './steps.js';
import { NEXT_AFTER_STEP } from './names.js';
import { byTime, evidenceOf, type Period } from './observations.js';

/** Something that had to happen before the install could go on. */
interface Gate {
  at: EpochMs | null | undefined;
  phase: PhaseId;
  step: string;
  waitingFor: string;
  subjects?: string[];
  evidence?: Evidence[];
  /** The most that healthy installs take, or whether this one is like them. */
  usual?: number | boolean;
}

// From five healthy installs, so provisional.
const USUAL: Partial<Record<HostStep, number>> = {
  ignition: 10 * MINUTE,
  'image-pull': 5 * MINUTE,
  rebase: 5 * MINUTE,
  reboot: 10 * MINUTE,
  'csr-requested': 2 * MINUTE,
  registered: 4 * MINUTE,
  'network-pod': 4 * MINUTE,
};
const USUAL_TO_FIRST_NODE = 10 * MINUTE;
export const USUAL_ROLLOUT_PER_MASTER = 10 * MINUTE;

/** Until a host's own logs begin, the machine-config server is the only witness of it. */
function ignitionGate({ facts }: History, { role, steps: [first] }: Host): Gate[] {
  const served = facts
    .of('ignition-served')
    .filter(({ pool, time }) => pool === role && (time ?? Infinity) < (first?.at ?? 0));
  const last = served.at(-1);
  if (!last || first?.step === 'machine-created') return [];
  const step = stepAfter(role, 'ignition');
  const at = Math.min(last.lastTime ?? 0, first?.at ?? 0);
  return [
    {
      at,
      step,
      phase: phaseOf(step),
      waitingFor: `the ${role}s to boot and fetch Ignition`,
      evidence: [evidenceOf(last)],
    },
  ];
}

function hostGates(history: History, hosts: Host[]): Gate[] {
  const slowest = maxBy(hosts, ({ ready, steps }) => (ready ? (ready.at ?? 0) : 2e13 - (steps.at(-1)?.at ?? 0)));
  if (!slowest) return [];
  const { name, role, steps } = slowest;
  // The kubelet may hear of the network pod late, or not log it: registered to Ready is one stretch.
  const path = steps.filter(({ step }) => step !== 'network-pod');
  const gates = path.map(({ at, evidence }, index): Gate => {
    const taken = path[index - 1]?.step;
    const step = stepAfter(role, taken);
    const usual = taken ? USUAL[taken] : role === 'master' ? USUAL_TO_FIRST_NODE : undefined;
    return {
      at,
      evidence,
      usual,
      step,
      phase: phaseOf(step),
      subjects: [name],
      waitingFor: `${briefName(name)} to ${taken ? NEXT_AFTER_STEP[taken] : 'come up'}`,
    };
  });
  return [...ignitionGate(history, slowest), ...gates];
}

/** How long each master took over its first kube-apiserver, not counting the time it stood in line. */
export function rolloutTimes({ rollouts }: History): { node: string; took: number; restarts: number }[] {
  const landed = rollouts
    .filter(({ firstLanded }) => firstLanded)
    .sort((a, b) => (a.firstLanded?.time ?? 0) - (b.firstLanded?.time ?? 0));
  return landed.map(({ node, steps, firstTarget, firstLanded }, index) => {
    const end = firstLanded?.time ?? 0;
    const start = greatest([firstTarget?.time, landed[index - 1]?.firstLanded?.time]) ?? end;
    return {
      node,
      took: Math.max(0, end - start),
      restarts: steps.filter(({ step, time }) => step === 'stopped' && (time ?? 0) < end).length,
    };
  });
}

const BACK_TO_BACK = 2 * MINUTE;

/** A later revision holds authentication up too, if it follows without a pause or authentication is still asking. */
function lastLanding(
  { rollouts, operators }: History,
  first: RolloutStep | undefined,
  available: EpochMs,
): RolloutStep | undefined {
  const stillAsking = operators
    .find(({ name }) => name === 'authentication')
    ?.conditions.some(({ message = '', time }) => message.includes('WellKnown') && (time ?? Infinity) < available);
  const steps = rollouts.flatMap((rollout) => rollout.steps).sort(byTime);
  const timeOf = (one: RolloutStep | undefined): number => one?.time ?? 0;
  let last = first;
  for (const landing of steps.filter((one) => one.step === 'landed' && timeOf(one) > timeOf(first))) {
    const target = steps.findLast(
      (one) => one.step === 'target' && one.node === landing.node && timeOf(one) <= timeOf(landing),
    );
    const followsOn = target !== undefined && timeOf(target) - timeOf(last) <= BACK_TO_BACK;
    if (timeOf(landing) <= available + BACK_TO_BACK && (stillAsking || followsOn)) last = landing;
  }
  return last;
}

function rolloutGate(history: History, end: EpochMs): Gate[] {
  const { rollouts, operators } = history;
  if (rollouts.length === 0) return [];
  const authentication = operators.find(({ name }) => name === 'authentication');
  const available = authentication?.available?.at ?? end;
  const firsts = rollouts.map(({ firstLanded }) => firstLanded);
  const unfinished = firsts.includes(undefined) || firsts.length < mastersNeeded(history);
  const last = lastLanding(
    history,
    maxBy(firsts.filter(present), ({ time }) => time ?? 0),
    available,
  );
  const latestStep = greatest(rollouts.flatMap(({ steps }) => steps.map(({ time }) => time))) ?? 0;
  const at = unfinished ? latestStep + USUAL_ROLLOUT_PER_MASTER : (last?.time ?? 0);
  return [
    {
      // The CVO finishes within moments of authentication, which is not worth a stretch of its own.
      at: Math.min(at, available) > end - MINUTE ? end : Math.min(at, available),
      phase: 'operators',
      step: 'kube-apiserver-rollout',
      waitingFor: 'the kube-apiserver rollout',
      subjects: ['kube-apiserver'],
      evidence: firsts.flatMap((one, index) => one ?? rollouts[index]?.firstTarget ?? []).map(evidenceOf),
      usual: rolloutTimes(history).every(({ took }) => took <= USUAL_ROLLOUT_PER_MASTER),
    },
  ];
}

function operatorGates(history: History, end: EpochMs): Gate[] {
  const timed = history.operators.filter(({ available }) => (available?.at ?? end) < end);
  const last = maxBy(timed, ({ available }) => available?.at ?? 0);
  const said = operatorsNamedIn(
    history.facts.of('wait-progress').findLast(({ message }) => operatorsNamedIn(message).length > 0)?.message ?? '',
  );
  const rest = last
    ? 'the cluster version operator to finish'
    : `the cluster operators${said.length > 0 ? `, lastly ${listOf(said)}` : ''}`;
  const common = { phase: 'operators', step: 'operators' } as const;
  return [
    ...(last
      ? [
          {
            ...common,
            at: last.available?.at,
            waitingFor: `the cluster operators, lastly ${last.name}`,
            subjects: [last.name],
            evidence: last.available?.evidence,
          },
        ]
      : []),
    {
      ...common,
      at: end,
      waitingFor: rest,
      subjects: last ? [] : said,
      evidence: history.milestones['install-complete']?.evidence,
    },
  ];
}

function gatesOf(history: History, phases: Phase[], missing: MissingStep | undefined, end: EpochMs): Gate[] {
  const { milestones } = history;
  const [infrastructure] = phases;
  const [api, bootstrapped] = [milestones['api-up'], milestones['bootstrap-complete']];
  const complete = milestones['install-complete'] !== undefined;
  const masters = hostsIn(history, 'master');
  const takeOver =
    masters.length > 0
      ? 'the masters to take over the control plane'
      : 'the masters to join and take over the control plane';
  const workers = hostsIn(history, 'worker').filter(({ ready }) => !complete || (ready?.at ?? Infinity) < end);
  const isAt = (...ids: PhaseId[]): boolean =>
    complete || (missing !== undefined && ids.includes(phaseOf(missing.step)));
  const gates: Gate[] = [
    {
      at: infrastructure?.end ? Date.parse(infrastructure.end) : null,
      phase: 'infrastructure',
      step: 'infrastructure',
      waitingFor: 'the infrastructure to be created',
      evidence: infrastructure?.evidence,
    },
    {
      at: api?.at,
      phase: 'bootstrap',
      step: 'api',
      waitingFor: 'the Kubernetes API on the bootstrap host',
      evidence: api?.evidence,
    },
    // A bound may lie long after the fact, and would take the time from what follows.
    ...((api ?? complete)
      ? hostGates(history, masters).filter(({ at }) => (at ?? Infinity) <= (bootstrapped?.at ?? end - 1))
      : []),
    {
      at: bootstrapped?.at,
      phase: 'bootstrap',
      step: 'control-plane',
      waitingFor: takeOver,
      evidence: bootstrapped?.evidence,
    },
    ...(isAt('workers', 'operators') ? hostGates(history, workers) : []),
    ...(isAt('operators') ? rolloutGate(history, end) : []),
  ];
  if (complete || !missing) return [...gates, ...operatorGates(history, end)];
  const taken = missing.hosts.map(({ steps }) => steps.at(-1)?.step).find(Boolean);
  const usual = taken && USUAL[taken];
  const before = gates.filter(({ step, at }) => step !== missing.step || (at ?? 0) <= (missing.since ?? 0));
  return [...before, { ...missing, at: end, phase: phaseOf(missing.step), usual }];
}

/** The stretches add up to the whole of `period`. */
export function findCriticalPath(
  history: History,
  phases: Phase[],
  missing: MissingStep | undefined,
  period: Period | undefined,
): Stretch[] {
  if (!period) return [];
  const stretches: Stretch[] = [];
  const isOver = history.milestones['install-complete'] !== undefined;
  let cursor = period.start;
  for (const { at, phase, step, waitingFor, subjects = [], evidence = [], usual } of gatesOf(
    history,
    phases,
    isOver ? undefined : missing,
    period.end,
  )) {
    const end = Math.min(at ?? cursor, period.end);
    if (end <= cursor) continue;
    const open = !isOver && end === period.end;
    const normal = typeof usual === 'number' ? end - cursor <= usual : (usual ?? null);
    stretches.push({
      phase,
      step,
      waitingFor,
      subjects,
      start: toIso(cursor),
      end: toIso(end),
      open,
      normal,
      evidence,
    });
    cursor = end;
  }
  return stretches;
}
