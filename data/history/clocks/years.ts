import type { ReadFile } from '../../model/files.js';
import { greatest, least, maxBy } from '../../model/lists.js';
import { DAY, faceValue, hasYear, wallTime, type EpochMs, type Stamp } from '../../model/stamp.js';
import { minorOf } from '../cluster/profile.js';
import { wallNear } from './clock.js';
import { lacksYear } from './zones.js';

const firstYearless = (file: ReadFile): Stamp | undefined => file.events.find(lacksYear)?.at ?? undefined;
const plausible = (time: EpochMs): EpochMs | null => (time > Date.UTC(2015, 0) ? time : null);

/** A date with a year from the file's own header or messages. */
function ownDate({ events }: ReadFile): EpochMs | null {
  return greatest(
    events.map((event) =>
      event.kind === 'clock-anchor' && hasYear(event.instant) ? plausible(faceValue(event.instant)) : null,
    ),
  );
}

/** Releases have come about every 122 days since 4.1, and most installs are of a recent one. */
function dateOfRelease(files: ReadFile[]): EpochMs | undefined {
  const versions = files.flatMap(({ events }) =>
    events.map((event) => (event.kind === 'cluster' || event.kind === 'installer-run' ? event.version : '')),
  );
  const minor = greatest(versions.map((version) => minorOf(version ?? null)).filter(Number.isFinite));
  return minor === null ? undefined : Date.UTC(2019, 5, 4) + (minor - 1) * 122 * DAY;
}

/** The stamp the evidence starts with. If it has both autumn and winter dates, it ran over New Year. */
function openingStamp(files: ReadFile[]): Stamp | undefined {
  const stamps = files.flatMap((file) => firstYearless(file) ?? []).sort();
  return ((stamps[0] ?? '') < '--03' ? stamps.find((stamp) => stamp >= '--11') : undefined) ?? stamps[0];
}

export interface Years {
  nearOf(file: ReadFile): EpochMs;
  /** Set when nothing in the evidence gave a year. */
  assumed?: number;
}

/** A fixed leap year, so that the same input always gives the same result and 29 February exists. */
const FALLBACK_YEAR = 2024;

export function resolveYears(files: ReadFile[], override: number | undefined): Years {
  const opening = openingStamp(files);
  if (!opening) return { nearOf: () => 0 };
  const inYear = (year: number): EpochMs => wallTime(opening, year) || Date.UTC(year, 2);
  if (override !== undefined) return { nearOf: () => inYear(override) };

  const dated = files.flatMap((file) => [
    ownDate(file),
    ...file.events.map(({ at }) => (at && hasYear(at) ? plausible(faceValue(at)) : null)),
  ]);
  const ends = [least(dated), greatest(dated)].flatMap((time) => time ?? []);
  if (ends.length === 0) {
    const release = dateOfRelease(files);
    const near = (release !== undefined && wallNear(opening, release)) || inYear(FALLBACK_YEAR);
    return { nearOf: () => near, assumed: new Date(near).getUTCFullYear() };
  }
  return {
    nearOf: (file) => {
      const stamp = firstYearless(file);
      // In an old cluster the install and the capture are years apart, and a log may belong to either.
      return ownDate(file) ?? maxBy(ends, (end) => (stamp ? -Math.abs(wallNear(stamp, end) - end) : 0)) ?? 0;
    },
  };
}
