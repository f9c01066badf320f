// What the page leads with: the outcome, and why. It keeps to a few lines, so that the phases stay on the first screen.
import type { Finding, Timeline } from '../../data/model/document.js';
import { present } from '../../data/model/lists.js';
import { PHASE_NAMES } from '../../data/model/names.js';
import { count, duration } from '../../data/model/words.js';
import { pictureOf } from '../../data/present/layout/picture.js';
import { cluesTitle, findingTag, isActionable, subtitleOf, topicOf } from '../../data/present/wording.js';
import { knownUpdate } from '../../data/present/update/wording.js';
import { button, h, refill, type Child } from '../common/dom.js';
import { outcomeBadge } from '../common/masthead.js';
import { changeItems } from './changes.js';
import { asideItems, baselineSwitch, clueItems, keepChosenClue } from './clues.js';
import { findingItem } from './findings.js';
import { healthDetails, healthNews, otherRoots } from './health.js';
import { leadCard, leadOf, type Lead } from './lead.js';
import { AFRESH, attemptPicker, clusterPicker } from './pickers.js';
import { picture } from './picture.js';
import type { Scene } from './scene.js';
import { seenBefore } from './seen-before.js';
import { takeBack } from './sources.js';

/** How many findings stand beside what leads, until all are asked for. */
const MOST_BESIDE = { alone: 3, withPicture: 1, roots: 2 };
const SHORT_PICTURE = 3;

function notices(scene: Scene): HTMLElement[] {
  const { timeline, address } = scene;
  const { warnings, options } = timeline;
  const urgent = warnings
    .filter(({ code }) => ['different-clusters', 'truncated', 'not-read'].includes(code))
    .slice(0, 2);
  const notice = (...words: Child[]): HTMLElement => h('p', { class: 'notice' }, ...words);
  return [
    ...(options.asOf
      ? [
          notice(
            `Replayed: this is the ${topicOf(timeline)} as it stood at ${scene.clock.named(options.asOf)}. `,
            ...warnings.filter(({ code }) => code === 'not-begun').map(({ message }) => `${message} `),
            button('Show how it ended', () => address.change({ ...AFRESH, asOf: scene.noReplay }), { class: 'link' }),
          ),
        ]
      : []),
    ...urgent.map(({ code, file, message }) =>
      notice(file ? `${file}: ${message}` : `${message} `, code === 'different-clusters' && takeBack(scene)),
    ),
  ];
}

const slowPhaseItems = ({ install, timeline }: Scene): HTMLElement[] =>
  (install && !timeline.update ? install.slowPhases : []).map(({ phase, took, median, installs, comparedWith }) =>
    h(
      'li',
      {},
      h('span', { class: 'tag caution' }, 'Slow'),
      ` ${PHASE_NAMES[phase]} took ${duration(took)}. The median of ${count(installs, `other stored ${comparedWith} install`)} is ${duration(median)}.`,
    ),
  );

const list = (items: HTMLElement[], title: string, look = ''): HTMLElement | false =>
  items.length > 0 && h('div', { class: look }, h('h2', {}, title), h('ul', { class: 'findings' }, ...items));

/** The picture shows the symptoms, and the headline the timeout. A picture of later trouble says nothing of a delay. */
const addsToPicture = (finding: Finding, { install }: Timeline): boolean =>
  finding.role === 'cause' ||
  (findingTag(finding) === 'Note' && isActionable(finding)) ||
  (findingTag(finding) === 'Slow' && install.outcome === 'completed');

/** The findings beside what leads, and how many of them are left out. */
function beside(scene: Scene, lead: Lead | undefined, hasPicture: boolean): [items: HTMLElement[], more: number] {
  const isAll = Boolean(scene.view.all);
  const [others, slow] = [scene.timeline.findings.filter((one) => one !== lead?.finding), slowPhaseItems(scene)];
  const items = (hasPicture && !isAll ? others.filter((one) => addsToPicture(one, scene.timeline)) : others).map(
    (one) => findingItem(scene, one, isAll),
  );
  const all = hasPicture ? [...items, ...slow] : [...slow, ...items];
  const shown = isAll ? all : all.slice(0, hasPicture ? MOST_BESIDE.withPicture : MOST_BESIDE.alone);
  return [[...otherRoots(scene).slice(0, MOST_BESIDE.roots), ...shown], slow.length + others.length - shown.length];
}

