import { basename, resolve } from 'node:path';
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { draftOf } from '../data/draft.js';
import { neededFiles } from '../data/history/needed.js';
import { hasOptions, overriding } from '../data/history/options.js';
import type { Timeline, TimelineOptions } from '../data/model/document.js';
import { packer } from '../data/model/log-blocks.js';
import { Refusal } from '../data/model/refusal.js';
import type { InstallSummary } from '../data/model/summary.js';
import { clipped, distinctName, listOf } from '../data/model/words.js';
import { pasteName, summarize } from '../data/present/compare/summary.js';
import { project, type Projection } from '../data/project.js';
import type { Db } from '../data/store/database.js';
import { QUICKLY_WRITTEN, scrub } from '../data/store/erasing.js';
import { cacheProjection, getInstall, type CachedProjection } from '../data/store/installs.js';
import { explained, writeIfRoom } from '../data/store/room.js';
import { Upload } from '../data/store/uploads.js';
import type { Input } from '../ingest/read-inputs.js';
import { CATALOGUE } from './built.js';
import { readEvidence, type EvidenceSink, type Inputs, type Reading } from './evidence.js';
import { withOwnBaseline } from './own-baseline.js';
import { maskedOnReading, maskedRecords } from './remasking.js';
import { buildKey, copyInto, currentFiles, MAKERS, storedFiles, type Team } from './stored.js';

export interface Storing extends Reading {
  into?: string;
  /** With `into`: false takes what seems to be another cluster's, which is refused otherwise. */
  sameCluster?: boolean;
  /** Stored installs whose evidence is to be part of it. */
  copies?: string[];
  name?: string;
  /** For a new install: applied whenever it is opened. */
  options?: TimelineOptions;
  /** For a new install: is given its phases as soon as those are known, if much is then still to be read. */
  drafted?: (draft: Timeline) => void;
  /** Asked last of all. A connection that broke looks like the end of a file to whoever reads it. */
  mayPublish?: () => boolean;
}

const serialized = ({ timeline, clocks }: Projection): CachedProjection => ({
  timeline: JSON.stringify(timeline),
  clocks: JSON.stringify(clocks),
  summary: JSON.stringify(summarize(timeline)),
});

/** Names that every install's files have, and that would not tell two apart in a list. */
const GENERIC_NAME =
  /^(?:|stdin|upload|paste\.txt|\.openshift_install\.log|must-gather(?:\.local[.\d]*)?(?:\.(?:tar|tgz|zip).*)?)$/;

function nameFor(file: string, timeline: Timeline): string {
  if (!GENERIC_NAME.test(file)) return file;
  return timeline.install.name ?? (file === 'paste.txt' ? pasteName(timeline) : file || 'upload');
}

/** `timeline` is what the install would become. */
async function refuseOtherCluster(db: Db, id: string, timeline: Timeline, team: Team): Promise<void> {
  const { clusters = 1 } = summarize(timeline);
  if (clusters === 1) return;
  // Not by its line in the list, which another build may have counted.
  const before = JSON.parse((await projectStored(db, id, {}, team)).summary) as InstallSummary;
  if (clusters <= (before.clusters ?? 1)) return;
  const why = timeline.warnings.findLast(({ code }) => code === 'different-clusters')?.clusters ?? [];
  throw new Refusal('different-clusters', `It seems to be from another cluster: together they show ${listOf(why)}.`);
}

export async function storeInputs(
  db: Db,
  inputs: Inputs,
  storing: Storing,
): Promise<{ id: string; timeline: Timeline }> {
  const { into, drafted, mayPublish, copies = [], team = [] } = storing;
  let firstName: string | undefined;
  const givenNames = new Set(copies);
  async function* named(): AsyncIterable<Input> {
    for await (const input of inputs) {
      firstName ??= typeof input === 'string' ? basename(resolve(input)) : basename(input.name);
      givenNames.add(typeof input === 'string' ? basename(resolve(input)) : (input.name.split('/')[0] ?? ''));
      yield input;
    }
  }
  let upload: Upload | undefined;
  try {
    const pending = (upload = new Upload(db, MAKERS, into));
    const packed = packer();
    const sink: EvidenceSink = {
      block: (block, text) => pending.addBlock(packed(block), text),
      file: (file, text) => pending.addFile(file, text),
      early: drafted && (async () => drafted(draftOf(neededFiles(await currentFiles(pending.soFar(), [])), CATALOGUE))),
    };
    const carried = await readEvidence(named(), sink, {
      ...storing,
      adding: into !== undefined,
      alongside: copies.length > 0,
    });
    let copied = 0;
    // Counted down, since an ingest counts its texts up.
    for (const id of copies) await copyInto(pending, db, id, () => --copied);
    firstName ??= copies[0] && getInstall(db, copies[0]).name;
    // Before the files are read back, so that its revision is no newer than they are.
    const before = into === undefined ? undefined : getInstall(db, into);
    if (before) maskedRecords(db, before.id);
    const options = before?.options ?? overriding(carried.options, storing.options ?? {});
    const projection = project(
      neededFiles(
        await withOwnBaseline(db, await currentFiles(pending.finish(maskedOnReading), team), options),
        options,
      ),
      CATALOGUE,
      options,
    );
    const { timeline } = projection;
    const [summary, cached] = [summarize(timeline), serialized(projection)];
    const name = (taken: string[]): string =>
      storing.name?.slice(0, 200) ?? distinctName(nameFor(firstName ?? '', timeline).slice(0, 190), taken);
    if (before && storing.sameCluster !== false) await refuseOtherCluster(db, before.id, timeline, team);
    if (mayPublish?.() === false) throw new Refusal('aborted', 'The upload was broken off. Nothing was stored.');
    const id = pending.publish(
      { name, options: timeline.options, summary },
      {
        name: clipped(listOf([...givenNames]), 200),
        redacted: carried.redacted && copies.every((copy) => getInstall(db, copy).redacted),
      },
      (published, revision) => {
        // If another upload came in meanwhile, this projection lacks it.
        if (revision === (before?.revision ?? 0) + 1) cacheProjection(db, published, revision, buildKey(team), cached);
      },
    );
    if (before) scrub(db, QUICKLY_WRITTEN);
    return { id, timeline };
  } catch (error) {
    upload?.discard();
    throw explained(error);
  }
}

/** Projects a stored install, and keeps the result if it is the one that the install opens with. */
export async function projectStored(
  db: Db,
  id: string,
  options: TimelineOptions,
  team: Team,
): Promise<CachedProjection> {
  const install = getInstall(db, id);
  const merged = overriding(install.options, options);
  const files = neededFiles(await withOwnBaseline(db, await storedFiles(db, id, team), merged), merged);
  const projection = project(files, CATALOGUE, merged);
  const cached = serialized(projection);
  if (!hasOptions(options)) writeIfRoom(() => cacheProjection(db, id, install.revision, buildKey(team), cached));
  return cached;
}

/** Each one's line in the list, or null for one that cannot be read. */
export async function summariesOf(db: Db, ids: string[], team: Team): Promise<(string | null)[]> {
  const summaries: (string | null)[] = [];
  for (const id of ids) {
    await letOthersRun();
    summaries.push((await projectStored(db, id, {}, team).catch(() => undefined))?.summary ?? null);
  }
  return summaries;
}
