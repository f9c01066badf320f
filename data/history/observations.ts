import type { Bound, Evidence, Moment } from '../model/document.js';
import type { SourceFile } from '../model/files.js';
import { groupBy, uniqueBy } from '../model/lists.js';
import { toIsoOrNull, type EpochMs } from '../model/stamp.js';
import type { Fact, InstallEvent, Landmark } from '../model/vocabulary.js';

export interface Source extends SourceFile {
  /** Another file has the same path. */
  ambiguous: boolean;
}

/** An event with its time on the one true clock. */
export type Observation = InstallEvent & {
  file: Source;
  time: EpochMs | null;
  /** The last repeat of a fold; `time` otherwise. */
  lastTime: EpochMs | null;
  /** Its place in the installer's output, which is all that orders untimed lines. Other evidence comes after. */
  order: number;
};

export type Observed<K extends Fact['kind']> = Extract<Observation, { kind: K }>;

/** A moment while it is being worked out. */
export interface Point {
  at: EpochMs | null;
  bound: Bound;
  order: number;
  evidence: Evidence[];
}

export interface Period {
  start: EpochMs;
  end: EpochMs;
}

export function evidenceOf({ file, line, pointer, text }: Observation): Evidence {
  return {
    file: file.path,
    ...(file.ambiguous && { hash: file.hash }),
    ...(line !== undefined && { line }),
    ...(pointer !== undefined && { pointer }),
    text,
  };
}

/** Something that is known to have happened, but not when, is at best bounded. */
export const pointOf = (observation: Observation, bound: Bound = 'exact'): Point => ({
  at: observation.time,
  bound: observation.time === null ? 'at-or-before' : bound,
  order: observation.order,
  evidence: [evidenceOf(observation)],
});

export const momentOf = ({ at, bound, evidence }: Point): Moment => ({ at: toIsoOrNull(at), bound, evidence });

const LAST = Number.MAX_SAFE_INTEGER;
export const byTime = (a: Observation, b: Observation): number =>
  (a.time ?? LAST) - (b.time ?? LAST) || a.order - b.order;

export const earliest = (points: (Point | null | undefined)[]): Point | undefined =>
  points.flatMap((point) => point ?? []).sort((a, b) => (a.at ?? LAST) - (b.at ?? LAST))[0];

/** The observations of one attempt in time order, untimed ones last, ready to be looked up by kind. */
export class Observations {
  readonly all: Observation[];
  private readonly byKind: Map<Fact['kind'], Observation[]>;

  constructor(observations: Observation[]) {
    this.all = observations.toSorted(byTime);
    this.byKind = groupBy(this.all, ({ kind }) => kind);
  }

  of<K extends Fact['kind']>(kind: K): Observed<K>[] {
    return (this.byKind.get(kind) ?? []) as Observed<K>[];
  }

  landmarks(name: Landmark): Observed<'landmark'>[] {
    return this.of('landmark').filter(({ landmark }) => landmark === name);
  }

  first(name: Landmark, bound?: Bound): Point | undefined {
    const [observation] = this.landmarks(name);
    return observation && pointOf(observation, bound);
  }

  listed(resource: Observed<'listed'>['resource']): boolean {
    return this.of('listed').some((listed) => listed.resource === resource);
  }
}

/** One fact reaches us from a whole journal, a unit's journal and an Event, a moment apart. Keeps the first. */
export function withoutEchoes<T extends Observation>(
  observations: T[],
  keyOf: (observation: T) => string,
  within: number,
): T[] {
  const latest = new Map<string, T>();
  return observations.filter((observation) => {
    const key = keyOf(observation);
    const earlier = latest.get(key);
    if (earlier?.time != null && observation.time !== null && observation.time - earlier.time <= within) return false;
    latest.set(key, observation);
    return true;
  });
}

export const distinctEvidence = (evidence: Evidence[]): Evidence[] =>
  uniqueBy(evidence, ({ file, line, pointer, text }) => `${file}:${line}:${pointer}:${text}`);

export function union(periods: Period[], bridge = 0): Period[] {
  const merged: Period[] = [];
  for (const { start, end } of periods.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end + bridge) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}

export const periodOf = (start: EpochMs | null | undefined, end: EpochMs | null | undefined): Period[] =>
  start != null && end != null && end >= start ? [{ start, end }] : [];

export const cited = (...lines: (Observation | undefined)[]): Evidence[] =>
  lines.flatMap((line) => (line ? [evidenceOf(line)] : []));
