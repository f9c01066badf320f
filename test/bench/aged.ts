// Cost must follow the install, not the cluster's age: the same install, as gathered at once and three weeks later.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { STORE_FILE } from '../../data/store/database.js';
import { scratch } from '../support/files.js';
import { CLI, serve } from '../support/processes.js';
import { aged, LONG_LOG, RARE_WORD, scaled, writeArchive } from './generate.js';
import { compareImports } from './import.js';
import { inTurns, median, ratio, row, timed, uploading } from './measure.js';
import { benchDrawing } from './serving.js';

/** Generating the aged one takes minutes, so `--keep FOLDER` holds it from one run to the next. */
async function archive(folder, name, files) {
  const path = join(folder, name);
  return existsSync(path) ? path : writeArchive(path, files);
}

async function seconds(work) {
  const times = [];
  for (let round = 0; round < 5; round++) {
    const began = performance.now();
    await work();
    times.push((performance.now() - began) / 1000);
  }
  return median(times);
}

const QUESTIONS = ['get pods -A', 'get events -A', 'errors', 'errors --from 09:14 --to 09:19'];

async function served(file, log, questions = []) {
  const server = await serve();
  const { id } = JSON.parse(spawnSync('curl', uploading(file, server)).stdout);
  const get = async (path) => {
    const response = await server.call(`installs/${id}/${path}`);
    if (!response.ok) throw new Error(await response.text());
    return response.text();
  };
  await get('timeline');
  const exported = Buffer.byteLength(await get('export'));
  const { lines } = JSON.parse(await get(`log?file=${log}&limit=1`));
  const figures = {
    exported,
    page: await seconds(() => get(`log?file=${log}&from=${lines - 199}`)),
    markdown: await seconds(() => get('export?format=markdown')),
    search: await seconds(() => get(`search?q=${RARE_WORD}`)),
    hits: (await get(`search?q=${RARE_WORD}`)).split(RARE_WORD).length - 1,
    megabytes: Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, 'utf8'))[1]) / 1024,
    stored: statSync(join(server.data, STORE_FILE)).size,
  };
  await server.stop();
  const asking =
    (command, ...args) =>
    () =>
      timed(() => [process.execPath, CLI, command, id, ...args, '--data', server.data]);
  figures.questions = inTurns(
    3,
    questions.map((question) => asking(...question.split(' '))),
  );
  return figures;
}

const MB = (bytes) => `${(bytes / 2 ** 20).toFixed(1)} MB`;
const ms = (time) => `${(time * 1000).toFixed(0)} ms`;

export async function benchAged(_, { keep = scratch(), against }) {
  const [young, old] = [await archive(keep, 'young.tar.gz', scaled(1)), await archive(keep, 'aged.tar.gz', aged())];
  const { own, floor } = compareImports(old, 1, against);
  await benchDrawing(old, { against, rounds: 1 });
  const [a, b] = [
    await served(young, 'must-gather/namespaces/ns-0/pods/operator-0/c/c/logs/current.log'),
    await served(old, LONG_LOG, QUESTIONS),
  ];
  row('in the store', MB(b.stored));
  row("the server's peak: upload, page and export", `${Math.round(b.megabytes)} MB`);
  row('JSON export', MB(b.exported), ratio(b.exported, a.exported, "the young cluster's"));
  row('a page at the end of a 500 MB log', ms(b.page), ratio(b.page, a.page, "the young cluster's"));
  row('Markdown export', ms(b.markdown), ratio(b.markdown, a.markdown, "the young cluster's"));
  for (const [index, { seconds }] of b.questions.entries())
    row(`shiftline ${QUESTIONS[index]}`, ms(seconds), ratio(seconds, own.seconds, 'the import'));
  row(`search for a rare word, ${b.hits} hits`, ms(b.search), ratio(b.search, floor.seconds, 'gzip'));
}
