// From events to the installs and updates that they hold, each against its plan, and the one that is asked about.
import type { FileClock } from '../history/clocks/clock.js';
import { resolveClocks } from '../history/clocks/resolve.js';
import { findChanges } from '../history/cluster/changes.js';
import { distinctFiles, observe } from '../history/files.js';
import type { History } from '../history/history.js';
import { chosenInstall, separateInstalls, type Installs } from '../history/managed.js';
import { Observations, type Observation } from '../history/observations.js';
import { checkedOptions } from '../history/options.js';
import { withoutCopies } from '../history/problems.js';
import { separateClusters } from '../history/separate.js';
import { withoutSuperseded } from '../history/snapshots.js';
import { withinCapture } from '../history/sosreport.js';
import type { Change } from '../model/change.js';
import type { TimelineOptions, Warning } from '../model/document.js';
import type { ReadFile } from '../model/files.js';
import { NO_REPLAY } from '../model/names.js';
import type { EpochMs } from '../model/stamp.js';
import { isOfUpdate } from '../model/update-facts.js';
import { isAfter } from '../model/time.js';
import { assessAttempts, type Assessment } from './assessment.js';
import { chosenAttempt, chosenUpdate } from './choice.js';
import { assessUpdates, type UpdateAssessment } from './update/assessment.js';

export interface Survey {
  options: TimelineOptions;
  asOf: EpochMs | null;
  files: ReadFile[];
  clocks: Map<ReadFile, FileClock>;
  observations: Observation[];
  installs: Installs;
  /** Of a hub's clusters, the one that is asked about. */
  managed: string | undefined;
  clusters: Observation[][];
  attempts: Assessment[];
  chosen: Assessment;
  /** Those of the chosen attempt's cluster. */
  updates: UpdateAssessment[];
  /** Set where it is this that is described, and not the install. */
  update: UpdateAssessment | undefined;
  changes: Change[];
  choiceWarnings: Warning[];
  clockWarnings: Warning[];
}

export function survey(given: ReadFile[], givenOptions: TimelineOptions): Survey {
  const options = checkedOptions(givenOptions);
  if (options.asOf === NO_REPLAY) delete options.asOf;
  const files = distinctFiles(given);
  const { clocks, warnings: clockWarnings } = resolveClocks(
    files.filter(({ skipped }) => !skipped),
    options,
  );
  const observations = withoutCopies(withinCapture(observe(clocks)));
  const asOf = options.asOf === undefined ? null : Date.parse(options.asOf);

  const installs = separateInstalls(observations);
  const managed = chosenInstall(installs, options.cluster);
  const separate = managed ? [installs.managed.get(managed) ?? []] : separateClusters(installs.hub ?? []);
  // A change is neither progress nor a complaint, so no plan is held against one.
  const clusters = separate.map((own) => withoutSuperseded(own.filter(({ kind }) => kind !== 'change')));
  const attempts = assessAttempts(clusters, asOf);
  const [chosen, earlyForAttempt] = chosenAttempt(options, attempts, () => assessAttempts(clusters, null));

  const { history } = chosen;
  const cluster = clusters[history.attempt.cluster - 1] ?? [];
  const updates = assessUpdates(cluster, history.profile, asOf, Boolean(options.update));
  const [update, earlyForUpdate] = chosenUpdate(options, updates, () =>
    assessUpdates(cluster, history.profile, null, false),
  );
  const changes = findChanges(separate[history.attempt.cluster - 1] ?? []).filter(
    ({ at }) => !isAfter(Date.parse(at), asOf),
  );
  const choiceWarnings = [...earlyForAttempt, ...earlyForUpdate];
  const found = { observations, installs, managed, clusters, attempts, chosen, updates, update, changes };
  return { options, asOf, files, clocks, ...found, choiceWarnings, clockWarnings };
}

/** The chosen install's cluster as it was gathered: with its pools and nodes' configs, which an install's history leaves out. */
export function asGathered({ chosen: { history }, clusters }: Survey): History {
  const ofUpdates = (clusters[history.attempt.cluster - 1] ?? []).filter(
    (one) => isOfUpdate(one) && one.file.collector !== 'earlier-insights',
  );
  return ofUpdates.length > 0
    ? { ...history, observed: new Observations([...history.observed.all, ...ofUpdates]) }
    : history;
}
