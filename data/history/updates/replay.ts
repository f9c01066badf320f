// An update as it stood at a moment. Its times come from all of the evidence, as those of a replayed install do.
import type { EpochMs } from '../../model/stamp.js';
import { isAfter } from '../../model/time.js';
import { isUnhealthy } from '../cluster/operators.js';
import { Observations, type Observation, type Point } from '../observations.js';
import { cutObservation } from '../replay.js';
import type { UpdateHistory } from './history.js';
import { phaseAfter, type NodeUpdate } from './nodes.js';
import type { OperatorUpdate } from './operators.js';
import { isOfControlPlane, type PoolUpdate } from './pools.js';

export function replayUpdate(full: UpdateHistory, time: EpochMs): UpdateHistory {
  if (!isAfter(full.end, time)) return full;
  const isPast = (at: EpochMs | null | undefined): boolean => at != null && at <= time;
  const past = <P extends Point>(point: P | null): P | null => (isPast(point?.at) ? point : null);
  const seen = <O extends Observation>(one: O | undefined): O | undefined => (isPast(one?.time) ? one : undefined);
  const until = <O extends Observation>(all: O[]): O[] => all.filter(seen).map((one) => cutObservation(one, time));
  const completed = past(full.completed);

  function operatorThen(operator: OperatorUpdate): OperatorUpdate {
    const [started, updated] = [past(operator.started), past(operator.updated)];
    const conditions = until(operator.conditions);
    const latest = new Map(conditions.map((one) => [one.condition, one]));
    const isKnownLater =
      operator.isUpdated === false || operator.updated?.bound === 'exact' || isAfter(operator.started?.at, time);
    const isUpdated = updated !== null || completed !== null || (isKnownLater ? false : null);
    const complaints = [...latest.values()].filter(isUnhealthy);
    return {
      ...operator,
      started,
      updated,
      isUpdated,
      isAwaited: started !== null && !updated,
      conditions,
      complaints,
    };
  }

  function nodeThen(node: NodeUpdate, pool: PoolUpdate): NodeUpdate {
    const [steps, updated] = [node.steps.filter(past), past(node.updated)];
    const isWaiting = node.phase === 'pending' || node.steps[0]?.bound === 'exact' || isAfter(pool.started?.at, time);
    const idle = node.phase === 'paused' ? 'paused' : isWaiting ? 'pending' : 'unknown';
    const phase = updated || past(pool.finished) ? 'updated' : (phaseAfter(steps) ?? idle);
    const [down, failures] = [seen(node.down), until(node.failures)];
    return { ...node, steps, updated, phase, config: undefined, isDegraded: false, down, failures };
  }

  function poolThen(pool: PoolUpdate): PoolUpdate {
    const nodes = pool.nodes.map((node) => nodeThen(node, pool));
    const finished = past(pool.finished);
    const isDone =
      finished !== null || (completed !== null && pool.isDone && (isOfControlPlane(pool.name) || !pool.finished));
    const updated = isDone ? pool.total : nodes.filter(({ phase }) => phase === 'updated').length;
    const [started, complaints] = [past(pool.started), until(pool.complaints)];
    // A node that is only known to have been updated by some later time may have been by then.
    const isKnown = nodes.length === pool.total ? nodes.every(({ phase }) => phase !== 'unknown') : pool.updated === 0;
    const isCounted = pool.isCounted && (isDone || isKnown);
    return { ...pool, nodes, started, finished, isDone, isCounted, updated, degraded: 0, movedOn: false, complaints };
  }

  const { release, nodesBegan } = full;
  const operators = full.operators.map(operatorThen);
  const isAtOperators = nodesBegan
    ? !past(nodesBegan)
    : operators.some(({ name, isUpdated }) => name !== 'machine-config' && !isUpdated);
  const state = completed ? 'completed' : release.state === 'requested' ? 'requested' : 'partial';
  // A condition's message is that of the capture, and says nothing of an earlier moment.
  const happened = full.observed.all.filter(({ kind }) => kind !== 'version-condition' && kind !== 'pod');
  return {
    ...full,
    release: { ...release, state, end: completed?.at ?? null, until: null },
    observed: new Observations([
      ...until(happened),
      ...happened.filter(({ kind, time: at }) => kind === 'setting' && !isPast(at)),
    ]),
    end: time,
    completed,
    releaseSteps: until(full.releaseSteps),
    progress: undefined,
    failing: seen(full.failing),
    refusal: seen(full.refusal),
    nextRefusal: seen(full.nextRefusal),
    operators,
    nodesBegan: past(nodesBegan),
    isAtOperators,
    pools: full.pools.map(poolThen),
    strayFailures: until(full.strayFailures),
    strayComplaints: until(full.strayComplaints),
  };
}
