// The way down to the root, drawn. Each box opens its evidence and marks its lanes.
import { whyId, type Box, type Tier } from '../../data/present/layout/picture.js';
import type { Subject } from '../../data/model/subject.js';
import { cluesOf, whyIn } from '../../data/present/way.js';
import { button, h } from '../common/dom.js';
import type { Scene } from './scene.js';

/** A root opens at its line. */
export function ask(scene: Scene, subject: Subject): void {
  const why = whyIn(scene.timeline, subject);
  const evidence = [...cluesOf(subject, why?.clues).slice(0, 1), ...(why ? [why] : [])].flatMap((one) => one.evidence);
  scene.chooseInChart(whyId(why?.subject ?? subject), evidence);
}

/** An export has no server to ask, and knows only the way to its root. */
export const canAsk = ({ install, timeline }: Scene, subject: Subject): boolean =>
  install !== undefined || whyIn(timeline, subject) !== undefined;

export const whyButton = (scene: Scene, subject: Subject | undefined, look?: string): HTMLElement | false =>
  subject !== undefined &&
  canAsk(scene, subject) &&
  button('Why?', () => ask(scene, subject), { class: look, 'aria-label': `Why? ${subject.name}` });

function boxButton(scene: Scene, { id, look, kind, name, status, things: [thing], evidence }: Box): HTMLElement {
  const isOne = thing && (look === 'step' || look === 'root');
  const click = (): void => (isOne ? ask(scene, thing.subject) : scene.chooseInChart(id, evidence));
  return h(
    'button',
    { type: 'button', class: `box ${look}`, 'data-id': id, title: isOne && thing.says ? thing.says : undefined, click },
    look === 'root' && h('span', { class: 'tag alarm' }, 'Root'),
    kind && h('span', { class: 'faint' }, ` ${kind} `),
    h('b', {}, name),
    status && h('span', { class: 'standing' }, ` ${status}`),
  );
}

export const picture = (scene: Scene, tiers: Tier[]): HTMLElement | false =>
  tiers.length > 0 &&
  h(
    'ol',
    { class: 'picture', 'aria-label': 'The way down to the root' },
    ...tiers.map(({ how, boxes }) =>
      h('li', {}, how && h('span', { class: 'how' }, `${how} `), ...boxes.map((box) => boxButton(scene, box))),
    ),
  );
