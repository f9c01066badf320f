// The lanes of an update: its release, its operators in the order in which they went, and each pool with its nodes.
import { cited, type Point } from '../../history/observations.js';
import type { UpdateHistory } from '../../history/updates/history.js';
import { isMoving, type NodeUpdate } from '../../history/updates/nodes.js';
import { stageOf, type OperatorUpdate } from '../../history/updates/operators.js';
import type { PoolUpdate } from '../../history/updates/pools.js';
import type { Lane, MarkState } from '../../model/document.js';
import { groupBy } from '../../model/lists.js';
import type { EpochMs } from '../../model/stamp.js';
import { clusterOperator } from '../../model/subject.js';
import { isAfter } from '../../model/time.js';
import type { NodeUpdateStep } from '../../model/update-facts.js';
import type { UpdateLimit } from '../../model/update-records.js';
import { briefName, duration } from '../../model/words.js';
import type { UpdateAssessment } from '../../plans/update/assessment.js';
import { phaseOfPool, type UpdateWait } from '../../plans/update/waits.js';
import { criticalPathLane } from '../lanes/index.js';
import { chain, lane, MOST_STATES, type Draft } from '../lanes/marks.js';

const at = (point: Point | null | undefined, label: string, state: MarkState, detail?: string): Draft[] =>
  point ? [{ label, state, start: point.at, bound: point.bound, detail, evidence: point.evidence }] : [];

const inOrder = (drafts: Draft[]): Draft[] => drafts.toSorted((a, b) => (a.start ?? 0) - (b.start ?? 0));

const RELEASE_STATES = {
  retrieving: ['Fetching and verifying', 'working'],
  verified: ['Verified: loading and checking', 'working'],
  accepted: ['Accepted', 'available'],
  refused: ['Refused', 'unavailable'],
} as const;

function releaseLane({ history, milestones }: UpdateAssessment): Lane[] {
  const { releaseSteps, refusal, release, end } = history;
  const accepted = milestones['release-accepted'];
  // A release that is refused is tried again and again, and the first try shows how.
  const firsts = [
    ...groupBy(
      releaseSteps.filter(({ step }) => step !== 'accepted'),
      ({ step }) => step,
    ).values(),
  ];
  const steps = firsts.flatMap(([one]): Draft[] =>
    one
      ? [
          {
            label: RELEASE_STATES[one.step][0],
            state: RELEASE_STATES[one.step][1],
            start: one.time,
            evidence: cited(one),
          },
        ]
      : [],
  );
  const refused: Draft[] = refusal
    ? [
        {
          label: 'Refused',
          state: 'unavailable',
          start: refusal.time,
          detail: refusal.text.slice(0, 300),
          evidence: cited(refusal),
        },
      ]
    : [];
  const states = [...steps.filter(({ label }) => !refusal || label !== 'Refused'), ...refused];
  const isVerified = release.entry?.kind === 'release' && release.entry.verified;
  return lane({ phase: 'release', kind: 'service', label: release.to ? `Release ${release.to}` : 'Release' }, [
    ...chain(inOrder(states), accepted?.at ?? end, !accepted),
    ...at(accepted, 'Accepted', 'available', isVerified ? 'Its signature was verified.' : undefined),
  ]);
}

function operatorStates(operator: OperatorUpdate, { started: began }: UpdateHistory): Draft[] {
  const { started, updated, isUpdated, isAwaited, conditions } = operator;
  const isKnown = started !== null || isUpdated === false || updated?.bound === 'exact';
  const idle: [string, MarkState] =
    isAwaited && !started && !isUpdated
      ? ['Its turn has come', 'progressing']
      : isKnown && (started ?? !isUpdated)
        ? ['Waiting its turn', 'waiting']
        : ['Waiting or updating', 'unknown'];
  const first = began && { ...began, evidence: [...operator.evidence, ...began.evidence] };
  const progress = [
    ...(isUpdated && !updated ? at(first, 'Updated, at a time that is not known', 'unknown') : at(first, ...idle)),
    ...at(started, 'Updating', 'progressing'),
    ...at(updated, 'Updated', 'available'),
  ];
  const troubles = new Map<string, Draft>();
  const changes = [
    ...progress.map((draft) => ({ draft, condition: undefined })),
    ...conditions
      .filter(({ condition, time }) => condition !== 'Progressing' && time !== null)
      .map((one) => {
        const isBad = (one.status === 'True') === (one.condition === 'Degraded');
        const [label, state] =
          one.condition === 'Degraded'
            ? (['Degraded', 'degraded'] as const)
            : (['Unavailable', 'unavailable'] as const);
        const start = Math.max(one.time ?? 0, began?.at ?? 0);
        const bound = start === one.time ? undefined : ('at-or-before' as const);
        return {
          draft: {
            label: isBad ? label : '',
            state,
            start,
            bound,
            detail: one.message?.slice(0, 200),
            evidence: cited(one),
          },
          condition: one.condition,
        };
      }),
  ].sort((a, b) => (a.draft.start ?? 0) - (b.draft.start ?? 0));
  const states: Draft[] = [];
  let base: Draft | undefined;
  for (const { draft, condition } of changes) {
    if (!condition) base = draft;
    else if (draft.label) troubles.set(condition, draft);
    else troubles.delete(condition);
    const shown = troubles.get('Available') ?? troubles.get('Degraded') ?? base;
    if (shown && shown.label !== states.at(-1)?.label)
      states.push({ ...shown, start: draft.start, bound: draft.bound });
  }
  return states.slice(-MOST_STATES);
}

