// The strip of a cluster's life: its install and each update, from which to pick the one that the page describes.
import type { Update } from '../../data/model/update-records.js';
import { duration } from '../../data/model/words.js';
import { mayBeOfUpdate } from '../../data/present/update/choice.js';
import { knownUpdate, lengthOfUpdate, updateSummary } from '../../data/present/update/wording.js';
import { linkTo } from '../common/address.js';
import { button, h, refill } from '../common/dom.js';
import { AFRESH } from './pickers.js';
import type { Scene } from './scene.js';

/** Its bar is as long as it took, so that a slow one stands out. */
function face(update: Update, longest: number): HTMLElement {
  const { to, start, outcome } = update;
  const length = lengthOfUpdate(update);
  const state = outcome === 'completed' && length !== null ? duration(length) : outcome;
  const bar = h('i', {});
  bar.style.width = `${length === null ? 100 : 100 * Math.min(1, length / longest)}%`;
  return h(
    'span',
    {},
    h('strong', {}, to ?? 'Update'),
    h('span', {}, start ? ` ${start.slice(0, 10)} · ${state}` : ` ${state}`),
    bar,
  );
}

function comparison({ timeline: { update }, install }: Scene): HTMLElement | false {
  if (!install || !update || update.number === 1) return false;
  const view = { a: install.id, b: install.id, update: String(update.number - 1), updateB: String(update.number) };
  return h('a', { href: linkTo('/compare', view) }, 'Compare with the one before');
}

export function updateStrip(scene: Scene): HTMLElement {
  const choices = h('div', { class: 'choices' });
  const element = h('nav', { class: 'updates', 'aria-label': 'Install and updates' }, choices);
  const aside = element.appendChild(h('span', {}));
  scene.watch([], () => {
    const { timeline, address, install } = scene;
    const { updates = [], update } = timeline;
    const lengths = updates.flatMap((one) => lengthOfUpdate(one) ?? []).sort((a, b) => a - b);
    // One that was stuck for a week would flatten the rest.
    const longest = Math.min(lengths.at(-1) ?? 0, 3 * (lengths[lengths.length >> 1] ?? 0)) || 1;
    const pick = (number: number, label: HTMLElement, look: string, title: string): HTMLElement =>
      button(
        label,
        () =>
          address.change({
            ...AFRESH,
            update: String(number),
            asOf: scene.noReplay,
            filter: undefined,
            fold: undefined,
          }),
        {
          class: look,
          title,
          'aria-current': number === (update?.number ?? 0) && 'true',
          // An HTML export holds only the one that it describes.
          disabled: !install,
        },
      );
    const isBlank = update !== undefined && !knownUpdate(timeline);
    const isOffered = isBlank || (install !== undefined && mayBeOfUpdate(timeline));
    element.hidden = updates.length === 0 && !isOffered;
    refill(
      choices,
      pick(0, h('strong', {}, 'Install'), '', 'The install'),
      isOffered && pick(1, h('strong', {}, 'Update'), '', 'Read this as evidence of an update'),
      ...(isBlank ? [] : updates).map((one) => pick(one.number, face(one, longest), one.outcome, updateSummary(one))),
    );
    refill(aside, comparison(scene));
  });
  scene.address.watch([], () => {
    // The install is always in sight, so beside it stand the latest updates.
    const chosen = choices.querySelector<HTMLElement>('[aria-current]:not(:first-child, :last-child)');
    choices.scrollLeft = chosen ? chosen.offsetLeft - choices.clientWidth / 2 : choices.scrollWidth;
  });
  return element;
}
