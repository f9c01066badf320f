// Lanes for hosts, operators, the kube-apiserver rollout and add-ons.
import { groupBy, uniqueBy } from '../../common/lists.js';
import { capitalized } from '../../common/words.js';
import { SECOND, type EpochMs } from '../../events/stamp.js';
import type { ConditionStatus, ConditionType } from '../../events/vocabulary.js';
import type { Addon } from '../cluster/addons.js';
import type { Host } from '../cluster/hosts.js';
import { shortName } from '../cluster/identities.js';
import type { Operator } from '../cluster/operators.js';
import type { MasterRollout } from '../cluster/rollout.js';
import type { Lane, MarkState } from '../document.js';
import type { History } from '../history.js';
import { AFTER_STEP } from '../names.js';
import { cited } from './installer.js';
import { chain, lane, type Draft } from './marks.js';

/** A lane is about the install. An operator that flaps for weeks afterwards must not fill the document. */
const MOST_STATES = 150;

function hostStates(host: Host): Draft[] {
  const { steps, ready } = host;
  const states = steps
    .filter(({ step, at }) => step !== 'ready' && (at ?? 0) <= (ready?.at ?? Infinity))
    .map(({ step, at, bound, evidence }): Draft => {
      const onlyKnownNotReady =
        step === 'registered' && !steps.some((one) => one.step === 'kubelet' || one.step === 'network-pod');
      const label = onlyKnownNotReady ? 'Registered, not Ready' : capitalized(AFTER_STEP[step]);
      return {
        label,
        state: step === 'csr-requested' || step === 'registered' || step === 'machine-created' ? 'waiting' : 'working',
        start: at,
        bound,
        evidence,
      };
    });
  if (ready?.at == null) return states;
  states.push({ label: 'Ready', state: 'available', start: ready.at, bound: ready.bound, evidence: ready.evidence });
  for (const one of host.observations) {
    const label =
      one.kind === 'node-not-ready'
        ? 'NotReady'
        : one.kind === 'host-step' && one.step === 'ready'
          ? 'Ready'
          : undefined;
    if (!label || label === states.at(-1)?.label || !((one.time ?? 0) >= ready.at)) continue;
    states.push({
      label,
      state: label === 'Ready' ? 'available' : 'unavailable',
      start: one.time,
      evidence: cited(one),
    });
  }
  return states.slice(0, MOST_STATES);
}

export function hostLanes({ hosts, bootstrapHost, bootkube, end, milestones }: History): Lane[] {
  const names = groupBy(hosts, ({ name }) => name);
  const nodes = hosts.flatMap((host) => {
    const label = (names.get(host.name)?.length ?? 0) > 1 ? `${host.name} (${host.key})` : host.name;
    return lane({ phase: `${host.role}s`, kind: 'node', label }, chain(hostStates(host), end, !host.ready));
  });
  const handedOver = (bootkube.pulls[0] ?? bootkube.tries[0])?.opening.time ?? milestones['api-up']?.at;
  const booting = bootstrapHost
    ? hostStates({ ...bootstrapHost, ready: null })
        .filter(({ start }) => (start ?? 0) < (handedOver ?? Infinity))
        .slice(0, 3)
    : [];
  return [
    ...lane(
      { phase: 'bootstrap', kind: 'service', label: 'Bootstrap host' },
      chain(booting.slice(0, 1), handedOver ?? end),
    ),
    ...nodes,
  ];
}

type Statuses = Partial<Record<ConditionType, ConditionStatus>>;

/** The worst of the three conditions. Before it is first Available an operator is starting, which is no fault. */
function stateOf(statuses: Statuses, wasAvailable: boolean): [MarkState, string] {
  const degraded = statuses.Degraded === 'True';
  if (statuses.Available === 'False' && wasAvailable) return ['unavailable', 'Unavailable'];
  if (degraded) return ['degraded', statuses.Available === 'False' ? 'Degraded, not yet Available' : 'Degraded'];
  if (statuses.Available === 'True')
    return statuses.Progressing === 'True' ? ['progressing', 'Available, Progressing'] : ['available', 'Available'];
  return statuses.Available === 'False' ? ['waiting', 'Not yet Available'] : ['unknown', 'Not known'];
}

function operatorStates({ created, conditions, available }: Operator): Draft[] {
  const states: Draft[] = created
    ? [{ label: 'Not known', state: 'unknown', start: created.time, evidence: cited(created) }]
    : [];
  const statuses: Statuses = {};
  const changes = [
    ...conditions.map((one) => ({
      ...one,
      at: one.time,
      bound: one.via === 'seen' ? ('at-or-before' as const) : undefined,
      evidence: cited(one),
    })),
    ...(available
      ? [{ ...available, condition: 'Available' as const, status: 'True' as const, message: undefined }]
      : []),
  ].filter(({ at }) => at !== null);
  for (const change of changes.sort((a, b) => (a.at ?? 0) - (b.at ?? 0))) {
    statuses[change.condition] = change.status;
    const [state, label] = stateOf(statuses, (available?.at ?? Infinity) < (change.at ?? 0));
    if (label === states.at(-1)?.label) continue;
    const isFirst =
      change.condition === 'Available' &&
      change.status === 'True' &&
      Math.abs((change.at ?? 0) - (available?.at ?? NaN)) <= 5 * SECOND;
    states.push({
      label,
      state,
      start: change.at,
      bound: isFirst ? available?.bound : change.bound,
      detail: change.message?.slice(0, 200),
      evidence: change.evidence,
    });
  }
  return states.slice(0, MOST_STATES);
}

