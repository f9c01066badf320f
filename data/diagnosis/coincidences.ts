// The changes just before a root's trouble began. Nothing but their times links them to it, so none is ever a cause.
import { JUST_BEFORE } from '../history/cluster/changes.js';
import type { Change, Coincidence } from '../model/change.js';
import type { Timeline } from '../model/document.js';
import { least, uniqueBy } from '../model/lists.js';
import { toIsoOrNull } from '../model/stamp.js';
import { isSameSubject, subjectName, type Subject } from '../model/subject.js';

const MOST_CHANGES = 5;

type Roots = Pick<Timeline, 'root' | 'way' | 'clues' | 'health'>;

function rootsOf({ root, way, clues = [], health }: Roots): { root: Subject; since: string | null }[] {
  const unwell = health?.unwell ?? [];
  const earliest = (times: (string | null)[]): string | null =>
    toIsoOrNull(least(times.map((time) => (time ? Date.parse(time) : null))));
  // A pod's first crash may have left no trace but in what it holds up.
  const sinceOf = (own: Subject): string | null => {
    const isIts = (subject: Subject | null | undefined): boolean => subject != null && isSameSubject(subject, own);
    return (
      unwell.find(({ subject }) => isIts(subject))?.since ??
      earliest(unwell.filter(({ because }) => isIts(because)).map(({ since }) => since)) ??
      earliest(clues.filter(({ subject }) => isIts(subject)).map(({ first }) => first))
    );
  };
  const ofHealth = unwell.filter(({ because, rollingOut }) => !because && !rollingOut).map(({ subject }) => subject);
  return uniqueBy([...(root ? [root] : []), ...ofHealth], subjectName).map((one) => ({
    root: one,
    since: (one === root ? way : one === ofHealth[0] ? health?.way : undefined)?.since ?? sinceOf(one),
  }));
}

export function findCoincidences(roots: Roots, changes: Change[]): Coincidence[] {
  return rootsOf(roots).flatMap(({ root, since }) => {
    if (since === null) return [];
    const lead = ({ at }: Change): number => Date.parse(since) - Date.parse(at);
    const rank = ({ by, subject }: Change): number =>
      by !== null ? 0 : root.namespace && subject.namespace === root.namespace ? 1 : 2;
    const before = changes
      .filter((one) => lead(one) >= 0 && lead(one) <= JUST_BEFORE && !one.bounded)
      .sort((a, b) => rank(a) - rank(b) || lead(a) - lead(b));
    return before.length > 0 ? [{ root, since, changes: before.slice(0, MOST_CHANGES) }] : [];
  });
}
