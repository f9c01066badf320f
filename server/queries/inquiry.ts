// One stored install, open for questions. The page, the commands and the protocol for assistants all ask through it.
import type { FileClock } from '../../data/history/clocks/clock.js';
import type { Timeline } from '../../data/model/document.js';
import type { StoredFile } from '../../data/model/files.js';
import type { EpochMs } from '../../data/model/stamp.js';
import type { Db } from '../../data/store/database.js';
import type { FileRecord } from '../../data/store/files.js';
import type { CachedProjection } from '../../data/store/installs.js';
import { withoutDoubles } from '../../data/store/twins.js';
import { maskedRecords } from '../remasking.js';
import { storedFiles } from '../stored.js';
import { Logs } from './lines.js';
import { Shelves } from './objects/shelves.js';

/** Works `make` out when it is first asked for. */
export function lazily<T>(make: () => T): () => T {
  let made: [T] | undefined;
  return () => (made ??= [make()])[0];
}

export class Inquiry {
  readonly logs: Logs;
  readonly timeline: () => Timeline;
  readonly records: () => FileRecord[];
  readonly shelves: () => Shelves;

  constructor(
    private readonly db: Db,
    readonly id: string,
    projection: CachedProjection,
  ) {
    const clocks = lazily(() => JSON.parse(projection.clocks) as Record<string, FileClock>);
    // A log from long after the install is no part of the timeline, so no clock was worked out for it.
    const plain = lazily((): FileClock => ({ near: this.capturedAt ?? 0, zone: 'utc', steps: [] }));
    this.logs = new Logs(db, id, (hash) => clocks()[hash] ?? plain());
    this.timeline = lazily(() => JSON.parse(projection.timeline) as Timeline);
    this.records = lazily(() => withoutDoubles(maskedRecords(db, id)));
    this.shelves = lazily(() => new Shelves(this.records()));
  }

  /** The paths of files that came in an export, unless their originals have been added since. */
  readonly onlyQuoted = lazily((): string[] => {
    const kept = new Set(this.records().flatMap(({ isKept, file }) => (isKept ? [file.path, file.hash] : [])));
    return this.records()
      .map(({ file }) => file)
      .filter(({ path, hash }) => !kept.has(path) && !kept.has(hash))
      .filter((file) => file.lines > 0 || file.events().some(({ pointer }) => pointer !== undefined))
      .map(({ path }) => path);
  });

  get capturedAt(): EpochMs | null {
    return Date.parse(this.timeline().install.capturedAt ?? '') || null;
  }

  /** With all their events, not only those that the timeline needs. */
  files(): Promise<StoredFile[]> {
    return storedFiles(this.db, this.id, []);
  }
}

/** A page of whatever comes one at a time, and whether more follows. */
export async function pageOf<T>(
  items: AsyncIterable<T> | Iterable<T>,
  { offset = 0, limit }: { offset?: number; limit: number },
): Promise<{ items: T[]; more: boolean }> {
  const page: T[] = [];
  let skipped = 0;
  for await (const item of items) {
    if (skipped < offset) skipped++;
    else if (page.length < limit) page.push(item);
    else return { items: page, more: true };
  }
  return { items: page, more: false };
}
