// `shiftline report` and `shiftline compare`. Whatever came from a log goes through `printable` first.
import pico from 'picocolors';
import { wrapAnsi as wrap } from 'fast-wrap-ansi';
import type { Outcome, Timeline } from '../../model/document.js';
import type { SeenBefore } from '../../model/faults.js';
import { isUnwell } from '../../model/health.js';
import { MILESTONES, PHASE_NAMES } from '../../model/names.js';
import { SECOND } from '../../model/stamp.js';
import { clipped, duration, printable, signedDuration } from '../../model/words.js';
import { clockOf } from '../clock.js';
import { caveatOf, titlesOf, type Comparison, type Difference, type DifferenceKey } from '../compare/pair.js';
import { notComparedIn, type Shared } from '../compare/side.js';
import { healthLead } from '../health.js';
import { phaseNote } from '../layout/rows.js';
import { entriesOf, fitted, ONE_SCREEN, type Entry } from '../note.js';
import { otherView } from '../update/report.js';
import { placeOf, subtitleOf } from '../wording.js';

export interface Terminal {
  columns: number;
  colour: boolean;
}

type Colours = ReturnType<typeof pico.createColors>;

const INDENT = 16;

const tintOf = (outcome: Outcome, colours: Colours): ((text: string) => string) =>
  outcome === 'completed' ? colours.green : outcome === 'failed' ? colours.red : colours.yellow;

const wrapped = (text: string, columns: number, indent: number): string =>
  wrap(printable(text), Math.max(30, columns - indent), { hard: true }).replaceAll('\n', `\n${' '.repeat(indent)}`);

function entryText(
  { tag, text, quotes = [], remark, evidence, link, tone }: Entry,
  columns: number,
  colours: Colours,
): string {
  const tint = tone === 'advice' ? colours.cyan : tone === 'warning' ? colours.yellow : String;
  const words = (some: string | undefined, style: (text: string) => string): string[] =>
    some ? [style(wrapped(some, columns, INDENT))] : [];
  const parts = [
    ...words(text, tint),
    ...quotes.flatMap((quote) => words(quote, colours.bold)),
    ...words([evidence && placeOf(evidence), remark && `(${remark})`].filter(Boolean).join(' '), colours.dim),
    ...(link ? [printable(link)] : []),
  ];
  return (
    (tone === 'cause' ? colours.red : String)(colours.bold(tag.padEnd(INDENT))) + parts.join(`\n${' '.repeat(INDENT)}`)
  );
}

function chart({ install, phases: all, waits, update }: Timeline, { columns }: Terminal, colours: Colours): string[] {
  const phases = all.filter(({ status }) => status !== 'no-evidence');
  const width = Math.max(20, Math.min(columns - INDENT - 16, 60));
  const [from, to] = [Date.parse(install.start ?? ''), Date.parse(install.end ?? '')];
  const cell = (iso: string): number =>
    Math.max(0, Math.min(width, Math.round(((Date.parse(iso) - from) / (to - from)) * width)));
  const timed = to > from && phases.some(({ start }) => start);
  const bars = phases.map((phase) => {
    const start =
      timed && phase.start && Date.parse(phase.start) <= to ? Math.min(cell(phase.start), width - 1) : undefined;
    const end = phase.end ? cell(phase.end) : phase.status === 'done' ? 0 : width;
    const [glyph, tint] =
      phase.status === 'done'
        ? ['█', colours.green]
        : phase.status === 'stalled'
          ? ['▓', colours.red]
          : ['░', colours.yellow];
    const length = start === undefined ? 0 : Math.max(1, end - start);
    const bar = ' '.repeat(start ?? 0) + tint(glyph.repeat(length)) + ' '.repeat(width - (start ?? 0) - length);
    return `${PHASE_NAMES[phase.id].padEnd(INDENT)}${timed ? `${bar}  ` : ''}${phaseNote(phase, { update })}`;
  });
  if (!timed) return bars;
  const missed = waits.flatMap(({ attempt, result, deadline }) =>
    attempt === install.attempt && result === 'timed-out' && deadline ? [Math.min(cell(deadline), width - 1)] : [],
  );
  const markers = Array.from({ length: width }, (_, index) => (missed.includes(index) ? '^' : ' ')).join('');
  const { zone, time } = clockOf({ install });
  const axis = `${zone.padEnd(INDENT)}${`${time(from)} `.padEnd(width - time(to).length)}${time(to)}`;
  return [
    colours.dim(axis),
    ...bars,
    ...(missed.length > 0 ? [colours.red(`${' '.repeat(INDENT)}${markers}  timed out`)] : []),
  ];
}