/** The last to become Available come first: they are what the install waited for. */
export function operatorLanes({ operators, end, milestones }: History): Lane[] {
  const complete = milestones['install-complete']?.at ?? Infinity;
  return operators
    .filter(({ created }) => !((created?.time ?? 0) > complete))
    .sort((a, b) => (b.available?.at ?? 1e15) - (a.available?.at ?? 1e15))
    .flatMap((operator) =>
      lane(
        { phase: 'operators', kind: 'operator', label: operator.name },
        chain(operatorStates(operator), end, !operator.available),
      ),
    );
}

function rolloutStates({ steps }: MasterRollout): Draft[] {
  const states = steps.slice(0, MOST_STATES).flatMap((one, index): Draft[] => {
    const base = { start: one.time, evidence: cited(one) };
    if (one.step === 'stopped') return [{ ...base, label: 'Restarting', state: 'degraded' }];
    const last = steps.slice(0, index + 1).findLast(({ revision }) => revision !== undefined);
    const revision = last ? ` ${last.revision}` : '';
    if (last?.step === 'landed') return [{ ...base, label: `Serving revision${revision}`, state: 'available' }];
    return [
      {
        ...base,
        label: one.step === 'serving' ? 'Serving, rollout unfinished' : `Installing revision${revision}`,
        state: 'progressing',
      },
    ];
  });
  return states.filter(({ label }, index) => label !== states[index - 1]?.label);
}

/** How many apiservers had come up by each moment, which is the number that authentication waits on. */
function apiserversUp({ rollouts }: History, of: number): Draft[] {
  const firsts = rollouts
    .flatMap(({ steps }) => steps.find(({ step }) => step === 'serving' || step === 'landed') ?? [])
    .sort((a, b) => (a.time ?? 0) - (b.time ?? 0));
  return firsts.map((one, index) => ({
    label: `${index + 1} of ${of} up`,
    state: index + 1 < of ? 'progressing' : 'available',
    start: one.time,
    evidence: cited(one),
  }));
}

export function rolloutLanes(history: History): Lane[] {
  const { rollouts, end, facts, profile } = history;
  const head = { phase: 'operators', kind: 'rollout' } as const;
  const elections = uniqueBy(facts.of('etcd-leader'), ({ term }) => term).slice(0, MOST_STATES);
  const pools = facts.of('pool-condition').filter(({ condition }) => condition !== 'Updated');
  return [
    ...lane(
      { ...head, label: 'kube-apiservers up' },
      chain(apiserversUp(history, profile.singleNode ? 1 : Math.max(3, rollouts.length)), end),
    ),
    ...rollouts.flatMap((rollout) =>
      lane(
        { ...head, label: `kube-apiserver on ${shortName(rollout.node)}` },
        chain(rolloutStates(rollout), end),
        rollout.node,
      ),
    ),
    ...lane(
      { ...head, label: 'etcd leader elections' },
      elections.map((one) => ({
        label: `Leader elected, term ${one.term}`,
        state: 'working',
        start: one.time,
        evidence: cited(one),
      })),
    ),
    ...[...groupBy(pools, ({ pool }) => pool)].flatMap(([pool, own]) =>
      lane(
        { ...head, label: `MachineConfigPool ${pool}` },
        chain(
          own.map((one) => ({
            label: one.condition,
            state: /Degraded/.test(one.condition) ? 'degraded' : 'progressing',
            start: one.time,
            detail: one.message,
            evidence: cited(one),
          })),
          end,
        ),
      ),
    ),
  ];
}

const ADDON_STATES = { created: 'waiting', pending: 'waiting', ready: 'available', failed: 'unavailable' } as const;

function addonLane(
  { resource, name, created, states, latest }: Addon,
  hubCreated: EpochMs | null | undefined,
  end: EpochMs | null,
): Lane[] {
  const drafts = [...(created ? [created] : []), ...states].map((one): Draft => {
    const label = one.state === 'ready' ? 'Ready' : one.state === 'failed' ? 'Failing' : 'Installing';
    // A component has no times of its own until it is ready, and has been awaited since its hub was made.
    const start = one.time ?? (resource === 'Component' ? hubCreated : null);
    return {
      label,
      state: ADDON_STATES[one.state],
      start,
      bound: one.via === 'snapshot' && one.state === 'ready' ? 'at-or-before' : undefined,
      detail: one.message,
      evidence: cited(one),
    };
  });
  const label = `${resource === 'ClusterServiceVersion' ? 'CSV' : resource} ${name}`;
  return lane(
    { phase: 'addons', kind: 'addon', label },
    chain(
      drafts.filter((one, index) => one.label !== drafts[index - 1]?.label),
      end,
      latest?.state !== 'ready',
    ),
  );
}

export function addonLanes({ addons, end, facts }: History): Lane[] {
  const hub = addons.find(({ resource }) => resource === 'MultiClusterHub')?.created?.time;
  const complaints = facts
    .of('problem')
    .filter(({ signs, line }) => line && signs?.some(({ rule }) => /^(?:olm|managed-cluster)-/.test(rule)));
  const logged = complaints.slice(0, MOST_STATES).map((one): Draft => ({
    label: 'Error',
    state: 'degraded',
    start: one.time,
    end: one.lastTime,
    detail: one.text,
    evidence: cited(one),
  }));
  return [
    ...addons.flatMap((addon) => addonLane(addon, hub, end)),
    ...(addons.length > 0 ? lane({ phase: 'addons', kind: 'addon', label: 'Add-on operator logs' }, logged) : []),
  ];
}
