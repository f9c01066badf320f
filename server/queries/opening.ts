// Opens a stored install in this thread, as the commands and the protocol for assistants do.
import { neededFiles } from '../../data/history/needed.js';
import { hasOptions, overriding } from '../../data/history/options.js';
import type { TimelineOptions } from '../../data/model/document.js';
import type { ReadFile } from '../../data/model/files.js';
import type { Db } from '../../data/store/database.js';
import { cachedProjection, getInstall } from '../../data/store/installs.js';
import { withOwnBaseline } from '../own-baseline.js';
import { buildKey, storedFiles, type Team } from '../stored.js';
import { Inquiry } from './inquiry.js';

export async function openInquiry(db: Db, id: string, team: Team, options: TimelineOptions = {}): Promise<Inquiry> {
  const cached = hasOptions(options) ? undefined : cachedProjection(db, id, buildKey(team));
  return new Inquiry(db, id, cached ?? (await (await import('../storing.js')).projectStored(db, id, options, team)));
}

/** What `project` takes, besides the catalogue. */
export interface Events {
  files: ReadFile[];
  options: TimelineOptions;
}

export async function eventsOf(db: Db, id: string, team: Team, given: TimelineOptions): Promise<Events> {
  const options = overriding(getInstall(db, id).options, given);
  const files = await withOwnBaseline(db, await storedFiles(db, id, team), options);
  return { files: neededFiles(files, options), options };
}
