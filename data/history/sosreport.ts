// A sosreport is taken on one host, often days after the rest. Its logs must not make the install seem to have run on.
import type { SourceFile } from '../model/files.js';
import { greatest } from '../model/lists.js';
import { isAfter } from '../model/time.js';
import type { Observation, Source } from './observations.js';

export const isOfSosreport = ({ collector }: SourceFile): boolean => collector === 'sosreport';

/** Leaves out what a sosreport says of the time after all other evidence, and says so. */
export function withinCapture(observations: Observation[]): Observation[] {
  const late = new Set<Source>([...new Set(observations.map(({ file }) => file))].filter(isOfSosreport));
  const end =
    late.size > 0 ? greatest(observations.map(({ file, lastTime }) => (late.has(file) ? null : lastTime))) : null;
  const first =
    end === null ? undefined : observations.find(({ file, lastTime }) => late.has(file) && isAfter(lastTime, end));
  if (end === null || !first) return observations;
  const message = `This sosreport continues after the other evidence ends. Its later lines are not on the timeline. Open it alone to see them.`;
  const { file, order } = first;
  return [
    ...observations
      .filter(({ time }) => !isAfter(time, end))
      .map((one) => (isAfter(one.lastTime, end) ? { ...one, lastTime: end } : one)),
    { kind: 'notice', code: 'after-capture', message, at: null, text: '', file, order, time: null, lastTime: null },
  ];
}
