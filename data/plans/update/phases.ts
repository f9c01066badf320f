// The four phases of an update, and the moments between them.
import { cited, earliest, pointOf, type Point } from '../../history/observations.js';
import type { UpdateHistory } from '../../history/updates/history.js';
import { isMoving } from '../../history/updates/nodes.js';
import type { PoolUpdate } from '../../history/updates/pools.js';
import type { Phase, PhaseId, Status, UpdateMilestoneId } from '../../model/document.js';
import { maxBy } from '../../model/lists.js';
import { toIsoOrNull } from '../../model/stamp.js';
import { isAfter } from '../../model/time.js';
import type { Obstacle } from './obstacles.js';
import { phaseOfPool } from './waits.js';

export type UpdateMilestones = Partial<Record<UpdateMilestoneId, Point>>;

const latest = (points: (Point | null)[]): Point | undefined =>
  points.includes(null) ? undefined : (maxBy(points, (point) => point?.at ?? 0) ?? undefined);

const bound = (point: Point | null | undefined): Point | undefined =>
  point ? { ...point, bound: 'at-or-before' } : undefined;

export const poolsIn = ({ pools }: UpdateHistory, phase: PhaseId): PoolUpdate[] =>
  pools.filter(({ name, isGuessed }) => !isGuessed && phaseOfPool(name) === phase);

export function updateMilestones(history: UpdateHistory): UpdateMilestones {
  const { release, releaseSteps, started, completed, nodesBegan, operators } = history;
  const step = (wanted: string): Point | undefined =>
    releaseSteps.filter((one) => one.step === wanted).map((one) => pointOf(one))[0];
  const others = operators.filter(({ name }) => name !== 'machine-config');
  const workers = poolsIn(history, 'workers').filter(({ paused }) => !paused);
  const masters = poolsIn(history, 'masters');
  // The times of most operators are bounds, and the end of the whole is no more than the loosest of them.
  const lastOperator = others.every(({ isUpdated }) => isUpdated)
    ? latest(others.map(({ updated }) => updated))
    : undefined;
  return {
    'update-requested': earliest([step('retrieving'), release.state === 'requested' ? bound(started) : undefined]),
    'release-accepted':
      release.state === 'requested' || history.refusal ? undefined : (step('accepted') ?? started ?? undefined),
    'operators-updated':
      nodesBegan ?? (isAfter(completed?.at ?? Infinity, lastOperator?.at) ? lastOperator : undefined),
    'masters-updated': latest(masters.map(({ finished }) => finished)),
    'control-plane-updated': completed ?? undefined,
    'workers-updated': latest(workers.map(({ finished }) => finished)),
  };
}

function phase(
  id: PhaseId,
  status: Status,
  start: Point | null | undefined,
  end?: Point | null,
  also: Phase['evidence'] = [],
): Phase {
  const closed = status === 'done' && !isAfter(start?.at, end?.at) ? end : undefined;
  return {
    id,
    status,
    start: toIsoOrNull(start?.at),
    end: toIsoOrNull(closed?.at),
    bounded: [start, closed].some((point) => point && point.bound !== 'exact'),
    evidence: [...(start?.evidence ?? []), ...(closed?.evidence ?? []), ...also].slice(0, 4),
  };
}

