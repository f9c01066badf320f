// Trace Event JSON, as ui.perfetto.dev reads it: a phase is a process and a lane a thread.
import type { Timeline } from '../../model/document.js';
import { least } from '../../model/lists.js';
import { PHASE_NAMES } from '../../model/names.js';
import { toIsoOrNull } from '../../model/stamp.js';
import type { Placed } from '../layout/placed.js';
import { layoutRows, type Row } from '../layout/rows.js';

/** Thread ids must stay clear of process ids. */
const FIRST_THREAD = 100;

/** Spans on one thread must nest or be disjoint, so any that overlap get a thread of their own. */
function threadsOf(row: Row): Placed[][] {
  const threads: Placed[][] = [];
  for (const mark of row.marks) {
    const free = threads.find((marks) => (marks.at(-1)?.to ?? 0) <= mark.from);
    if (free) free.push(mark);
    else threads.push([mark]);
  }
  return threads;
}

export function toPerfetto(timeline: Timeline): string {
  const rows = layoutRows(timeline);
  // A negative time drops the event, so time counts from the earliest.
  const zero = least(rows.map(({ marks }) => marks[0]?.from));
  const phases = timeline.phases.map(({ id }) => id);
  const pidOf = ({ phase }: Pick<Row, 'phase'>): number => (phase ? phases.indexOf(phase) + 2 : 1);
  const named = (kind: 'process' | 'thread', ids: { pid: number; tid?: number }, name: string): object[] => [
    { ph: 'M', name: `${kind}_name`, ...ids, args: { name } },
    { ph: 'M', name: `${kind}_sort_index`, ...ids, args: { sort_index: ids.tid ?? ids.pid } },
  ];
  const threads = rows.flatMap((row) => threadsOf(row).map((marks) => ({ row, marks })));
  const traceEvents = [
    ...[null, ...phases].flatMap((phase) =>
      named('process', { pid: pidOf({ phase }) }, phase ? PHASE_NAMES[phase] : timeline.update ? 'Update' : 'Install'),
    ),
    ...threads.flatMap(({ row, marks }, index) => {
      const ids = { pid: pidOf(row), tid: FIRST_THREAD + index };
      const events = marks.map(({ label, look, from, to, open, bound, deadline, detail, evidence: [cited] }) => ({
        ...(to > from ? { ph: 'X', dur: (to - from) * 1000 } : { ph: 'i', s: 't' }),
        name: label,
        cat: row.kind,
        ...ids,
        ts: (from - (zero ?? 0)) * 1000,
        args: {
          state: look,
          unfinished: open || undefined,
          bound,
          deadline,
          detail,
          file: cited?.file,
          line: cited?.line,
          text: cited?.text,
        },
      }));
      return [...named('thread', ids, row.label), ...events];
    }),
  ];
  return `${JSON.stringify({ traceEvents, metadata: { startedAt: toIsoOrNull(zero), headline: timeline.install.headline, clues: timeline.clues?.map(({ text }) => text) } })}\n`;
}
