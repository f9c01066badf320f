// Everything that is known of one update, before anything is concluded from it.
import { greatest, unique } from '../../model/lists.js';
import { MINUTE, type EpochMs } from '../../model/stamp.js';
import { isAfter } from '../../model/time.js';
import { findOperators } from '../cluster/operators.js';
import {
  earliest,
  evidenceOf,
  Observations,
  pointOf,
  type Observation,
  type Observed,
  type Point,
} from '../observations.js';
import { degradedDaemons } from './hearsay.js';
import { awaitedIn, boundedByLater, operatorUpdates, type OperatorUpdate } from './operators.js';
import { poolUpdates, type PoolUpdate } from './pools.js';
import { newest, type Release } from './releases.js';
import { LEAD_IN } from './window.js';

export type VersionCondition = Observed<'version-condition'>;

export interface UpdateHistory {
  release: Release<Observation>;
  /** What happened during it and, if it is the last, how things stood at capture. */
  observed: Observations;
  /** The last moment that the evidence speaks of, or else when the next update began. */
  end: EpochMs | null;
  started: Point | null;
  /** When the CVO was done: the operators and the masters, but not the workers. */
  completed: Point | null;
  releaseSteps: Observed<'release-step'>[];
  progress: VersionCondition | undefined;
  failing: VersionCondition | undefined;
  /** Why the CVO will not take the release. */
  refusal: Observation | undefined;
  /** Why it will not take another, which was asked for since. */
  nextRefusal: VersionCondition | undefined;
  /** Its control plane runs elsewhere, and each NodePool is updated apart. */
  isHosted: boolean;
  operators: OperatorUpdate[];
  /** When machine-config's turn came, which is the last. */
  nodesBegan: Point | null;
  /** In a replay: later evidence shows the operators done only after this moment. */
  isAtOperators?: boolean;
  pools: PoolUpdate[];
  /** Events that say that a drain failed, but not whose. */
  strayFailures: Observed<'drain-failure'>[];
  /** Lines in which a daemon says that it is degraded, where nothing else says how the nodes stand. */
  strayComplaints: Observation[];
}

/** These say what things are, whenever they were seen. */
const TIMELESS = new Set<Observation['kind']>(['cluster', 'setting', 'listed', 'host', 'operator', 'baseline']);
const STATES = new Set<Observation['kind']>([
  'version-condition',
  'pool',
  'pool-condition',
  'node-config',
  'budget-spent',
  'pod',
  'last-lines',
]);
/** These are the install's own. */
const OF_INSTALL = new Set<Observation['kind']>(['landmark', 'service', 'addon', 'controller', 'trouble']);

const heldAtCapture = (one: Observation): boolean =>
  STATES.has(one.kind) ||
  one.time === null ||
  ('via' in one && one.via === 'snapshot') ||
  ('standing' in one && one.standing === true);

function belongsTo({ start, until }: Release<unknown>, one: Observation): boolean {
  if (TIMELESS.has(one.kind)) return true;
  if (OF_INSTALL.has(one.kind) || one.kind.startsWith('wait-') || one.kind.startsWith('installer-')) return false;
  if (heldAtCapture(one) && until === null) return true;
  if (STATES.has(one.kind) || one.time === null) return false;
  return !isAfter(start, one.lastTime, one.kind === 'release-step' ? LEAD_IN : 0) && !isAfter(one.time, until);
}

/** Before 4.11 a release entered the history first, and its refusal was the reason for Failing. */
const REFUSED =
  /update cannot be verified|image may not be safe to use|may not be safe to apply|[Uu]nable to download and prepare the update|could not download the update|(?:^Failing=True.*|[Mm]essage:\W*)Precondition \\?"/s;
/** An entry's acceptedRisks quote the same failures, which were overridden. */
const OVERRIDDEN = /accepted ?risks|update was forced|Forced through/i;

const refuses = ({ whole, text }: Observation): boolean =>
  REFUSED.test(whole ?? text) && !OVERRIDDEN.test(whole ?? text);

