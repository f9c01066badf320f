// After each fault the store must hold what it held before, whole, and nothing half-written.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { request } from 'node:http';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { openStore } from '../../data/store/database.js';
import { demoFiles } from '../../ingest/sources/demo/demo.js';
import { storeInputs } from '../../server/storing.js';
import { chattyLogs } from '../support/cluster.js';
import { fileOf, scratch, tarOf, zipOf } from '../support/files.js';
import { serve, shiftline, start, until } from '../support/processes.js';
import { refused } from '../support/timelines.js';

const demo = fileOf('demo.tar', await tarOf(demoFiles()));
/** Text that does not compress, so that an upload of it is written in several transactions. */
const noise = createHash('shake256', { outputLength: 12e6 })
  .digest('base64url')
  .replace(/.{200}/g, '$&\n');
const bigFiles = { ...demoFiles({ csrWait: 0 }), 'must-gather/namespaces/a/pods/b/c/c/logs/current.log': noise };
const big = await tarOf(bigFiles);
const mostOfBig = big.subarray(0, -100_000);

/** A store with one install, and ways to look into it. */
async function stocked() {
  const [data, temporary] = [scratch(), scratch()];
  const db = openStore(data);
  await storeInputs(db, [demo], {});
  const rows = () =>
    ['installs', 'uploads', 'files', 'events', 'blocks'].map((table) => db.prepare(`SELECT * FROM ${table}`).all());
  const count = (sql) => db.prepare(`SELECT count(*) FROM ${sql}`).pluck().get();
  const before = rows();
  return {
    data,
    db,
    id: before[0][0].id,
    env: { TMPDIR: temporary },
    count,
    halfWritten: () => until(() => count('blocks JOIN uploads ON id = upload_id WHERE install_id IS NULL') > 0),
    swept: () => until(() => count('uploads WHERE install_id IS NULL') === 0),
    assertClean() {
      assert.is(db.pragma('integrity_check', { simple: true }), 'ok');
      assert.equal(
        [...readdirSync(temporary), ...readdirSync(data).filter((name) => !name.startsWith('shiftline.db'))],
        [],
      );
    },
    assertUnchanged() {
      assert.equal(rows(), before);
      this.assertClean();
    },
  };
}

function beginUpload(server, path, bytes) {
  const upload = request(`${server.url}/api/${path}`, { method: 'POST' }).on('error', () => undefined);
  upload.write(bytes);
  return upload;
}

test('a kill during import', async () => {
  const store = await stocked();
  const child = start(['import', '-', '--into', store.id, '--data', store.data], store);
  child.stdin.write(mostOfBig);
  await store.halfWritten();
  child.kill('SIGKILL');
  await once(child, 'close');
  const server = await serve(store);
  assert.is((await server.json(`installs/${store.id}/timeline`)).install.outcome, 'completed-late');
  await store.swept();
  await server.stop();
  store.assertUnchanged();
});

test('a kill of the server during uploads, one of them a zip', async () => {
  const store = await stocked();
  const server = await serve(store);
  const zip = beginUpload(server, 'installs', await zipOf(bigFiles));
  await once(zip, 'drain');
  beginUpload(server, 'installs', mostOfBig);
  await store.halfWritten();
  await server.stop('SIGKILL');
  await shiftline(['import', fileOf('a.txt', 'no evidence'), '--data', store.data]);
  store.assertUnchanged();
});

test('a kill while files are put aside, or once the phases are drawn', async () => {
  const store = await stocked();
  const long = await tarOf({ ...demoFiles(), ...chattyLogs(40) });
  for (const body of [long.subarray(0, -100_000), long]) {
    const server = await serve(store);
    const upload = beginUpload(server, 'installs?ticket=0123456789&draft=true', body);
    await once(upload, 'drain');
    if (body === long) {
      const draft = server.json('uploads/0123456789/draft');
      upload.end();
      // Until it is killed, nothing more can be written.
      await draft.then(({ phases }) => (store.db.exec('BEGIN IMMEDIATE'), assert.ok(phases.length > 0)));
    }
    await server.stop('SIGKILL');
    if (store.db.inTransaction) store.db.exec('ROLLBACK');
    await shiftline(['import', fileOf('a.txt', 'no evidence'), '--data', store.data]);
    store.assertUnchanged();
  }
});

