// A finding as the verdict lists it and the drawer repeats it.
import type { Finding } from '../../data/model/document.js';
import { findingId } from '../../data/present/layout/selection.js';
import { findingPeriod, findingTag, isActionable } from '../../data/present/wording.js';
import { button, h, withCode, type Child } from '../common/dom.js';
import type { Scene } from './scene.js';

export function toneOf(finding: Finding): string {
  if (finding.role === 'cause' || (finding.id === 'stalled-step' && finding.holds)) return 'alarm';
  return finding.normal === false || findingTag(finding) === 'Timeout' ? 'caution' : '';
}

export const tagOf = (finding: Finding): HTMLElement =>
  h('span', { class: `tag ${toneOf(finding)}` }, findingTag(finding));

/** The address may come from an export that anyone wrote. */
const readMore = ({ link = '' }: Finding): HTMLElement | false =>
  /^https?:\/\//.test(link) && h('a', { href: link, target: '_blank', rel: 'noreferrer' }, ' Read more');

export const advice = (next: string, more?: HTMLElement | false): HTMLElement =>
  h('p', { class: 'next' }, h('strong', {}, 'What to do: '), ...withCode(next), more);

export const nextStep = (finding: Finding): HTMLElement | false =>
  isActionable(finding) && advice(finding.next, readMore(finding));

/** A line of one of the verdict's lists, which opens its evidence. */
export const listed = (id: string | undefined, words: Child[], open: () => void, ...more: Child[]): HTMLElement =>
  h(
    'li',
    { 'data-id': id },
    button(h('span', {}, ...words), open, { class: 'plain', title: 'Show its evidence' }),
    ...more,
  );

/** In brief, or else with its period and its advice. */
export function findingItem(scene: Scene, finding: Finding, isWhole: boolean): HTMLElement {
  const id = findingId(finding);
  const period = isWhole && h('span', { class: 'faint' }, findingPeriod(finding, scene.clock));
  const words = [tagOf(finding), ` ${finding.brief ?? finding.summary} `, period];
  return listed(id, words, () => scene.chooseInChart(id, finding.evidence), isWhole && nextStep(finding));
}
