// Pods under the lanes of their operator and their node. A healthy install restarts dozens, so those share a row.
import type { PodRecord } from '../../model/cluster-records.js';
import { exitOf, podStanding } from '../../model/cluster-words.js';
import type { Lane, Timeline } from '../../model/document.js';
import type { Subject } from '../../model/subject.js';
import { briefName, count } from '../../model/words.js';
import type { Placed } from './placed.js';
import type { Row } from './rows.js';

/** So many unhealthy pods of one lane get rows of their own. */
const MOST_APART = 6;

export const podsUnder = ({ pods = [] }: Timeline, { kind, label }: Pick<Row, 'kind' | 'label'>): PodRecord[] =>
  pods.filter(({ operator, node }) =>
    kind === 'operator' ? operator === label : kind === 'node' && node !== null && briefName(node) === briefName(label),
  );

export const podSubject = ({ namespace, name }: PodRecord): Subject => ({ kind: 'Pod', namespace, name });

export function podMarks(pod: PodRecord, laneId: string, capturedAt: string | null): Placed[] {
  const at = (time: string, key: string): Pick<Placed, 'id' | 'start' | 'end' | 'from' | 'to' | 'pod'> => ({
    id: `${laneId}/pod/${pod.namespace}/${pod.name}/${key}`,
    start: time,
    end: time,
    from: Date.parse(time),
    to: Date.parse(time),
    pod,
  });
  const exits = pod.containers.flatMap((container): Placed[] => {
    const { name, exit, restarts, lastWords, evidence } = container;
    if (!exit?.at) return [];
    const earlier = restarts > 1 ? ` It restarted ${restarts} times, and only the last time is recorded.` : '';
    return [
      {
        ...at(exit.at, name),
        label: `${pod.name} ${restarts > 0 ? 'restarted' : 'ended'}`,
        look: pod.ready ? 'progressing' : 'unavailable',
        detail: `Its container ${name} ended with ${exitOf(container)}.${earlier}`,
        evidence: [...lastWords.slice(-1), ...evidence],
      },
    ];
  });
  if (pod.ready || !capturedAt) return exits;
  const since = pod.created ?? capturedAt;
  // Only how it stood at the capture is known, so its life is drawn as unknown.
  const life: Placed = {
    ...at(since, ''),
    end: capturedAt,
    to: Math.max(Date.parse(capturedAt), Date.parse(since)),
    label: `When collected: ${podStanding(pod)}`,
    look: 'unknown',
    evidence: [
      ...pod.containers.flatMap(({ lastWords, evidence }) => [...lastWords.slice(-1), ...evidence]),
      ...pod.evidence,
    ],
  };
  return [life, ...exits];
}

/** `isNamed` picks the pods that a filter asks for, and those get rows of their own. */
export function podRows(
  timeline: Timeline,
  lane: Lane,
  {
    isNamed,
    onlyNamed,
    problemsOnly,
  }: { isNamed: (name: string) => boolean; onlyNamed: boolean; problemsOnly: boolean },
): Omit<Row, 'y' | 'height'>[] {
  const pods = podsUnder(timeline, lane).filter(
    ({ name, ready }) => !(problemsOnly && ready) && (!onlyNamed || isNamed(name)),
  );
  // Installer pods that failed once stay in a healthy cluster for good.
  const matters = ({ ready, state }: PodRecord): boolean =>
    !ready && !(state === 'Error' && timeline.install.outcome === 'completed');
  const apart = onlyNamed ? pods : pods.filter(matters).slice(0, MOST_APART);
  const rest = pods.filter((pod) => !apart.includes(pod));
  const row = (key: string, label: string, own: PodRecord[]): Omit<Row, 'y' | 'height'> => ({
    id: `${lane.id}/${key}`,
    kind: 'pod',
    phase: lane.phase,
    label,
    marks: own
      .flatMap((pod) => podMarks(pod, lane.id, own.length > 1 ? null : timeline.install.capturedAt))
      .sort((a, b) => a.from - b.from),
  });
  const others = rest.every(({ ready }) => ready)
    ? count(rest.length, 'restarted pod')
    : count(rest.length, 'failed or restarted pod');
  return [
    ...apart.map((pod) => ({ ...row(`pod/${pod.namespace}/${pod.name}`, pod.name, [pod]), subject: podSubject(pod) })),
    ...(rest.length > 0 ? [row('pods', others, rest)] : []),
  ];
}
