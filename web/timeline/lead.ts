// The card that the verdict leads with: what is wrong, the line that shows it, and what to do.
import type { Evidence, Finding } from '../../data/model/document.js';
import { pathFrom, type Way } from '../../data/model/why.js';
import { capitalized } from '../../data/model/words.js';
import { called } from '../../data/present/health.js';
import { whyId } from '../../data/present/layout/picture.js';
import { findingId } from '../../data/present/layout/selection.js';
import { cluesOf, leadingWay } from '../../data/present/way.js';
import { cluesLead, isExplanation, lineOfCause, placeOf } from '../../data/present/wording.js';
import { button, h, type Child } from '../common/dom.js';
import { advice, nextStep, tagOf, toneOf } from './findings.js';
import type { Scene } from './scene.js';

export interface Lead {
  id: string;
  tone: string;
  words: Child[];
  line?: Child[];
  evidence: Evidence[];
  next: HTMLElement | false;
  /** The one that it tells, and so need not be listed. */
  finding?: Finding;
}

function ofHealth({ timeline: { health }, clock }: Scene, way: Way): Lead | undefined {
  const root = pathFrom(way).at(-1);
  if (!root) return undefined;
  const [clue] = cluesOf(root.subject, health?.clues);
  const line = clue?.text ?? root.says;
  const stands = root.state === 'well' ? 'calls itself well, but what needs it is not' : 'is unwell';
  return {
    id: whyId(root.subject),
    tone: 'alarm',
    words: [
      h('span', { class: 'tag alarm' }, 'Root'),
      ` ${capitalized(called(root.subject))} ${stands}. `,
      way.since && h('span', { class: 'faint' }, `First seen at ${clock.named(way.since)}.`),
    ],
    line: line ? [line] : undefined,
    evidence: [...(clue?.evidence ?? []), ...root.evidence],
    next: health?.next !== undefined && advice(health.next),
  };
}

/** A log's words at length stand apart from our own. */
const withQuotes = (sentence: string): Child[] =>
  sentence.split(/“([^”]{12,})”\.?/).map((part, index) => (index % 2 ? h('samp', { class: 'said' }, part) : part));

function ofFinding({ timeline }: Scene, finding: Finding): Lead {
  const line = finding.role === 'cause' ? lineOfCause(finding, timeline) : undefined;
  return {
    id: findingId(finding),
    tone: toneOf(finding),
    words: [tagOf(finding), ' ', ...withQuotes(finding.brief ?? finding.summary)],
    line: line && [line.text],
    evidence: [...(line?.evidence ?? []), ...finding.evidence],
    next: nextStep(finding),
    finding,
  };
}

export function leadOf(scene: Scene): Lead | undefined {
  const { timeline } = scene;
  const [[finding], [clue] = [], way] = [timeline.findings, timeline.clues, leadingWay(timeline)];
  if (way && way === timeline.health?.way) return ofHealth(scene, way);
  const told = finding && ofFinding(scene, finding);
  if (!clue || finding?.role === 'cause' || !(cluesLead(timeline) || (finding && isExplanation(finding)))) return told;
  return {
    ...{ tone: 'caution', words: [], next: false, ...told },
    id: 'clue/1',
    line: [h('span', { class: 'tag caution' }, 'Best clue'), ' ', clue.text],
    evidence: clue.evidence,
  };
}

export function leadCard(scene: Scene, { id, tone, words, line, evidence, next }: Lead): HTMLElement {
  const cited = scene.firstOpened(evidence) ?? evidence[0];
  // Nothing else tells a newcomer that it can be clicked.
  const wayIn =
    cited &&
    h(
      'span',
      { class: 'way-in' },
      'Show the evidence',
      h('span', { class: 'faint' }, ` in ${placeOf({ ...cited, pointer: undefined })}`),
    );
  const face = h('span', {}, ...words, line && h('samp', { class: 'said' }, ...line), wayIn);
  const open = button(face, () => scene.chooseInChart(id, evidence), { class: 'plain' });
  return h('div', { class: `lead ${tone}`, 'data-id': id }, open, next);
}
