import type { Host } from '../../history/cluster/hosts.js';
import type { History } from '../../history/history.js';
import { cited } from '../../history/observations.js';
import type { Lane } from '../../model/document.js';
import { groupBy } from '../../model/lists.js';
import { AFTER_STEP } from '../../model/names.js';
import { isAfter } from '../../model/time.js';
import { capitalized } from '../../model/words.js';
import { usualAfter } from '../../plans/usual.js';
import { BOOTSTRAP } from '../../model/subject.js';
import { chain, flagSlow, lane, MOST_STATES, type Draft } from './marks.js';

const TROUBLES = { provisioning: 'Provisioning failed', validation: 'Failing validation', installation: 'Failed' };

/** A complaint lasts until the host's next step. */
const withTroubles = (states: Draft[], { observations }: Host): Draft[] =>
  [
    ...states,
    ...observations
      .filter((one) => one.kind === 'trouble')
      .slice(-MOST_STATES)
      .map((one): Draft => ({
        label: TROUBLES[one.state],
        state: one.state === 'validation' ? 'waiting' : 'unavailable',
        start: one.time,
        detail: one.message,
        evidence: cited(one),
      })),
  ].sort((a, b) => (a.start ?? 0) - (b.start ?? 0));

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
  const last = states.at(-1);
  // It did become Ready, but an update has since overwritten when.
  if (ready?.at === null && last)
    return [...states.slice(0, -1), { ...last, label: 'Ready at a time that is not known', state: 'unknown' }];
  if (ready?.at == null) return withTroubles(states, host);
  states.splice(0, Infinity, ...withTroubles(states, host).filter(({ start }) => !isAfter(start, ready.at)));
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

/** Any step seems long where the evidence lacks the one that followed. So a pull is judged only if it is seen to end. */
function flagSlowPull(state: Draft, { steps }: Host): Draft {
  const index = steps.findLastIndex(({ at }) => at === state.start);
  const [step, next] = [steps[index]?.step, steps[index + 1]?.step];
  return state.state === 'working' &&
    (step === 'image-pull' || step === 'rebase') &&
    (next === 'rebase' || next === 'reboot')
    ? flagSlow(state, usualAfter(step))
    : state;
}

export function hostLanes({ hosts, bootstrapHost, bootkube, end, milestones }: History, stuck: Host[]): Lane[] {
  const names = groupBy(hosts, ({ name }) => name);
  const nodes = hosts.flatMap((host) => {
    const label = (names.get(host.name)?.length ?? 0) > 1 ? `${host.name} (${host.key})` : host.name;
    const states = chain(hostStates(host), end, !host.ready).map((one): Draft =>
      one.open && stuck.includes(host) && one.state !== 'unavailable'
        ? { ...one, label: `${one.label}: stuck`, state: 'degraded' }
        : flagSlowPull(one, host),
    );
    return lane({ phase: `${host.role}s`, kind: 'node', label, subject: { kind: 'Node', name: host.name } }, states);
  });
  const handedOver = (bootkube.pulls[0] ?? bootkube.tries[0])?.opening.time ?? milestones['api-up']?.at;
  const booting = bootstrapHost
    ? hostStates({ ...bootstrapHost, ready: null })
        .filter(({ start }) => (start ?? 0) < (handedOver ?? Infinity))
        .slice(0, 3)
    : [];
  return [
    ...lane(
      { phase: 'bootstrap', kind: 'service', label: 'Bootstrap host', subject: BOOTSTRAP },
      chain(booting.slice(0, 1), handedOver ?? end),
    ),
    ...nodes,
  ];
}
