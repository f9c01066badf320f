// Objects and error patterns of a stored install, as the queries give them to the page, the commands and assistants.
import type { Warning } from './document.js';
import type { LogRow, Match } from './log-rows.js';
import type { EpochMs } from './stamp.js';

/** A kind of object that the evidence holds. */
export interface KindListing {
  kind: string;
  /** What to ask for: the plural, with its API group where another kind has the same plural. */
  resource: string;
  shortNames: string[];
  /** Empty for a kind that belongs to the whole cluster. */
  namespaces: string[];
}

/** Enough to open an object again: its file, and a pointer as evidence has it. */
export interface ObjectPlace {
  file: string;
  hash: string;
  pointer: string;
  namespace?: string;
}

export interface TableRow extends ObjectPlace {
  cells: string[];
}

/** As `oc get -o wide` prints it. The last `wide` columns are those that `oc get` leaves out. */
export interface ObjectTable {
  columns: string[];
  wide: number;
  rows: TableRow[];
  total: number;
}

export interface PodLog {
  namespace: string;
  pod: string;
  container: string;
  previous: boolean;
  file: string;
  hash: string;
  lines: number;
}

export interface ObjectView extends ObjectPlace {
  kind: string;
  name: string;
  yaml: string;
  /** The lines of `yaml` that hold the field pointed at, counted from 1. */
  field: { from: number; to: number } | null;
  /** By line of `yaml`. */
  matches: Record<number, Match[]>;
  /** When an Event was last seen. */
  time: EpochMs | null;
  /** The nearest first. One that was not collected has no place. */
  owners: { kind: string; name: string; place: ObjectPlace | null }[];
  events: ObjectTable;
  logs: PodLog[];
}

/** A field of an object, in the shape of a log's line, so that one list can show both. */
export type FieldRow = Omit<LogRow, 'line'> & ObjectPlace & { line?: undefined };
export type Hit = (LogRow & { pointer?: undefined }) | FieldRow;

export interface ErrorPattern {
  /** Names the pattern when asking for its lines. */
  id: string;
  pattern: string;
  level: 'warning' | 'error';
  count: number;
  first: EpochMs | null;
  last: EpochMs | null;
  /** Nobody logged it before the range. Null if there is no range, or if its loggers' evidence starts within it. */
  isNew: boolean | null;
  /** Who logged it, the loudest first. */
  loggers: { name: string; count: number }[];
  /** Its first line in the range. */
  example: { file: string; hash: string; line?: number; pointer?: string; text: string };
}

export interface ErrorPage {
  /** Of all patterns, not only of those on this page. */
  total: { patterns: number; lines: number; new: number };
  patterns: ErrorPattern[];
}

export interface PatternLines {
  rows: Hit[];
  /** How many rows all pages have, and how many warnings and errors they stand for. */
  total: number;
  count: number;
}

/** Something that a query did not search, or not all of. With `examples`, `message` is of so many `files`. */
export type Unread = Warning & { files?: number; examples?: string[] };

/** An answer as its route gives it. */
export type Warned<T> = T & { warnings: Unread[] };
