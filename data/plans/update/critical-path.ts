// What an update was waiting for, stretch by stretch, from its start to its end without a hole.
import { earliest, type Period, type Point } from '../../history/observations.js';
import type { UpdateHistory } from '../../history/updates/history.js';
import { isMoving } from '../../history/updates/nodes.js';
import { stageOf, type OperatorUpdate } from '../../history/updates/operators.js';
import type { Phase, PhaseId, Stretch } from '../../model/document.js';
import { groupBy, least, maxBy } from '../../model/lists.js';
import { toIso } from '../../model/stamp.js';
import { isAfter } from '../../model/time.js';
import { briefName, count, listOf } from '../../model/words.js';
import { poolsIn, type UpdateMilestones } from './phases.js';
import type { UpdateWait } from './waits.js';

/** Completes "waiting for …". */
export interface Awaited {
  phase: PhaseId;
  step: string;
  waitingFor: string;
  subjects: string[];
}

const STAGE_STEPS = [
  'etcd-and-kube-apiserver',
  'controller-manager-and-scheduler',
  'other-operators',
  'network-and-dns',
];

function ofOperators(operators: OperatorUpdate[], step = 'operators'): Awaited {
  const subjects = operators.map(({ name }) => name);
  const named = subjects.length > 4 ? count(subjects.length, 'operator') : listOf(subjects);
  return { phase: 'operators', step, waitingFor: named || 'the operators', subjects };
}

const VERBS = { draining: 'drain', updating: 'update', rebooting: 'come back from rebooting' };

function ofNodes(history: UpdateHistory, phase: PhaseId): Awaited {
  const nodes = poolsIn(history, phase).flatMap((pool) =>
    pool.nodes.filter((one) => isMoving(one) || (phase === 'masters' && one.down)),
  );
  const doing = new Set(nodes.map((node) => (node.down ? 'be Ready again' : VERBS[node.phase as keyof typeof VERBS])));
  const who = nodes.length === 1 ? briefName(nodes[0]?.name ?? '') : `${nodes.length} ${phase}`;
  const waitingFor = nodes.length > 0 ? `${who} to ${[...doing].join(' or ')}` : `the ${phase}`;
  return { phase, step: phase, waitingFor, subjects: nodes.map(({ name }) => name) };
}

/** What an update that is not over is waiting for now. */
export function awaitedNow(history: UpdateHistory, phases: Phase[]): Awaited | undefined {
  const open = phases.find(({ status }) => status === 'stalled') ?? phases.find(({ status }) => status === 'running');
  if (open?.id === 'release')
    return { phase: 'release', step: 'release', waitingFor: 'the release to be accepted', subjects: [] };
  if (open && open.id !== 'operators') return ofNodes(history, open.id);
  if (!open && history.release.state !== 'partial') return undefined;
  const left = history.operators.filter(({ isUpdated }) => isUpdated === false);
  const named = history.operators.filter(({ isAwaited }) => isAwaited);
  // It may have been any of those that are only known to have been updated by some later time.
  const isOpen = history.isAtOperators && history.operators.some(({ isUpdated }) => isUpdated === null);
  if (isOpen && named.length === 0) return ofOperators([]);
  const stage = least(left.map(({ name }) => stageOf(name)));
  const awaited = named.length > 0 ? named : left.filter(({ name }) => stageOf(name) === stage);
  return ofOperators(awaited, STAGE_STEPS[stageOf(awaited[0]?.name ?? '')]);
}

/** When the nodes that are awaited now got their turn. Until then it was waiting for others. */
function turnOf(history: UpdateHistory, awaited: Awaited | undefined): Point | undefined {
  const names = new Set(awaited?.subjects);
  const firsts = history.pools
    .flatMap(({ nodes }) => nodes.filter(({ name }) => names.has(name)))
    .map(({ steps }) => steps[0]);
  return firsts.every((step) => step?.bound === 'exact') ? (earliest(firsts) ?? undefined) : undefined;
}

/** Each thing that was awaited and came, with when it came. */
function legsOf(
  history: UpdateHistory,
  milestones: UpdateMilestones,
  turn: Point | undefined,
): [Awaited, Point | undefined][] {
  const operatorsDone = milestones['operators-updated'];
  const stages = groupBy(
    history.operators.filter(({ name }) => name !== 'machine-config' && name !== 'config-operator'),
    ({ name }) => stageOf(name),
  );
  const ofStages: [Awaited, Point][] = [];
  // A stage whose end is not known shares a stretch with the next.
  let rest: OperatorUpdate[] = [];
  for (const [stage, own] of stages) {
    const step = rest.length > 0 ? 'operators' : STAGE_STEPS[stage];
    rest = [...rest, ...own];
    const last = maxBy(own, ({ updated }) => updated?.at ?? 0)?.updated;
    // A time that was only borrowed from a later moment would put all that came after on this stage.
    const isOwn = last && isAfter((operatorsDone ?? history.completed)?.at ?? Infinity, last.at);
    if (isOwn && rest.every(({ isUpdated }) => isUpdated)) ofStages.push([ofOperators(rest.splice(0), step), last]);
  }
  const nodes = (phase: PhaseId, waitingFor: string): Awaited => ({ phase, step: phase, waitingFor, subjects: [] });
  return [
    [
      { phase: 'release', step: 'release', waitingFor: 'the release to be fetched and verified', subjects: [] },
      milestones['release-accepted'],
    ],
    ...ofStages,
    [
      rest.length > 0 || ofStages.length === 0 || history.isHosted
        ? ofOperators(rest)
        : nodes('operators', 'machine-config to begin'),
      operatorsDone,
    ],
    [
      operatorsDone && !history.isHosted
        ? nodes('masters', 'the masters to update and reboot')
        : {
            ...nodes(
              'operators',
              `the ${ofStages.length > 0 ? 'other ' : ''}operators${history.isHosted ? '' : ' and the masters'}`,
            ),
            step: 'control-plane',
          },
      milestones['control-plane-updated'] ?? turn,
    ],
    [
      nodes('workers', 'the workers to update and reboot'),
      history.completed ? (milestones['workers-updated'] ?? turn) : undefined,
    ],
  ];
}

export function updatePath(
  history: UpdateHistory,
  milestones: UpdateMilestones,
  waits: UpdateWait[],
  awaited: Awaited | undefined,
  period: Period | undefined,
): Stretch[] {
  if (!period) return [];
  const path: Stretch[] = [];
  let [from, isBounded] = [period.start, false];
  const add = (what: Awaited, to: number, end?: Point): void => {
    if (to <= from) return;
    const own = waits
      .filter(({ start }) => isAfter(to, start.at))
      .filter(({ phase, subject, for: limit }) =>
        what.phase === 'operators'
          ? limit === 'operator-update' && what.subjects.includes(subject)
          : phase === what.phase,
      );
    const normal = own.some(({ result }) => result === 'timed-out') ? false : null;
    const bounded = isBounded || (end !== undefined && end.bound !== 'exact');
    const evidence = end?.evidence ?? own.slice(0, 3).flatMap((wait) => wait.evidence);
    path.push({ ...what, start: toIso(from), end: toIso(to), open: !end, normal, evidence, bounded });
    [from, isBounded] = [to, end?.bound !== 'exact'];
  };
  for (const [what, end] of legsOf(history, milestones, turnOf(history, awaited)))
    if (end?.at != null) add(what, Math.min(end.at, period.end), end);
  add(
    awaited ?? {
      phase: 'operators',
      step: 'unknown',
      waitingFor: 'something that the evidence no longer shows',
      subjects: [],
    },
    period.end,
  );
  return path;
}
