// Failed installs by their fault, and what the members of each group have in common.
import { faultsAmong, withFault, type FaultNote, type Faulty, type SeenBefore } from '../../model/faults.js';
import { groupBy, present, unique, uniqueBy } from '../../model/lists.js';
import type { ListedInstall } from '../../model/summary.js';
import { byText, count, listOf } from '../../model/words.js';
import { isSynthetic, matching, releaseOf, type Filters } from './fleet.js';

interface Sighting {
  id: string;
  /** When it ran or, if its evidence has no dates, when it was stored. */
  at: string;
  release: string | null;
}

export interface FaultGroup {
  signature: string;
  count: number;
  /** The newest member that shows the root and its line, and those in words. */
  example: string;
  root: string;
  line: string;
  /** How many of its members show no more than the root. */
  rootOnly: number;
  first: Sighting;
  last: Sighting;
  /** What all its members have and too few healthy installs do for that to be chance. */
  inCommon: { trait: string; value: string; healthy: number; ofHealthy: number }[];
  /** Oldest first. */
  members: Sighting[];
  notes: FaultNote[];
}

/** A team's notes, by signature. */
export type Notes = Record<string, FaultNote[]>;

const TRAITS: Record<string, (install: ListedInstall) => string | null | undefined> = {
  release: ({ version }) => releaseOf(version),
  platform: ({ platform }) => platform,
  'network type': ({ networkType }) => networkType,
};

const CHANCE = 0.05;

/** For each trait, the values of the healthy installs that show one. */
type Healthy = { trait: string; known: number; byValue: Map<string, string[]> }[];

function healthyOf(installs: ListedInstall[]): Healthy {
  const healthy = installs.filter((one) => one.outcome === 'completed' && !one.signature && !isSynthetic(one));
  return Object.entries(TRAITS).map(([trait, valueOf]) => {
    const values = healthy.map(valueOf).filter(present);
    return { trait, known: values.length, byValue: groupBy(values, (value) => value) };
  });
}

const inCommonOf = (members: ListedInstall[], healthy: Healthy): FaultGroup['inCommon'] =>
  healthy.flatMap(({ trait, known, byValue }) => {
    const [value, ...others] = unique(members.map((one) => TRAITS[trait]?.(one)));
    if (!value || others.length > 0 || members.length < 2) return [];
    const alike = byValue.get(value)?.length ?? 0;
    // Fisher's exact test: that as many installs, drawn from the members and the healthy ones, all have it.
    const chance = members.reduce((product, _, drawn) => (product * (alike + drawn + 1)) / (known + drawn + 1), 1);
    return chance <= CHANCE ? [{ trait, value, healthy: alike, ofHealthy: known }] : [];
  });

const sightingOf = ({ id, start, end, createdAt, version }: ListedInstall): Sighting => ({
  id,
  at: start ?? end ?? createdAt,
  release: releaseOf(version),
});

const notesOn = (installs: Pick<Faulty, 'signature'>[], notes: Notes): FaultNote[] =>
  uniqueBy(
    unique(installs.map(({ signature }) => signature ?? '')).flatMap((one) => notes[one] ?? []),
    ({ id }) => id,
  );

/** The largest first. `filters` choose the members; the healthy installs that they are held against are all of them. */
export function groupsOf(all: ListedInstall[], notes: Notes = {}, filters: Filters = {}): FaultGroup[] {
  const [healthy, wanted] = [healthyOf(all), new Set(matching(all, filters))];
  const failed = all.filter(({ signature }) => signature);
  const faultOf = faultsAmong(failed.map(({ signature }) => signature));
  const groups = [...groupBy(failed, ({ signature }) => faultOf(signature))].flatMap(
    ([signature, everyOne]): FaultGroup[] => {
      const same = everyOne.filter((one) => wanted.has(one));
      const members = same.map(sightingOf).sort((a, b) => byText(a.at, b.at));
      const [first, last] = [members[0], members.at(-1)];
      const full = everyOne.filter((one) => one.signature === signature);
      const told = full.find(({ fault }) => fault?.tells) ?? full[0];
      if (!first || !last) return [];
      return [
        {
          signature,
          count: same.length,
          example: told?.id ?? last.id,
          root: told?.fault?.root ?? '',
          line: told?.fault?.line ?? '',
          rootOnly: same.filter((one) => one.signature !== signature).length,
          first,
          last,
          inCommon: inCommonOf(same, healthy),
          members,
          notes: notesOn(everyOne, notes),
        },
      ];
    },
  );
  return groups.sort((a, b) => b.count - a.count || byText(b.last.at, a.last.at) || byText(a.signature, b.signature));
}

/** `own` is the id of the install that asks, if it is stored. */
export function seenBefore(signature: string, stored: Faulty[], notes: Notes, own?: string): SeenBefore {
  const others = withFault(stored, signature).filter(({ id }) => id !== own);
  return { installs: others.map(({ id, name }) => ({ id, name })), notes: notesOn([{ signature }, ...others], notes) };
}

const dated = ({ at, release }: Sighting): string => `${at.slice(0, 10)}${release ? ` in ${release}` : ''}`;

/** What there is to say of a group, beside its root and its line. */
export const historyOf = ({ first, last, inCommon, rootOnly }: FaultGroup): string =>
  [
    dated(first) === dated(last) ? `Seen ${dated(last)}.` : `First seen ${dated(first)}, last ${dated(last)}.`,
    ...inCommon.map(
      ({ trait, value, healthy, ofHealthy }) =>
        `All have ${trait} ${value}, against ${healthy} of ${count(ofHealthy, 'healthy install')}.`,
    ),
    rootOnly > 0 && `${rootOnly} of them ${rootOnly === 1 ? 'shows' : 'show'} only the root.`,
  ]
    .filter(present)
    .join(' ');

const MOST_NAMED = 3;

export function seenText({ installs }: SeenBefore): string {
  const named = installs.slice(0, MOST_NAMED).map(({ id, name }) => (name ? `${name} (${id})` : id));
  const more = installs.length > MOST_NAMED ? [`${installs.length - MOST_NAMED} more`] : [];
  return `The same fault is in ${count(installs.length, 'stored install')}: ${listOf([...named, ...more])}.`;
}
