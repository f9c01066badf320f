// What the terminal report, the Markdown export and the page all say in the same words.
import type { Clue, Evidence, Finding, InstallerStepRecord, Link, Timeline, Warning } from '../model/document.js';
import { present } from '../model/lists.js';
import { isSameSubject } from '../model/subject.js';
import { briefName, count, unescaped } from '../model/words.js';
import { clockOf, type Clock } from './clock.js';

/** What a timeline describes. */
export const topicOf = ({ update }: Pick<Timeline, 'update'>): string => (update ? 'update' : 'install');

export function subtitleOf(timeline: Timeline, clock = clockOf(timeline)): string {
  const { install, phases, attempts, options, update, updates = [] } = timeline;
  const start = clock.zone && phases.some((phase) => phase.start) && install.start;
  return [
    install.name,
    install.version && `OpenShift ${install.version}`,
    install.platform && `platform ${install.platform}`,
    start && `from ${clock.dated(start)} ${clock.zone}`,
    options.asOf
      ? `replayed to ${clock.named(options.asOf)}`
      : (update ? update.outcome === 'running' || update.outcome === 'stuck' : install.outcome === 'incomplete') &&
        install.capturedAt &&
        `evidence ends ${clock.named(install.capturedAt)}`,
    update && updates.length > 1 && `update ${update.number} of ${updates.length}`,
    !update && attempts.length > 1 && `attempt ${install.attempt} of ${attempts.length}`,
  ]
    .filter(present)
    .join(' · ');
}

export function findingTag({ role, confidence, id, normal }: Finding): string {
  if (role === 'cause')
    return confidence === 'confirmed' ? 'Cause' : `${confidence === 'likely' ? 'Likely' : 'Possible'} cause`;
  if (id === 'stalled-step') return 'Stuck';
  if (id === 'timeout' || id === 'slow-not-failed') return 'Timeout';
  return role === 'symptom' ? 'Symptom' : role === 'delay' ? (normal === false ? 'Slow' : 'Wait') : 'Note';
}

export const isActionable = ({ nothingToDo }: Finding): boolean => !nothingToDo;

/** Whether it held, and since when. */
export function findingPeriod({ role, since, until, holds, id }: Finding, { time, named }: Clock): string {
  if (!since || role === 'symptom') return '';
  if (id === 'timeout' || id === 'slow-not-failed') return `The deadline was ${named(since)}.`;
  if (id === 'still-running') return `Waiting since ${named(since)}.`;
  // It may have begun before anything logged it.
  if (holds) return `First seen at ${named(since)}, and not seen to clear.`;
  return role === 'delay' && id !== 'stalled-step' && until
    ? `From ${time(since)} to ${named(until)}.`
    : `First seen at ${named(since)}. It cleared later.`;
}

/** The end of a path says what the file is. The start is the same for a whole must-gather. */
export function shortPath(path: string): string {
  const pod = /\/pods\/([^/]+)\/.*\/([^/]+)$/.exec(path);
  return pod
    ? `${pod[1]}/${pod[2]}`
    : path
        .split('/')
        .slice(path.includes('control-plane/') || path.endsWith('events.yaml') ? -3 : -2)
        .join('/');
}

export const placeOf = ({ file, line, pointer }: Evidence): string =>
  `${shortPath(file)}${line ? `:${line}` : ''}${pointer ? ` ${pointer}` : ''}`;

export const warningText = ({ message, file }: Warning): string => (file ? `${shortPath(file)}: ${message}` : message);

/** It says why the install stopped, or stood still for a time. Any other delay only says where the time went. */
export const isExplanation = ({ role, id }: Finding): boolean => role !== 'delay' || id === 'stalled-step';

/** The line to show with a cause that quotes none: the root's own if that is the best, or else the first that it cites. */
export function lineOfCause(
  { summary, evidence: [first] }: Finding,
  { root, clues: [clue] = [] }: Pick<Timeline, 'root' | 'clues'> = {},
): Pick<Clue, 'text' | 'evidence'> | undefined {
  if (summary.includes('“')) return undefined;
  if (root && clue?.subject && isSameSubject(clue.subject, root)) return clue;
  return first && { text: unescaped(first.text), evidence: [first] };
}

/** With no cause to name, the clues come first. An install that finished late is past them. */
export const cluesLead = ({ clues = [], findings, install }: Timeline): boolean =>
  clues.length > 0 && install.outcome !== 'completed-late' && !findings.some(({ role }) => role === 'cause');

export function cluesTitle(timeline: Timeline): string {
  if (cluesLead(timeline)) return 'No known cause matches. These are the best clues';
  return timeline.install.outcome === 'completed-late' ? 'Clues from the moment that the installer timed out' : 'Clues';
}

/** Why a clue is there, or was set aside, as a sentence. */
export function whyOf({ why, count: times, subjects }: Clue): string {
  const reasons = [...why, ...(times > Math.max(1, subjects.length) ? [`seen ${count(times, 'time')}`] : [])];
  return reasons.length > 0 ? `Why: ${reasons.join('; ')}.` : '';
}

export const linkName = ({ kind, name }: Link): string => `${kind} ${kind === 'host' ? briefName(name) : name}`;
export const chainOf = ({ chain }: Clue): string => chain.map(linkName).join(' → ');

export const STEP_RESULTS: Record<InstallerStepRecord['result'], string> = {
  done: 'done',
  met: 'done in time',
  open: 'still waiting',
  interrupted: 'interrupted',
  'timed-out': 'timed out',
  failed: 'failed',
};

/** The installer's steps, where the timeline cannot show them by their times. */
export const untimedSteps = ({ steps }: Timeline, hasChart = true): InstallerStepRecord[] =>
  !hasChart || steps.some(({ at }) => at === null) ? steps : [];
