// What a report and a case note say, in order, and what goes first where there is not room for it all.
import type { Clue, Evidence, Finding, Timeline } from '../model/document.js';
import type { SeenBefore } from '../model/faults.js';
import { maxBy, uniqueBy } from '../model/lists.js';
import { isLoss } from '../model/losses.js';
import { patternOf } from '../model/pattern.js';
import { isSameSubject } from '../model/subject.js';
import { clipped, count, unescaped } from '../model/words.js';
import { changeLines } from './changes.js';
import { clockOf, type Clock } from './clock.js';
import { seenText } from './compare/groups.js';
import { clusterLines } from './export/cluster-lines.js';
import { called, healthLines } from './health.js';
import { namedRoot } from './way.js';
import {
  chainOf,
  findingPeriod,
  findingTag,
  isActionable,
  isExplanation,
  lineOfCause,
  STEP_RESULTS,
  untimedSteps,
  warningText,
} from './wording.js';

/** From what is never left out to what is shown only when all is asked for. */
const NEEDS = ['always', 'much', 'some', 'little', 'asked'] as const;
type Need = (typeof NEEDS)[number];

export interface Entry {
  tag: string;
  /** Ours, with backticks around commands if it is advice. */
  text?: string;
  /** A log's own words. */
  quotes?: string[];
  /** Why they are quoted. */
  remark?: string;
  evidence?: Evidence;
  link?: string;
  tone?: 'cause' | 'advice' | 'warning';
  need: Need;
  /** It comes after the chart. */
  isBelow?: boolean;
}

export const ONE_SCREEN = { lines: 35, columns: 100 };
const [LONGEST, MOST_LOSSES] = [420, 3];

const adviceIn = (finding: Finding, need: Need): Entry[] =>
  isActionable(finding) ? [{ tag: 'What to do', text: finding.next, link: finding.link, tone: 'advice', need }] : [];

const sentenceOf = (finding: Finding, clock: Clock, isAll: boolean): string =>
  isAll || finding.role === 'cause'
    ? `${finding.role === 'delay' ? finding.summary : (finding.brief ?? finding.summary)} ${findingPeriod(finding, clock)}`.trim()
    : (finding.brief ?? finding.summary);

function wayTo(timeline: Timeline): Entry[] {
  const [root, first] = [namedRoot(timeline), timeline.clues?.[0]];
  if (!root) return [];
  const isIts = first?.subject && isSameSubject(first.subject, root) && first.chain.length > 1;
  return [{ tag: 'Root', text: isIts ? chainOf(first) : called(root), need: 'always' }];
}

/** What a crashed container logged around its last words. */
function endOfLog({ pods = [] }: Timeline, { subject, evidence: [own] }: Clue): Entry[] {
  const pod = pods.find(({ namespace, name }) => subject?.name === name && subject.namespace === namespace);
  const lines = pod?.containers.find(({ name }) => name === subject?.container)?.lastWords ?? [];
  const quotes = lines.map(({ text }) => clipped(unescaped(text), 160));
  return lines.some(({ text }) => text !== own?.text) ? [{ tag: 'Its log ends', quotes, need: 'little' }] : [];
}

/** A reason that every clue has tells none from another. */
function clueEntries(clues: Clue[], needs: Need[], isAll: boolean): Entry[] {
  return clues.map((clue, index) => {
    const others = isAll ? clues : clues.slice(0, 1);
    const own = clue.why.filter((reason) => !others.every(({ why }) => why.includes(reason)));
    const reasons = isAll ? own : own.slice(0, 1);
    const need = needs[index] ?? 'asked';
    return {
      tag: `Clue ${index + 1}`,
      quotes: [clue.text],
      remark: reasons.join('; '),
      evidence: clue.evidence[0],
      need,
    };
  });
}

/** What another source says of a cause, such as why a request was refused. */
const furtherLines = ({ evidence }: Finding): Entry[] =>
  evidence
    .filter(({ file, text }) => file !== evidence[0]?.file && patternOf(text) !== patternOf(evidence[0]?.text ?? ''))
    .slice(0, 1)
    .map((one) => ({ tag: '', quotes: [unescaped(one.text)], evidence: one, need: 'some' }));

