import { IANAZone, Info } from 'luxon';
import type { ReadFile } from '../../model/files.js';
import { groupBy, maxBy } from '../../model/lists.js';
import { faceValue, hasYear, HOUR, MINUTE, offsetOf, SECOND, type EpochMs } from '../../model/stamp.js';
import type { InstallEvent } from '../../model/vocabulary.js';
import { timeOf, wallNear, type FileClock } from './clock.js';

/**
 * journalctl names zones by abbreviation: a place that uses it, and its offset in hours. CST and IST each mean several
 * places, and are left to other evidence.
 */
const ZONES: Record<string, Record<string, number>> = {
  utc: { UTC: 0, GMT: 0, Z: 0 },
  'Europe/London': { BST: 1 },
  'Europe/Lisbon': { WET: 0, WEST: 1 },
  'Europe/Berlin': { CET: 1, CEST: 2 },
  'Europe/Helsinki': { EET: 2, EEST: 3 },
  'Europe/Moscow': { MSK: 3 },
  'Africa/Lagos': { WAT: 1 },
  'Africa/Johannesburg': { SAST: 2, CAT: 2 },
  'Africa/Nairobi': { EAT: 3 },
  'America/Halifax': { AST: -4, ADT: -3 },
  'America/New_York': { EST: -5, EDT: -4 },
  'America/Chicago': { CDT: -5 },
  'America/Denver': { MST: -7, MDT: -6 },
  'America/Los_Angeles': { PST: -8, PDT: -7 },
  'America/Anchorage': { AKST: -9, AKDT: -8 },
  'Pacific/Honolulu': { HST: -10 },
  'Asia/Jerusalem': { IDT: 3 },
  'Asia/Karachi': { PKT: 5 },
  'Asia/Jakarta': { WIB: 7 },
  'Asia/Hong_Kong': { HKT: 8, AWST: 8, SGT: 8 },
  'Asia/Tokyo': { JST: 9, KST: 9 },
  'Australia/Adelaide': { ACST: 9.5, ACDT: 10.5 },
  'Australia/Sydney': { AEST: 10, AEDT: 11 },
  'Pacific/Auckland': { NZST: 12, NZDT: 13 },
};
const ABBREVIATIONS = new Map(
  Object.entries(ZONES).flatMap(([zone, offsets]) =>
    Object.entries(offsets).map(([name, hours]) => [name, { zone, offset: hours * 60 }] as const),
  ),
);

/** luxon's name for an IANA zone, an abbreviation or an offset such as `+0530`. Never the machine's own zone. */
export function zoneNamed(name: string): string | undefined {
  const offset = /^(?:UTC|GMT)?([+-]\d\d?)(?::?(\d\d))?$/i.exec(name);
  if (offset) return Math.abs(Number(offset[1])) <= 14 ? `UTC${offset[1]}:${offset[2] ?? '00'}` : undefined;
  const known = ABBREVIATIONS.get(name.toUpperCase())?.zone;
  return known ?? (name.includes('/') && Info.isValidIANAZone(name) ? name : undefined);
}

/**
 * An abbreviation is an offset. The place that it suggests is believed only while it has that offset, for the sake of
 * its changes of season: AEST in January is Brisbane, not Sydney.
 */
function abbreviatedZone(events: InstallEvent[]): FileClock['zone'] | undefined {
  const named = events.filter((event) => event.kind === 'clock-zone');
  const offsets = named.flatMap(({ zone, at, line = 0 }) => {
    const known = ABBREVIATIONS.get(zone);
    // A header has no time of its own, and names the moment at which the journal ends.
    const anchor = events.find((event) => event.kind === 'clock-anchor' && event.line === line);
    const stamp = at ?? (anchor?.kind === 'clock-anchor' ? anchor.instant : null);
    const fits =
      !stamp ||
      IANAZone.create(known?.zone ?? '').offset(faceValue(stamp) - (known?.offset ?? 0) * MINUTE) === known?.offset;
    return known ? [{ line, offset: known.offset, fits: fits || known.zone === 'utc' }] : [];
  });
  if (offsets.some(({ fits }) => !fits)) return offsets.map(({ line, offset }) => ({ line, offset }));
  const zones = named.map(({ zone }) => zoneNamed(zone));
  return zones.find((zone) => zone && zone !== 'utc') ?? zones[0];
}