function showAll({ timeline: { clues = [] }, view, address }: Scene, lead: Lead, moreFindings: number): HTMLElement {
  const isClueShown = lead.id === 'clue/1';
  const moreClues = clues.length - Number(isClueShown);
  const rest = [
    moreFindings > 0 && count(moreFindings, 'more finding'),
    moreClues > 0 && count(moreClues, isClueShown ? 'more clue' : 'clue'),
  ].filter(present);
  const label = view.all ? 'Show less' : `Show all${rest.length > 0 ? `: ${rest.join(', ')}` : ''}`;
  return button(label, () => address.change({ all: view.all ? undefined : '1' }), {
    class: 'link more',
    'aria-expanded': String(Boolean(view.all)),
  });
}

/** What leads, and beside it the way down to the root and the other findings. Under them, the rest in a line. */
function reasons(scene: Scene, seen: Child): Child[] {
  const { timeline, view } = scene;
  const [lead, tiers, changes] = [leadOf(scene), pictureOf(timeline), changeItems(scene)];
  const [found, moreFindings] = beside(scene, lead, tiers.length > 0);
  const clues = view.all ? clueItems(scene) : [];
  // The changes go where there is room to spare.
  const isPictureShort = tiers.length > 0 && tiers.length <= SHORT_PICTURE;
  const left = [
    lead && leadCard(scene, lead),
    !isPictureShort && changes,
    list(clues, cluesTitle(timeline), 'clues'),
    view.all && list(asideItems(scene), 'Errors that look alarming, but were set aside'),
    clues.length > 0 && baselineSwitch(scene),
  ];
  const right = [picture(scene, tiers), list(found, 'Also found'), isPictureShort && changes];
  return [
    [...left, ...right].some(Boolean) && h('div', { class: 'reasons' }, h('div', {}, ...left), h('div', {}, ...right)),
    h('div', { class: 'afterword' }, seen, healthDetails(scene), lead && showAll(scene, lead, moreFindings)),
  ];
}

function heading(scene: Scene, showSources: () => void): HTMLElement[] {
  const { install, warnings } = scene.timeline;
  const corrected = warnings.some(({ code }) => code === 'clock-step') ? 'Clocks corrected · ' : '';
  const notes = warnings.length > 0 ? `${corrected}${count(warnings.length, 'note')} on the evidence` : 'Sources';
  return [
    h('h1', {}, `${install.verdict ?? ''} `, h('span', { class: 'detail' }, install.detail)),
    h(
      'p',
      { class: 'subtitle' },
      outcomeBadge(install.outcome, knownUpdate(scene.timeline)),
      h('span', {}, subtitleOf(scene.timeline, scene.clock)),
      clusterPicker(scene),
      attemptPicker(scene),
      button(notes, showSources, { class: 'link' }),
    ),
  ];
}

export function verdict(scene: Scene, showSources: () => void): HTMLElement {
  const element = h('section', { class: 'verdict', 'aria-label': 'Verdict' });
  const seen = seenBefore(scene);
  scene.watch(['time', 'all'], () =>
    refill(element, ...heading(scene, showSources), healthNews(scene), ...notices(scene), ...reasons(scene, seen)),
  );
  scene.watch(['time', 'all', 'sel'], ({ sel = '' }) => {
    for (const item of element.querySelectorAll<HTMLElement>('[data-id]'))
      item.classList.toggle('chosen', `${sel}/`.startsWith(`${item.dataset.id}/`));
  });
  keepChosenClue(scene);
  return element;
}