function operatorLanes({ history }: UpdateAssessment, end: EpochMs | null): Lane[] {
  const turn = ({ updated, started, isUpdated }: OperatorUpdate): number =>
    updated?.at ?? (isUpdated ? 0 : (started?.at ?? 0) + 1e14);
  return history.operators
    .toSorted((a, b) => stageOf(a.name) - stageOf(b.name) || turn(a) - turn(b))
    .flatMap((operator) =>
      lane(
        { phase: 'operators', kind: 'operator', label: operator.name, subject: clusterOperator(operator.name) },
        chain(operatorStates(operator, history), end, !operator.isUpdated || operator.complaints.length > 0),
      ),
    );
}

/** What a node is doing once it has taken a step, until it takes the next. */
const NODE_STEP_NAMES: Record<NodeUpdateStep, string> = {
  cordon: 'Cordoned',
  drain: 'Draining',
  drained: 'Drained',
  'os-update': 'Updating the OS',
  reboot: 'Rebooting',
  booted: 'Rebooted',
  uncordon: 'Uncordoned, updated',
};

const PHASE_LABELS = {
  draining: 'Draining',
  updating: 'Updating the OS',
  rebooting: 'Rebooting',
  pending: 'Waiting its turn',
  paused: 'Paused',
  unknown: 'Not known',
  updated: 'Updated',
};

function nodeStates(
  node: NodeUpdate,
  pool: PoolUpdate,
  { history, obstacles }: UpdateAssessment,
  end: EpochMs | null,
): Draft[] {
  const { phase, steps, updated, config, down } = node;
  const evidence = config ? cited(config) : pool.evidence;
  const from = pool.started ?? history.started;
  const isIdle = phase === 'pending' || phase === 'paused' || steps[0]?.bound === 'exact';
  const hasPresent = steps.length > 0 && (phase === 'draining' || steps.at(-1)?.step !== 'cordon');
  // All that is known of when its present phase began is that it had by the end.
  const now =
    isMoving(node) && !hasPresent ? { at: history.end, bound: 'at-or-before' as const, order: 0, evidence } : null;
  // Its present phase is then only a point at the end, with no room for a label of its own.
  const busy = `Waiting or updating${now ? `; ${PHASE_LABELS[phase]} when collected` : ''}`;
  const before: [string, MarkState] = isIdle
    ? [PHASE_LABELS[phase === 'paused' ? phase : 'pending'], 'waiting']
    : [phase === 'updated' && !updated ? 'Updated, at a time that is not known' : busy, 'unknown'];
  const states = [
    ...at(from && { ...from, bound: 'exact', evidence }, ...before),
    ...steps
      .filter(({ step }) => step !== 'uncordon')
      .flatMap((step) => at(step, NODE_STEP_NAMES[step.step], 'working')),
    ...at(now, PHASE_LABELS[phase], 'working'),
    ...at(updated, updated?.bound === 'exact' ? NODE_STEP_NAMES.uncordon : 'Updated', 'available'),
    ...(down && !isMoving(node)
      ? at(
          {
            at: Math.max(down.time ?? history.end ?? 0, from?.at ?? 0),
            bound: down.time === null ? 'at-or-before' : 'exact',
            order: 0,
            evidence: cited(down),
          },
          'NotReady',
          'unavailable',
        )
      : []),
  ];
  const marks = chain(inOrder(states), end, phase !== 'updated' || down !== undefined);
  const [last, obstacle] = [marks.at(-1), obstacles.find((one) => one.node === node)];
  if (!last || !obstacle) return marks;
  const word = obstacle.kind === 'drain-blocked' ? 'blocked' : obstacle.kind === 'node-degraded' ? 'degraded' : 'stuck';
  const state = obstacle.kind === 'node-not-back' ? 'unavailable' : 'degraded';
  const detail = (config?.reason ?? obstacle.lines[0]?.text)?.slice(0, 300);
  return [
    ...marks.slice(0, -1),
    { ...last, label: `${last.label}: ${word}`, state, detail, evidence: obstacle.evidence },
  ];
}

