import { readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ZipFile } from 'yazl';
import { demoFiles } from '../../ingest/sources/demo/demo.js';
import { readTimeline } from '../../server/index.js';
import { fixture, fixturePath, folderOf, mapFiles, only, tarOf, tgzOf, zipOf } from '../support/files.js';
import { milestone, ofFiles, ofText, refused, withoutPaths } from '../support/timelines.js';

const demo = demoFiles();
const clean = await ofFiles(demo);
const LOG = fixture('installer/reused-directory.log');

test('gzipped files inside an archive keep their .gz', async () => {
  const timeline = await ofFiles(
    mapFiles(demo, (path, text) => (path.endsWith('_kubelet') ? [`${path}.gz`, gzipSync(text)] : [path, text])),
  );
  assert.equal(withoutPaths(timeline), withoutPaths(clean));
  assert.ok(timeline.files.some(({ path }) => path === 'must-gather/nodes/master-0/master-0_logs_kubelet.gz'));
});

test('nested archives are joined by a slash', async () => {
  const inner = await tgzOf(only(demo, /^must-gather/));
  const timeline = await ofText(await zipOf({ 'case/gather.tar.gz': inner, ...only(demo, /install\.log/) }));
  assert.equal(withoutPaths(timeline), withoutPaths(clean));
  assert.ok(timeline.files.some(({ path }) => path === 'case/gather.tar.gz/must-gather/timestamp'));
});

test('.tar.xz', async () => {
  const timeline = await ofText(readFileSync(fixturePath('installer/reused-directory.tar.xz')));
  assert.equal(withoutPaths(timeline), withoutPaths(await ofText(LOG)));
});

test('a lone file is known by its content, whatever its name', async () => {
  for (const name of ['notes.zip', 'nodes.json', 'kubeconfig.txt', 'x'])
    assert.is((await ofText(LOG, {}, name)).install.outcome, 'completed-late', name);
  assert.equal(withoutPaths(await ofText(await tgzOf(demo), {}, 'download.txt')), withoutPaths(clean));
});

test('spaces and accents in paths, and what macOS adds', async () => {
  const files = mapFiles(demo, (path, text) => [`dossier d'e\u0301te\u0301/${path}`, text]);
  const litter = { '__MACOSX/._nodes.yaml': '\0\x05\x16\x07', 'must-gather/._timestamp': '\0', '.DS_Store': '\0' };
  const timeline = await readTimeline([folderOf({ ...files, ...litter })]);
  assert.equal(withoutPaths(timeline), withoutPaths(clean));
  assert.equal(timeline.skipped, []);
  assert.ok(timeline.files.every(({ path }) => path.startsWith("dossier d'été/")));
});

test('CRLF and a byte-order mark in every file', async () => {
  const windows = mapFiles(demo, (path, text) => [path, `\ufeff${text.replaceAll('\n', '\r\n')}`]);
  assert.equal(await ofFiles(windows), clean);
});

for (const [name, pack] of Object.entries({ tar: tarOf, 'tar.gz': tgzOf, zip: zipOf })) {
  test(`a truncated ${name} yields what it holds, with a warning`, async () => {
    const whole = await pack({ 'lab/.openshift_install.log': LOG, ...only(demo, /_kubelet$|events/) });
    const timeline = await ofText(whole.subarray(0, Math.floor(whole.length * 0.7) + 1), {}, `cut.${name}`);
    assert.ok(milestone(timeline, 'install-complete'));
    assert.ok(timeline.warnings.some(({ code, file }) => code === 'truncated' && file === `cut.${name}`));
  });
}

