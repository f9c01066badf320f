// Two timelines on one axis of elapsed time. Each is drawn as on its own page, through a window shifted by its zero.
import type { Timeline } from '../../data/model/document.js';
import { MILESTONES } from '../../data/model/names.js';
import { sharedRange, type Comparison } from '../../data/present/compare/pair.js';
import { padded, type Range } from '../../data/present/layout/ranges.js';
import { layoutRows } from '../../data/present/layout/rows.js';
import { Axis } from '../chart/axis.js';
import { panned, zoomed } from '../chart/gestures.js';
import { Lanes, redrawOnMove } from '../chart/lanes.js';
import { Legend } from '../chart/legend.js';
import { linkTo, type Address } from '../common/address.js';
import { button, h, perFrame } from '../common/dom.js';

const shifted = ({ from, to }: Range, by: number): Range => ({ from: from + by, to: to + by });

export function pairChart(
  address: Address,
  comparison: Comparison,
  timelines: Record<'a' | 'b', Timeline>,
): HTMLElement {
  const { alignedOn } = comparison;
  const whole = padded(...sharedRange(comparison));
  let range = whole;
  const move = (to: Range, settled = true): void => {
    range = to;
    redraw();
    if (settled) address.change({ from: String(Math.round(to.from)), to: String(Math.round(to.to)) });
  };
  const phases = timelines.a.phases.map(({ id }) => id);
  const opened = (): string[] => address.view.open?.split(',') ?? [];
  const fold = (phase: string): void =>
    address.change({ open: phases.filter((one) => opened().includes(one) !== (one === phase)).join(',') });

  const sides = (['a', 'b'] as const).flatMap((key) => {
    const timeline = timelines[key];
    const zero = Date.parse(alignedOn?.[key] ?? timeline.install.start ?? '');
    if (Number.isNaN(zero)) return [];
    const name = `${key.toUpperCase()}: ${comparison[key].name}`;
    const actions = {
      range: () => shifted(range, zero),
      move: (to: Range, settled: boolean) => move(shifted(to, -zero), settled),
      style: () => ({ zero }),
      choose: ({ id }: { id: string }) =>
        (location.hash = linkTo(`/installs/${address.view[key]}`, {
          update: String(timeline.update?.number ?? 0),
          sel: id,
          panel: 'evidence',
        })),
      fit: ({ from, to }: Range) => move(shifted(padded(from, to, 0.1), -zero)),
      fold,
      showLanes: fold,
    };
    return [{ name, timeline, zero, lanes: new Lanes(timeline, actions, name) }];
  });

  const [axis, legend] = [new Axis(), new Legend()];
  const redraw = perFrame(() => {
    const views = sides.map(({ lanes }) => ({ lanes, view: lanes.viewport() }));
    const since = alignedOn
      ? `Since “${MILESTONES[alignedOn.milestone].name}”${alignedOn.bounded ? ' (roughly)' : ''}`
      : 'Since each began';
    if (views[0]) axis.draw({ ...views[0].view, ...range }, { zero: 0 }, since);
    legend.explain(views.flatMap(({ lanes, view }) => lanes.draw(view)));
  });
  const detailed = h('input', {
    type: 'checkbox',
    change: () => address.change({ all: address.view.all ? undefined : '1' }),
  });
  address.watch(['open', 'all'], ({ all }) => {
    detailed.checked = Boolean(all);
    const folded = phases.filter((phase) => !opened().includes(phase));
    for (const { lanes, timeline } of sides)
      lanes.setRows(layoutRows(timeline, { folded, hideFolded: true, isBrief: !all, period: 'install' }));
    redraw();
  });
  address.watch(['from', 'to'], ({ from, to }) =>
    move(Number(to) > Number(from) ? { from: Number(from), to: Number(to) } : whole, false),
  );

  const controls = h(
    'span',
    { class: 'joined' },
    button('←', () => move(panned(range, -0.2)), { 'aria-label': 'Earlier' }),
    button('→', () => move(panned(range, 0.2)), { 'aria-label': 'Later' }),
    button('−', () => move(zoomed(range, 1 / 2)), { 'aria-label': 'Zoom out' }),
    button('+', () => move(zoomed(range, 2)), { 'aria-label': 'Zoom in' }),
    button('Fit', () => move(whole)),
  );
  const head = h(
    'div',
    { class: 'chart-head' },
    h(
      'div',
      { class: 'toolbar' },
      h('span', { class: 'spacer faint' }, 'Click a phase’s name for its lanes in both, or a bar for its evidence.'),
      h('label', {}, detailed, 'API outages and gaps'),
      controls,
    ),
    axis.element,
  );
  const element = h(
    'section',
    { class: 'chart', 'aria-label': 'Chart', hidden: sides.length === 0 },
    head,
    ...sides.flatMap(({ name, lanes }) => [h('h2', { class: 'side' }, name), lanes.element]),
    legend.element,
  );
  redrawOnMove(element, redraw, address.left);
  return element;
}
