// What went wrong in a range of time: its warnings and errors by pattern, and the lines of each.
import { createHash } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { timeOf } from '../../data/history/clocks/clock.js';
import { distinctFiles } from '../../data/history/files.js';
import { loggerOf } from '../../data/history/loggers.js';
import { byTime, type Observation } from '../../data/history/observations.js';
import { byPattern, countOf, withoutCopies, type Problem } from '../../data/history/problems.js';
import type { SourceFile } from '../../data/model/files.js';
import type { ErrorPage, ErrorPattern, Hit } from '../../data/model/inspection.js';
import { greatest, groupBy, least, maxBy, sum, unique } from '../../data/model/lists.js';
import type { LogFilter } from '../../data/model/log-rows.js';
import { patternOf } from '../../data/model/pattern.js';
import { Refusal } from '../../data/model/refusal.js';
import { MINUTE, type EpochMs } from '../../data/model/stamp.js';
import { isAfter } from '../../data/model/time.js';
import type { InstallEvent } from '../../data/model/vocabulary.js';
import { byText } from '../../data/model/words.js';
import { asProblem, COMPLAINTS } from '../../data/present/errors.js';
import { wordingOf } from '../../data/subjects/wording.js';
import type { Inquiry } from './inquiry.js';
import { problemsOnLines } from './recount.js';
import { Copies, Scope } from './scope.js';

export interface ErrorQuery extends Pick<LogFilter, 'node' | 'pod' | 'level'> {
  from?: EpochMs;
  to?: EpochMs;
}

const idOf = (pattern: string): string => createHash('sha1').update(pattern).digest('hex').slice(0, 8);

/** As `observe`, but in place: an old cluster has hundreds of thousands, and copying them took a third of the time. */
function timed({ logs }: Inquiry, source: SourceFile, events: InstallEvent[]): Observation[] {
  const [file, clock] = [{ ...source, ambiguous: false }, logs.clockOf(source.hash)];
  return events.map((event, order) => {
    const { at, last, line, lastLine = line, host } = event;
    const time = at === null ? null : timeOf(clock, at, line, host);
    const lastTime =
      time === null || last === undefined ? time : Math.max(time, timeOf(clock, last, lastLine, host) ?? time);
    return Object.assign(event, { file, time, lastTime, order });
  });
}

const isProblem = (one: { kind: string }): one is Problem => one.kind === 'problem';

interface Ranged {
  /** Those that touch the range, by file. */
  within: Problem[][];
  /** The patterns of the time before it. */
  earlier: Set<string>;
  /** When each file's evidence starts. */
  starts: Map<string, EpochMs | null>;
}

async function rangedProblems(inquiry: Inquiry, query: ErrorQuery): Promise<Ranged> {
  const { from, to, pod } = query;
  const scope = new Scope(inquiry, query);
  if (pod) scope.logs();
  const ranged: Ranged = { within: [], earlier: new Set(), starts: new Map() };
  const isInRange = ({ time, lastTime }: Problem): boolean =>
    time === null ? from === undefined && to === undefined : !isAfter(time, to) && !isAfter(from, lastTime);
  for (const [index, file] of distinctFiles(await inquiry.files()).entries()) {
    if (index % 100 === 0) await nextTurn();
    const all = timed(inquiry, file, file.events([...COMPLAINTS, 'coverage']));
    const problems = all.flatMap(asProblem);
    if (problems.length === 0) continue;
    ranged.starts.set(file.path, least(all.map(({ time }) => time)));
    for (const { time, text, whole } of problems) if (isAfter(from, time)) ranged.earlier.add(patternOf(whole ?? text));
    const own = problems.filter(isInRange);
    if (own.length > 0) ranged.within.push(own);
  }
  return ranged;
}

function takenBy(scope: Scope, { pod }: ErrorQuery): (problem: Problem) => boolean {
  return ({ file, about, host, node, level, text }) =>
    scope.takesLevel(level) &&
    (scope.takesPath(file.path) || (about?.kind === 'Pod' && about.name.includes(pod ?? ''))) &&
    (scope.isNodes(file.path, [host, node, about?.name, text]) ||
      scope.isNodesPod(about?.namespace, about?.name ?? ''));
}

/** An Event keeps only its count and its first and last times, so its repeats are taken to be evenly spread. */
function clippedTo({ from, to }: ErrorQuery, problem: Problem): Problem {
  const { time, lastTime, count = 1 } = problem;
  if (time === null || lastTime === null || time === lastTime) return problem;
  const [start, end] = [Math.max(time, from ?? time), Math.min(lastTime, to ?? lastTime)];
  const share = (end - start) / (lastTime - time);
  return { ...problem, time: start, lastTime: end, count: Math.max(1, Math.round(count * share)) };
}

