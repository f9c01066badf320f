// The thing at fault. From what is awaited, links are followed while they lead to something unwell. Of the ends, the root
// is the one that explains most.
import { unique } from '../model/lists.js';
import { SECOND, type EpochMs } from '../model/stamp.js';
import { spansUnder } from '../model/time.js';
import { STILL_LIVE } from '../subjects/holding.js';
import { isCustom, isDown } from '../subjects/links.js';
import { needsOf } from '../subjects/needs.js';
import { topOf, withParts, type Link, type Thing } from '../subjects/things.js';
import { byWorth, isFault, type Line, type Lines } from './clues/lines.js';
import type { Scene } from './situation.js';
import { isOwnNews, Suspects } from './suspects.js';

/** Where a way ends. */
export interface End {
  thing: Thing;
  /** What it and its parts say, best first. */
  lines: Line[];
  /** It says why. */
  tells: boolean;
  /** The way to it starts at something that is awaited. */
  isAwaited: boolean;
  /** The operators, hosts and workloads whose trouble leads to it. */
  explains: number;
}

export interface Trace {
  /** Best first: the first is the root. */
  ends: End[];
  /** All that there is a way to from the starts. */
  reached: Thing[];
  /** What is awaited, or is unwell and says so. */
  unwell: Thing[];
  /** What a thing's trouble leads to in one step. */
  next(thing: Thing): Thing[];
  /** Everything that a thing's trouble leads to, itself included. */
  below(thing: Thing): Set<Thing>;
  /** The shortest way down to a thing from one of the starts, or else from `top`, if there is one. */
  wayTo(thing: Thing, top?: Thing): Thing[] | undefined;
}

/** While an install is under way everything is unready for a while, and pods crash until what they need is there. */
export const isYoung = (thing: Thing | undefined, end: EpochMs | null): boolean =>
  spansUnder(thing?.since, end, STILL_LIVE) || (thing?.pod?.ageSeconds ?? Infinity) * SECOND < STILL_LIVE;

/** Gives the things that a link leads on to. */
function follower(
  { graph: { awaited }, lines, fragment, history: { end } }: Scene,
  suspects: Suspects,
): (from: Thing, link: Link) => Thing[] {
  const isTroubled = (thing: Thing): boolean =>
    thing.state === 'unwell' &&
    (awaited.includes(thing) ||
      lines.of(thing).some(({ over }) => !over) ||
      // What it said of another has become that one's line.
      thing.links.some(({ how, to }) => how === 'names' && to.isHearsay));
  return (from, { how, to }) => {
    const counts = (thing: Thing): boolean => {
      if (!isTroubled(thing)) return false;
      // A unit fails each time that what it waits for does not come.
      if (thing.subject.kind === 'Unit') return lines.of(thing).some(({ tells }) => tells);
      // What began long into a thing's trouble did not start it.
      return fragment || !isYoung(thing, end) || isYoung(from.since === null ? topOf(from) : from, end);
    };
    if (counts(to)) return [to];
    // Once one victim shows that it went without something, all that need it may have.
    const isMissed = how === 'needs' && suspects.isMissed(to);
    if ((how === 'owns' || isMissed) && withParts(to).some(counts)) return [to];
    return isMissed ? suspects.within(to) : [];
  };
}

/** A thing that does not say why may be spoken for by what it belongs to, such as its operator's log. */
function linesFor(thing: Thing, lines: Lines): Line[] {
  const within = (top: Thing): Line[] => withParts(top).flatMap((part) => lines.of(part));
  const own = within(thing);
  const around = !own.some(({ tells }) => tells)
    ? within(topOf(thing)).filter((line) => isFault(line) && (line.kind === 'log' || !line.thing?.pod))
    : isCustom(thing) && !own.some(isFault)
      ? within(topOf(thing)).filter((line) => isFault(line) && isOwnNews(line, topOf(thing)))
      : [];
  return [...own, ...around].sort((a, b) => Number(b.tells) - Number(a.tells) || byWorth(a, b));
}

