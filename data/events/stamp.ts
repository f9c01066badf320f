import { DateTime } from 'luxon';

/**
 * A time as its source wrote it, in ISO 8601 spelling. Parts the source left out stay out:
 * `2024-05-01T10:00:00.123+02:00`, `2024-05-01T10:00:00` (no zone), `--05-01T10:00:00` (no year either).
 */
export type Stamp = string;
export type EpochMs = number;

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Stands in for a missing year when stamps are only compared. A leap year, so that 29 February parses. */
const PLACEHOLDER_YEAR = 2000;

const minutes = new Map<string, EpochMs>();

/** luxon costs microseconds a call and logs hold millions of stamps, so it is asked once per distinct minute. */
function startOfMinute(minute: string): EpochMs {
  let time = minutes.get(minute);
  if (time === undefined) {
    if (minutes.size > 50_000) minutes.clear();
    const [year, month, day, hour, rest] = minute.split(/[-T:]/).map(Number);
    const valid = [year, month, day, hour, rest].every(Number.isInteger);
    time = valid ? DateTime.fromObject({ year, month, day, hour, minute: rest }, { zone: 'utc' }).toMillis() : NaN;
    minutes.set(minute, time);
  }
  return time;
}

/** Nearly always the minute of the next stamp too. */
let latest = { year: 0, minute: '', time: NaN };

export const hasYear = (stamp: Stamp): boolean => stamp[0] !== '-';

/** Minutes east of UTC, or null if the stamp names no zone. */
export function offsetOf(stamp: Stamp): number | null {
  if (stamp.endsWith('Z')) return 0;
  const sign = stamp[stamp.length - 6];
  if (sign !== '+' && sign !== '-') return null;
  return Number(`${sign}1`) * (Number(stamp.slice(-5, -3)) * 60 + Number(stamp.slice(-2)));
}

/** What the clock on the wall showed, counted as if it were UTC. NaN for a date that does not exist. */
export function wallTime(stamp: Stamp, year = PLACEHOLDER_YEAR): EpochMs {
  const seconds = hasYear(stamp) ? 17 : 14;
  if (year !== latest.year || !stamp.startsWith(latest.minute)) {
    const minute = stamp.slice(0, seconds - 1);
    latest = { year, minute: `${minute}:`, time: startOfMinute(hasYear(stamp) ? minute : year + minute.slice(1)) };
  }
  return latest.time + Math.round(parseFloat(stamp.slice(seconds)) * SECOND);
}

/** Good for ordering stamps of one file, and true only if the stamp has both year and zone. */
export const faceValue = (stamp: Stamp): EpochMs => wallTime(stamp) - (offsetOf(stamp) ?? 0) * MINUTE;

const ISO = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(?:[.,](\d{1,3})\d*)?(?: ?(?:(Z|UTC)|([+-]\d\d):?(\d\d)))?/;

/** Reads RFC 3339 and Go's own spelling. Zero dates (`0001-01-01`, the Unix epoch) mean "never" and give null. */
export function isoStamp(text: unknown): Stamp | null {
  const match = typeof text === 'string' ? ISO.exec(text) : null;
  if (!match) return null;
  const [, date = '', time, fraction, utc, hours, rest] = match;
  if (date < '1971') return null;
  return `${date}T${time}${fraction ? `.${fraction}` : ''}${utc ? 'Z' : hours ? `${hours}:${rest}` : ''}`;
}

export const toIso = (time: EpochMs): string => new Date(time).toISOString().replace('.000Z', 'Z');
export const toIsoOrNull = (time: EpochMs | null | undefined): string | null => (time == null ? null : toIso(time));