function explanation(timeline: Timeline, [lead, ...causes]: Finding[], clock: Clock, isAll: boolean): Entry[] {
  const { clues = [] } = timeline;
  const stated = (finding: Finding, need: Need): Entry => {
    const isCause = finding.role === 'cause';
    const [evidence] = isCause ? finding.evidence : [];
    const line = isCause ? lineOfCause(finding) : undefined;
    const quotes = line && [line.text];
    const text = sentenceOf(finding, clock, isAll);
    return { tag: findingTag(finding), text, quotes, evidence, tone: isCause ? 'cause' : undefined, need };
  };
  if (!lead) return [];
  const cited = [lead, ...causes].flatMap(({ role, evidence }) => (role === 'cause' ? evidence : []));
  const isCited = ({ evidence: [one] }: Clue): boolean =>
    cited.some(({ file, line, pointer }) => one?.file === file && one.line === line && one.pointer === pointer);
  // Once the cause is known, other complaints would only raise doubts.
  const needs: Need[] =
    lead.role !== 'cause' ? ['always', 'some', 'little'] : lead.confidence === 'possible' ? ['some'] : [];
  const [first, ...others] = clueEntries(
    clues.filter((clue) => !isCited(clue)),
    needs,
    isAll,
  );
  const isLeading = first?.need === 'always';
  return [
    stated(lead, 'always'),
    ...(lead.role === 'cause' ? furtherLines(lead) : []),
    ...wayTo(timeline),
    ...(isLeading ? [first] : []),
    ...clues.slice(0, 1).flatMap((clue) => endOfLog(timeline, clue)),
    ...adviceIn(lead, 'always'),
    ...causes.flatMap((cause) => [stated(cause, 'much'), ...adviceIn(cause, 'much')]),
    ...(first && !isLeading ? [first] : []),
    ...others,
  ];
}

function beside(finding: Finding, clock: Clock, isAll: boolean, isOver: boolean): Entry[] {
  const { role, id, normal } = finding;
  const isSlow = role === 'delay' && normal === false;
  const need: Need =
    role !== 'delay' ? (role === 'symptom' ? 'some' : 'much') : isSlow ? (isOver ? 'some' : 'little') : 'asked';
  // Every failure gets the same word on how to resume waiting.
  const isOwnAdvice = role === 'note' && id !== 'timeout';
  return [
    { tag: findingTag(finding), text: sentenceOf(finding, clock, isAll), need },
    ...adviceIn(finding, isOwnAdvice ? 'some' : 'asked'),
  ];
}

function standing(timeline: Timeline, clock: Clock, isOver: boolean): Entry[] {
  const needOf = (tag: string, index: number): Need =>
    !isOver ? 'asked' : tag === 'Unwell' ? (index === 0 ? 'always' : 'much') : 'some';
  const lines = healthLines(timeline, clock).map(({ tag, text, evidence: [evidence] }, index): Entry => ({
    tag,
    text,
    evidence: tag === 'Unwell' ? evidence : undefined,
    tone: tag === 'Unwell' ? 'cause' : undefined,
    need: needOf(tag, index),
  }));
  const next = isOver && timeline.health?.next;
  return next ? lines.toSpliced(1, 0, { tag: 'What to do', text: next, tone: 'advice', need: 'much' }) : lines;
}

/** How to undo what a warning says was assumed. */
const FLAGS: Record<string, string> = {
  'zone-assumed': ' --tz sets another.',
  'year-assumed': ' --year sets another.',
};

function onEvidence({ warnings }: Timeline, isAll: boolean): Entry[] {
  const losses = warnings.filter(isLoss);
  const [named, unnamed] = isAll ? [losses, 0] : [losses.slice(0, MOST_LOSSES), losses.length - MOST_LOSSES];
  const entry = (text: string, need: Need): Entry => ({ tag: 'Warning', text, tone: 'warning', need, isBelow: true });
  return [
    ...named.map((one) => entry(warningText(one), 'always')),
    ...(unnamed > 0 ? [entry(`And ${count(unnamed, 'more such warning')}.`, 'always')] : []),
    ...warnings
      .filter((one) => !isLoss(one))
      .map((one) =>
        entry(
          warningText(one) + (FLAGS[one.code] ?? ''),
          ['synthetic', 'not-begun', 'other-clusters'].includes(one.code) ? 'much' : 'asked',
        ),
      ),
  ];
}

