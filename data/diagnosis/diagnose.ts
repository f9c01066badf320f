import { hostsIn, type History } from '../history/history.js';
import { bannerOf } from '../history/milestones.js';
import { distinctEvidence, evidenceOf } from '../history/observations.js';
import { replay } from '../history/replay.js';
import type { Finding } from '../model/document.js';
import { unique } from '../model/lists.js';
import type { RuleHead } from '../model/rule.js';
import { toIsoOrNull } from '../model/stamp.js';
import { count, listOf, quote } from '../model/words.js';
import { assess, type Assessment } from '../plans/assessment.js';
import { outstandingOperators } from '../plans/outstanding.js';
import { phaseIn } from '../plans/phases.js';
import type { PlannedHistory } from '../plans/plan.js';
import { installStanding } from '../plans/standing.js';
import { lastStep } from '../plans/steps.js';
import type { Clues } from './clues/clues.js';
import { findDelays, timeoutFinding } from './delays.js';
import { explain, NO_DIAGNOSIS, type Diagnosis } from './explain.js';
import { runnerNotes } from './runner-notes.js';
import { situationOf } from './situation.js';
import { explainedDelay } from './slowness.js';
import { matchNotes } from './team.js';
import { stillRunning, unexplained } from './unexplained.js';

function madeAssetsLast({ observed }: History): boolean {
  const last = observed.all.findLast(
    (one) => one.installer && (one.kind === 'installer-step' || (one.kind === 'problem' && one.level === 'error')),
  );
  return last?.kind !== 'problem';
}

/** The last run made its assets, and whoever sent the log may well be asking about the ones before. */
function runsThatFailed({ observed }: PlannedHistory): Finding[] {
  const failures = observed.of('installer-failure');
  const last = failures.at(-1);
  if (!last) return [];
  const runs = unique(failures.map((failure) => bannerOf(observed, failure))).length;
  return [
    {
      id: 'earlier-runs-failed',
      role: 'note',
      phase: 'infrastructure',
      subjects: [],
      summary: `${count(runs, 'earlier run')} of the installer ended in an error. The last one said: ${quote(last.message)}`,
      next: 'Nothing to do: a later run got past it.',
      nothingToDo: true,
      confidence: 'confirmed',
      since: toIsoOrNull(failures[0]?.time),
      until: toIsoOrNull(last.time),
      holds: false,
      evidence: distinctEvidence(failures.slice(-5).map(evidenceOf)),
    },
  ];
}

function explainInstall(assessment: Assessment, rules: readonly RuleHead[]): Diagnosis {
  const { history, outcome, criticalPath } = assessment;
  const standing = installStanding(assessment);
  if (!standing) return NO_DIAGNOSIS;
  const situation = situationOf(standing);
  const { stuck, missing } = situation;
  const isWell =
    !stuck &&
    (missing.step === 'addons' ||
      history.later['install-complete'] !== undefined ||
      (outcome === 'not-started' && madeAssetsLast(history)));
  const otherwise = (clues: Clues): Finding | undefined => {
    if (stuck) return unexplained(situation, clues);
    const isRunning = outcome === 'incomplete' || (outcome === 'not-started' && clues.lead !== undefined);
    if (isRunning) return stillRunning(situation, clues, criticalPath.at(-1));
    return outcome === 'not-started' ? runsThatFailed(history)[0] : undefined;
  };
  return explain(situation, { rules, isWell, otherwise });
}

/** "Install complete!" does not prove that every worker joined. */
function workersLeftBehind({ history, phases }: Assessment): Finding[] {
  const workers = hostsIn(history, 'worker').filter(({ ready }) => !ready);
  if (!history.milestones['install-complete'] || phaseIn(phases, 'workers')?.status !== 'stalled') return [];
  const subjects = workers.map(({ name }) => name);
  return [
    {
      id: 'workers-left-behind',
      role: 'note',
      phase: 'workers',
      subjects,
      summary: `The install completed without ${listOf(subjects)}, which never became Ready.`,
      next: 'Run `oc get machines -n openshift-machine-api` and `oc get csr`.',
      confidence: 'confirmed',
      since: toIsoOrNull(workers[0]?.firstSeen),
      until: toIsoOrNull(history.end),
      holds: true,
      evidence: workers.slice(0, 3).flatMap((host) => lastStep(host)?.evidence ?? []),
    },
  ];
}

/** A finding from the moment that a wait ran out, in an install that went on to finish. */
function inHindsight(finding: Finding): Finding {
  const past = { ...finding, holds: false };
  if (finding.role === 'note')
    return {
      ...past,
      role: 'delay',
      next: `It cleared in the end, but the reason for the delay may still be worth finding. ${finding.next}`,
    };
  if (finding.role !== 'cause') return past;
  return {
    ...past,
    summary: `${finding.summary} That is how it stood when the installer timed out.`,
    next: `Nothing for this install, since it cleared. If it happens again: ${finding.next}`,
  };
}

export function diagnose(assessment: Assessment, rules: readonly RuleHead[]): Diagnosis {
  const { outcome, failure } = assessment;
  // What made an install late has cleared by the end, so it is looked for at the moment the wait ran out.
  const then =
    outcome === 'completed-late' && failure
      ? assess(replay(assessment.history, { time: failure.at, order: failure.line?.order }), assessment.history.plan)
      : assessment;
  const now = explainInstall(assessment, rules);
  const earlier = then === assessment ? undefined : explainInstall(then, rules);
  const cleared = earlier?.findings.filter(({ phase }) => phase !== 'addons') ?? [];
  const { root, way, signature, clues, setAside } = earlier && now.clues.length === 0 ? earlier : now;
  const explanation = [...now.findings, ...cleared.map(inHindsight)];
  const timeout = timeoutFinding(
    assessment,
    then,
    failure ? outstandingOperators(then.history, then).map(({ name }) => name) : [],
  );
  const [symptoms, leading] = [true, false].map((wanted) =>
    explanation.filter(({ role }) => (role === 'symptom') === wanted),
  );
  const findings = [
    ...(leading ?? []),
    ...runnerNotes(assessment),
    ...workersLeftBehind(assessment),
    ...matchNotes(assessment, explanation),
    ...timeout,
    ...(symptoms ?? []),
    ...findDelays(assessment).map((delay) => explainedDelay(delay, assessment.history)),
  ];
  return { root, way, signature, findings, clues, setAside };
}
