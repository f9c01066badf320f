// When an upload gives a file that its install has already, one copy is kept: the one that was taken from the archive
// last, since an earlier release may have blanked or skipped what this one keeps.
import type { StoredFile } from '../model/files.js';
import { groupBy } from '../model/lists.js';
import { unpack, type PackedBlock } from '../model/log-blocks.js';
import type { FileRecord } from './files.js';

function* blocksOf(record: FileRecord): Generator<PackedBlock, undefined> {
  yield* record.text();
  yield* record.objects();
}

function* linesOf(record: FileRecord): Generator<string, undefined> {
  for (const block of blocksOf(record)) yield* unpack(block).toString().replace(/\n$/, '').split('\n');
}

function inStep<T>(a: Iterable<T>, b: Iterator<T, undefined>, agree: (a: T, b: T) => boolean): boolean {
  for (const one of a) {
    const other = b.next();
    if (other.done || !agree(one, other.value)) return false;
  }
  return b.next().done === true;
}

const MASK = /"?(?:\*\*\*|<masked>|<withheld>)"?/;

/** Whether the two differ only from a mask to a mask, in either. The lines over which a masked value ran on are empty. */
function isSameLine(older: string, newer: string): boolean {
  if (older === newer || older === '') return true;
  const [a, b] = [older.split(MASK), newer.split(MASK)];
  const fits = (parts: string[], line: string): [start: boolean, end: boolean] =>
    parts.length > 1 ? [line.startsWith(parts[0] ?? ''), line.endsWith(parts.at(-1) ?? '')] : [false, false];
  const [one, other] = [fits(a, newer), fits(b, older)];
  return (one[0] || other[0]) && (one[1] || other[1]);
}

/** A hash changes with the masking, and a paste's with the readers too. */
const isSameFile = (older: FileRecord, newer: FileRecord): boolean =>
  older.isKept === newer.isKept &&
  (older.file.hash === newer.file.hash ||
    (older.isKept && older.file.lines === newer.file.lines && inStep(linesOf(older), linesOf(newer), isSameLine)));

const gainsNothing = (older: FileRecord, newer: FileRecord): boolean =>
  !older.file.skipped &&
  older.file.hash === newer.file.hash &&
  older.file.readerVersion >= newer.file.readerVersion &&
  inStep(blocksOf(older), blocksOf(newer), (one, other) => Buffer.compare(one.packed, other.packed) === 0);

const byPath = (records: FileRecord[]): Map<string, FileRecord[]> => groupBy(records, ({ file }) => file.path);

/** Only a few of the files that were skipped for one reason are listed, and one of them counts the rest. */
const skipKey = ({ uploadId, file }: FileRecord): string => `${uploadId} ${file.skipped}`;

const saysNotRead = ({ file, isKept }: FileRecord): boolean =>
  !isKept && file.events(['notice']).some((event) => event.kind === 'notice' && event.code === 'not-read');

/**
 * Holds what was just `read` against what was `held` before. Gives the files of either that go, each with the one that
 * stands for it, or with none if it was only a note on an archive that has now been read anew.
 */
export function settle(held: FileRecord[], read: FileRecord[]): Map<FileRecord, FileRecord | undefined> {
  const atPath = byPath(held);
  const gone = new Map<FileRecord, FileRecord | undefined>();
  const [givenAgain, skips, notes] = [new Set<number>(), new Set<string>(), [] as FileRecord[]];
  for (const newer of read) {
    const namesakes = atPath.get(newer.file.path) ?? [];
    for (const older of namesakes) {
      if (older.file.skipped) skips.add(skipKey(older));
      else if (older.file.hash === newer.file.hash) givenAgain.add(older.uploadId);
      else if (newer.isKept && saysNotRead(older)) notes.push(older);
    }
    const twin = namesakes.find((older) => !gone.has(older) && isSameFile(older, newer));
    if (!twin) continue;
    if (gainsNothing(twin, newer)) gone.set(newer, twin);
    else gone.set(twin, newer);
    if (twin.isKept) givenAgain.add(twin.uploadId);
  }
  notes.push(...held.filter((one) => one.file.skipped && givenAgain.has(one.uploadId) && skips.has(skipKey(one))));
  const standing = new Set(gone.values());
  for (const note of notes) if (!gone.has(note) && !standing.has(note)) gone.set(note, undefined);
  return gone;
}

/** Those of `copied` that are `held` already, each with its twin. A copy from another install is no newer for that. */
export function copiesAmong(copied: FileRecord[], held: FileRecord[]): [copy: FileRecord, twin: FileRecord][] {
  const atPath = byPath(held);
  return copied.flatMap((copy) => {
    const twin = atPath.get(copy.file.path)?.find((one) => isSameFile(copy, one));
    return twin ? [[copy, twin]] : [];
  });
}

const stampsOf = (file: StoredFile): string[] => file.events().flatMap(({ at }) => at ?? []);

/** Of some files, such as an export's, there are only events. Leaves out those whose text or objects are there as well. */
function withoutQuoted(records: FileRecord[]): FileRecord[] {
  const kept = byPath(records.filter(({ isKept }) => isKept));
  function isIn(quoted: StoredFile, { file }: FileRecord): boolean {
    if (quoted.hash === file.hash) return true;
    const stamps = stampsOf(quoted);
    const all = new Set(stamps.length > 0 ? stampsOf(file) : []);
    return stamps.length > 0 && stamps.every((stamp) => all.has(stamp));
  }
  return records.filter(({ isKept, file }) => isKept || !kept.get(file.path)?.some((one) => isIn(file, one)));
}

/** A file that is given is tidied as a paste, and may have been copied in the middle of a line. */
function isStartOf(shorter: FileRecord, longer: FileRecord): boolean {
  const words = (line: string): string => line.replace(/\W+/g, '');
  const others = linesOf(longer);
  let hasWords = false;
  for (const line of linesOf(shorter)) {
    if (!words(others.next().value ?? '').startsWith(words(line))) return false;
    hasWords ||= /\w/.test(line);
  }
  return hasWords;
}

/** Of each log that was both watched and given, under any name, the copy that goes less far. */
export function watchedTwice(records: FileRecord[]): Set<FileRecord> {
  const texts = records.filter(({ isKept, file }) => isKept && file.reader === 'text');
  const twice = new Set<FileRecord>();
  for (const watched of texts.filter(({ isWatched }) => isWatched)) {
    for (const given of texts.filter(({ isWatched }) => !isWatched)) {
      const [shorter, longer] = given.file.lines > watched.file.lines ? [watched, given] : [given, watched];
      if (isStartOf(shorter, longer)) twice.add(shorter);
    }
  }
  return twice;
}

/** The files that count: those that say nothing but what another does are left out. */
export function withoutDoubles(records: FileRecord[]): FileRecord[] {
  const twice = watchedTwice(records);
  return withoutQuoted(records.filter((one) => !twice.has(one)));
}
