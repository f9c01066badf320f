// The time cursor: what was ready, pending and failing at a moment.
import { groupBy } from '../../data/model/lists.js';
import { MINUTE, toIso } from '../../data/model/stamp.js';
import { standingsAt, stretchAt, type Standing } from '../../data/present/layout/moment.js';
import { spotOf } from '../../data/present/layout/selection.js';
import { topicOf } from '../../data/present/wording.js';
import { button, fill, h, refill } from '../common/dom.js';
import type { Scene } from '../timeline/scene.js';
import { CLOSED } from './tabs.js';

const TITLES: Record<Standing, string> = {
  failing: 'Failing',
  pending: 'Pending',
  unknown: 'Not known',
  ready: 'Ready',
};

export function momentPanel(scene: Scene): HTMLElement {
  const { address } = scene;
  const [heading, columns] = [h('h2'), h('div', { class: 'standings' })];
  const shift = (by: number) => (): void => address.change({ cursor: toIso((scene.cursor ?? 0) + by) }, 'moving');
  const actions = h(
    'div',
    { class: 'inline aside' },
    h('span', { class: 'joined' }, button('−1 min', shift(-MINUTE)), button('+1 min', shift(MINUTE))),
    scene.logs && button('What else happened then?', () => scene.open('around')),
    scene.install &&
      button('Verdict as of then', () =>
        address.change({ ...CLOSED, asOf: scene.view.cursor, sel: undefined, lane: undefined }),
      ),
  );
  scene.watch(['cursor', 'time'], () => {
    const { cursor, timeline } = scene;
    if (cursor === undefined) return;
    const stretch = stretchAt(timeline, cursor);
    fill(
      heading,
      `At ${scene.clock.named(cursor)}${stretch ? ` the ${topicOf(timeline)} was waiting for ${stretch.waitingFor}` : ''}`,
    );
    const standings = groupBy(standingsAt(timeline, cursor), ({ standing }) => standing);
    const column = ([standing, title]: [string, string]): HTMLElement => {
      const lanes = standings.get(standing as Standing) ?? [];
      const items = lanes.map(({ label, state, markId }) =>
        h(
          'li',
          {},
          button(label, () => scene.choose(markId, spotOf(scene.allRows, markId)?.mark.evidence ?? []), {
            class: 'link',
          }),
          h('span', { class: 'faint' }, ` ${state}`),
        ),
      );
      return h('div', {}, h('h3', {}, `${title} (${lanes.length})`), h('ul', {}, ...items));
    };
    refill(columns, ...Object.entries(TITLES).map(column));
  });
  return h('div', { class: 'pane prose', role: 'group', 'aria-label': 'At the cursor' }, actions, heading, columns);
}
