import type { ReadFile, SourceFile } from '../model/files.js';
import { extended, groupBy, unique } from '../model/lists.js';
import { byText } from '../model/words.js';
import { timeOf, type FileClock } from './clocks/clock.js';
import type { Observation, Source } from './observations.js';

/**
 * One folder is one collection, in however many pieces it comes, unless two of them have other content at the same path.
 * Only there do the files keep their origin, numbered by that content.
 */
function withTellingOrigins<F extends SourceFile>(files: F[]): F[] {
  const differ = (a: F, b: F): boolean => a.reader === b.reader && a.origin !== b.origin && a.hash !== b.hash;
  const clashing = [...groupBy(files, ({ path }) => path).values()]
    .flatMap((same) => same.filter((one) => same.some((other) => differ(one, other))))
    .filter((file) => file.collection !== undefined);
  const folders = new Set(clashing.map(({ collection }) => collection));
  const contents = new Map(
    [...groupBy(clashing, ({ origin }) => origin)].map(([origin, own]) => [
      origin,
      unique(own.map(({ hash }) => hash))
        .sort()
        .join(),
    ]),
  );
  const order = unique([...contents.values()]).sort();
  const numbers = new Map([...contents].map(([origin, content]) => [origin, String(order.indexOf(content) + 1)]));
  return files.map((given) => {
    if (!('origin' in given)) return given;
    const { origin, ...file } = given;
    const number = numbers.has(origin) && folders.has(file.collection) ? numbers.get(origin) : undefined;
    return (number ? { ...file, origin: number } : file) as F;
  });
}

/**
 * Each file once, in an order that depends on content alone. That is why neither the order of uploads nor their
 * packing can change a timeline. The same text under two paths is one file; a newer reader's view of it wins.
 */
export function distinctFiles<F extends SourceFile>(files: F[]): F[] {
  // Two pods that crash alike may log the very same text.
  const copies = groupBy(withTellingOrigins(files), ({ hash, folder, path, about }) =>
    hash ? `${hash} ${folder ?? about?.name ?? ''}` : path,
  );
  const byPreference = (a: F, b: F): number =>
    b.readerVersion - a.readerVersion ||
    byText(a.reader, b.reader) ||
    byText(a.path, b.path) ||
    byText(a.origin ?? '', b.origin ?? '');
  return [...copies.keys()].sort().flatMap((key) => copies.get(key)?.sort(byPreference)[0] ?? []);
}

/** Leaves room for the installer's lines, which are numbered from 0 once its runs are put in order. */
const AFTER_INSTALLER = 1e9;

export function observe(clocks: Map<ReadFile, FileClock>): Observation[] {
  const paths = groupBy(
    [...clocks.keys()].filter(({ lines }) => lines > 0),
    ({ path }) => path,
  );
  const observations: Observation[] = [];
  for (const [{ events, ...rest }, clock] of clocks) {
    const file: Source = extended(rest, { ambiguous: (paths.get(rest.path)?.length ?? 0) > 1 });
    for (const event of events) {
      const time = event.at === null ? null : timeOf(clock, event.at, event.line, event.host);
      const last =
        event.last === undefined ? null : timeOf(clock, event.last, event.lastLine ?? event.line, event.host);
      const lastTime = time === null ? null : Math.max(time, last ?? time);
      observations.push(extended(event, { file, time, lastTime, order: AFTER_INSTALLER + observations.length }));
    }
  }
  return observations;
}