function reportOf(timeline: Timeline, entries: Entry[], isCut: boolean, terminal: Terminal): string {
  const { columns } = terminal;
  const colours = pico.createColors(terminal.colour);
  const { install, health } = timeline;
  const line = (text: string | undefined, style: (text: string) => string): string[] =>
    text ? [style(wrapped(text, columns, 0))] : [];
  const written = (isWanted: boolean): string[] =>
    entries.filter(({ isBelow = false }) => isBelow === isWanted).map((entry) => entryText(entry, columns, colours));
  const blocks = [
    [
      ...line(install.headline, (text) => colours.bold(tintOf(install.outcome, colours)(text))),
      ...line(healthLead(timeline), isUnwell(health) ? (text) => colours.bold(colours.red(text)) : String),
      ...line(subtitleOf(timeline), colours.dim),
    ],
    written(false),
    chart(timeline, terminal, colours),
    [
      ...written(true),
      ...line([otherView(timeline), isCut && '--all shows the rest.'].filter(Boolean).join(' '), colours.dim),
    ],
  ];
  return `${blocks.flatMap((block) => (block.length > 0 ? block.join('\n') : [])).join('\n\n')}\n`;
}

/** What is shown is the same at any width: what fits one screen of the usual size, unless `all` is asked for. */
export function toReport(timeline: Timeline, terminal: Terminal & { all?: boolean }, seen?: SeenBefore): string {
  const entries = entriesOf(timeline, terminal.all === true, seen);
  const usual = { columns: ONE_SCREEN.columns, colour: false };
  const lengthOf = (some: Entry[]): number => reportOf(timeline, some, true, usual).split('\n').length - 1;
  const shown = terminal.all ? entries : fitted(entries, lengthOf);
  return reportOf(timeline, shown, shown.length < entries.length, terminal);
}

const MOST_DIFFERENCES = 6;

export function toComparisonText(comparison: Comparison, { columns, colour }: Terminal): string {
  const colours = pico.createColors(colour);
  const { a, b, alignedOn, parting, shared } = comparison;
  const row = ({ name, aSeconds, bSeconds, differenceSeconds }: Difference, caveat: string): string =>
    `  ${clipped(printable(name), 46).padEnd(46)}${[duration(aSeconds * SECOND), duration(bSeconds * SECOND), signedDuration(differenceSeconds * SECOND)].map((cell) => cell.padStart(9)).join('')}${caveat && `  (${printable(caveat)})`}`;
  const titles = titlesOf(comparison);
  const tables = (Object.keys(titles) as DifferenceKey[]).flatMap((key) =>
    comparison[key].length > 0
      ? [
          '',
          colours.bold(`${titles[key].padEnd(48)}${['A', 'B', 'B − A'].map((cell) => cell.padStart(9)).join('')}`),
          ...comparison[key].slice(0, MOST_DIFFERENCES).map((one) => row(one, caveatOf(one))),
        ]
      : [],
  );
  const listed = (title: string, findings: Shared['findings'], errors: Shared['errors'], unknown = ''): string[] => [
    ...(findings.length + errors.length > 0 || unknown ? ['', colours.bold(title)] : []),
    ...findings.map(({ role, summary }) => `  ${wrapped(`${role}: ${summary}`, columns, 4)}`),
    ...errors
      .slice(0, 5)
      .map(({ pattern, count }) =>
        colours.dim(`  ${String(count).padStart(6)} × ${clipped(printable(pattern), columns - 12)}`),
      ),
    ...(unknown ? [colours.dim(`  ${wrapped(unknown, columns, 2)}`)] : []),
  ];
  return `${[
    ...Object.entries({ A: a, B: b }).map(
      ([letter, { name, install }]) =>
        `${colours.bold(letter)}  ${wrapped(`${name}: ${install.headline}`, columns, 3)}`,
    ),
    '',
    colours.bold(wrapped(parting.summary, columns, 0)),
    ...(alignedOn
      ? [
          colours.dim(
            `Times count from “${MILESTONES[alignedOn.milestone].name}”${alignedOn.bounded ? ', whose time is not known exactly' : ''}.`,
          ),
        ]
      : []),
    ...listed('In both', shared.findings, shared.errors),
    ...tables,
    ...(comparison.settings.length > 0 ? ['', colours.bold('Settings that differ')] : []),
    ...comparison.settings.map((one) => `  ${wrapped(`${one.name}. A: ${one.a}. B: ${one.b}.`, columns, 4)}`),
    ...listed('Only in A', a.onlyFindings, a.onlyErrors, notComparedIn(a)),
    ...listed('Only in B', b.onlyFindings, b.onlyErrors, notComparedIn(b)),
  ].join('\n')}\n`;
}
