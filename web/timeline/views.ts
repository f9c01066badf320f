// How ranges, periods and open lines are written in the address, and read from it.
import type { Evidence } from '../../data/model/document.js';
import type { ObjectPlace } from '../../data/model/inspection.js';
import type { LogRow } from '../../data/model/log-rows.js';
import { toIso, type EpochMs } from '../../data/model/stamp.js';
import type { Range } from '../../data/present/layout/ranges.js';
import type { View } from '../common/address.js';

export function rangeOf(start = '', end = ''): Range | undefined {
  const [from, to] = [Date.parse(start), Date.parse(end)];
  return to > from ? { from, to } : undefined;
}

export const rangeView = ({ from, to }: Range): View => ({ from: toIso(Math.round(from)), to: toIso(Math.round(to)) });
export const written = ({ from, to }: Range): string => `${toIso(Math.round(from))},${toIso(Math.round(to))}`;
/** For one tab. The range that was dragged on the axis stays, for the others. */
export const periodView = (period: Range): View => ({ period: written(period) });

/** Opens a log at a line, or an object at a field. With nothing given, it closes either. */
export function lineView(place: Partial<Evidence & ObjectPlace & Pick<LogRow, 'time'>> = {}): View {
  const { file, hash, line, pointer, namespace, text, time } = place;
  const isObject = line === undefined;
  return {
    file,
    hash,
    line: line?.toString(),
    pointer: isObject ? pointer : undefined,
    in: isObject ? namespace : undefined,
    quote: isObject ? text?.slice(0, 160) : undefined,
    at: time?.toFixed(),
  };
}

/** A line or an Event that is open, and has a time. */
export type Opened = { time: EpochMs } & Partial<Pick<LogRow, 'hash' | 'line'>>;

/** What is open, if it was opened from a list that gave its time. */
export const listedLine = ({ at = '', hash, line }: View): Opened | undefined =>
  /^\d+$/.test(at) ? { time: Number(at), hash, line: Number(line) || undefined } : undefined;

/** Names what "What else happened then?" was asked of. */
export const anchorOf = ({ time, hash = '0', line = 0 }: Opened): string => `${time}:${hash}:${line}`;