test('an aborted upload', async () => {
  const store = await stocked();
  const server = await serve(store);
  for (const path of ['installs', `installs/${store.id}/sources`]) {
    const upload = beginUpload(server, path, mostOfBig);
    await store.halfWritten();
    assert.is((await server.json('installs')).length, 1);
    upload.destroy();
    await store.swept();
  }
  assert.not.match(await server.stop(), /Error/);
  store.assertUnchanged();
});

test('an upload past its limit', async () => {
  const store = await stocked();
  const server = await serve({ ...store, args: ['--max-upload-size', '1MB'] });
  const [response] = await once(beginUpload(server, 'installs', big.subarray(0, 1.1e6)), 'response');
  assert.is(response.statusCode, 413);
  await server.stop();
  store.assertUnchanged();
});

test('an upload that needs more memory than a job may have', async () => {
  const store = await stocked();
  const server = await serve({ ...store, args: ['--max-job-memory', '48'] });
  const item = (_, index) => ({ apiVersion: 'v1', kind: 'Node', metadata: { name: `node-${index}` } });
  const list = (file) => [
    `${file}/core/nodes.json`,
    JSON.stringify({ file, items: Array.from({ length: 2000 }, item) }),
  ];
  const body = await tarOf(Object.fromEntries(Array.from({ length: 60 }, (_, file) => list(file))));
  const response = await server.call('installs', { method: 'POST', body });
  assert.equal([response.status, (await response.text()).includes('--max-job-memory')], [413, true]);
  assert.is((await server.json('installs')).length, 1);
  await store.swept();
  await server.stop();
  store.assertUnchanged();
});

test('a full disk, as SQLite reports it', async () => {
  const store = await stocked();
  store.db.pragma(`max_page_count = ${store.db.pragma('page_count', { simple: true }) + 200}`);
  await refused(storeInputs(store.db, [fileOf('big.tar', big)], {}), 'disk-full', 'stored installs are untouched');
  store.assertUnchanged();
});

test('a disk that takes no more, as the system reports it', async () => {
  const store = await stocked();
  // No file may grow past 4 MB (8 where the shell counts in kilobytes).
  const server = await serve({ ...store, before: "trap '' XFSZ; ulimit -f 8192" });
  for (const body of [big, await zipOf(bigFiles)])
    assert.is((await server.call('installs', { method: 'POST', body })).status, 507);
  assert.is((await server.json(`installs/${store.id}/timeline`)).install.outcome, 'completed-late');
  await server.stop();
  await shiftline(['import', fileOf('a.txt', 'no evidence'), '--data', store.data]);
  store.assertUnchanged();
});

test('eight uploads at once, while the command line imports too', async () => {
  const store = await stocked();
  const server = await serve(store);
  const uploads = Array.from({ length: 8 }, async (_, workers) =>
    server.store(await tarOf({ ...bigFiles, ...demoFiles({ workers: workers + 3 }) })),
  );
  const imported = shiftline(['import', fileOf('big.tar', big), '--data', store.data], store);
  const ids = [...(await Promise.all(uploads)), (await imported).stdout.trim()];
  const timelines = await Promise.all(ids.map((id) => server.json(`installs/${id}/timeline`)));
  await server.stop();
  assert.equal(
    timelines.map(({ nodes }) => nodes.length),
    [6, 7, 8, 9, 10, 11, 12, 13, 6],
  );
  assert.is(
    store.count(
      'files WHERE lines != (SELECT total(lines) FROM blocks WHERE upload_id = files.upload_id AND file = files.file)',
    ),
    0,
  );
  assert.equal([store.count('installs'), store.count('uploads')], [10, 10]);
  store.assertClean();
});

test('sources added at the same time all land', async () => {
  const server = await serve();
  const [first, ...rest] = Object.entries(demoFiles()).filter(([path]) => path.endsWith('_kubelet'));
  const id = await server.store(await tarOf(Object.fromEntries([first])));
  await Promise.all(
    rest.map(async (entry) =>
      server.call(`installs/${id}/sources`, { method: 'POST', body: await tarOf(Object.fromEntries([entry])) }),
    ),
  );
  const { nodes } = await server.json(`installs/${id}/timeline`);
  await server.stop();
  assert.is(nodes.length, 6);
});

test('deleting an install takes its logs off the disk', async () => {
  const store = await stocked();
  const server = await serve(store);
  await server.call(`installs/${await server.store(big)}`, { method: 'DELETE' });
  await server.stop();
  store.assertUnchanged();
  assert.ok(store.db.pragma('page_count', { simple: true }) < 300);
});

test.run();
