// Which way the verdict leads with, and what the document alone can say of why something is unwell.
import type { Clue, Timeline } from '../model/document.js';
import { isSameThing, type Subject } from '../model/subject.js';
import { pathFrom, type Way, type Why } from '../model/why.js';
import { isHealthNews } from './health.js';

/** The root, where naming it tells the reader something. */
export function namedRoot({ root, clues = [] }: Timeline): Subject | undefined {
  if (!root || root.kind === 'Installer' || root.kind === 'Hosts') return undefined;
  // That the installer waited for a host does not make the host the subject of what it says.
  return root.kind === 'Host' && clues[0]?.kind === 'installer' ? undefined : root;
}

export const leadingWay = (timeline: Timeline): Way | undefined =>
  (isHealthNews(timeline) ? timeline.health?.way : undefined) ?? (namedRoot(timeline) && timeline.way) ?? undefined;

/** It shows how things stood when a wait ran out, in an install that went on to finish. */
export const isHindsight = ({ install }: Timeline, { at }: Way): boolean =>
  install.outcome === 'completed-late' && at !== install.capturedAt;

export const cluesOf = (subject: Subject | null | undefined, clues: Clue[] = []): Clue[] =>
  clues.filter((clue) => subject && clue.subject && isSameThing(clue.subject, subject));

/** For what is on the way that leads, so that the answer is of the same moment as the verdict. */
export function whyIn(timeline: Timeline, subject: Subject): Why | undefined {
  const way = leadingWay(timeline);
  const thing = way?.things.find((one) => isSameThing(one.subject, subject));
  if (!way || !thing) return undefined;
  const path = pathFrom(way, thing);
  return {
    ...thing,
    way: path.slice(1).map((one, index) => ({ ...one, how: path[index]?.next?.how ?? 'needs' })),
    root: path.at(-1)?.subject ?? null,
    clues: (way === timeline.way ? timeline.clues : timeline.health?.clues) ?? [],
  };
}
