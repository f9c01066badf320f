// A cluster goes on changing for as long as it lives. A timeline takes the latest changes, and those that came just
// before something became unwell; `changes` reads all of them from the store.
import { withEventsKept, type ReadFile } from '../model/files.js';
import { groupBy, unique } from '../model/lists.js';
import { faceValue, type Stamp } from '../model/stamp.js';
import type { InstallEvent } from '../model/vocabulary.js';
import { JUST_BEFORE } from './cluster/changes.js';
import { isUnhealthy } from './cluster/operators.js';

/** Of each sort. */
const [MOST_LATEST, MOST_BEFORE] = [60, 10];

function onsetsIn(event: InstallEvent): (Stamp | null | undefined)[] {
  if (event.kind === 'pod') return event.ready ? [] : [event.at, event.since];
  const holds =
    event.kind === 'node-not-ready' ||
    (event.kind === 'problem' && (event.standing === true || event.about?.kind === 'Pod')) ||
    (event.kind === 'pool-condition' && event.condition.endsWith('Degraded')) ||
    (event.kind === 'operator-condition' && event.via === 'snapshot' && isUnhealthy(event));
  return holds && event.pointer ? [event.at] : [];
}

export function withoutOldChanges(files: ReadFile[]): ReadFile[] {
  const events = files.flatMap((file) => file.events);
  const changes = events.filter((one) => one.kind === 'change');
  const timeOf = ({ at }: InstallEvent): number => (at ? faceValue(at) : 0);
  const onsets = unique(changes.length > MOST_LATEST ? events.flatMap(onsetsIn) : []).flatMap((at) =>
    at ? faceValue(at) : [],
  );
  const kept = new Set<InstallEvent>();
  for (const sort of groupBy(changes, ({ step }) => step).values()) {
    const timed = sort.map((one) => ({ one, time: timeOf(one) })).sort((a, b) => b.time - a.time);
    const before = onsets.flatMap((onset) =>
      timed.filter(({ time }) => time <= onset && onset - time <= JUST_BEFORE).slice(0, MOST_BEFORE),
    );
    for (const { one } of [...timed.slice(0, MOST_LATEST), ...before]) kept.add(one);
  }
  const isKept = (one: InstallEvent): boolean => one.kind !== 'change' || kept.has(one);
  return withEventsKept(files, isKept);
}
