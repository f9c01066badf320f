// The way down to the root as the document gives it: a tree of all that leads there, from which any one's way can be read.
import type { Finding } from '../model/document.js';
import { least, maxBy, unique } from '../model/lists.js';
import { endingOf } from '../model/pattern.js';
import { toIsoOrNull, type EpochMs } from '../model/stamp.js';
import type { Way } from '../model/why.js';
import type { Thing } from '../subjects/things.js';
import type { End, Trace } from './root.js';
import type { Scene } from './situation.js';
import { relationOf, stateOf } from './why.js';

/** Its fellow pods or hosts, where they say what it says or the cause names them with it. */
function isAlike(root: End, other: End, cause: Finding | undefined): boolean {
  const said = ({ lines: [best] }: End): string | undefined => best && endingOf(best.gist);
  const [one, two] = [root.thing, other.thing];
  const areFellows = one.host ? one.host.role === two.host?.role : one.subject.kind === two.subject.kind;
  const areNamed = [one, two].every(({ subject }) => cause?.subjects.includes(subject.name));
  const sayTheSame = said(root) === said(other) && (root.tells || (other.isAwaited && one.owner === two.owner));
  return areFellows && (areNamed || sayTheSame);
}

/** Each thing's next step. Round by round, so each takes the shortest way to one that is placed already. */
function stepsTowards(path: Thing[], unwell: Thing[], trace: Trace): Map<Thing, Thing | undefined> {
  const steps = new Map(path.map((thing, index) => [thing, path[index + 1]]));
  let rest = unique(unwell.flatMap((thing) => [...trace.below(thing)]));
  for (let known = 0; known < steps.size;) {
    known = steps.size;
    rest = rest.filter((thing) => !steps.has(thing));
    const round = rest.map((thing) => [thing, trace.next(thing).find((to) => steps.has(to))] as const);
    for (const [thing, to] of round) if (to) steps.set(thing, to);
  }
  return steps;
}

/** With nothing awaited, the way starts at the operator that is furthest up, or else at any victim. */
function fromAbove(root: Thing, unwell: Thing[], trace: Trace): Thing[] {
  const victims = unwell.filter((thing) => trace.below(thing).has(root));
  const operators = victims.filter(({ subject }) => subject.kind === 'ClusterOperator');
  const ways = (operators.length > 0 ? operators : victims).map((top) => trace.wayTo(root, top) ?? []);
  return maxBy(ways, ({ length }) => length) ?? [root];
}

/** A pod's first crash may have left no trace but in what it holds up, though that may have been unwell before it. */
function beginningOf({ thing, lines }: End, victims: Thing[]): EpochMs | null {
  const made = thing.pod?.time ?? thing.host?.firstSeen ?? -Infinity;
  const times = victims.map(({ since, subject }) => (subject.kind === 'ClusterVersion' ? null : since));
  const logged = lines.find(({ source }) => source.kind !== 'pod')?.source.time;
  return thing.since ?? least(times.filter((time) => time !== null && time >= made)) ?? logged ?? null;
}

interface Asking {
  /** Those that may be its victims. */
  unwell: Thing[];
  awaited?: Way['awaited'];
  cause?: Finding;
}

export function wayOf(scene: Scene, trace: Trace, { unwell, awaited, cause }: Asking): Way | null {
  const [root, ...ends] = trace.ends;
  if (!root) return null;
  const fromAwaited = awaited && scene.graph.awaited.length > 0 ? trace.wayTo(root.thing) : undefined;
  const steps = stepsTowards(fromAwaited ?? fromAbove(root.thing, unwell, trace), unwell, trace);
  const began = beginningOf(root, [...steps.keys()]);
  for (const other of ends)
    if (!steps.has(other.thing) && isAlike(root, other, cause)) steps.set(other.thing, undefined);

  const places = new Map([...steps.keys()].map((thing, index) => [thing, index]));
  return {
    at: toIsoOrNull(scene.history.end),
    awaited: (fromAwaited && awaited) ?? null,
    things: [...steps].map(([thing, to]) => ({
      ...stateOf(thing, scene),
      next: to ? { how: relationOf(thing, to), to: places.get(to) ?? 0 } : null,
    })),
    since: cause?.since ?? toIsoOrNull(began),
  };
}
