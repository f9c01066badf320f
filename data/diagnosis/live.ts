// Most errors are harmless. One counts only if it is about the stuck step and was still true at the end.
import { greatest } from '../common/lists.js';
import { MINUTE } from '../events/stamp.js';
import { BOOTSTRAP_HOST } from '../timeline/cluster/identities.js';
import { standingConditions } from '../timeline/cluster/operators.js';
import { phaseOf, type Step } from '../timeline/steps.js';
import type { Observation } from '../timeline/observations.js';
import type { Situation } from './rule.js';

/** Retries back off to five minutes, so an error that still holds shows again within this. */
const STILL_LIVE = 10 * MINUTE;

/** The first line of the installer's last run that tried anything. A `gather` run after it does not count. */
function lastRunStart({ history, missing }: Situation): number {
  const tried = history.facts.all.filter(
    ({ installer, kind }) => installer && (kind === 'wait-started' || kind === 'wait-progress'),
  );
  const last =
    missing.step === 'config'
      ? Infinity
      : (greatest([...tried, ...history.givingUp].map(({ order }) => order)) ?? Infinity);
  return greatest(history.facts.of('installer-run').map(({ order }) => (order <= last ? order : null))) ?? -1;
}

/** `step` is the one that the line would explain. */
export function liveness(situation: Situation): (one: Observation, step: Step) => boolean {
  const { history, missing, fragment } = situation;
  const standing = new Set<Observation>([
    ...history.operators.flatMap(standingConditions),
    ...history.addons.flatMap(({ latest }) => latest ?? []),
    ...history.waits
      .filter(({ result }) => result !== 'met')
      .slice(-1)
      .flatMap(({ progress }) => progress.slice(-1)),
  ]);
  const runStart = lastRunStart(situation);
  const stuckHosts = new Map(missing.hosts.map((host) => [host.key, host]));
  const heardUntil = new Map<string | undefined, number>();
  for (const span of history.facts.of('coverage').filter(({ host }) => host)) {
    const key = history.identify(span);
    heardUntil.set(key, Math.max(heardUntil.get(key) ?? 0, span.lastTime ?? 0));
  }

  return (one, step) => {
    if (one.kind === 'operator-condition' || one.kind === 'addon' || one.kind === 'wait-progress')
      return standing.has(one);
    if (one.installer) return one.order >= runStart;
    const key = history.identify(one);
    const elsewhere = key !== undefined && key !== BOOTSTRAP_HOST && stuckHosts.size > 0 && !stuckHosts.has(key);
    const bootstrapIsPast =
      key === BOOTSTRAP_HOST &&
      step !== 'worker-ignition' &&
      !missing.suspects.some((suspect) => phaseOf(suspect) === 'bootstrap');
    if (elsewhere || bootstrapIsPast) return false;
    const holds =
      (one.kind === 'problem' && one.standing) || one.kind === 'pool-condition' || one.kind === 'node-not-ready';
    if (holds || one.lastTime === null || fragment) return true;
    // Journals are gathered at different times, so a host's line is judged against the end of that host's own.
    const end = (key === undefined ? undefined : heardUntil.get(key)) ?? history.clusterEnd ?? one.lastTime;
    return end - one.lastTime <= STILL_LIVE;
  };
}
