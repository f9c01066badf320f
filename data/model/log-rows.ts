// Lines of stored logs, as the API sends them to the page.
import type { FieldRow, Unread } from './inspection.js';
import type { EpochMs } from './stamp.js';

export type Level = 'debug' | 'info' | 'warning' | 'error' | 'fatal';

/** Where in a text a search's match starts and ends. */
export type Match = [start: number, end: number];

export interface LogRow {
  file: string;
  hash: string;
  line: number;
  /** Corrected, like every time in the timeline. Null for a line that has none. */
  time: EpochMs | null;
  host?: string;
  level: Level | null;
  text: string;
  /** Where in `text` the message starts, after its stamp, host and level. */
  messageAt: number;
  matches?: Match[];
  /** How often it was said, if one row stands for several times, as an Event's does. */
  count?: number;
}

export interface LogFilter {
  /** Part of a file's path, or the name of its reader. */
  source?: string;
  /** Part of a host's name: its own lines, those of its pods, and lines that mention it. */
  node?: string;
  /** Part of a pod's name. */
  pod?: string;
  /** Only the pods of this namespace. */
  namespace?: string;
  /** Only the containers of this name. */
  container?: string;
  /** Only the logs of containers' previous runs. */
  previous?: boolean;
  /** This level and worse. */
  level?: 'warning' | 'error';
}

export interface LogPage {
  rows: LogRow[];
  /** Pass as `after` to get the rows that follow. Null at the end. */
  next: string | null;
  /** Of a page that was asked for by its middle or its end. Pass as `before` to get the rows that lead up to it. */
  previous?: string | null;
}

/** One line of a search's answer. The last is always `done`. */
export type SearchMessage =
  | { hits: LogRow[]; fields?: FieldRow[]; searched: number }
  | { done: true; hits: []; searched: 1; capped: boolean; next: string | null; warnings?: Unread[] };
