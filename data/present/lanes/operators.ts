import type { Operator } from '../../history/cluster/operators.js';
import type { History } from '../../history/history.js';
import { cited } from '../../history/observations.js';
import type { Lane, MarkState } from '../../model/document.js';
import { SECOND } from '../../model/stamp.js';
import { clusterOperator } from '../../model/subject.js';
import { isNear } from '../../model/time.js';
import type { ConditionStatus, ConditionType } from '../../model/vocabulary.js';
import { clipped } from '../../model/words.js';
import { chain, lane, MOST_STATES, type Draft } from './marks.js';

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
      change.condition === 'Available' && change.status === 'True' && isNear(change.at, available?.at, 5 * SECOND);
    states.push({
      label,
      state,
      start: change.at,
      bound: isFirst ? available?.bound : change.bound,
      detail: change.message && clipped(change.message, 200),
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
        { phase: 'operators', kind: 'operator', label: operator.name, subject: clusterOperator(operator.name) },
        chain(operatorStates(operator), end, !operator.available),
      ),
    );
}
