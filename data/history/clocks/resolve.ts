import { FixedOffsetZone } from 'luxon';
import type { TimelineOptions, Warning } from '../../model/document.js';
import type { ReadFile } from '../../model/files.js';
import { isEvidence } from '../../model/vocabulary.js';
import { count } from '../../model/words.js';
import type { FileClock } from './clock.js';
import { applySteps } from './steps.js';
import { resolveYears } from './years.js';
import { fellBackAt, lacksYear, lacksZone, matchedOffset, sharedMoments, statedZone, zoneNamed } from './zones.js';

const zoneText = (zone: FileClock['zone']): string =>
  typeof zone === 'string' ? zone : FixedOffsetZone.instance(zone.at(-1)?.offset ?? 0).name;

const hostsOf = ({ events }: ReadFile): Set<string | undefined> =>
  new Set(
    events
      .filter(({ kind, host }) => kind === 'coverage' && host && !host.startsWith('localhost'))
      .map(({ host }) => host),
  );

/** Puts every file on one clock, and says what that took. */
export function resolveClocks(
  files: ReadFile[],
  options: TimelineOptions,
): { clocks: Map<ReadFile, FileClock>; warnings: Warning[] } {
  const years = resolveYears(files, options.year);
  const override = options.tz === undefined ? undefined : zoneNamed(options.tz);
  const clocks = new Map<ReadFile, FileClock>();
  const unsettled: ReadFile[] = [];
  for (const file of files) {
    const zoneless = file.events.some(lacksZone);
    const zone = zoneless ? ((file.utc ? undefined : override) ?? statedZone(file)) : 'utc';
    clocks.set(file, {
      near: years.nearOf(file),
      zone: zone ?? 'utc',
      fellBackAt: zoneless ? fellBackAt(file) : undefined,
      steps: [],
    });
    if (zone === undefined) unsettled.push(file);
  }

  const settled = [...clocks].filter(([file]) => !unsettled.includes(file));
  const moments = unsettled.length > 0 ? sharedMoments(settled) : new Map<string, number[]>();
  const assumed: ReadFile[] = [];
  for (const [file, clock] of [...clocks].filter(([file]) => unsettled.includes(file))) {
    const hosts = hostsOf(file);
    const offset = matchedOffset(file, clock.near, moments);
    const sibling = settled.find(
      ([other]) =>
        !other.utc &&
        other.events.some(lacksZone) &&
        (file.folder ? other.folder === file.folder : [...hostsOf(other)].some((host) => hosts.has(host))),
    );
    if (offset !== undefined) clock.zone = offset === 0 ? 'utc' : [{ line: 0, offset }];
    else if (sibling) clock.zone = typeof sibling[1].zone === 'string' ? sibling[1].zone : sibling[1].zone.slice(-1);
    else if (file.events.some((event) => isEvidence(event) && lacksZone(event))) assumed.push(file);
  }

  const warnings = applySteps(clocks);
  for (const [file, { zone }] of clocks) {
    if (zone !== 'utc' && !override) {
      warnings.push({
        code: 'zone-inferred',
        message: `The timestamps in this file have no time zone. The other evidence puts them in ${zoneText(zone)}.`,
        file: file.path,
      });
    }
  }
  if (assumed[0]) {
    const others = assumed.length > 1 ? ` (and in ${count(assumed.length - 1, 'other file')})` : '';
    warnings.push({
      code: 'zone-assumed',
      message: `The timestamps in this file${others} have no time zone, and were read as UTC.`,
      file: assumed[0].path,
    });
  }
  if (years.assumed) {
    warnings.push({
      code: 'year-assumed',
      message: `Nothing in the evidence gives a year, so ${years.assumed} was assumed.`,
    });
  }
  if (override) {
    const applied = files.some((file) => !file.utc && file.events.some(lacksZone));
    warnings.push({
      code: 'zone-given',
      message: applied
        ? `Times without a zone were read in ${options.tz}, as asked.`
        : 'Every time has its own zone, so the one given changed nothing.',
    });
  }
  if (options.year !== undefined) {
    const applied = files.some((file) => file.events.some(lacksYear));
    warnings.push({
      code: 'year-given',
      message: applied
        ? `Times without a year start in ${options.year}, as asked.`
        : 'Every time has its own year, so the one given changed nothing.',
    });
  }
  return { clocks, warnings };
}
