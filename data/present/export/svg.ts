import { wrapAnsi as wrap } from 'fast-wrap-ansi';
import type { InstallerStepRecord, Timeline } from '../../model/document.js';
import { present } from '../../model/lists.js';
import { PHASE_NAMES } from '../../model/names.js';
import { printable } from '../../model/words.js';
import { healthLead, isHealthNews } from '../health.js';
import { axisName, ticksOf, UTC } from '../layout/axis.js';
import { legendOf, SWATCH } from '../layout/legend.js';
import { pictureOf, type Tier } from '../layout/picture.js';
import { layoutShapes } from '../layout/plot.js';
import type { Look } from '../layout/placed.js';
import type { Range } from '../layout/ranges.js';
import { chartRange, heightOf, layoutRows, rowLabel, statusName, type Row } from '../layout/rows.js';
import { estimated, path, rect, text, xOf, type Shape } from '../layout/shapes.js';
import { CHART_CSS, LIGHT, PATTERNS } from '../layout/theme.js';
import { findingTag, STEP_RESULTS, subtitleOf, untimedSteps } from '../wording.js';

const [WIDTH, LABELS, MARGIN, AXIS, LINE] = [1400, 290, 16, 24, 17];

/** The picture is a stack of these. */
interface Part {
  markup: string[];
  height: number;
}

export const escapeMarkup = (value: string): string => value.replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);

function element({ tag, attributes, text: words = '' }: Shape): string {
  const pairs = Object.entries(attributes).map(([name, value]) => `${name}="${escapeMarkup(String(value))}"`);
  return `<${tag} ${pairs.join(' ')}>${escapeMarkup(words)}</${tag}>`;
}

const group = (x: number, y: number, markup: string[]): string =>
  `<g transform="translate(${Math.round(x)} ${y})">${markup.join('\n')}</g>`;

/** Viewers other than browsers know no CSS variables. */
function plainCss(): string {
  const values = new Map([...LIGHT.matchAll(/(--[\w-]+):([^;]+)/g)].map(([, name, value]) => [name, value ?? '']));
  const own =
    '.plot .title{font-size:18px;font-weight:600}.plot .strong{font-weight:600}.plot .faint{fill:var(--faint)}.plot .paper{fill:var(--paper)}';
  return (CHART_CSS + own).replace(/var\((--[\w-]+)\)/g, (_, name: string) => values.get(name) ?? '');
}

function labelShapes({ kind, label, note, y, height }: Row): Shape[] {
  const baseline = y + height / 2 + 4;
  if (kind !== 'phase' && kind !== 'group')
    return [text('label', MARGIN + 10, baseline, rowLabel({ kind, label }, 41))];
  return [
    ...(kind === 'group' ? [rect('phase-row', 0, y, LABELS, height)] : []),
    text('strong', MARGIN, baseline, label),
    text('faint end', LABELS - 8, baseline, note ?? ''),
  ];
}

/** On as many lines as it takes. */
function legend(shapes: Shape[]): Part {
  let [x, y] = [MARGIN, 14];
  const markup = legendOf(shapes).map(({ name, swatch }) => {
    const width = SWATCH.width + 16 + estimated(name);
    if (x + width > WIDTH) [x, y] = [MARGIN, y + LINE];
    x += width;
    return group(x - width, y, [swatch, text('faint', SWATCH.width + 5, 10, name)].map(element));
  });
  return { markup, height: y + LINE };
}

function chart(timeline: Timeline, rows: Row[], range: Range): Part {
  const [width, height] = [WIDTH - LABELS - MARGIN, heightOf(rows)];
  const view = { ...range, width, top: 0, bottom: height, measure: estimated };
  const ticks = ticksOf(view, width, UTC);
  const plot = layoutShapes(
    timeline,
    rows,
    view,
    ticks.map(({ time }) => time),
  );
  const axis = [
    text('faint', MARGIN, 16, axisName(range, UTC)),
    ...ticks.map(({ time, label }) => text('tick', LABELS + xOf(view, time), 16, label)),
  ];
  const key = legend(plot);
  return {
    height: AXIS + height + key.height,
    markup: [
      ...axis.map(element),
      group(0, AXIS, rows.flatMap(labelShapes).map(element)),
      `<svg x="${LABELS}" y="${AXIS}" width="${width}" height="${height}">${plot.map(element).join('\n')}</svg>`,
      group(0, AXIS + height, key.markup),
    ],
  };
}