/** Where repeats run over an edge of the range, the log itself says how many fall within it. */
async function exactly(inquiry: Inquiry, query: ErrorQuery, problems: Problem[]): Promise<Problem[]> {
  const { from, to } = query;
  const cut = problems.filter(({ time, lastTime }) => isAfter(from, time) || isAfter(lastTime, to));
  if (cut.length === 0) return problems;
  const file = cut.find(({ line }) => line !== undefined)?.file;
  const recounted = file && (await problemsOnLines(inquiry, file, query, 'folded'));
  const estimated = problems.filter(({ line }) => !recounted || line === undefined).map((one) => clippedTo(query, one));
  return [...estimated, ...(file && recounted ? timed(inquiry, file, recounted).flatMap(asProblem) : [])];
}

function summed(pattern: string, problems: Problem[], { from }: ErrorQuery, ranged: Ranged): ErrorPattern[] {
  const first = maxBy(problems, ({ time }) => -(time ?? Infinity));
  if (!first) return [];
  // A log that starts with the range cannot say that its errors are new.
  const canTell =
    from !== undefined && problems.some(({ file }) => isAfter(from, ranged.starts.get(file.path), MINUTE / 2));
  const { file, line, pointer, text, whole } = first;
  return [
    {
      id: idOf(pattern),
      pattern,
      level: problems.some(({ level }) => level === 'error') ? 'error' : 'warning',
      count: countOf(problems),
      first: first.time,
      last: greatest(problems.map(({ lastTime }) => lastTime)),
      isNew: ranged.earlier.has(pattern) ? false : canTell || null,
      loggers: [...groupBy(problems, loggerOf)]
        .map(([name, own]) => ({ name, count: countOf(own) }))
        .sort((a, b) => b.count - a.count || byText(a.name, b.name)),
      example: { file: file.path, hash: file.hash, line, pointer, text: whole ?? text },
    },
  ];
}

/** What was there before comes last. Otherwise the most frequent come first. */
export async function errorsIn(inquiry: Inquiry, query: ErrorQuery): Promise<ErrorPage> {
  const ranged = await rangedProblems(inquiry, query);
  const isTaken = takenBy(new Scope(inquiry, query), query);
  const found: Problem[][] = [];
  for (const own of ranged.within) if (own.some(isTaken)) found.push(await exactly(inquiry, query, own));
  const problems = withoutCopies(found.flat().filter(isTaken)).filter(isProblem);
  const tellingOf = ({ example, level }: ErrorPattern): number => wordingOf(example.text) + Number(level === 'error');
  const isOld = ({ isNew }: ErrorPattern): number => Number(isNew === false);
  const patterns = [...byPattern(problems)]
    .flatMap(([pattern, own]) => summed(pattern, own, query, ranged))
    .sort(
      (a, b) => isOld(a) - isOld(b) || tellingOf(b) - tellingOf(a) || b.count - a.count || byText(a.pattern, b.pattern),
    );
  const total = {
    patterns: patterns.length,
    lines: sum(patterns.map(({ count }) => count)),
    new: patterns.filter(({ isNew }) => isNew).length,
  };
  return { total, patterns };
}

function hitOf({ file, line, pointer, about, time, host, level, text, whole, count = 1 }: Problem): Hit {
  const said = { text: whole ?? text, messageAt: 0, ...(count > 1 && { count }) };
  const row = { file: file.path, hash: file.hash, time, host, level, ...said };
  return line === undefined ? { ...row, pointer: pointer ?? '', namespace: about?.namespace } : { ...row, line };
}

/** The lines of one pattern, and the Events and conditions that have it, in time order. */
export async function linesOfPattern(inquiry: Inquiry, query: ErrorQuery, id: string): Promise<Hit[]> {
  const isTaken = takenBy(new Scope(inquiry, query), query);
  const { within } = await rangedProblems(inquiry, query);
  const [pattern, folds] = [...byPattern(within.flat())].find(([one]) => idOf(one) === id) ?? [];
  if (pattern === undefined || !folds)
    throw new Refusal('not-found', `No warning or error in that range has the pattern ${id}.`);
  const inObjects = folds.filter(({ line }) => line === undefined).map((one) => clippedTo(query, one));
  const found: Problem[][] = [withoutCopies(inObjects).filter(isProblem)];
  const inLogs = folds.filter(({ line }) => line !== undefined);
  for (const file of unique(inLogs.map(({ file }) => file))) {
    const own = inLogs.filter((fold) => fold.file === file);
    const lines = await problemsOnLines(inquiry, file, query, 'each', own);
    // An export has no text behind its events.
    found.push(
      lines
        ? (byPattern(timed(inquiry, file, lines).flatMap(asProblem)).get(pattern) ?? [])
        : own.map((one) => clippedTo(query, one)),
    );
  }
  const copies = new Copies();
  return found
    .flat()
    .filter(isTaken)
    .sort(byTime)
    .map(hitOf)
    .filter((hit) => hit.pointer !== undefined || !copies.has({ ...hit, text: `${hit.time} ${hit.text}` }));
}
