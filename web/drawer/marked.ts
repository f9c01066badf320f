// Text with what a search matched in it marked. The server says where: a browser's own regular expressions can hang it.
import type { Match } from '../../data/model/log-rows.js';
import { h, type Child } from '../common/dom.js';

/** The part of `text` between `from` and `to`. */
function marked(text: string, matches: Match[], from = 0, to = text.length): Child[] {
  const within = matches.filter(([start, end]) => start >= from && end <= to);
  return [
    ...within.flatMap(([start, end], index) => [
      text.slice(within[index - 1]?.[1] ?? from, start),
      h('mark', {}, text.slice(start, end)),
    ]),
    text.slice(within.at(-1)?.[1] ?? from, to),
  ];
}

export const numberedLine = (
  number: number,
  text: string,
  isCurrent: boolean,
  matches: Match[] = [],
  look = '',
): HTMLElement =>
  h(
    'div',
    { class: `line ${look}`, 'aria-current': isCurrent && 'true' },
    h('span', { class: 'number' }, String(number)),
    h('span', {}, ...marked(text, matches)),
  );

const LONGEST = 400;

/** A message on one line. Its start and its first match always show: what lies between them gives way. */
export function oneLine(whole: string, messageAt: number, matches: Match[] = []): HTMLElement[] {
  const text = whole.replace(/\s/g, ' ');
  const first = matches.find(([start]) => start >= messageAt) ?? matches[0];
  if (!first) return [h('span', {}, text.slice(messageAt, messageAt + LONGEST))];
  const [start, end] = first;
  // The time and the host have columns of their own, and are repeated only for a match in them.
  const before = text.slice(start < messageAt ? 0 : messageAt, start);
  return [
    h('span', { class: 'before' }, before.length > LONGEST ? `${before.slice(0, LONGEST)}…` : before),
    h('mark', {}, text.slice(start, Math.min(end, start + LONGEST))),
    h('span', { class: 'after' }, ...marked(text, matches, end, end + LONGEST)),
  ];
}