const STEP_LOOKS: Record<InstallerStepRecord['result'], Look> = {
  done: 'available',
  met: 'available',
  open: 'waiting',
  interrupted: 'waiting',
  'timed-out': 'timed-out',
  failed: 'unavailable',
};

/** What has an order and no times: a line for each, with a box for how it ended. */
function standings(title: string, items: { name: string; result: string; look: Look }[]): Part {
  const shapes = items.flatMap(({ name, result, look }, index) => {
    const y = 30 + index * 24;
    return [
      rect(look, MARGIN, y, 120, 19),
      text(`label on-${look}`, MARGIN + 7, y + 14, result),
      text('label', MARGIN + 132, y + 14, name),
    ];
  });
  const markup = items.length > 0 ? [text('strong', MARGIN, 20, title), ...shapes].map(element) : [];
  return { markup, height: items.length > 0 ? 36 + items.length * 24 : 0 };
}

const steps = (timeline: Timeline, hasChart: boolean): Part =>
  standings(
    'What the installer did, in order',
    untimedSteps(timeline, hasChart).map(({ label, result }, index) => ({
      name: `${index + 1}. ${label}`,
      result: STEP_RESULTS[result],
      look: STEP_LOOKS[result],
    })),
  );

const phaseStandings = ({ phases, update }: Timeline): Part =>
  standings(
    'How far it got',
    phases.map(({ id, status }) => ({
      name: PHASE_NAMES[id],
      result: statusName(status, { update }),
      look: status === 'no-evidence' || status === 'not-applicable' ? 'unknown' : `phase-${status}`,
    })),
  );

const TIER = { box: 21, arrow: 12, left: MARGIN + 52 };

function picture(tiers: Tier[]): Part {
  const shapes = tiers.flatMap(({ how, boxes }, index) => {
    const y = 6 + index * (TIER.box + TIER.arrow);
    let right = TIER.left;
    const arrow = how
      ? [text('faint end', right, y - 2, how), path('open', `M${right + 12} ${y - TIER.arrow}V${y - 1}m-4 -4l4 4l4 -4`)]
      : [];
    return [
      ...arrow,
      ...boxes.flatMap(({ look, kind, name, status }, place) => {
        const words = [look === 'root' && 'Root:', kind, name, status].filter(present).join(' ');
        const [x, width] = [right + (place > 0 ? 22 : 0), estimated(words, look === 'root') + 20];
        right = x + width;
        const own = look === 'root' ? 'phase-stalled' : 'waiting';
        const pointer = look === 'victims' ? [path('open', `M${x} ${y + 10}h-20m4 -4l-4 4l4 4`)] : [];
        return [...pointer, rect(own, x, y, width, TIER.box), text(`label on-${own}`, x + 7, y + 15, words)];
      }),
    ];
  });
  return { markup: shapes.map(element), height: tiers.length * (TIER.box + TIER.arrow) };
}

function heading(timeline: Timeline): Part {
  const [finding] = timeline.findings;
  const { verdict = '', detail = '' } = timeline.install;
  const notes = [
    detail,
    subtitleOf(timeline),
    finding && `${findingTag(finding)}: ${finding.summary}`,
    isHealthNews(timeline) && healthLead(timeline),
  ]
    .filter(present)
    .flatMap((note) => wrap(printable(note), 205).split('\n'));
  const shapes = notes.map((note, index) => text('label', MARGIN, 52 + index * LINE, note));
  return { markup: [text('title', MARGIN, 30, verdict), ...shapes].map(element), height: 46 + notes.length * LINE };
}

export function toSvg(timeline: Timeline): string {
  const rows = layoutRows(timeline, { period: 'install', withRoot: true });
  const range = chartRange(timeline, rows);
  const parts = [
    heading(timeline),
    picture(pictureOf(timeline)),
    range ? chart(timeline, rows, range) : phaseStandings(timeline),
    steps(timeline, range !== undefined),
  ];
  let height = 0;
  const stacked = parts.map((part) => group(0, (height += part.height) - part.height, part.markup));
  height += MARGIN;
  return `<svg xmlns="http://www.w3.org/2000/svg" class="plot" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img">
<title>${escapeMarkup(printable(timeline.install.headline))}</title>
<style>${plainCss()}</style>
<defs>${PATTERNS}</defs>
${[element(rect('paper', 0, 0, WIDTH, height)), ...stacked].join('\n')}
</svg>
`;
}
