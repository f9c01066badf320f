// A case note: what a support engineer would write to the cluster's owner, who has neither Shiftline nor its page.
import type { Timeline } from '../../model/document.js';
import type { SeenBefore } from '../../model/faults.js';
import { sum } from '../../model/lists.js';
import { PHASE_NAMES } from '../../model/names.js';
import { printable } from '../../model/words.js';
import { clockOf, type Clock } from '../clock.js';
import { phaseLength } from '../compare/summary.js';
import { healthLead } from '../health.js';
import { phaseNote, statusName } from '../layout/rows.js';
import { entriesOf, fitted, ONE_SCREEN, type Entry } from '../note.js';
import { placeOf, subtitleOf, topicOf } from '../wording.js';

const plain = (text: string): string =>
  printable(text)
    .replace(/[\\`*_[\]<>|~&!$]/g, '\\$&')
    // These make a heading or a list only at the start of a line, or end a heading.
    .replace(/(?<=^ ?)[#+-]|(?<=^ ?\d+)[.)](?= |$)|#(?= ?$)/g, '\\$&')
    // Trackers turn these into mentions, issue links and web links even when they are backslashed.
    .replace(/@|#(?=\d)|:(?=\/\/)|www(?=\.)/g, '$&\u200b');

/** Our own advice marks commands with backticks. */
const withCode = (text: string): string =>
  text
    .split('`')
    .map((part, index, all) => (index % 2 && index < all.length - 1 ? `\`${printable(part)}\`` : plain(part)))
    .join('');

function fenced(lines: string[]): string {
  const body = lines.join('\n');
  const fence = '`'.repeat(Math.max(2, ...[...body.matchAll(/`+/g)].map(([run]) => run.length)) + 1);
  return `${fence}text\n${body}\n${fence}`;
}

/** How a clue was ranked is of no use to this reader. */
function entryText({ tag, text = '', quotes = [], evidence, link, tone }: Entry): string {
  const place = evidence ? [printable(placeOf(evidence))] : [];
  const words = tone === 'advice' ? withCode(text) : plain(text);
  const address = link && `See <${printable(link).replace(/[<> ]/g, encodeURIComponent)}>.`;
  const source = quotes.length === 0 && place.map((one) => plain(`(${one})`)).join('');
  const lead = [tag && `**${tag}:**`, words, source, address].filter(Boolean).join(' ');
  const block = quotes.length > 0 && fenced([...quotes.map(printable), ...place.map((one) => `  (${one})`)]);
  return [lead, block].filter(Boolean).join('\n');
}

function phaseTable({ phases: all, update }: Timeline, { time, zone }: Clock): string {
  const phases = all.filter(({ status }) => status !== 'no-evidence' && status !== 'blocked');
  const isTimed = phases.some(({ start }) => start);
  const heads = ['Phase', 'Status', ...(isTimed ? [`Start (${zone})`, `End (${zone})`, 'Took'] : [])];
  const rows = phases.map((phase) => [
    PHASE_NAMES[phase.id],
    statusName(phase.status, { update }),
    ...[phase.start, phase.end].map((one) => (one ? time(one) : '')),
    phaseLength(phase) === null ? '' : phaseNote(phase),
  ]);
  const table = [heads, heads.map(() => '---'), ...rows].map(
    (cells) => `| ${cells.slice(0, heads.length).join(' | ')} |`,
  );
  return rows.length > 0 ? table.join('\n') : '';
}

function noteOf(timeline: Timeline, entries: Entry[]): string {
  const { install, options } = timeline;
  const clock = clockOf(timeline);
  const written = (isWanted: boolean): string[] =>
    entries.filter(({ isBelow = false }) => isBelow === isWanted).map(entryText);
  const replay =
    options.asOf &&
    `This note describes the ${topicOf(timeline)} as it stood at ${clock.named(options.asOf)}, not how it ended.`;
  const parts = [
    `### ${plain(install.verdict ?? install.headline)}`,
    plain([install.detail, healthLead(timeline), replay].filter(Boolean).join(' ')),
    plain(subtitleOf(timeline)),
    ...written(false),
    phaseTable(timeline, clock),
    ...written(true),
    '<sub>Made with Shiftline.</sub>',
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

/** As it is read: a long line wraps. */
const lengthOf = (note: string): number =>
  sum(
    note
      .trimEnd()
      .split('\n')
      .map(({ length }) => Math.ceil(length / ONE_SCREEN.columns) || 1),
  );

/** Its reader cannot open the store's other installs, and is not to learn their names. */
export const toMarkdown = (timeline: Timeline, seen?: SeenBefore): string =>
  noteOf(
    timeline,
    fitted(entriesOf(timeline, false, seen && { ...seen, installs: [] }), (some) => lengthOf(noteOf(timeline, some))),
  );
