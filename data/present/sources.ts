// What the document says of the evidence itself.
import type { Observation, Source } from '../history/observations.js';
import type { SourceSummary, Timeline, Warning } from '../model/document.js';
import type { ReadFile } from '../model/files.js';
import { greatest, groupBy, least, sum } from '../model/lists.js';
import { toIsoOrNull } from '../model/stamp.js';
import { byText, count } from '../model/words.js';

/** A file that only its content identified is listed as what it mostly holds. */
export function kindOf(file: Source, observations: Observation[]): string {
  if (file.reader !== 'text') return file.reader;
  if (observations.some(({ installer }) => installer)) return 'installer';
  return observations.some(({ host }) => host) ? 'journal' : 'text';
}

export function summarizeSources(observations: Observation[]): SourceSummary[] {
  const files = [...groupBy(observations, ({ file }) => file)].filter(([{ reader }]) => reader !== 'archive');
  return [...groupBy(files, ([file, own]) => kindOf(file, own))]
    .map(([reader, group]) => {
      const all = group.flatMap(([, own]) => own);
      return {
        reader,
        files: sum(group.map(([{ others = 0 }]) => 1 + others)),
        lines: group.reduce((sum, [file]) => sum + file.lines, 0),
        start: toIsoOrNull(least(all.map(({ time }) => time))),
        end: toIsoOrNull(greatest(all.map(({ lastTime }) => lastTime))),
      };
    })
    .sort((a, b) => byText(a.reader, b.reader));
}

export function summarizeSkipped(files: ReadFile[]): Timeline['skipped'] {
  return [
    ...groupBy(
      files.filter(({ skipped }) => skipped),
      ({ skipped = '' }) => skipped,
    ),
  ]
    .map(([reason, group]) => ({
      reason,
      files: group.reduce((sum, { others = 0 }) => sum + 1 + others, 0),
      examples: group.slice(0, 3).map(({ path }) => path),
    }))
    .sort((a, b) => byText(a.reason, b.reason));
}

const MOST_NOTICES = 50;

export function fileWarnings(observations: Observation[]): Warning[] {
  const all = observations.flatMap((one) =>
    one.kind === 'notice' ? [{ code: one.code, message: one.message, file: one.file.path }] : [],
  );
  if (all.length <= MOST_NOTICES) return all;
  return [
    ...all.slice(0, MOST_NOTICES),
    { code: 'damaged', message: `${count(all.length - MOST_NOTICES, 'more file')} could not be used in full.` },
  ];
}
