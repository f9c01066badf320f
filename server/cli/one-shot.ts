// `export`, `report` and `compare`: they read, print, and store nothing.
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { neededFiles } from '../../data/history/needed.js';
import { overriding } from '../../data/history/options.js';
import type { Timeline, TimelineExport, TimelineOptions } from '../../data/model/document.js';
import type { SeenBefore } from '../../data/model/faults.js';
import { held } from '../../data/model/files.js';
import { isUnwell } from '../../data/model/health.js';
import { isStuck } from '../../data/model/summary.js';
import type { UpdateChoice } from '../../data/model/update-records.js';
import { count, printable } from '../../data/model/words.js';
import { compareAlike } from '../../data/present/compare/alike.js';
import { FORMAT_NAMES, FORMATS, type Format } from '../../data/present/export/formats.js';
import { render } from '../../data/present/export/render.js';
import { toComparisonText, toReport } from '../../data/present/export/terminal.js';
import { exportDocument, unreplayed, type Exportable } from '../../data/project.js';
import { redactedSeen, redactedTimelines, redactionsOf } from '../../data/redacting.js';
import { builtPage, CATALOGUE } from '../built.js';
import type { Recalled } from '../seen-before.js';
import { readInMemory } from '../evidence.js';
import { writeOutput } from './output-file.js';
import { dataDirectory, inputsOf, isStoredId, terminal, warnOfLosses, withProgress, type Flags } from './shared.js';

type RedactFlags = Flags & { redact?: boolean; redactWord?: string[] };

/** `name` is that of the stored install that it is, if it is one. */
type Evidence = Exportable & { options: TimelineOptions; name?: string };

/** Hands the evidence to `work`, which is over before the store is closed. */
async function withEvidence<T>(
  names: string[],
  flags: Flags,
  work: (evidence: Evidence) => T | Promise<T>,
): Promise<T> {
  const ids = names.filter(isStoredId);
  const read = await withProgress(names, flags, (reading) =>
    readInMemory(inputsOf(names), { ...reading, alongside: ids.length > 0 }),
  );
  if (ids.length === 0 && !flags.baseline) return work({ ...read, options: overriding(read.options, flags) });
  // Only now, so that reading files does not wait for SQLite to load.
  const { withStoredFiles } = await import('./stored-inputs.js');
  return withStoredFiles(ids, flags, (files, installs) =>
    work({
      files: [...files, ...read.files],
      redacted: read.redacted && installs.every(({ redacted }) => redacted),
      options: overriding(installs[0]?.options ?? read.options, flags),
      name: installs[0]?.name,
    }),
  );
}

/** A report or a case note also tells what the store, if there is one, holds of its fault. */
async function readDocument(
  names: string[],
  flags: RedactFlags,
  recalled: Recalled | false = 'all',
): Promise<[TimelineExport, SeenBefore | undefined]> {
  const redacting = flags.redactWord ?? flags.redact;
  return withEvidence(names, flags, async (evidence) => {
    const document = exportDocument(evidence, CATALOGUE, evidence.options, redacting);
    if (!recalled || !document.signature || !existsSync(dataDirectory(flags))) return [document, undefined];
    const seen = await (await import('./stored-inputs.js')).recallStored(document, evidence.files, flags, recalled);
    return [document, seen && redacting ? redactedSeen(seen, evidence.files, redacting) : seen];
  });
}

async function previewRedaction(names: string[], flags: RedactFlags): Promise<void> {
  const replacements = await withEvidence(names, flags, (evidence) => redactionsOf(evidence, flags.redactWord ?? []));
  for (const { token, original } of replacements) console.log(`${token}\t${printable(original)}`);
  console.error(`${count(replacements.length, 'name')} would be replaced. Add others with --redact-word.`);
}

export type ExportFlags = RedactFlags & { format?: Format; output?: string; redactPreview?: boolean };

export async function exportCommand(names: string[], flags: ExportFlags): Promise<void> {
  if (flags.redactPreview) return previewRedaction(names, flags);
  const named = FORMAT_NAMES.findLast((name) => flags.output?.endsWith(`.${FORMATS[name].extension}`));
  const format = flags.format ?? named ?? 'json';
  const [document, seen] = await readDocument(names, flags, format === 'markdown' && 'notes');
  const text = render(document, format, builtPage, { whole: () => unreplayed(document, CATALOGUE), seen });
  warnOfLosses(document);
  if (flags.output === undefined || flags.output === '-') return void process.stdout.write(text);
  await writeOutput(flags.output, text);
}

export type ReportFlags = RedactFlags & { all?: boolean; failOn?: 'failed' | 'late' | 'unwell' };

const fails = ({ install, health }: TimelineExport, { failOn }: ReportFlags): boolean =>
  failOn !== undefined &&
  (install.outcome === 'failed' ||
    isStuck(install) ||
    (failOn === 'late' && install.outcome === 'completed-late') ||
    (failOn === 'unwell' && isUnwell(health)));

export async function reportCommand(names: string[], flags: ReportFlags): Promise<void> {
  const [timeline, seen] = await readDocument(names, flags);
  process.stdout.write(toReport(timeline, { ...terminal(), all: flags.all }, seen));
  if (fails(timeline, flags)) process.exitCode = 3;
}

export type CompareFlags = RedactFlags & { format: 'text' | 'json'; updateB?: UpdateChoice };

export async function compareCommand(first: string, second: string, flags: CompareFlags): Promise<void> {
  const side = (name: string, own: Flags): Promise<Evidence> =>
    withEvidence([name], own, (evidence) => ({
      ...evidence,
      files: neededFiles(evidence.files, evidence.options).map(held),
    }));
  const sides = [await side(first, flags), await side(second, { ...flags, update: flags.updateB ?? flags.update })];
  const isRedacting = flags.redact ?? flags.redactWord !== undefined;
  let compared: Timeline[] = [];
  const comparison = await compareAlike(
    (options) => {
      const asked = sides.map((one, at) => ({ ...one, options: overriding(one.options, options[at] ?? {}) }));
      return (compared = isRedacting
        ? redactedTimelines(asked, CATALOGUE, flags.redactWord ?? [])
        : asked.map((one) => exportDocument(one, CATALOGUE, one.options)));
    },
    // A file or an install is often named after its cluster.
    isRedacting ? undefined : [sides[0]?.name ?? basename(first), sides[1]?.name ?? basename(second)],
  );
  compared.forEach((side, index) => warnOfLosses(side, 'AB'[index]));
  process.stdout.write(
    flags.format === 'json' ? `${JSON.stringify(comparison, null, 2)}\n` : toComparisonText(comparison, terminal()),
  );
}
