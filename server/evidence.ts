// Joins reading inputs to whatever takes the files: memory for one-shot commands, the store for uploads.
import { randomUUID } from 'node:crypto';
import type { TimelineOptions } from '../data/model/document.js';
import { held, type ReadFile, type StoredFile } from '../data/model/files.js';
import { MASKING_VERSION } from '../ingest/grammars/masking.js';
import { readInputs, type Input, type ReadOptions, type Sink } from '../ingest/read-inputs.js';
import { contextOf } from '../ingest/readers/context.js';
import { withCollector } from '../ingest/collectors.js';
import { withDefaults } from '../ingest/sources/limits.js';
import { builtUrl, CATALOGUE } from './built.js';

export type Inputs = Iterable<Input> | AsyncIterable<Input>;

export type EvidenceSink = Pick<Sink, 'block' | 'file' | 'early'>;

export interface Reading extends Omit<ReadOptions, 'catalogue'> {
  progress?: (bytes: number) => void;
}

/** What reopened exports bring besides their files. */
export interface Carried {
  options: TimelineOptions;
  /** Nothing was given but redacted exports. */
  redacted: boolean;
}

export async function readEvidence(
  inputs: Inputs,
  sink: EvidenceSink,
  { progress, ...reading }: Reading,
): Promise<Carried> {
  const exports: [text: string, path: string][] = [];
  let ownFiles = 0;
  const file = (read: ReadFile, text?: number): void => {
    ownFiles += 1;
    sink.file({ ...read, maskedBy: MASKING_VERSION }, text);
  };
  await readInputs(
    inputs,
    { ...sink, file, exported: (text, path) => exports.push([text, path]), progress },
    { ...reading, catalogue: CATALOGUE, thread: builtUrl('reading-thread.js') },
  );
  if (exports.length === 0) return { options: {}, redacted: ownFiles === 0 };

  const { reopen } = await import('../data/present/export/reopen.js');
  const reopened = exports.map(([text, path]) => reopen(text, path));
  const { maskedAgain } = await import('../ingest/reread.js');
  for (const { files } of reopened) {
    const own = randomUUID();
    for (const one of files) {
      const events = (one.maskedBy ?? 1) < MASKING_VERSION ? maskedAgain(one.events) : one.events;
      sink.file({ ...one, maskedBy: MASKING_VERSION, origin: `${own} ${one.origin}`, events });
    }
  }
  // Options that disagree are dropped rather than chosen by upload order.
  const [options = {}, ...others] = reopened.map((one) => one.options);
  const agreed = others.every((other) => JSON.stringify(other) === JSON.stringify(options));
  return { options: agreed ? options : {}, redacted: ownFiles === 0 && reopened.every(({ redacted }) => redacted) };
}

/** Reads inputs and keeps their events only: no log text, and nothing on disk. */
export async function readInMemory(inputs: Inputs, reading: Reading = {}): Promise<Carried & { files: StoredFile[] }> {
  const { team } = await contextOf({ limits: withDefaults(), catalogue: [], team: reading.team });
  const files: StoredFile[] = [];
  // A file that comes without a text is from an export.
  const file = (read: ReadFile, text?: number): void =>
    void files.push(
      held(withCollector(team && text === undefined ? { ...read, events: team.inEvents(read.events) } : read)),
    );
  return { files, ...(await readEvidence(inputs, { file }, reading)) };
}
