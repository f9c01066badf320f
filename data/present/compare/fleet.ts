// What many installs have in common.
import type { Outcome, PhaseId } from '../../model/document.js';
import { withFault } from '../../model/faults.js';
import { groupBy } from '../../model/lists.js';
import { PHASES } from '../../model/names.js';
import { MINUTE } from '../../model/stamp.js';
import { DEMO_NAME, type InstallSummary } from '../../model/summary.js';
import { byText } from '../../model/words.js';
import { phaseLength } from './summary.js';

export interface Filters {
  outcome?: Outcome;
  /** A whole version, or its start: `4.14` matches 4.14.3 but not 4.1 or 4.140. */
  version?: string;
  platform?: string;
  cause?: string;
  /** Any signature of a group stands for all its members. */
  signature?: string;
}

export const releaseOf = (version: string | null): string | null => /^\d+\.\d+/.exec(version ?? '')?.[0] ?? null;

const matches = (install: InstallSummary, { outcome, version, platform, cause }: Filters): boolean =>
  (!outcome || install.outcome === outcome) &&
  (!version ||
    install.version === version ||
    /^[.-]/.test(install.version?.startsWith(version) ? install.version.slice(version.length) : '')) &&
  (!platform || install.platform === platform) &&
  (!cause || install.causes.includes(cause));

/** `all` must be the whole list: which fault an install has depends on what others there are. */
export const matching = <T extends InstallSummary>(all: T[], filters: Filters): T[] =>
  (filters.signature ? withFault(all, filters.signature) : all).filter((one) => matches(one, filters));

/** Durations in milliseconds. */
export interface Spread {
  phase: PhaseId;
  installs: number;
  min: number;
  lowerQuartile: number;
  median: number;
  upperQuartile: number;
  max: number;
}

/** A phase with a bound for an end is left out: its length is not known. */
function spreadOf(installs: InstallSummary[], phase: PhaseId): Spread | undefined {
  const lengths = installs
    .flatMap(({ phases }) =>
      phases.flatMap((one) => (one.id === phase && !one.bounded ? (phaseLength(one) ?? []) : [])),
    )
    .sort((a, b) => a - b);
  const at = (share: number): number => {
    const place = (lengths.length - 1) * share;
    const [below = 0, above = below] = lengths.slice(Math.floor(place));
    return below + (above - below) * (place % 1);
  };
  return lengths.length > 0
    ? {
        phase,
        installs: lengths.length,
        min: at(0),
        lowerQuartile: at(0.25),
        median: at(0.5),
        upperQuartile: at(0.75),
        max: at(1),
      }
    : undefined;
}

export interface Statistics {
  installs: number;
  /** What is listed, and not counted. */
  leftOut: { demos: number; updates: number };
  /** How many of the store's lines are being read again, and may change these figures. */
  stale: number;
  phases: Spread[];
  /** `share` is of all the installs counted, from 0 to 1. */
  causes: { id: string; installs: number; share: number }[];
}

type Listed = InstallSummary & { name?: string; stale?: boolean };

/** A demo that an earlier release stored is known only by its name. */
export const isSynthetic = ({ synthetic, name }: Listed): boolean => synthetic === true || name === DEMO_NAME;

/** An update's phases are not an install's. */
const isRealInstall = (install: Listed): boolean => !isSynthetic(install) && !install.update?.described;

export function statisticsOf(all: Listed[]): Statistics {
  const installs = all.filter(isRealInstall);
  const causes = groupBy(
    installs.flatMap((install) => install.causes),
    (id) => id,
  );
  const demos = all.filter(isSynthetic).length;
  return {
    installs: installs.length,
    leftOut: { demos, updates: all.length - installs.length - demos },
    stale: all.filter(({ stale }) => stale).length,
    phases: PHASES.flatMap((phase) => spreadOf(installs, phase) ?? []),
    causes: [...causes]
      .map(([id, { length }]) => ({ id, installs: length, share: length / installs.length }))
      .sort((a, b) => b.installs - a.installs || byText(a.id, b.id)),
  };
}

export interface SlowPhase {
  phase: PhaseId;
  took: number;
  median: number;
  /** How many other installs the median is of, and what they have in common with this one. */
  installs: number;
  comparedWith: string;
}

const FEWEST_PEERS = 3;

/** Phases that took half again as long as is usual on the same platform (and release, if enough are), and lie outside its spread. */
export function slowPhases(install: Listed, others: Listed[]): SlowPhase[] {
  if (!isRealInstall(install)) return [];
  const { platform } = install;
  const release = releaseOf(install.version);
  const samePlatform = others.filter(
    (other) => platform !== null && other.platform === platform && isRealInstall(other),
  );
  const groups = [
    {
      peers: samePlatform.filter(({ version }) => release !== null && releaseOf(version) === release),
      comparedWith: `${platform} ${release}`,
    },
    { peers: samePlatform, comparedWith: `${platform}` },
  ];
  return install.phases.flatMap((phase) => {
    const took = phase.bounded ? null : phaseLength(phase);
    const found = groups
      .map((group) => ({ ...group, spread: spreadOf(group.peers, phase.id) }))
      .find(({ spread }) => (spread?.installs ?? 0) >= FEWEST_PEERS);
    if (took === null || !found?.spread) return [];
    const { median, lowerQuartile, upperQuartile, installs } = found.spread;
    const isSlow =
      took > Math.max(median * 1.5, median + 2 * MINUTE, upperQuartile + 1.5 * (upperQuartile - lowerQuartile));
    return isSlow ? [{ phase: phase.id, took, median, installs, comparedWith: found.comparedWith }] : [];
  });
}