/** A CVO that restarts goes through the steps again, so only those up to the first acceptance count. */
function releaseStepsOf({ to, start, state }: Release<unknown>, observed: Observations): Observed<'release-step'>[] {
  const own = observed
    .of('release-step')
    .filter(
      ({ version, time }) =>
        (version ?? to) === (to ?? version) && (state === 'requested' || !isAfter(time, start, 10 * MINUTE)),
    );
  const accepted = own.findIndex(({ step }) => step === 'accepted');
  return accepted < 0 ? own : own.slice(0, accepted + 1);
}

/** Who is done when the version history says Completed. */
export const controlPlaneOf = ({ isHosted }: UpdateHistory): string =>
  isHosted ? 'operators' : 'operators and masters';

/** `all` is the evidence of one cluster. */
export function reconstructUpdate(
  release: Release<Observation>,
  all: Observation[],
  capturedAt: EpochMs | null,
): UpdateHistory {
  const observed = new Observations(all.filter((one) => belongsTo(release, one)));
  const end = release.until ?? greatest([capturedAt, release.end]);
  const { entry, state } = release;
  const isAccepted = state !== 'requested';
  const condition = (name: VersionCondition['condition']): VersionCondition | undefined =>
    newest(observed.of('version-condition').filter((one) => one.condition === name));
  const isApplying = state === 'partial';
  const progress = isApplying ? condition('Progressing') : undefined;
  const failing = isApplying && condition('Failing')?.status === 'True' ? condition('Failing') : undefined;
  const releaseSteps = releaseStepsOf(release, observed);
  const verdict = condition('ReleaseAccepted');
  const isRefused = verdict?.status === 'False' && (!isAccepted || (isApplying && verdict.version === release.to));
  const complaints = [failing, progress, ...(entry ? [] : observed.of('problem'))];
  const lastStep = entry ? undefined : releaseSteps.at(-1);

  const awaited = unique([
    ...[progress, failing].flatMap((one) => awaitedIn(one?.message ?? '')),
    ...(isApplying ? observed.of('update-summary').flatMap((one) => one.awaited ?? []) : []),
  ]);
  const operators = isAccepted ? operatorUpdates(release, observed, findOperators(observed), awaited) : [];
  const isHosted = observed.of('cluster').some(({ masters }) => masters === 0);
  const pools = isAccepted && !isHosted ? poolUpdates(release, observed, operators, end) : [];
  const ended = entry && { ...evidenceOf(entry), pointer: entry.pointer?.replace(/startedTime$/, 'completionTime') };
  const completed: Point | null =
    state === 'completed'
      ? {
          at: release.end,
          bound: release.end === null ? 'at-or-before' : 'exact',
          order: 0,
          evidence: ended ? [ended] : [],
        }
      : null;
  const firstPool = earliest(pools.map(({ started }) => (isAfter(started?.at, release.end) ? null : started)));
  const nodesBegan =
    operators.find(({ name }) => name === 'machine-config')?.started ??
    (firstPool ? { ...firstPool, bound: 'at-or-before' as const } : null);
  const placed = new Set(pools.flatMap(({ nodes }) => nodes.flatMap(({ failures }) => failures)));
  return {
    release,
    observed,
    end,
    started: entry && release.start !== null ? pointOf(entry) : null,
    completed,
    releaseSteps,
    progress,
    failing,
    refusal: isRefused
      ? verdict
      : (complaints.find((one) => one && refuses(one)) ?? (lastStep?.step === 'refused' ? lastStep : undefined)),
    nextRefusal: verdict?.status === 'False' && isAccepted && verdict.version !== release.to ? verdict : undefined,
    isHosted,
    operators: boundedByLater(operators, nodesBegan, completed),
    nodesBegan,
    pools,
    strayFailures: observed.of('drain-failure').filter((one) => !one.node && !placed.has(one)),
    strayComplaints: pools.some(({ nodes }) => nodes.some(({ config }) => config?.state))
      ? []
      : degradedDaemons(observed, end),
  };
}