function background(timeline: Timeline, { named }: Clock): Entry[] {
  const { setAside = [], attempts } = timeline;
  const rows: [tag: string, text: string][] = [
    ...untimedSteps(timeline).map(({ label, result }, index): [string, string] => [
      index ? '' : 'Installer',
      `${label}: ${STEP_RESULTS[result]}.`,
    ]),
    ...(attempts.length > 1 ? attempts : []).map(({ number, outcome, start }): [string, string] => [
      `Attempt ${number}`,
      `${outcome}${start ? `, from ${named(start)}` : ''}.`,
    ]),
    ...clusterLines(timeline),
  ];
  return [
    ...setAside.map(({ text, why }): Entry => ({
      tag: 'Set aside',
      quotes: [text],
      remark: why.join('; '),
      need: 'asked',
    })),
    ...rows.map(([tag, text]): Entry => ({ tag, text, need: 'asked', isBelow: true })),
  ];
}

function recalled({ signature }: Timeline, seen: SeenBefore | undefined): Entry[] {
  const notes = (seen?.notes ?? []).toReversed().map(({ text, link }, index): Entry => ({
    tag: 'Team note',
    text,
    link: link ?? undefined,
    need: index === 0 ? 'always' : 'much',
  }));
  return [
    ...(seen?.installs.length ? [{ tag: 'Seen before', text: seenText(seen), need: 'much' as const }] : []),
    ...notes,
    ...(signature ? [{ tag: 'Signature', text: signature, need: 'much' as const, isBelow: true }] : []),
  ];
}

export function entriesOf(timeline: Timeline, isAll: boolean, seen?: SeenBefore): Entry[] {
  const { findings, install } = timeline;
  const [clock, isOver] = [clockOf(timeline), install.outcome.startsWith('completed')];
  const causes = findings.filter(({ role }) => role === 'cause');
  const leading = causes.length > 0 ? causes : findings.slice(0, 1).filter(isExplanation);
  const told = explanation(timeline, leading, clock, isAll);
  const stood = standing(timeline, clock, isOver);
  const changed = changeLines(timeline, clock).map(({ tag, text }, index): Entry => ({
    tag,
    text,
    need: index ? 'some' : 'much',
  }));
  const all = [
    // What is wrong now comes before how an install went that is over.
    ...(isOver ? [...stood, ...changed, ...told] : [...told, ...changed]),
    ...recalled(timeline, seen),
    ...findings.filter((one) => !leading.includes(one)).flatMap((one) => beside(one, clock, isAll, isOver)),
    ...(isOver ? [] : stood),
    ...background(timeline, clock),
    ...onEvidence(timeline, isAll),
  ];
  const short = ({ text, quotes, ...entry }: Entry): Entry => ({
    ...entry,
    text:
      text &&
      (entry.tone === 'advice'
        ? text
        : clipped(text, entry.need === 'always' || entry.need === 'much' ? LONGEST : LONGEST / 2)),
    quotes: quotes?.map((one) => clipped(one, LONGEST)),
  });
  return uniqueBy(isAll ? all : all.map(short), (entry) => (entry.tone === 'advice' ? entry.text : entry));
}

/** Leaves out what is least needed, last first, until `lengthOf` the rest is within a screen. */
export function fitted(entries: Entry[], lengthOf: (entries: Entry[]) => number): Entry[] {
  let kept = entries.filter(({ need }) => need !== 'asked');
  while (lengthOf(kept) > ONE_SCREEN.lines) {
    const least = maxBy(kept.toReversed(), ({ need }) => NEEDS.indexOf(need));
    if (!least || least.need === 'always') break;
    kept = kept.filter((entry) => entry !== least);
  }
  return kept;
}
