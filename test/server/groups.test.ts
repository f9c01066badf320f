import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { listedFor } from '../../data/store/installs.js';
import { addNote, notesIn } from '../../data/store/notes.js';
import { Listing } from '../../server/listing.js';
import { buildKey } from '../../server/stored.js';
import { summariesOf } from '../../server/storing.js';
import { released, storeIn } from '../store/stores.js';
import { assistant } from '../support/assistant.js';
import { fileOf, folderOf, scratch, tarOf } from '../support/files.js';
import { FLEET, fleetFiles, installerLog } from '../support/fleet.js';
import { serve, shiftline } from '../support/processes.js';
import { updating } from '../support/update.js';

const SIGNATURE = 'operators/image-registry:denied';
const logOf = (given) => fileOf(`${given.name}.log`, installerLog(given));
const newcomer = () => logOf({ name: 'fir', fault: 'bucket' });

async function filled(fleet = FLEET.slice(0, 4)) {
  const store = storeIn();
  const ids = [];
  for (const one of fleet) ids.push(await store.add(logOf(one)));
  return { ...store, ids, run: (...args) => shiftline([...args, '--data', store.data]) };
}

/** As a build that made signatures in another way would have left it. */
function outdate(db) {
  db.exec(`UPDATE installs SET summary = json_set(summary, '$.signature', 'operators/old-' || length(summary ->> 'signature'));
    UPDATE projections SET build = 'earlier'; UPDATE noted SET signature = 'operators/old-' || length(signature)`);
}

test('import --each ends with the groups, and list prints them and the installs', async () => {
  const [folder, data] = [folderOf(fleetFiles()), scratch()];
  const logs = readdirSync(folder).map((name) => join(folder, name));
  const { stderr } = await shiftline(['import', '--each', ...logs, '--data', data]);
  assert.match(stderr, /2 faults in 4 installs:\n +3 {2}The image-registry operator.*access denied/);
  assert.match(stderr, 'All have release 4.17, against 0 of 6 healthy installs.');
  const list = async (...flags) => (await shiftline(['list', ...flags, '--data', data])).stdout;
  assert.ok(stderr.endsWith(await list('--group')));
  const rows = (await list('--version', '4.17', '-o', 'json')).trim().split('\n').map(JSON.parse);
  assert.equal(
    rows.map(({ name, outcome, root, signature }) => [name, outcome, root.name, signature]),
    ['cedar.log', 'birchwood.log', 'alder.log'].map((name) => [name, 'failed', 'image-registry', SIGNATURE]),
  );
});

test('the JSON of a list cannot steer a terminal', async () => {
  const { db, run } = await filled(FLEET.slice(0, 1));
  const name = 'alder\x9b31m\u202e';
  db.prepare('UPDATE installs SET name = ?').run(name);
  const { stdout } = await run('list', '-o', 'json');
  assert.match(stdout, 'alder\\u009b31m\\u202e');
  assert.is(JSON.parse(stdout).name, name);
});

test('a report names the stored installs with its fault, and a note stays text in the Markdown', async () => {
  const { run, ids } = await filled();
  await run('note', ids[0], 'Ask <b>storage</b> at alder.example.com', '--link', 'https://bugs.example.org/7');
  const { stdout } = await run('report', newcomer());
  assert.match(stdout, /Seen before +The same fault is in 3 stored installs: cedar\.log/);
  assert.match(stdout, /Team note +Ask <b>storage/);
  const markdown = async (...flags) => (await run('export', ids[0], '--format', 'markdown', ...flags)).stdout;
  assert.match(await markdown(), 'Ask \\<b\\>storage\\</b\\> at alder.example.com See <https://bugs.example.org/7>');
  assert.not.match((await markdown('--redact')) + (await run('report', ids[0], '--redact')).stdout, /alder|cedar/);
  assert.match((await run('note', SIGNATURE, '--link', 'javascript:alert(1)')).stderr, 'must be a web address');
  await run('note', '--remove', '1');
  assert.not.match(await markdown(), 'Team note');
});

test('a note finds its fault after a new build names that otherwise, before and after the list is read again', async () => {
  const { run, db, ids } = await filled();
  addNote(db, SIGNATURE, { text: 'Known to storage' });
  outdate(db);
  assert.match((await run('report', newcomer())).stdout, /in 3 stored installs[^]*Known to storage/);
  await summariesOf(db, ids, []);
  assert.equal(notesIn(db)[SIGNATURE][0].text, 'Known to storage');
});

test('a note does not follow an install to the fault that more evidence shows', async () => {
  const { add, db, ids } = await filled([{ name: 'alder', fault: 'bucket' }]);
  addNote(db, SIGNATURE, { text: 'Known to storage' });
  await add(logOf({ name: 'alder', day: 2, fault: 'routers' }), { into: ids[0] });
  assert.equal(Object.keys(notesIn(db)), [SIGNATURE]);
});

test('a list answers before another build’s rows are read again, in one batch, and says which they are', async () => {
  const { db, ids } = await filled();
  outdate(db);
  const batches = [];
  const listing = new Listing(db, buildKey([]), (some) => (batches.push(some.length), summariesOf(db, some, [])));
  assert.is(listing.installs().filter(({ stale }) => stale).length, 4);
  await listing.refresh();
  assert.equal(batches, [4]);
  assert.not(listing.installs().some(({ stale }) => stale));
  assert.ok(listedFor(db, buildKey([])).every(({ isCurrent }) => isCurrent));

  outdate(db);
  const fatal = (some) => (some.includes(ids[0]) ? Promise.reject(new Error('no memory')) : summariesOf(db, some, []));
  await new Listing(db, buildKey([]), fatal).refresh();
  assert.is(listedFor(db, buildKey([])).filter(({ isCurrent }) => isCurrent).length, 3);
});

test('an assistant gets the groups and a comparison, redacted', async () => {
  const { data, ids } = await filled();
  const said = await assistant(['--data', data], async (call) => {
    assert.match(await call('groups'), /2 faults in 4 installs[^]*operators\/image-registry:denied/);
    assert.match(await call('compare', { a: ids[0], b: ids[1] }), 'Both have the same fault');
  });
  assert.not.match(said, /alder|birchwood|cedar|damson/);
});

test('a reopened update can be compared with the evidence of another', async () => {
  const [archive, saved] = [fileOf('a.tar', await tarOf(updating({ now: 250 }))), join(scratch(), 'a.json')];
  await shiftline(['export', archive, '--update', 'latest', '-o', saved]);
  const { stdout, stderr } = await shiftline(['compare', saved, archive, '--format', 'json']);
  assert.is(stderr, '');
  const { a, b } = JSON.parse(stdout);
  assert.ok(a.update.to);
  assert.is(a.update.to, b.update.to);
});

test('a schema 5 store opens with its notes', async () => {
  const server = await serve({ data: released(5) });
  const [{ id }] = await server.json('installs');
  const markdown = await (await server.call(`installs/${id}/export?format=markdown`)).text();
  await server.stop();
  assert.match(markdown, 'Known to storage');
});

test.run();
