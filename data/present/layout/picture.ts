// A way as a small graph: one box under another from what was awaited down to the root, and the rest beside them in
// counts. The page and the SVG export both draw these tiers.
import type { Evidence, PhaseId, Timeline } from '../../model/document.js';
import { groupBy } from '../../model/lists.js';
import { PHASE_NAMES } from '../../model/names.js';
import { isHostKind, type Subject } from '../../model/subject.js';
import { pathFrom, type SubjectState, type Way, type Waypoint, type Why } from '../../model/why.js';
import { briefName, count, listOf } from '../../model/words.js';
import { wordFor } from '../health.js';
import { isHindsight, leadingWay, whyIn } from '../way.js';

export interface Box {
  /** As the page's address names it. */
  id: string;
  look: 'awaited' | 'step' | 'root' | 'alike' | 'victims';
  /** What stands before its name, and after it. */
  kind?: string;
  name: string;
  status?: string;
  /** What it stands for. */
  things: SubjectState[];
  phase?: PhaseId;
  evidence: Evidence[];
}

export interface Tier {
  /** What the tier above has to do with this one. */
  how?: string;
  boxes: Box[];
}

export const whyId = ({ kind, namespace = '', name }: Subject): string => `why/${kind}/${namespace}/${name}`;

export function subjectAsked(id = ''): Subject | undefined {
  const [, kind, namespace, name] = /^why\/([^/]+)\/([^/]*)\/(.+)$/.exec(id) ?? [];
  return kind && name ? { kind, ...(namespace && { namespace }), name } : undefined;
}

export const shortName = ({ kind, name }: Subject): string =>
  isHostKind(kind) || kind === 'EtcdMember' ? briefName(name) : name;

function boxOf(thing: SubjectState, isRoot: boolean): Box {
  const { subject, state, status, evidence } = thing;
  return {
    id: whyId(subject),
    look: isRoot ? 'root' : 'step',
    kind: subject.kind === 'Hosts' ? 'the' : wordFor(subject.kind),
    name: shortName(subject),
    status: status ?? (state === 'well' ? 'calls itself well' : undefined),
    things: [thing],
    evidence,
  };
}

export const tiersOf = (why: Why): Tier[] =>
  [{ ...why, how: undefined }, ...why.way].map((thing, index) => ({
    how: thing.how,
    boxes: [boxOf(thing, index === why.way.length)],
  }));

/** These only sum up others. */
const UNCOUNTED = ['ClusterVersion', 'Hosts', 'Installer'];
const FIRST_KINDS = ['ClusterOperator', 'Node', 'Pod'];

const rankOf = ({ subject: { kind } }: SubjectState): number =>
  FIRST_KINDS.includes(kind) ? FIRST_KINDS.indexOf(kind) : FIRST_KINDS.length;

function counted(things: SubjectState[]): string {
  const kinds = [...groupBy(things, ({ subject }) => subject.kind)];
  const named = kinds.slice(0, 2).map(([kind, { length }]) => count(length, wordFor(kind)));
  const rest = kinds.slice(2).flatMap(([, same]) => same).length;
  return listOf([...named, ...(rest > 0 ? [`${rest} more`] : [])]);
}

/** Each victim stands beside the first step of the way that its trouble comes to. */
function foldsAt(step: Waypoint, path: Waypoint[], way: Way): Box[] {
  const others = way.things
    .filter((one) => !path.includes(one) && one.state === 'unwell' && !UNCOUNTED.includes(one.subject.kind))
    .sort((a, b) => rankOf(a) - rankOf(b));
  const fold = (look: Box['look'], status: string, things: Waypoint[]): Box[] => {
    const evidence = things.slice(0, 10).flatMap((one) => one.evidence.slice(0, 1));
    const id = `${look}/${whyId(step.subject)}`;
    return things.length > 0 ? [{ id, look, name: counted(things), status, things, evidence }] : [];
  };
  const joinsHere = (one: Waypoint): boolean => pathFrom(way, one).find((next) => path.includes(next)) === step;
  return [
    ...fold('alike', 'alike', step.next ? [] : others.filter(({ next }) => !next)),
    ...fold('victims', 'held up', others.filter(joinsHere)),
  ];
}

/** Empty where there is no root to show. */
export function pictureOf(timeline: Timeline): Tier[] {
  const way = leadingWay(timeline);
  const why = way?.things[0] && whyIn(timeline, way.things[0].subject);
  if (!way || !why) return [];
  const path = pathFrom(way);
  const tiers = tiersOf(why).map(({ how, boxes }, index) => {
    const step = path[index];
    return {
      how: how ?? (way.awaited ? 'waits for' : undefined),
      boxes: [...boxes, ...(step ? foldsAt(step, path, way) : [])],
    };
  });
  if (!way.awaited) return tiers;
  const { phase, evidence } = way.awaited;
  const name = `${PHASE_NAMES[phase]} phase`;
  const status = isHindsight(timeline, way) ? 'when the installer timed out' : undefined;
  return [{ boxes: [{ id: 'awaited', look: 'awaited', name, status, things: [], phase, evidence }] }, ...tiers];
}

export const boxIn = (timeline: Timeline, id: string | undefined): Box | undefined =>
  pictureOf(timeline)
    .flatMap(({ boxes }) => boxes)
    .find((box) => box.id === id);