/** The zone that a file gives for itself, in its lines or else in its header. */
export function statedZone({ events, utc }: ReadFile): FileClock['zone'] | undefined {
  const changes = events.flatMap((event) => {
    if (event.kind !== 'clock-anchor' || !event.at || offsetOf(event.instant) === null) return [];
    const instant = faceValue(event.instant);
    const offset = Math.round((wallNear(event.at, instant) - instant) / (15 * MINUTE)) * 15;
    return Number.isNaN(offset) ? [] : [{ line: event.line ?? 0, offset }];
  });
  const named = abbreviatedZone(events);
  if (named && named !== 'utc') return named;
  if (changes.some(({ offset }) => offset !== 0)) return changes;
  return changes.length > 0 || utc ? 'utc' : named;
}

export function fellBackAt({ events }: ReadFile): number | undefined {
  let latest = -Infinity;
  for (const { kind, at, last, line } of events) {
    if (kind !== 'coverage' || !at) continue;
    const back = latest - faceValue(at);
    if (back > 10 * MINUTE && back <= HOUR) return line;
    latest = faceValue(last ?? at);
  }
  return undefined;
}

/** Moments that two sources both record, and how far apart they may see them. */
function meaningOf(event: InstallEvent): [meaning: string, slack: number] | undefined {
  const name = event.kind === 'landmark' ? event.landmark : event.kind === 'wait-met' ? event.wait : '';
  if (name === 'bootstrap-configmap' || name === 'bootstrap') return ['bootstrap', 30 * SECOND];
  if (name === 'api-is-up' || name === 'cvo-started' || name === 'api') return ['api', 2 * MINUTE];
  if (name === 'cvo-completed' || (event.kind === 'installer-step' && event.step === 'install-complete'))
    return ['complete', MINUTE];
  if (event.kind === 'host-step' && event.step === 'registered' && event.node) return [event.node, 10 * SECOND];
  return undefined;
}

export type SharedMoments = Map<string, EpochMs[]>;

export function sharedMoments(files: [ReadFile, FileClock][]): SharedMoments {
  const moments = files.flatMap(([{ events }, clock]) =>
    events.flatMap((event) => {
      const meaning = meaningOf(event)?.[0];
      const time = meaning && event.at ? timeOf(clock, event.at, event.line, event.host) : null;
      return meaning && time !== null ? [{ meaning, time }] : [];
    }),
  );
  return new Map(
    [...groupBy(moments, ({ meaning }) => meaning)].map(([meaning, group]) => [meaning, group.map(({ time }) => time)]),
  );
}

/** The offset, in minutes, at which a file's moments fall on those of files whose zone is known. */
export function matchedOffset({ events }: ReadFile, near: EpochMs, moments: SharedMoments): number | undefined {
  const votes = events.flatMap((event) => {
    const [meaning = '', slack = 0] = meaningOf(event) ?? [];
    const { at } = event;
    return (at ? (moments.get(meaning) ?? []) : []).flatMap((time) => {
      const apart = wallNear(at ?? '', near) - time;
      const offset = Math.round(apart / (30 * MINUTE)) * 30;
      // No place is half an hour from UTC, but a rerun half an hour later is common.
      const isZone = Math.abs(offset) !== 30 && Math.abs(offset) <= 14 * 60;
      return isZone && Math.abs(apart - offset * MINUTE) <= slack ? [offset] : [];
    });
  });
  return votes.includes(0) ? 0 : maxBy(votes, (offset) => votes.filter((vote) => vote === offset).length);
}

export const lacksZone = ({ at }: InstallEvent): boolean => at !== null && offsetOf(at) === null;
export const lacksYear = ({ at }: InstallEvent): boolean => at !== null && !hasYear(at);
