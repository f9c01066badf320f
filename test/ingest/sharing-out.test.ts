// However the reading is shared out among threads, put off or narrowed, it gives the same.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Refusal } from '../../data/model/refusal.js';
import { readInputs } from '../../ingest/read-inputs.js';
import { poolSize } from '../../ingest/reading-pool.js';
import { demoFiles } from '../../ingest/sources/demo/demo.js';
import { builtUrl, CATALOGUE } from '../../server/built.js';
import { chattyLogs, logPath, yamlList } from '../support/cluster.js';
import { fileOf, folderOf, scratch, tarOf } from '../support/files.js';
import { shiftline } from '../support/processes.js';
import { refused } from '../support/timelines.js';

const THREADED = { thread: builtUrl('reading-thread.js'), catalogue: CATALOGUE };
const WIDGETS = 'must-gather/namespaces/a/example.com/widgets.yaml';
const widget = (_, index) => ({
  apiVersion: 'example.com/v1',
  kind: 'Widget',
  metadata: { name: `w${index}`, namespace: 'a' },
  spec: { password: `hunter${index}` },
  status: {
    conditions: [{ message: `password=hunter${index} refused`, status: index % 500 ? 'True' : 'False', type: 'Ready' }],
  },
});
const LONG_LOG = logPath('a', 'long');
const input = fileOf(
  'a.tar',
  await tarOf({
    ...chattyLogs(10),
    [LONG_LOG]: Object.values(chattyLogs(1, 50_000))[0],
    [WIDGETS]: yamlList(Array.from({ length: 4000 }, widget)),
    ...demoFiles(),
  }),
);

async function read(options, early) {
  const [files, blocks] = [{}, {}];
  const sink = {
    block: ({ text, log }, number) => (blocks[number] ??= []).push([log, text.toString()]),
    file: ({ origin: _, ...file }, number) => (files[file.path] = { ...file, blocks: blocks[number] }),
    early: early && (async () => early(Object.keys(files))),
  };
  await readInputs([input], { ...sink, ...options.sink }, { ...THREADED, ...options });
  return files;
}

const alone = await read({ threads: 0 });

test('any number of threads reads the same as none', async () => {
  assert.ok(alone[LONG_LOG].blocks.length > 16 && alone[WIDGETS].blocks.length > 2);
  for (const threads of [1, 2, 5]) assert.equal(await read({ threads }), alone, `${threads} threads`);
});

test('the pool follows the cores and the memory', () => {
  const [GB, sizes] = [2 ** 30, [1, 2, 4, 64]];
  assert.equal(
    sizes.map((cores) => poolSize(cores, 16 * GB)),
    [0, 1, 3, 5],
  );
  assert.is(poolSize(64, GB), 2);
});

test('what shows the phases is read first, and the rest all the same', async () => {
  let first;
  assert.equal(await read({ threads: 1 }, (paths) => (first = paths)), alone);
  assert.ok(
    ['clusterversions', 'clusteroperators', 'core/nodes'].every((part) => first.some((path) => path.includes(part))),
  );
  assert.equal(
    first.filter((path) => path.includes('/logs/') || path === WIDGETS),
    [],
  );
});

test('wherever the room to put files aside runs out, they are read without a first picture', async () => {
  for (const roomAside of [0, 400_000, 1_000_000])
    assert.equal(await read({ threads: 1, roomAside }, () => assert.unreachable()), alone, `${roomAside} bytes`);
});

test('objects that are not kept give the same events, as well masked', async () => {
  const unkept = await read({ threads: 0, sink: { block: undefined } });
  assert.equal(
    Object.values(unkept).map(({ events }) => events),
    Object.values(alone).map(({ events }) => events),
  );
  assert.match(JSON.stringify(unkept[WIDGETS].events), 'password=*** refused');
});

test('for a search, errors are not looked for, and objects without its words are not kept', async () => {
  const files = await read({ threads: 0, wanted: { objects: ['name: w3999'] } });
  assert.equal(files[LONG_LOG].blocks, alone[LONG_LOG].blocks);
  assert.equal(
    files[LONG_LOG].events.map(({ kind }) => kind),
    ['coverage'],
  );
  const kept = files[WIDGETS].blocks.filter(([, text]) => text);
  assert.equal(kept, alone[WIDGETS].blocks.slice(-1));
});

test('a search of a path finds what one of the stored install does', async () => {
  const data = scratch();
  const id = (await shiftline(['import', input, '--data', data])).stdout.trim();
  for (const question of [['Pod 3 token'], ['<withheld>', '--source', 'widgets'], ['w3[0-9]99|approve', '--regex']]) {
    const [stored, ofPath] = await Promise.all(
      [id, input].map((one) => shiftline(['search', one, ...question, '-o', 'json', '--data', data])),
    );
    assert.ok(stored.stdout);
    assert.equal(ofPath, stored);
  }
});

test('a folder whose only evidence is the errors in its logs can be searched', async () => {
  assert.match((await shiftline(['search', folderOf(chattyLogs(1, 3)), 'pod 0'])).stdout, 'token=***');
});

test('a limit that is passed in another thread is refused as in the first', async () => {
  const aliased = 'kind: Widget\nspec: [&a x, *a, *a]\nstatus:\n  conditions:\n  - status: "False"\n    type: Ready\n';
  const archive = fileOf('a.tar', await tarOf({ ...chattyLogs(2), [WIDGETS]: aliased }));
  const reading = readInputs([archive], { file() {} }, { ...THREADED, threads: 1, limits: { aliases: 1 } });
  assert.instance(await refused(reading, 'limit', '--max-aliases'), Refusal);
});

test.run();
