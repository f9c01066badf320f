// The files that carry events. They are stored and exported too, so a field may be added but never changed.
import { extended } from './lists.js';
import type { Subject } from './subject.js';
import type { Fact, InstallEvent } from './vocabulary.js';

/** `earlier-insights` is an archive within a must-gather, and `gatherer` the log of the gathering itself. */
export type Collector =
  'must-gather' | 'insights' | 'earlier-insights' | 'agent-gather' | 'sosreport' | 'watch' | 'gatherer' | 'other';

export interface SourceFile {
  path: string;
  /** Of the text as stored: decompressed, masked, with plain line ends. */
  hash: string;
  reader: string;
  readerVersion: number;
  lines: number;
  /** The host whose folder in a log bundle holds the file, such as `bootstrap` or `control-plane/10.0.0.5`. */
  folder?: string;
  /** Stamps without a zone are UTC by construction, as in containers and in what `oc adm node-logs` returns. */
  utc?: boolean;
  /** Why the file was left unread. */
  skipped?: string;
  /** It stands for so many more: left unread for the same reason, or with nothing that the timeline needs. */
  others?: number;
  /** The version of masking that it has been through. Without it, the first. */
  maskedBy?: number;
  /** Which archive or folder it came in. An export has it only where two of them hold other files at the same paths. */
  origin?: string;
  /** What collected it. Unset for a paste or a lone file. */
  collector?: Collector;
  /** The folder that a collector wrote it into. */
  collection?: string;
  /** The namespace whose objects or logs it holds. */
  namespace?: string;
  /** It is among the journals of the masters. */
  ofMasters?: boolean;
  /** The container whose log it is. */
  about?: Subject;
  /** It is the log of the run before the present one. */
  previous?: boolean;
}

export interface ReadFile extends SourceFile {
  events: InstallEvent[];
}

/** A file whose events are fetched when asked for, so that a large store is never all in memory. */
export interface StoredFile extends SourceFile {
  events(kinds?: readonly Fact['kind'][]): InstallEvent[];
}

export const held = ({ events, ...file }: ReadFile): StoredFile => ({
  ...file,
  events: (kinds) => (kinds ? events.filter(({ kind }) => kinds.includes(kind)) : events),
});

/** A file that loses none is given as it is. */
export const withEventsKept = (files: ReadFile[], isKept: (event: InstallEvent) => boolean): ReadFile[] =>
  files.map((file) => (file.events.every(isKept) ? file : extended(file, { events: file.events.filter(isKept) })));
