// Runs one job, in a thread of its own with its own connection to the store, and ends.
import { Readable } from 'node:stream';
import { parentPort } from 'node:worker_threads';
import type { Timeline } from '../../data/model/document.js';
import { Refusal } from '../../data/model/refusal.js';
import { DEMO_NAME } from '../../data/model/summary.js';
import { render, renderTimeline } from '../../data/present/export/render.js';
import { exportDocument, unreplayed } from '../../data/project.js';
import { redactedSeen, redactedTimelines, redactionsOf } from '../../data/redacting.js';
import { connect, type Db } from '../../data/store/database.js';
import { QUICKLY_WRITTEN, sweep } from '../../data/store/erasing.js';
import { explained } from '../../data/store/room.js';
import { removeUpload } from '../../data/store/upload-list.js';
import { offeredDemo } from '../../ingest/sources/demo/demo.js';
import { builtPage, CATALOGUE } from '../built.js';
import { withOwnBaseline } from '../own-baseline.js';
import { eventsOf } from '../queries/opening.js';
import { recall } from '../seen-before.js';
import { storedEvidence, type Team } from '../stored.js';
import { projectStored, storeInputs, summariesOf } from '../storing.js';
import { beginStoring } from './gate.js';
import type { Draft, JobName, JobOrder, JobReply, Jobs } from './jobs.js';
import { multipartInputs } from './multipart.js';

const tellDraft = (draft: Timeline): void => parentPort?.postMessage({ draft: JSON.stringify(draft) } satisfies Draft);

const handlers: {
  [N in JobName]: (db: Db, given: Jobs[N]['given'], team: Team) => Promise<Jobs[N]['gives']> | Jobs[N]['gives'];
} = {
  upload: async (db, { contentType, fileName, gate, wantsDraft, ...storing }, team) => {
    const inputs = /^multipart\//i.test(contentType)
      ? multipartInputs(process.stdin, contentType)
      : [{ name: fileName, chunks: process.stdin }];
    const drafted = wantsDraft ? tellDraft : undefined;
    return (await storeInputs(db, inputs, { ...storing, team, drafted, mayPublish: () => beginStoring(gate) })).id;
  },
  demo: async (db, _, team) => {
    const inputs = Object.entries(offeredDemo()).map(([name, text]) => ({
      name,
      chunks: Readable.from([Buffer.from(text)]),
      inFolder: true,
    }));
    return (await storeInputs(db, inputs, { name: DEMO_NAME, team })).id;
  },
  project: (db, { id, options }, team) => projectStored(db, id, options, team),
  summarize: (db, { ids }, team) => summariesOf(db, ids, team),
  export: async (db, { id, options, format, redact }, team) => {
    const evidence = await storedEvidence(db, id, team, options);
    const files = await withOwnBaseline(db, evidence.files, evidence.options);
    const document = exportDocument({ ...evidence, files }, CATALOGUE, evidence.options, redact);
    const seen = format === 'markdown' ? await recall(db, team, document, 'notes') : undefined;
    const shown = seen && redact ? redactedSeen(seen, files, redact) : seen;
    return render(document, format, builtPage, { whole: () => unreplayed(document, CATALOGUE), seen: shown });
  },
  redactions: async (db, { id, options, words }, team) =>
    redactionsOf(await storedEvidence(db, id, team, options), words),
  redactedTimelines: async (db, { sides, words }, team) =>
    redactedTimelines(
      await Promise.all(sides.map(({ id, options }) => storedEvidence(db, id, team, options))),
      CATALOGUE,
      words,
    ),
  derive: async (db, { id, options, route, question }, team) => {
    const query = (await import('../queries/declared/all.js')).QUERIES.find((one) => one.route === route);
    return query && 'derive' in query && query.derive(await eventsOf(db, id, team, options), question);
  },
  removeUpload: (db, { id, upload }) => {
    removeUpload(db, id, upload);
    return (sweep(db, { largest: QUICKLY_WRITTEN }), null);
  },
  render: async (db, { timeline, format }, team) => {
    const parsed = JSON.parse(timeline) as Timeline;
    return renderTimeline(parsed, format, format === 'markdown' ? await recall(db, team, parsed, 'notes') : undefined);
  },
  sweep: (db, sweeping) => (sweep(db, sweeping), null),
};

async function run<N extends JobName>({ name, given, store, team }: JobOrder<N>): Promise<JobReply> {
  let db: Db | undefined;
  try {
    return { gives: await handlers[name]((db = connect(store)), given, team) };
  } catch (thrown) {
    const error = explained(thrown);
    if (error instanceof Refusal) return { refusal: error.code, message: error.message };
    throw error;
  } finally {
    db?.close();
  }
}

parentPort?.once('message', (order: JobOrder) => void run(order).then((reply) => parentPort?.postMessage(reply)));
