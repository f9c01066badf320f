import { DAY, MINUTE, SECOND, type EpochMs } from '../../model/stamp.js';
import { duration } from '../../model/words.js';
import type { Range } from './ranges.js';

/** How times are shown: on a clock that is `offset` minutes from UTC, or as time since `zero`. */
export type TimeStyle = { zone: string; offset: (time: EpochMs) => number } | { zero: EpochMs };

export const UTC: TimeStyle = { zone: 'UTC', offset: () => 0 };

const STEPS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200, 86_400].map(
  (seconds) => seconds * SECOND,
);
const TICK_SPACING = 84;

/** `2024-05-01 10:30:00`, or `+12m05s`. */
export function showTime(time: EpochMs, style: TimeStyle): string {
  if ('zero' in style) return `${time - style.zero <= -500 ? '−' : '+'}${duration(time - style.zero)}`;
  return new Date(time + style.offset(time) * MINUTE).toISOString().slice(0, 19).replace('T', ' ');
}

export const showClock = (time: EpochMs, style: TimeStyle): string =>
  'zero' in style ? showTime(time, style) : showTime(time, style).slice(11);

/** The day or days that an axis spans, and its zone. */
export function axisName({ from, to }: Range, style: TimeStyle): string {
  if ('zero' in style) return `Since ${showTime(style.zero, UTC)} UTC`;
  const [first = '', last = ''] = [from, to].map((time) => showTime(time, style).slice(0, 10));
  return `${first === last ? first : `${first} to ${last}`} ${style.zone}`;
}

export function ticksOf({ from, to }: Range, width: number, style: TimeStyle): { time: EpochMs; label: string }[] {
  const wanted = ((to - from) * TICK_SPACING) / Math.max(width, TICK_SPACING);
  const step = STEPS.find((one) => one >= wanted) ?? Math.ceil(wanted / DAY) * DAY;
  const origin = 'zero' in style ? style.zero : -style.offset(from) * MINUTE;
  const isOfOneYear = showTime(from, style).slice(0, 4) === showTime(to, style).slice(0, 4);
  const ticks = [];
  for (let time = Math.ceil((from - origin) / step) * step + origin; time <= to; time += step) {
    const full = showTime(time, style);
    const clock = full.endsWith('00:00:00')
      ? full.slice(isOfOneYear ? 5 : 0, 10)
      : full.slice(11, step < MINUTE ? 19 : 16);
    ticks.push({ time, label: 'zero' in style ? full : clock });
  }
  return ticks;
}
