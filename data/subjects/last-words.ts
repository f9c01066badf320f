// What a pod that is not ready has to say: its containers' last words, or what keeps them from starting.
import { containerEvidence, exitField, lastLinesFinder, WAITING_FIELD, type Pod } from '../history/cluster/pods.js';
import type { History } from '../history/history.js';
import { distinctEvidence, evidenceOf, type Observed } from '../history/observations.js';
import { groupBy, maxBy } from '../model/lists.js';
import type { Level } from '../model/log-rows.js';
import { patternOf } from '../model/pattern.js';
import { faceValue, MINUTE, type EpochMs } from '../model/stamp.js';
import { isAfter, spansAtMost } from '../model/time.js';
import type { ContainerState } from '../model/vocabulary.js';
import { evidenceFor, type Complaint } from './complaint.js';
import { STILL_LIVE } from './holding.js';
import { FAULTY, UNANSWERED, wordingOf } from './wording.js';

type LastLines = Observed<'last-lines'>;
type Line = LastLines['lines'][number];

const LEVELS: Partial<Record<Level, number>> = { fatal: 3, error: 1.5, info: -2, debug: -2 };

const worthOf = (line: Line, lines: Line[]): number =>
  wordingOf(line.text) + (LEVELS[line.level ?? 'warning'] ?? 0) + 0.4 * lines.indexOf(line);

/** The last line, unless one just before it says more. Programs often say why, and then that they are shutting down. */
const mostTelling = (lines: Line[]): Line | undefined => maxBy(lines.toReversed(), (line) => worthOf(line, lines));

/** The next best, if it names a fault too. */
function runnerUp(lines: Line[], best: Line): Line | undefined {
  const next = mostTelling(lines.filter(({ text }) => patternOf(text) !== patternOf(best.text)));
  return next && wordingOf(next.text) === FAULTY && next.level !== 'info' && next.level !== 'debug' ? next : undefined;
}

/** These only say that it crashed, or that its turn has not come. */
const SAYS_NOTHING = /^(?:CrashLoopBackOff|ContainerCreating|PodInitializing)/;

/** One that runs again is still in trouble if it has crashed often, and lately. */
export function hasCrashed({ exit, waiting, ready, restarts }: ContainerState, end: EpochMs | null): boolean {
  const isRecent = !exit?.at || end === null || spansAtMost(faceValue(exit.at), end, STILL_LIVE);
  const hasEnded = waiting !== undefined || (!ready && restarts === 0);
  return exit !== undefined && exit.code !== 0 && (hasEnded || (isRecent && (!ready || restarts >= 3)));
}

function ofContainer(pod: Pod, container: ContainerState, logs: LastLines[], end: EpochMs | null): Complaint[] {
  const { name, ready, waiting, exit } = container;
  const about = { kind: 'Pod', namespace: pod.namespace || undefined, name: pod.name, container: name };
  const base = { source: pod, kind: 'container', about, loudness: 1 } as const;
  const field = (message: string, path: string): Complaint => ({
    ...base,
    message,
    isState: true,
    evidence: [containerEvidence(pod, container, message.slice(0, 600), path)],
  });
  const saying = (from: LastLines, { line, text }: Line): Complaint => ({
    ...base,
    message: text,
    evidence: [{ ...evidenceOf(from), line, text }],
  });
  const isCrashed = hasCrashed(container, end);
  // In a replay, a pod is as it was later.
  if (isAfter(exit?.at ? faceValue(exit.at) : null, end, MINUTE) || (ready && !isCrashed)) return [];
  const held = waiting ? [field(waiting, WAITING_FIELD)] : [];
  const why = held.filter(({ message }) => !SAYS_NOTHING.test(message));
  // A container that is running again has crashed in its previous log. One that waits has in both.
  const log =
    logs.find(({ file }) => Boolean(file.previous) === isCrashed) ??
    (waiting || !isCrashed || container.restarts === 0 ? logs[0] : undefined);
  const line = log && mostTelling(log.lines);
  const said = log && line && saying(log, line);
  if (!isCrashed || !exit) {
    if (!said || exit) return why;
    // However mild its words, what it says over and over is what it is stuck on.
    const isLooping = log.lines.filter(({ text }) => patternOf(text) === patternOf(said.message)).length >= 3;
    return isLooping || wordingOf(said.message) >= UNANSWERED ? [...why, { ...said, loudness: 0 }] : why;
  }

  const exited = field(`${exit.reason} (exit code ${exit.code})`, exitField(container));
  const ended = { ...exited, evidence: distinctEvidence([exited, ...held].flatMap(evidenceFor)) };
  if (exit.reason === 'OOMKilled') return [...why, { ...ended, lastWordsOf: 'container' }];
  const told = exit.message && mostTelling(exit.message.split('\n').map((text, line) => ({ line, text })));
  const words = said ?? (told ? field(told.text, `${exitField(container)}.message`) : undefined);
  if (!words) return [...why, { ...ended, stateOnly: true }];
  const next = log && line && runnerUp(log.lines, line);
  // One that was killed did not choose its last words.
  const wasKilled = exit.code === 137 || exit.code === 143;
  return [
    ...why,
    ...[words, ...(next ? [{ ...saying(log, next), loudness: 0 }] : [])].map((one): Complaint => ({
      ...one,
      evidence: distinctEvidence([one, ended].flatMap(evidenceFor)),
      ...(wasKilled
        ? { loudness: 0, isState: false, stateOnly: line?.level === 'info' || wordingOf(one.message) < UNANSWERED }
        : { isState: true, lastWordsOf: 'container' }),
    })),
  ];
}

/** Every pod that is unwell has at least one, if only its state. */
export function podComplaints(pods: Pod[], history: History): Complaint[] {
  const logsOf = lastLinesFinder(history);
  return pods.flatMap((pod): Complaint[] => {
    const own = pod.containers.flatMap((one) => ofContainer(pod, one, logsOf(pod, one), history.end));
    if (pod.ready || own.some(({ isState }) => isState)) return own;
    const about = { kind: 'Pod', namespace: pod.namespace || undefined, name: pod.name };
    const message = pod.containers.length > 0 ? `${pod.name}: ${pod.state}` : pod.text;
    const kind = pod.line ? 'row' : 'pod';
    return [...own, { source: pod, kind, message, about, loudness: 0, isState: true, stateOnly: true }];
  });
}

/** A log bundle has no pods, but it has a log for each time that a container was started. */
export function restartedInBundle({ observed }: History): Complaint[] {
  const logs = observed.of('last-lines').filter(({ file }) => file.about?.kind === 'Container');
  return [...groupBy(logs, ({ file }) => `${file.folder} ${file.about?.name}`).values()].flatMap((runs) =>
    runs.flatMap((log): Complaint[] => {
      const line = mostTelling(log.lines);
      const isLast = line === log.lines.at(-1) && wordingOf(line?.text ?? '') >= UNANSWERED;
      if (runs.length === 1 || !line || !(line.level === 'fatal' || isLast)) return [];
      return [
        {
          source: observed.of('coverage').findLast(({ file }) => file === log.file) ?? log,
          kind: 'container',
          about: log.file.about,
          message: line.text,
          loudness: 0,
          lastWordsOf: 'container',
          evidence: [{ ...evidenceOf(log), line: line.line, text: line.text }],
        },
      ];
    }),
  );
}