test('a zip without its index gives every member, whether or not their headers have sizes', async () => {
  for (const isStreamed of [false, true]) {
    const zip = new ZipFile();
    for (const [path, text] of Object.entries(demo)) {
      if (isStreamed) zip.addReadStream(Readable.from([Buffer.from(text)]), path);
      else zip.addBuffer(Buffer.from(text), path, { compress: path.length % 2 === 0 });
    }
    zip.end();
    const whole = await buffer(zip.outputStream);
    const { events, warnings } = await ofText(whole.subarray(0, whole.indexOf('PK\x01\x02')), {}, 'cut.zip');
    assert.is(events.filter(({ kind }) => kind !== 'notice').length, clean.events.length);
    assert.ok(warnings.some(({ code }) => code === 'truncated'));
  }
});

test('a zip whose index is damaged part-way gives the members listed before that', async () => {
  const zip = await zipOf({ 'lab/.openshift_install.log': LOG, 'lab/z.txt': 'last' });
  zip[zip.lastIndexOf('PK\x01\x02')] = 0;
  const timeline = await ofText(zip, {}, 'bad.zip');
  assert.ok(milestone(timeline, 'install-complete'));
  assert.ok(timeline.warnings.some(({ code, file }) => code === 'damaged' && file === 'bad.zip'));
});

test('one damaged file is a warning with its path, and the rest is used', async () => {
  const [yaml, gz] = ['must-gather/namespaces/a/core/events.yaml', 'must-gather/nodes/b/b_logs_kubelet.gz'];
  const timeline = await ofFiles({
    [yaml]: 'items:\n- type: Warning\n  message: "never closed\n',
    [gz]: Buffer.concat([gzipSync('x').subarray(0, 10), Buffer.alloc(600, 0xff)]),
    ...demo,
  });
  assert.equal(timeline.warnings.map(({ code, file }) => `${code} ${file}`).sort(), [
    `damaged ${yaml}`,
    `damaged ${gz}`,
  ]);
  assert.equal(timeline.findings, clean.findings);
});

test('links are never followed, and a path is only a label', async () => {
  const folder = folderOf({ 'outside.log': LOG });
  const timeline = await ofFiles({
    'lab/.openshift_install.log': { linkTo: `${folder}/outside.log` },
    [`../../..${folder}/outside.log`]: fixture('installer/terminal.txt'),
  });
  assert.is(timeline.install.outcome, 'failed');
  assert.equal(timeline.skipped, [{ reason: 'a link', files: 1, examples: ['lab/.openshift_install.log'] }]);
  assert.is(readFileSync(`${folder}/outside.log`, 'utf8'), LOG);
});

test('files with no bearing on time are counted, and only a few are named', async () => {
  const unread = [4, 2, 5, 1, 3].map((number) => [`must-gather/screens/${number}.png`, '[]']);
  const { skipped, files } = await ofFiles({ ...demo, ...Object.fromEntries(unread) });
  assert.equal(skipped, [
    {
      reason: 'no bearing on time',
      files: 5,
      examples: unread
        .map(([path]) => path)
        .sort()
        .slice(0, 3),
    },
  ]);
  assert.is(files.length, clean.files.length + 3);
});

const NOT_EVIDENCE = [
  ['Buy milk\nand eggs\n', /text with no line that Shiftline knows \(it starts: Buy milk\)/],
  ['', /is empty/],
  [Buffer.from('7f454c4602010100', 'hex'), /is binary data/],
  [Buffer.from('89504e470d0a1a0a', 'hex'), /a PNG picture/],
  [Buffer.from('526172211a070100', 'hex'), /a RAR archive/],
  ['apiVersion: v1\nkind: Config\nclusters: []\n', /a credential, which is never read/],
  ['May 01 10:00:00 laptop cron[1]: hourly job\n', /a log, but with no line about an OpenShift install/],
];
for (const [content, seen] of NOT_EVIDENCE) {
  test(`refuses, saying what it saw: ${seen.source}`, async () => {
    const { message } = await refused(ofText(content), 'not-evidence', seen);
    assert.match(message, 'Shiftline reads must-gathers');
  });
}

test('a path that does not exist', () => refused(readTimeline(['no-such-input']), 'unreadable', /no such file/));

test.run();