export function updatePhases(history: UpdateHistory, milestones: UpdateMilestones, obstacles: Obstacle[]): Phase[] {
  const { release, completed, nodesBegan, operators, observed } = history;
  const stalledIn = obstacles[0]?.phase;
  const isStalled = (id: PhaseId): boolean =>
    id === 'operators' ? stalledIn === id : obstacles.some((one) => one.phase === id);
  const open = (id: PhaseId): Status =>
    isStalled(id) ? 'stalled' : release.state === 'superseded' ? 'no-evidence' : 'running';
  const isAccepted = release.state !== 'requested' && !history.refusal;
  const [requested, accepted] = [milestones['update-requested'], milestones['release-accepted']];
  const hasRelease =
    release.entry !== undefined || history.releaseSteps.length > 0 || operators.some(({ isUpdated }) => isUpdated);
  const first = phase(
    'release',
    isAccepted ? (hasRelease ? 'done' : 'no-evidence') : open('release'),
    requested ?? (isAccepted ? null : history.started),
    accepted,
    cited(history.refusal),
  );
  if (!isAccepted)
    return [first, ...(['operators', 'masters', 'workers'] as const).map((id) => phase(id, 'blocked', null))];

  const counted = observed.of('update-summary').findLast((one) => one.operators)?.operators;
  const left = operators.filter(
    ({ name, isUpdated, isAwaited }) => name !== 'machine-config' && (isUpdated === null ? isAwaited : !isUpdated),
  );
  const isAtNodes =
    nodesBegan !== null ||
    operators.some(
      (one) => one.name === 'machine-config' && one.isAwaited && !one.isUpdated && one.complaints.length === 0,
    ) ||
    milestones['operators-updated'] !== undefined;
  const areOperatorsDone =
    completed !== null ||
    (!isStalled('operators') &&
      !history.isAtOperators &&
      left.length === 0 &&
      (isAtNodes ||
        (counted !== undefined && counted.total - counted.updated <= 1) ||
        operators.some(({ isUpdated }) => isUpdated)));
  const isSeen = release.entry !== undefined || operators.length > 0 || isStalled('operators');
  const operatorStatus = areOperatorsDone ? 'done' : isSeen ? open('operators') : 'no-evidence';

  function ofNodes(id: 'masters' | 'workers'): Phase {
    const all = poolsIn(history, id);
    const pools = all.filter(({ paused }) => !paused);
    const evidence = all.flatMap((pool) => pool.evidence);
    const seen = earliest(pools.map(({ started }) => started));
    // Every pool gets its new config at once, as machine-config's turn comes.
    const isBounded = nodesBegan && seen?.bound !== 'exact' && (id === 'masters' || seen);
    const began = isBounded ? { ...nodesBegan, bound: 'at-or-after' as const } : seen;
    if (isStalled(id)) return phase(id, 'stalled', began, null, evidence);
    const hasNone = history.isHosted || (id === 'workers' && observed.of('pool').some(({ pool }) => pool === 'worker'));
    if (all.length === 0 ? hasNone : pools.length === 0)
      return phase(id, all.length > 0 ? 'blocked' : 'not-applicable', null, null, evidence);
    if (id === 'masters' && completed)
      return phase(id, 'done', began, milestones['masters-updated'] ?? bound(completed), evidence);
    if (pools.length > 0 && pools.every(({ isDone }) => isDone))
      return phase(id, 'done', began, milestones[`${id}-updated`], evidence);
    // A worker that moves says nothing of masters that were not collected.
    const isImplied = pools.length > 0 || operators.length > 0;
    const isUnderWay =
      (began !== undefined && isImplied) || pools.some(({ updated, nodes }) => updated > 0 || nodes.some(isMoving));
    const areAllPending = pools.every(
      ({ nodes }) => nodes.length > 0 && nodes.every((node) => node.phase === 'pending'),
    );
    if (id === 'workers' && pools.length > 0 && areAllPending && !isUnderWay && !completed)
      return phase(id, 'blocked', null, null, evidence);
    if (isUnderWay || (pools.length > 0 && areOperatorsDone)) return phase(id, open(id), began, null, evidence);
    return phase(
      id,
      operatorStatus === 'running' || operatorStatus === 'stalled' ? 'blocked' : 'no-evidence',
      null,
      null,
      evidence,
    );
  }

  return [
    first,
    phase('operators', operatorStatus, accepted, milestones['operators-updated'], cited(history.progress)),
    ofNodes('masters'),
    ofNodes('workers'),
  ];
}
