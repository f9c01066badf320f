import { operatorsNamedIn } from '../history/cluster/operators.js';
import { deadlineOf } from '../history/installer/waits.js';
import type { Finding, Stretch } from '../model/document.js';
import { maxBy } from '../model/lists.js';
import { WAITS } from '../model/names.js';
import { MINUTE, toIsoOrNull } from '../model/stamp.js';
import { between } from '../model/time.js';
import { briefName, capitalized, count, duration, listOf } from '../model/words.js';
import type { Assessment } from '../plans/assessment.js';
import { endsInBound } from '../plans/critical-path.js';
import type { PlannedHistory } from '../plans/plan.js';
import { rolloutTimes } from '../plans/rollout-gate.js';
import { USUAL_ROLLOUT_PER_MASTER } from '../plans/usual.js';
import { waitEvidence } from '../plans/waits.js';

const LONG_STRETCH = 3 * MINUTE;

export const lengthOf = ({ start, end }: Stretch): number => Date.parse(end) - Date.parse(start);

function slowRollout(history: PlannedHistory): { detail: string; next: string } | undefined {
  const slowest = maxBy(rolloutTimes(history), ({ took }) => took);
  if (!slowest || slowest.took <= USUAL_ROLLOUT_PER_MASTER) return undefined;
  const restarts = slowest.restarts > 0 ? `, starting over ${count(slowest.restarts, 'time')} for new revisions` : '';
  return {
    detail: `That is slow: ${briefName(slowest.node)} needed ${duration(slowest.took)} in all${restarts}, and up to ${duration(USUAL_ROLLOUT_PER_MASTER)} for each master is usual. Masters roll out one at a time, and authentication waits for them.`,
    next: 'Search the logs of kube-apiserver-operator for `RevisionTriggered` to see what kept making new revisions.',
  };
}

/** The long stretches of the critical path that are over: the abnormal ones first, then by length. */
export function findDelays({ history, criticalPath, watchedLate }: Assessment): Finding[] {
  return (
    criticalPath
      .filter((stretch) => !stretch.open && lengthOf(stretch) >= LONG_STRETCH && stretch.evidence.length > 0)
      // One that began unwatched and ended unwatched has no length at all.
      .filter(
        (stretch) => !(watchedLate && stretch === criticalPath[0] && endsInBound(history, Date.parse(stretch.end))),
      )
      .sort((a, b) => Number(b.normal === false) - Number(a.normal === false) || lengthOf(b) - lengthOf(a))
      .map((stretch): Finding => {
        const { normal, phase, subjects, evidence, start, end } = stretch;
        const isRollout = stretch.step === 'kube-apiserver-rollout';
        const slow = isRollout ? slowRollout(history) : undefined;
        const why =
          history.profile.topology === 'single-node' ? 'it restarts for each revision' : 'it goes one master at a time';
        const basis = stretch.judgedBy ? ` ${capitalized(stretch.judgedBy)}.` : '';
        const [isCut, isBounded] = [watchedLate && stretch === criticalPath[0], endsInBound(history, Date.parse(end))];
        const hedge = isCut ? 'at least ' : isBounded ? 'at most ' : '';
        const usual = isRollout
          ? `That is normal: ${why}, and authentication waits for it.${basis}`
          : 'That is normal.';
        const tooLong = slow?.detail ?? 'That is longer than healthy installs take.';
        const verdict =
          normal === null ? 'The evidence does not show whether that was normal.' : normal ? usual : tooLong;
        const waited = `The install waited ${hedge}${duration(lengthOf(stretch))} for ${stretch.waitingFor}`;
        return {
          id: isRollout ? stretch.step : `time-in-${stretch.step}`,
          role: 'delay',
          phase,
          subjects,
          summary: `${waited}. ${verdict}`,
          brief: `${waited}${normal ? ', which is normal' : ''}.`,
          next:
            normal === false
              ? (slow?.next ??
                `Read the logs ${subjects[0] ? `of ${briefName(subjects[0])} ` : ''}from that period, to see what was being retried.`)
              : 'Nothing to do.',
          ...(normal !== false && { nothingToDo: true }),
          confidence: history.hosts.length > 0 && !isRollout ? 'confirmed' : 'likely',
          since: start,
          until: end,
          holds: false,
          ...(normal !== null && { normal }),
          evidence,
        };
      })
  );
}

/** Which limit ran out, what was outstanding then, and by how much it was missed. `then` is the install at that moment. */
export function timeoutFinding(
  { history, failure, outcome }: Assessment,
  then: Assessment,
  outstanding: string[],
): Finding[] {
  const wait = failure?.wait;
  if (!wait) return [];
  const deadline = deadlineOf(wait) ?? wait.end;
  const complete = history.milestones['install-complete'];
  const said = failure.line?.kind === 'installer-failure' ? operatorsNamedIn(failure.line.message) : [];
  const subjects =
    outstanding.length > 0 && WAITS[wait.for].phase === 'operators'
      ? outstanding
      : said.length > 0
        ? said
        : (then.missing?.subjects ?? []);

  const whose =
    wait.for === 'bootstrap-pods' || wait.for === 'bootstrap-apiservers'
      ? "The bootstrap host's"
      : wait.byInstaller
        ? "The installer's"
        : "The installer's log is not in the evidence, but its usual";
  const limit = wait.assumed && wait.byInstaller && wait.start === null ? '' : ` ${duration(wait.limit)}`;
  const ranOut = `${whose}${limit} wait for ${WAITS[wait.for].name} ${wait.byInstaller || !wait.assumed ? 'ran' : 'would have run'} out`;
  const left = subjects.length > 0 ? `, with ${listOf(subjects.map(briefName), 6)} not ready` : '';
  const missedBy = between(deadline, complete?.at) ?? 0;
  const finished =
    missedBy > 0 ? `${complete?.bound === 'exact' ? '' : 'at most '}${duration(missedBy)} later` : 'all the same';
  const recovery = wait.for === 'stability' ? 'The operators settled later' : `The cluster finished ${finished}`;
  const late = outcome === 'completed-late';
  return [
    {
      id: late ? 'slow-not-failed' : 'timeout',
      role: 'note',
      phase: WAITS[wait.for].phase,
      subjects,
      summary: `${ranOut}${left}.${late ? ` ${recovery}, by itself or after a repair.` : ''}`,
      next: late ? history.plan.advice.confirm : history.plan.advice.afterTimeout(WAITS[wait.for].phase),
      confidence: wait.byInstaller || !wait.assumed ? 'confirmed' : 'likely',
      since: toIsoOrNull(deadline),
      until: toIsoOrNull(deadline === null ? null : missedBy > 0 ? complete?.at : deadline),
      holds: !late,
      evidence: [...waitEvidence(wait), ...(complete?.evidence ?? [])],
    },
  ];
}
