// What a picture is made of, whether the page draws it or an export does.
import type { EpochMs } from '../../model/stamp.js';
import { printable } from '../../model/words.js';
import type { Placed } from './placed.js';
import type { Range } from './ranges.js';

export interface Shape {
  tag: 'rect' | 'path' | 'text';
  attributes: Record<string, string | number>;
  text?: string;
  /** What pointing at it means. */
  mark?: Placed;
  /** The room that a label takes. */
  box?: Record<'left' | 'right' | 'top' | 'bottom', number>;
}

export interface Viewport extends Range {
  width: number;
  /** The part of the rows' height that is in view. */
  top: number;
  bottom: number;
  measure: Measure;
}

/** The width of some words in the chart's font. */
export type Measure = (words: string, isBold?: boolean) => number;

/** For where there is no browser to ask: a little over the average of a wide font. */
export const estimated: Measure = (words, isBold) => words.length * (isBold ? 7.2 : 6.3);

/** How many of a label's characters there is room for. */
export const fitting = (label: string, width: number, room: number): number =>
  width <= room ? label.length : Math.floor((label.length * room) / width) - 1;

export const round = (value: number): number => Math.round(value * 10) / 10;
export const xOf = ({ from, to, width }: Range & { width: number }, time: EpochMs): number =>
  round(((time - from) / (to - from)) * width);
/** No further out of view than it takes to hide a mark's edge. */
export const clamped = (view: Viewport, time: EpochMs): number =>
  Math.min(Math.max(xOf(view, time), -8), view.width + 8);

export const rect = (look: string, x: number, y: number, width: number, height: number, mark?: Placed): Shape => ({
  tag: 'rect',
  attributes: { class: look, x: round(x), y, width: round(Math.max(width, 0)), height, ...(mark && { rx: 3 }) },
  mark,
});
export const path = (look: string, d: string, mark?: Placed): Shape => ({
  tag: 'path',
  attributes: { class: look, d },
  mark,
});
export const text = (look: string, x: number, y: number, words: string): Shape => ({
  tag: 'text',
  attributes: { class: look, x: round(x), y },
  text: printable(words),
});

export const diamond = (x: number, y: number, r: number): string => `M${x} ${y - r}l${r} ${r}l${-r} ${r}l${-r} ${-r}z`;