function poolLanes(pool: PoolUpdate, update: UpdateAssessment, end: EpochMs | null): Lane[] {
  const { name, started, finished, paused, complaints, updated, total, isDone, evidence } = pool;
  const phase = phaseOfPool(name);
  const tally = pool.isCounted ? `, ${updated} of ${total} updated` : '';
  const [complaint] = complaints.filter(({ time }) => time !== null && !isDone);
  const idle = update.history.started && { ...update.history.started, evidence };
  const states = [
    ...(isDone || !pool.isCounted
      ? []
      : at(
          isAfter(started?.at ?? Infinity, idle?.at) ? idle : null,
          paused ? `Paused${tally}` : 'Waiting its turn',
          'waiting',
        )),
    ...at(started, isDone ? 'Updating' : `Updating${tally}`, 'progressing'),
    ...(complaint
      ? at(
          {
            at: Math.max(complaint.time ?? 0, started?.at ?? idle?.at ?? 0),
            bound: 'exact',
            order: 0,
            evidence: cited(...complaints),
          },
          `Degraded${tally}`,
          'degraded',
        )
      : []),
    ...at(finished, `All ${total} updated`, 'available'),
  ];
  const stuck = new Set(update.obstacles.map(({ node }) => node));
  // In a pool of hundreds, the few that it is waiting for must not be lost among the rest.
  const urgency = (node: NodeUpdate): number => (stuck.has(node) ? 0 : node.down ? 1 : isMoving(node) ? 2 : 3);
  const turn = (node: NodeUpdate): number => node.steps[0]?.at ?? node.updated?.at ?? 1e14;
  return [
    ...lane(
      { phase, kind: 'rollout', label: `Pool ${name}`, subject: { kind: 'MachineConfigPool', name } },
      chain(inOrder(states), end, !isDone),
    ),
    ...pool.nodes
      .toSorted((a, b) => urgency(a) - urgency(b) || turn(a) - turn(b))
      .flatMap((node) =>
        lane(
          { phase, kind: 'node', label: node.name, subject: { kind: 'Node', name: node.name } },
          nodeStates(node, pool, update, end),
        ),
      ),
  ];
}

const LIMIT_NAMES: Record<UpdateLimit, string> = {
  'operator-update': 'Wait for',
  'operator-degraded': 'Degraded:',
  drain: 'Drain of',
};
const MOST_LIMITS = 4;

/** Of each kind in each phase, those that came closest to running out. */
export const tightestWaits = (waits: UpdateWait[]): UpdateWait[] => {
  const used = ({ start, end, limit }: UpdateWait): number => ((end ?? 0) - (start.at ?? 0)) / limit;
  return [...groupBy(waits, (wait) => `${wait.phase} ${wait.for}`).values()].flatMap((own) =>
    own
      .sort((a, b) => used(b) - used(a))
      .filter(({ result }, index) => index === 0 || result !== 'met')
      .slice(0, MOST_LIMITS),
  );
};

const limitLanes = ({ waits }: UpdateAssessment): Lane[] =>
  tightestWaits(waits).flatMap(({ for: kind, subject, phase, limit, start, end, result, isOpen, evidence }) =>
    lane(
      { phase, kind: 'wait', label: `${LIMIT_NAMES[kind]} ${briefName(subject)}` },
      [
        {
          label: `${duration(limit)} limit: ${result === 'timed-out' ? 'ran out' : isOpen ? 'still open' : 'met'}`,
          state: result === 'timed-out' ? 'timed-out' : 'waiting',
          start: start.at,
          end,
          bound: start.bound,
          deadline: (start.at ?? 0) + limit,
          open: isOpen || undefined,
          evidence,
        },
      ],
      `${kind}/${subject}`,
    ),
  );

export function updateLanes(update: UpdateAssessment): Lane[] {
  const end = update.period?.end ?? update.history.end;
  return [
    ...criticalPathLane(update.criticalPath, update.outcome === 'stuck'),
    ...releaseLane(update),
    ...limitLanes(update),
    ...operatorLanes(update, end),
    ...update.history.pools.flatMap((pool) => poolLanes(pool, update, end)),
  ];
}
