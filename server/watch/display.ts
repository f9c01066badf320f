// What a watch prints: on a terminal a few rows that are kept up to date, and in a pipe a line for each change.
import { createLogUpdate } from 'log-update';
import pico from 'picocolors';
import { wrapAnsi as wrap } from 'fast-wrap-ansi';
import type { Timeline } from '../../data/model/document.js';
import { patternOf } from '../../data/model/pattern.js';
import type { EpochMs } from '../../data/model/stamp.js';
import { clipped, printable, timeOfDay } from '../../data/model/words.js';
import type { Terminal } from '../../data/present/export/terminal.js';
import {
  BEFORE_UPDATE,
  countdown,
  paceWords,
  progressOf,
  urgencyOf,
  type Progress,
} from '../../data/present/progress.js';
import type { Sight } from './focus.js';

export interface Row {
  label: string;
  text: string;
  /** In a pipe it is printed again when this changes. By default, when its text does. */
  state?: string;
  /** In a pipe it is printed only the first time. */
  once?: boolean;
  /** In a pipe it is not printed. */
  isRepeat?: boolean;
  tint?: 'red' | 'yellow';
}

const INDENT = 16;

function rowsOf({ phase, awaited, pace, deadline, causes, clue }: Progress, now: EpochMs): Row[] {
  const rows: Row[] = [{ label: 'Phase', text: phase }];
  if (awaited) rows.push({ label: 'Waiting for', text: awaited });
  if (deadline) {
    const passed = urgencyOf(deadline, now);
    const tint = passed === 0 ? undefined : passed === 1 ? 'yellow' : 'red';
    const label = passed === 1 || passed === 2 ? 'Time is short' : 'Time left';
    rows.push({ label, text: countdown(deadline, now), state: `${deadline.at} ${passed}`, tint });
  }
  if (pace) {
    const verdict = paceWords(pace);
    const tint = pace.isUsual === false ? 'yellow' : undefined;
    rows.push({ label: 'Pace', text: `${verdict}: ${pace.basis}`, state: `${phase} ${verdict}`, tint });
  }
  for (const { id, tag, summary, next } of causes)
    rows.push({ label: tag, text: summary, state: id, tint: 'red' }, { label: 'Next', text: next });
  if (clue) rows.push({ label: 'Clue', text: clipped(clue, 300), state: patternOf(clue), once: true });
  return rows;
}

const keyOf = ({ label, state, text }: Row): string => `${label} ${state ?? text}`;

export class Display {
  private readonly frame;
  private readonly colours;
  private timeline: Timeline | undefined;
  private progress: Progress | undefined;
  private shown = new Map<string, Row>();
  private readonly told = new Set<string>();

  constructor(
    private readonly out: NodeJS.WritableStream,
    private readonly terminal: () => Terminal,
    redraws: boolean,
  ) {
    this.frame = redraws ? createLogUpdate(out, { showCursor: true }) : undefined;
    this.colours = pico.createColors(terminal().colour);
  }

  /** A line that stays. */
  say(line: string): void {
    this.frame?.clear();
    this.out.write(`${line}\n`);
  }

  /** A line that stays, unless it has been said. */
  sayOnce(line: string): void {
    if (this.isFirst(line)) this.say(line);
  }

  follow({ timeline, isEarly }: Sight): void {
    [this.timeline, this.progress] = [timeline, isEarly ? BEFORE_UPDATE : progressOf(timeline)];
    for (const { id, at, text } of this.progress.reached)
      if (this.isFirst(id)) this.say(`${timeOfDay(at)}  ${printable(text)}`);
  }

  /** `sources` say how each source stands. */
  draw(sources: Row[], now: EpochMs): void {
    const warnings = this.timeline?.warnings.map(({ message }): Row => ({ label: 'Warning', text: message })) ?? [];
    const rows = [...(this.progress ? rowsOf(this.progress, now) : []), ...sources, ...warnings];
    if (this.frame) return this.frame(`\n${rows.map((row) => this.laidOut(row)).join('\n')}`);
    const at = this.timeline?.install.capturedAt?.slice(11, 19) ?? '--:--:--';
    const [before, shown] = [
      this.shown,
      new Map(rows.filter(({ isRepeat }) => !isRepeat).map((row) => [keyOf(row), row])),
    ];
    const isCause = ({ label }: Row): boolean => /cause$/i.test(label);
    for (const gone of [...before.values()].filter(isCause))
      if (!rows.some((row) => isCause(row) && row.state === gone.state))
        this.say(`${at}  No longer the cause: ${printable(gone.text)}`);
    for (const [key, row] of shown)
      if (row.once ? this.isFirst(key) : !before.has(key)) this.say(`${at}  ${row.label}: ${printable(row.text)}`);
    this.shown = shown;
  }

  private isFirst(key: string): boolean {
    return this.told.size < this.told.add(key).size;
  }

  private laidOut({ label, text, tint }: Row): string {
    const lines = wrap(printable(text), Math.max(30, this.terminal().columns - INDENT), { hard: true });
    const row = this.colours.bold(label.padEnd(INDENT)) + lines.replaceAll('\n', `\n${' '.repeat(INDENT)}`);
    return tint ? this.colours[tint](row) : row;
  }
}