/** `from` stands in place of what the plan awaits. */
export function traceOf(scene: Scene, from?: Thing[]): Trace {
  const { graph, lines, fragment } = scene;
  const { things, awaited } = graph;
  const suspects = new Suspects(things.all, lines);
  const follow = follower(scene, suspects);
  const steps = new Map<Thing, Thing[]>();
  const unwell = things.all.filter(
    (thing) => thing.state === 'unwell' && (awaited.includes(thing) || lines.of(thing).length > 0),
  );
  const down = unwell.filter(isDown);
  function next(thing: Thing): Thing[] {
    const known = steps.get(thing);
    if (known) return known;
    const linked = unique(thing.links.flatMap((link) => follow(thing, link))).filter((one) => one !== thing);
    return steps.set(thing, linked.length > 0 ? linked : unlinked(thing)).get(thing) ?? [];
  }

  /** Where no link leads on from something that cannot say why. */
  function unlinked(thing: Thing): Thing[] {
    const said = linesFor(thing, lines);
    const isKept = thing.subject.kind === 'ClusterOperator' || isCustom(thing);
    const operands = isKept && !said.some(isFault) ? suspects.operandsOf(topOf(thing)) : [];
    // A workload that is short of pods has lost them with their node.
    const isMute = thing.owner && !thing.pod && thing.subject.kind !== 'Unit' && !said[0]?.tells;
    return isMute && down.length > 0 ? down : operands;
  }

  /** Each thing that can be reached, with the one that it was reached from. */
  function search(starts: Thing[]): Map<Thing, Thing | undefined> {
    const reached = new Map<Thing, Thing | undefined>(starts.map((thing) => [thing, undefined]));
    for (const [thing] of reached) for (const to of next(thing)) if (!reached.has(to)) reached.set(to, thing);
    return reached;
  }
  const reach = new Map<Thing, Set<Thing>>();
  const below = (thing: Thing): Set<Thing> =>
    reach.get(thing) ?? (reach.set(thing, new Set(search([thing]).keys())).get(thing) as Set<Thing>);

  const tops = unique(unwell.map(topOf));
  const starts = from ?? (awaited.length > 0 ? awaited : tops);
  const ways = search(starts);
  const explained = new Map<Thing, number>();
  for (const top of tops) for (const thing of below(top)) explained.set(thing, (explained.get(thing) ?? 0) + 1);
  // Things that wait for one another are all ends, and what they say decides between them.
  const isEnd = (thing: Thing): boolean => [...below(thing)].every((other) => below(other).has(thing));
  const ends = [...(from ? ways : search([...starts, ...unwell])).keys()].filter(isEnd).map((thing): End => {
    const own = linesFor(thing, lines);
    const tells = Boolean(own[0]?.tells) || isDown(thing);
    return { thing, lines: own, tells, isAwaited: ways.has(thing), explains: explained.get(thing) ?? 0 };
  });

  const ranks = ({ thing, lines: [best], tells, isAwaited, explains }: End): number[] => [
    // In a paste, whatever speaks was picked for a reason.
    Number(fragment ? tells : isAwaited),
    Number(fragment ? isAwaited : tells),
    explains,
    best?.worth ?? -Infinity,
    Number(best?.thing === thing),
    -needsOf(topOf(thing).subject.name).length,
    -(thing.since ?? Infinity),
  ];
  const ranked = new Map(ends.map((end) => [end, ranks(end)]));
  const byRank = (a: End, b: End): number => {
    const [first = [], second = []] = [ranked.get(a), ranked.get(b)];
    const at = first.findIndex((value, index) => value !== second[index]);
    return at < 0 ? 0 : (first[at] ?? 0) > (second[at] ?? 0) ? -1 : 1;
  };
  const wayIn = (reached: typeof ways, thing: Thing | undefined): Thing[] =>
    thing ? [...wayIn(reached, reached.get(thing)), thing] : [];
  const wayTo = (thing: Thing, top?: Thing): Thing[] | undefined => {
    const reached = top ? search([top]) : ways;
    return reached.has(thing) ? wayIn(reached, thing) : undefined;
  };
  return { ends: ends.sort(byRank), reached: [...ways.keys()], unwell, next, below, wayTo };
}
