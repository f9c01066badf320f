// How the cluster stood when it was gathered: a sentence beside the outcome, and each root a click from its evidence.
import type { Evidence } from '../../data/model/document.js';
import { isUnwell } from '../../data/model/health.js';
import { count } from '../../data/model/words.js';
import { healthLead, healthLines, isHealthNews } from '../../data/present/health.js';
import { leadingWay } from '../../data/present/way.js';
import { h } from '../common/dom.js';
import { listed } from './findings.js';
import type { Scene } from './scene.js';

interface Choice {
  id: string;
  tag: string;
  text: string;
  evidence: Evidence[];
}

const choicesOf = ({ timeline, clock }: Scene): Choice[] =>
  healthLines(timeline, clock).map((line, index) => ({ ...line, id: `health/${index + 1}` }));

export const chosenHealth = (scene: Scene): Choice | undefined =>
  choicesOf(scene).find(({ id }) => id === scene.view.sel);

function item(scene: Scene, { id, tag, text, evidence }: Choice): HTMLElement {
  const words = [h('span', { class: `tag ${tag === 'Unwell' ? 'alarm' : ''}` }, tag), ` ${text}`];
  return listed(id, words, () => scene.choose(id, evidence));
}

/** Those after the one that leads. */
export const otherRoots = (scene: Scene): HTMLElement[] =>
  (isHealthNews(scene.timeline) ? choicesOf(scene) : [])
    .filter(({ tag }, index) => tag === 'Unwell' && index > 0)
    .map((one) => item(scene, one));

/** Under the outcome, where that alone would say that all is well. */
export const healthNews = ({ timeline }: Scene): HTMLElement | false =>
  isHealthNews(timeline) && h('p', { class: 'unwell' }, healthLead(timeline));

export function healthDetails(scene: Scene): HTMLElement | false {
  const { timeline } = scene;
  const [lead, isNews] = [healthLead(timeline), isHealthNews(timeline)];
  const isTold = isNews || (isUnwell(timeline.health) && leadingWay(timeline) !== undefined);
  const items = choicesOf(scene).map((one) => item(scene, one));
  if (items.length === 0) return lead !== undefined && h('p', { class: 'health' }, lead);
  return h(
    'details',
    // With only alerts to show for it, there is no root to lead with.
    { class: 'health', open: isNews && !timeline.health?.way },
    h('summary', {}, `${isTold ? 'How it stood when gathered:' : lead} ${count(items.length, 'detail')}`),
    h('ul', { class: 'findings' }, ...items),
  );
}
