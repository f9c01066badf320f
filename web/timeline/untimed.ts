// What stands in for the chart where the evidence has no times.
import type { Timeline } from '../../data/model/document.js';
import { PHASE_NAMES } from '../../data/model/names.js';
import { statusName } from '../../data/present/layout/rows.js';
import { updateStandings } from '../../data/present/update/wording.js';
import { STEP_RESULTS, untimedSteps } from '../../data/present/wording.js';
import { button, h, refill, table, type Child } from '../common/dom.js';
import { whyButton } from './picture.js';
import type { Scene } from './scene.js';

export const stepId = (index: number): string => `step/${index + 1}`;

/** All that untimed output has to show. With a chart it would only repeat the lanes. */
function installerSteps(scene: Scene): HTMLElement | false {
  const steps = untimedSteps(scene.timeline, Boolean(scene.whole));
  const items = steps.map(({ label, result, evidence }, index) =>
    h(
      'li',
      {},
      button(label, () => scene.choose(stepId(index), evidence), { class: 'link' }),
      h('span', { class: `tag ${result === 'timed-out' || result === 'failed' ? 'alarm' : ''}` }, STEP_RESULTS[result]),
    ),
  );
  const isUntimed = steps.some(({ at }) => at === null);
  return (
    items.length > 0 &&
    h(
      'section',
      {},
      h('h2', {}, 'What the installer did'),
      isUntimed && h('p', { class: 'faint' }, 'This output has no times, so its steps have only an order.'),
      h('ol', { class: 'steps' }, ...items),
    )
  );
}

type List = [heads: string[], rows: Child[][]];

const installStandings = ({ nodes, operators }: Timeline): List[] => [
  [
    ['Node', 'Role', 'Got to'],
    nodes.map(({ name, role, joined, ready }) => [name, role, ready ? 'Ready' : joined ? 'registered' : 'not joined']),
  ],
  [['Operators not seen to be Available'], operators.filter(({ available }) => !available).map(({ name }) => [name])],
];

/** With no times there is no chart, but the evidence may still show how far each thing got. */
function standings(scene: Scene): HTMLElement | false {
  const { whole, timeline } = scene;
  const [nodes, operators] = (timeline.update ? updateStandings : installStandings)(timeline);
  const askable = (kind: string, [heads, rows]: List = [[], []]): List => [
    heads,
    rows.map(([name, ...cells]) => [
      h('span', {}, name, ' ', typeof name === 'string' && whyButton(scene, { kind, name }, 'link')),
      ...cells,
    ]),
  ];
  const lists: List[] = [
    [
      ['Phase', 'Status'],
      timeline.phases.map(({ id, status }) => [
        PHASE_NAMES[id],
        h(
          'span',
          { class: status === 'stalled' ? 'tag alarm' : status !== 'done' && 'faint' },
          statusName(status, timeline),
        ),
      ]),
    ],
    askable('Node', nodes),
    askable('ClusterOperator', operators),
  ];
  const tables = lists.filter(([, rows]) => rows.length > 0).map(([heads, rows]) => table(heads, rows));
  return !whole && h('section', {}, h('h2', {}, 'How far it got'), h('div', { class: 'beside' }, ...tables));
}

export function untimed(scene: Scene): HTMLElement {
  const element = h('div', { class: 'below pair' });
  scene.watch([], () => refill(element, installerSteps(scene), standings(scene)));
  return element;
}
