import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { compare } from '../../data/present/compare/pair.js';
import { matching } from '../../data/present/compare/fleet.js';
import { groupsOf, seenBefore } from '../../data/present/compare/groups.js';
import { summarize } from '../../data/present/compare/summary.js';
import { exportDocument } from '../../data/project.js';
import { demoFiles } from '../../ingest/sources/demo/demo.js';
import { CATALOGUE } from '../../server/built.js';
import { readInMemory } from '../../server/evidence.js';
import { fileOf } from '../support/files.js';
import { FLEET, installerLog } from '../support/fleet.js';
import { ofFiles, ofText } from '../support/timelines.js';
import { troubled } from '../support/troubled.js';

const timelineOf = (given) => ofText(installerLog(given));
const signatureOf = async (given) => (await timelineOf(given)).signature;
const listed = (fleet) =>
  Promise.all(fleet.map(async (one) => ({ id: one.name, name: one.name, ...summarize(await timelineOf(one)) })));

test('a fault has one signature on any cluster, day and release, and a healthy install has none', async () => {
  const signatures = await Promise.all(FLEET.slice(0, 3).map(signatureOf));
  assert.equal([...new Set(signatures)], ['operators/image-registry:denied']);
  assert.is(await signatureOf({}), null);
});

test('faults differ by their root, and within one root by their complaint', async () => {
  const signatures = await Promise.all(['bucket', 'key', 'routers'].map((fault) => signatureOf({ fault })));
  assert.is(new Set(signatures).size, 3);
});

test("a crashing pod's signature has nothing generated in it, and survives redaction", async () => {
  const files = troubled();
  const renamed = Object.entries(files).map((pair) => pair.map((text) => text.replaceAll('x2k4p', 'b7w9z')));
  const { signature } = await ofFiles(files);
  assert.match(signature, /^operators\/console:/);
  assert.is((await ofFiles(Object.fromEntries(renamed))).signature, signature);
  for (const fault of ['bucket', 'key', 'routers']) {
    const evidence = await readInMemory([fileOf('install.log', installerLog({ fault }))]);
    assert.is(exportDocument(evidence, CATALOGUE, {}, ['alder']).signature, await signatureOf({ fault }));
  }
});

test('a group says when it was seen, and what sets it apart only where chance would not', async () => {
  const installs = await listed(FLEET);
  const [bucket, routers] = groupsOf(installs);
  assert.equal([bucket.count, bucket.first.id, bucket.last.id, bucket.last.release], [3, 'alder', 'cedar', '4.17']);
  assert.equal(bucket.inCommon, [{ trait: 'release', value: '4.17', healthy: 0, ofHealthy: 6 }]);
  assert.equal([routers.count, routers.inCommon], [1, []]);
  assert.equal(groupsOf(installs.slice(0, 5))[0].inCommon, []);
});

test('evidence that shows only the root falls under its fault, unless that root has several', async () => {
  const installs = await listed([
    { name: 'a', fault: 'routers' },
    { name: 'b', fault: 'silent' },
  ]);
  const sizes = (all) => groupsOf(all).map(({ count, rootOnly }) => [count, rootOnly]);
  assert.equal(sizes(installs), [[2, 1]]);
  assert.equal(seenBefore(installs[1].signature, installs, {}, 'b').installs, [{ id: 'a', name: 'a' }]);
  assert.is(sizes([...installs, { ...installs[0], id: 'c', signature: 'operators/ingress:quota' }]).length, 3);
});

test('a group, its filter and what was seen before all count the same installs', async () => {
  const [full, bare] = await listed([
    { name: 'a', fault: 'routers' },
    { name: 'b', fault: 'silent' },
  ]);
  const rival = { ...full, id: 'c', signature: 'operators/ingress:quota' };
  for (const all of [[bare], [full, bare], [full, bare, rival]]) {
    for (const { id, signature } of all) {
      const { count } = groupsOf(all).find(({ members }) => members.some((one) => one.id === id));
      assert.is(matching(all, { signature }).length, count, `${signature} among ${all.length}`);
      assert.is(seenBefore(signature, all, {}, id).installs.length, count - 1);
    }
  }
});

test('a comparison leads with the step that only one reached, before any difference in timing', async () => {
  const slow = installerLog().replace('10:09:00Z" level=info msg="API', '10:05:00Z" level=info msg="API');
  const { parting } = compare(await ofText(slow), await timelineOf({ fault: 'bucket' }));
  assert.match(parting.summary, 'A reached it and B did not');
  const [healthy, stuck] = [await ofFiles(demoFiles({ csrWait: 0 })), await ofFiles(demoFiles({ gatheredAfter: 60 }))];
  assert.is(compare(stuck, healthy).parting.milestone, 'workers-ready');
});

test('two failures with no times show the fault and the errors that they share', async () => {
  const untimed = (name) => ofText(installerLog({ name, fault: 'bucket' }).replace(/^time="\S+ /gm, ''));
  const { parting, shared, a, b } = compare(await untimed('ash'), await untimed('birchwood'));
  assert.is(parting.summary, 'Both have the same fault: operators/image-registry:denied.');
  assert.ok(shared.errors.some(({ pattern }) => pattern.includes('image-registry')));
  assert.equal([a.onlyErrors, b.onlyErrors], [[], []]);
});

test.run();
