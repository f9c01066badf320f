// The answer to "why is this unwell?", and the way down to a root.
import type { Clue, Evidence, PhaseId, Time } from './document.js';
import type { Subject } from './subject.js';

/** What one subject has to do with the next. */
export type Relation = 'owns' | 'runs on' | 'uses' | 'needs' | 'names';

export interface SubjectState {
  subject: Subject;
  state: 'well' | 'unwell' | 'unknown';
  /** In a word or two, as `oc get` would show it, such as `CrashLoopBackOff` or `Degraded`. */
  status?: string;
  /** When it became unwell. */
  since: Time | null;
  /** How it stands, in its own words or in those of whatever told of it. */
  says: string | null;
  evidence: Evidence[];
}

export interface Why extends SubjectState {
  /** What its trouble leads to, step by step down to the root. `how` is what the step before has to do with this one. */
  way: (SubjectState & { how: Relation })[];
  /** Itself, if its trouble leads nowhere. Null unless it is unwell. */
  root: Subject | null;
  /** The root's lines first. */
  clues: Clue[];
}

export interface Waypoint extends SubjectState {
  /** Where its trouble leads, as an index into `things`. Null for the root, and for others that fail as it does. */
  next: { how: Relation; to: number } | null;
}

/** A root, and all whose trouble leads to it. */
export interface Way {
  /** When it all stood so: the end of the evidence or, for an install that finished late, when the wait ran out. */
  at: Time | null;
  /** Null where the way does not start at what an install or an update is waiting for. */
  awaited: { phase: PhaseId; waitingFor: string; evidence: Evidence[] } | null;
  /** From the first, `next` leads down to the root. */
  things: Waypoint[];
  /** When the root's trouble first showed. */
  since: Time | null;
}

/** From one of a way's things down to where its trouble ends. */
export function pathFrom(way: Way, thing = way.things[0]): Waypoint[] {
  return thing ? [thing, ...(thing.next ? pathFrom(way, way.things[thing.next.to]) : [])] : [];
}
