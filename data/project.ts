import { baselineOf, merged, type Baseline } from './diagnosis/clues/baseline.js';
import { findCoincidences } from './diagnosis/coincidences.js';
import { healthOf } from './diagnosis/health.js';
import { sceneOf } from './diagnosis/situation.js';
import { whyOf } from './diagnosis/why.js';
import type { FileClock } from './history/clocks/clock.js';
import { resolveClocks } from './history/clocks/resolve.js';
import { findSettings } from './history/cluster/settings.js';
import { observe } from './history/files.js';
import { renamedCluster } from './history/managed.js';
import { neededFiles } from './history/needed.js';
import { withoutCopies } from './history/problems.js';
import { separationWarnings } from './history/separate.js';
import type { Timeline, TimelineExport, TimelineOptions } from './model/document.js';
import type { ReadFile, StoredFile } from './model/files.js';
import { NO_REPLAY } from './model/names.js';
import type { RuleHead } from './model/rule.js';
import { toIsoOrNull } from './model/stamp.js';
import type { Subject } from './model/subject.js';
import type { Why } from './model/why.js';
import { assessAttempts } from './plans/assessment.js';
import { installStanding, updateStanding } from './plans/standing.js';
import { asGathered, survey } from './plans/survey.js';
import { installAccount } from './present/account.js';
import { describe } from './present/description.js';
import { filesOf, withEvents } from './present/export/json.js';
import { redact } from './present/export/redact.js';
import { changeLanes } from './present/lanes/changes.js';
import { managedRecords, managedWarnings } from './present/managed.js';
import { fileWarnings, summarizeSkipped, summarizeSources } from './present/sources.js';
import { updateAccount } from './present/update/account.js';
import { updateRecord } from './present/update/records.js';

export interface Projection {
  timeline: Timeline;
  /** By file hash, for dating the lines of stored logs. */
  clocks: Record<string, FileClock>;
}

/** Everything Shiftline shows is this function of the files' events and the catalogue. It touches no clock, disk or locale. */
export function project(
  given: ReadFile[],
  catalogue: readonly RuleHead[],
  givenOptions: TimelineOptions = {},
): Projection {
  const surveyed = survey(given, givenOptions);
  const { options, asOf, files, clocks, observations, installs, managed, clusters, attempts, chosen, updates, update } =
    surveyed;
  const { history } = chosen;
  const account = update ? updateAccount(update, surveyed, catalogue) : installAccount(surveyed, catalogue);
  const { summary, root, signature, clues, findings, warnings: ownWarnings, ...described } = describe(account, asOf);
  const [health, { changes }] = [asOf === null ? healthOf(asGathered(surveyed)) : null, surveyed];
  const timeline: Timeline = {
    format: 'shiftline-timeline',
    version: 1,
    options,
    install: {
      name: history.profile.name,
      platform: history.profile.platform,
      attempt: history.attempt.number,
      headline: `${summary.verdict} ${summary.detail}`.trim(),
      ...summary,
      ...(managed && { managed }),
    },
    ...(update && { update: updateRecord(update) }),
    root,
    signature,
    clues,
    findings,
    health,
    // An update is no coincidence to its own trouble.
    coincidences: findCoincidences(
      { root, way: described.way, clues, health },
      changes.filter(({ what }) => !update || what !== 'update'),
    ),
    attempts: attempts.map((one) => ({
      number: one.history.attempt.number,
      outcome: one.outcome,
      start: toIsoOrNull(one.history.attempt.start ?? one.period?.start),
      end: toIsoOrNull(one.period?.end ?? one.history.end),
      ...(clusters.length > 1 && { cluster: { number: one.history.attempt.cluster, name: one.history.profile.name } }),
    })),
    ...(installs.managed.size > 0 && { managed: managedRecords(installs, asOf) }),
    updates: updates.map(updateRecord),
    settings: findSettings(history.observed),
    changes,
    ...described,
    lanes: [...described.lanes, ...changeLanes(changes)],
    sources: summarizeSources(observations),
    skipped: summarizeSkipped(files),
    warnings: [
      ...surveyed.choiceWarnings,
      ...separationWarnings(clusters),
      ...managedWarnings(installs, managed),
      ...ownWarnings,
      ...surveyed.clockWarnings,
      ...fileWarnings(observations),
    ],
  };
  return {
    timeline,
    clocks: Object.fromEntries(
      [...clocks].filter(([{ lines }]) => lines > 0).map(([{ hash }, clock]) => [hash, clock]),
    ),
  };
}

export function explainSubject(given: ReadFile[], subject: Subject, options: TimelineOptions = {}): Why {
  const surveyed = survey(given, options);
  const { chosen, update } = surveyed;
  const standing = update ? updateStanding(update, chosen.history) : installStanding(chosen);
  return whyOf(subject, sceneOf(standing?.history ?? asGathered(surveyed), standing ?? { awaited: [], inTurn: [] }));
}

/** Of a replay: how it went on from there. */
export const unreplayed = (document: TimelineExport, catalogue: readonly RuleHead[]): Timeline | undefined =>
  document.options.asOf === undefined
    ? undefined
    : project(filesOf(document), catalogue, {
        ...document.options,
        update: document.update?.number ?? 0,
        asOf: NO_REPLAY,
      }).timeline;

/** What the attempts in these files complain of, unless they failed or were late. */
export function healthyBaseline(given: StoredFile[]): Baseline {
  const { clocks } = resolveClocks(
    neededFiles(given, { update: 0 }).filter(({ skipped }) => !skipped),
    {},
  );
  const assessments = assessAttempts([withoutCopies(observe(clocks))], null);
  return merged(
    assessments
      .filter(({ outcome }) => outcome === 'completed' || outcome === 'incomplete')
      .map(({ history }) => baselineOf(history)),
  );
}

/** Files to export, and whether they came from an export that was redacted already. */
export interface Exportable {
  files: StoredFile[];
  redacted?: boolean;
}

/** Whether to redact. A list says yes, and to replace these words as well. */
export type Redacting = boolean | readonly string[];

export function exportDocument(
  { files, redacted = false }: Exportable,
  catalogue: readonly RuleHead[],
  options: TimelineOptions,
  redacting: Redacting = false,
): TimelineExport {
  const needed = neededFiles(files, options);
  const words = typeof redacting === 'boolean' ? [] : redacting;
  const clean = words.length > 0 || (redacting && !redacted) ? redact(needed, words) : needed;
  const shown = clean === needed ? options : { ...options, cluster: renamedCluster(options.cluster, needed, clean) };
  return withEvents(project(clean, catalogue, shown).timeline, clean, Boolean(redacting) || redacted);
}
