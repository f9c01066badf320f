// All that is readable is used, and a warning names what was not.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { pack as packTar } from 'tar-stream';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { demoFiles } from '../../ingest/sources/demo/demo.js';
import { gunzip } from '../../ingest/sources/gzip.js';
import { withLinesCut } from '../../ingest/sources/mending.js';
import { Spool } from '../../ingest/sources/spool.js';
import { readTimeline } from '../../server/index.js';
import { cluster, errorLine, logPath } from '../support/cluster.js';
import { fixture, fixturePath, folderOf, tarOf, tgzOf, zipOf } from '../support/files.js';
import { answers, ofFiles, ofText, refused, seeded, warningCodes, withoutPaths } from '../support/timelines.js';

const LOG = fixture('installer/reused-directory.log');
const demo = demoFiles();
const [ofLog, ofDemo] = [await ofText(LOG), await ofFiles(demo)];
const packed = (name) => readFileSync(fixturePath(`packing/${name}`));
const named = (files) => Object.entries(files).map(([name, content]) => ({ name, content }));
const warned = ({ warnings }) => warnings.map(({ code, file, message }) => `${code} ${file}: ${message}`).join('\n');

function* slices(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}
async function* arriving(bytes, size) {
  yield* slices(bytes, size);
}

const zipWith = async (change) => {
  const zip = await zipOf({ 'journal.log': LOG });
  change(zip.subarray(zip.lastIndexOf('PK\x01\x02')));
  return zip;
};
const UNREAD = [
  ['gather.rar', Buffer.from('526172211a070100', 'hex'), /a RAR archive \(unpack it/],
  ['locked.7z', packed('locked.7z'), /protected by a password/],
  ['hidden.7z', packed('hidden.7z'), /protected by a password/],
  ['gather.tar.gz.ab', Buffer.from('00ff00fe', 'hex'), /a later part of a split file/],
  ['locked.zip', await zipWith((entry) => (entry[8] |= 1)), /protected by a password/],
];
for (const [name, content, why] of UNREAD) {
  test(`${name} is named in a warning, wherever it lies`, async () => {
    const within = { 'lab/.openshift_install.log': LOG, [`must-gather/etcd_info/${name}`]: content };
    for (const timeline of [await readTimeline(named({ log: LOG, [name]: content })), await ofFiles(within)]) {
      assert.equal(answers(timeline), answers(ofLog));
      assert.match(warned(timeline), new RegExp(`^not-read \\S*(?:${name}|journal.log): .*${why.source}.*$`));
    }
    await refused(ofText(content, {}, name), 'not-evidence', why);
  });
}

test('an input that is no evidence is named too, but not quoted', async () => {
  const timeline = await readTimeline(named({ log: LOG, 'note.txt': 'Hunter22' }));
  assert.match(warned(timeline), /^not-read note.txt: It was not read: it is text with no line/);
  assert.not.match(JSON.stringify(timeline), 'Hunter22');
});

const letters = (index) => `a${String.fromCharCode(97 + index)}`;
const SPLITS = [
  [tgzOf, (index) => `gather.tar.gz.${letters(index)}`],
  [tgzOf, (index) => `x${letters(index)}`],
  [tgzOf, (index) => `gather_part${index + 1}`],
  [zipOf, (index) => `gather.zip.${String(index + 1).padStart(3, '0')}`],
  [tarOf, (index) => `gather-${String(index).padStart(2, '0')}.part`],
];
for (const [pack, nameOf] of SPLITS) {
  test(`parts such as ${nameOf(0)} are joined, however they are given`, async () => {
    const whole = await pack(demo);
    const size = pack === tarOf ? 512 * Math.ceil(whole.length / 512 / 12) : Math.ceil(whole.length / 12);
    const parts = Object.fromEntries([...slices(whole, size)].map((part, index) => [nameOf(index), part]));
    const folder = folderOf(parts);
    const paths = Object.keys(parts).map((name) => join(folder, name));
    for (const inputs of [named(parts).reverse(), paths.reverse(), [folder], named({ 'all.zip': await zipOf(parts) })])
      assert.equal(withoutPaths(await readTimeline(inputs)), withoutPaths(ofDemo));
  });
}

test('a split log is joined, a missing part is named, and numbered files stay apart', async () => {
  const [a, b] = slices(Buffer.from(LOG), Math.ceil(LOG.length / 2));
  assert.equal(withoutPaths(await readTimeline(named({ 'i.log.aa': a, 'i.log.ab': b }))), withoutPaths(ofLog));
  const [first, , third] = slices(await tgzOf(demo), 2000);
  const gapped = await readTimeline(named({ log: LOG, 'g.tgz.aa': first, 'g.tgz.ac': third }));
  assert.match(warned(gapped), /truncated g.tgz.aa/);
  assert.match(warned(gapped), /not-read g.tgz.ac/);
  const other = fixture('installer/terminal.txt');
  for (const files of [
    { 'i.log.1': LOG, 'i.log.2': other },
    { 'try-00': gzipSync(LOG), 'try-01': gzipSync(other) },
  ]) {
    const read = (await readTimeline(named(files))).files.map(({ path }) => path);
    assert.equal(read.sort(), Object.keys(files));
  }
});

for (const [what, between, warning] of [
  ['an over-long line', `${'x'.repeat(400_000)}\n`, /^long-line .*current.log: .*--max-line-length/],
  ['a run of NULs', '\0'.repeat(400_000), /^damaged .*current.log: It has 390.63KB of NUL/],
  ['a short run of NULs', '\0'.repeat(600), /^damaged .*current.log: It has 600B of NUL/],
]) {
  test(`${what} costs only itself`, async () => {
    const log = `${errorLine(10, 'before it')}${between}${errorLine(11, 'after it')}`;
    const timeline = await ofFiles({ ...cluster(), [logPath('a', 'b')]: log }, { limits: { lineLength: 300_000 } });
    const after = timeline.events.find(({ kind, text }) => kind === 'problem' && text.includes('after it'));
    assert.equal([after.line, after.at.slice(11, 16)], [log.split('\n').length - 1, '09:11']);
    assert.match(warned(timeline), warning);
  });
}

test('lines are cut alike however the stream is', () =>
  fc.assert(
    fc.asyncProperty(
      fc.stringMatching(/^[ab\n]{0,60}$/),
      fc.nat(6),
      fc.integer({ min: 1, max: 20 }),
      async (text, most, size) => {
        let losses = 0;
        const cut = String(await buffer(withLinesCut(arriving(Buffer.from(text), size), most, () => losses++)));
        assert.is(
          cut,
          text.replace(/.+/g, (line) => line.slice(0, most)),
        );
        assert.is(losses, Number(cut !== text));
      },
    ),
    seeded(500),
  ));

const nodeList = (indent) => {
  const ready = { conditions: [{ type: 'Ready', status: 'True', lastTransitionTime: '2024-09-10T09:09:00Z' }] };
  const metadata = (name) => ({ name, creationTimestamp: '2024-09-10T09:08:00Z', annotations: { a: '"}], [{' } });
  const items = ['a', 'b', 'c'].map((name) => ({
    apiVersion: 'v1',
    kind: 'Node',
    metadata: metadata(name),
    status: ready,
  }));
  return JSON.stringify({ apiVersion: 'v1', items, kind: 'List' }, null, indent);
};

test('of JSON that is cut short, the whole items are used', async () => {
  for (const text of [nodeList(0), nodeList(4)]) {
    const cut = text.slice(0, text.lastIndexOf('Ready'));
    for (const timeline of [await ofText(cut), await ofFiles({ 'gather-extra/artifacts/nodes.json': cut })]) {
      assert.equal(
        timeline.nodes.map(({ name }) => name),
        ['a', 'b'],
      );
      assert.ok(warningCodes(timeline).includes('damaged'));
    }
  }
  const one = JSON.stringify(JSON.parse(nodeList()).items[0], null, 2);
  assert.ok((await ofText(one.slice(0, -8))).nodes[0].ready, 'and of one object, its whole fields');
});

test('gzip gives all its text, whatever follows it', async () => {
  const padded = LOG + 'nothing to see\n'.repeat(100_000);
  const whole = gzipSync(padded);
  const wrongSum = Buffer.from(whole).fill(0, whole.length - 8, whole.length - 4);
  for (const [content, warning] of [
    [Buffer.concat([whole, Buffer.from('<html>Done</html>')]), /^damaged a.gz: Other bytes follow/],
    [wrongSum, /^damaged a.gz: Its checksum is wrong/],
    [Buffer.concat([whole, Buffer.alloc(999)]), /^$/],
  ]) {
    const timeline = await ofText(content, {}, 'a.gz');
    assert.is(timeline.sources[0].lines, padded.split('\n').length - 1);
    assert.match(warned(timeline), warning);
  }
});

test('gzip streams that follow one another, with any header, arriving in any pieces', async () => {
  const plain = gzipSync('two');
  const fields = Buffer.from('\x02\x00xyname\0comment\0\x01\x02', 'latin1');
  const full = Buffer.concat([plain.subarray(0, 10), fields, plain.subarray(10)]).fill(0x1e, 3, 4);
  const all = Buffer.concat([gzipSync('one'), full, gzipSync(''), gzipSync('three')]);
  for (let size = 1; size <= all.length; size++)
    assert.is(String(await buffer(gunzip(arriving(all, size)))), 'onetwothree');
});

for (const name of [
  ...['log.zst', 'long.zst', 'log.bz2', 'sha256.xz', 'bcj.xz', 'twice.xz', 'lab.7z'],
  ...['deflate64.zip', 'lzma.zip'],
  ...['gnu', 'pax-0.0', 'pax-0.1', 'pax-1.0'].map((one) => `sparse-${one}.tar.gz`),
]) {
  test(`reads ${name}`, async () => {
    const timeline = await ofText(packed(name), {}, name);
    assert.equal(answers(timeline), answers(ofLog));
    if (name.startsWith('sparse'))
      assert.ok(
        ['lab/.openshift_install.log', 'lab/z.log'].every((path) => timeline.files.some((file) => file.path === path)),
      );
    await refused(ofText(packed(name), { limits: { unpackedSize: /zst|bz2|xz/.test(name) ? 1000 : 60_000 } }), 'limit');
  });
}

test('a 7z has members like any archive, and may come in parts', async () => {
  const [a, b] = slices(packed('lab.7z'), 700);
  const { files, skipped, warnings } = await readTimeline(named({ 'lab.7z.001': a, 'lab.7z.002': b }));
  assert.equal(skipped.map(({ reason, examples }) => `${reason} ${examples}`).sort(), [
    'a link lab/link.log',
    'credentials lab/auth/kubeconfig',
    'not recognised lab/empty.log',
  ]);
  assert.is(files.find(({ path }) => path === 'lab/pods/été.log').lines, 1);
  assert.equal(warnings, ofLog.warnings);
  assert.match(warned(await readTimeline(named({ log: LOG, 'cut.7z': a }))), /^truncated cut.7z: .*without its end/);
});

for (const name of ['log.zst', 'log.bz2', 'sha256.xz']) {
  test(`what comes before a cut, or before other bytes, is used: ${name}`, async () => {
    for (const [after, warning] of [
      [packed(name).subarray(0, 40), /^truncated /],
      [Buffer.from('<html>Done</html>'), /^damaged .*Other bytes follow/],
    ]) {
      const timeline = await ofText(Buffer.concat([packed(name), after]), {}, name);
      assert.equal(answers(timeline), answers(ofLog));
      assert.match(warned(timeline), warning);
    }
  });
}

test('what is spooled reads back from any position, and cannot be read on the disk', async () => {
  const text = Buffer.from(LOG);
  const target = (fd) => (existsSync(`/proc/self/fd/${fd}`) ? readlinkSync(`/proc/self/fd/${fd}`) : '');
  await buffer(
    Spool.over(arriving(text, 37), async function* (spool) {
      for (const start of [0, 15, 16, 1001, text.length - 5])
        assert.equal(await spool.read(start, 50), text.subarray(start, start + 50));
      if (process.platform !== 'linux') return;
      const fd = readdirSync('/proc/self/fd').find((one) => /shiftline-[\da-f-]{36} \(deleted\)$/.test(target(one)));
      const onDisk = readFileSync(`/proc/self/fd/${fd}`);
      assert.equal([onDisk.length, onDisk.includes('level=')], [text.length, false]);
      yield onDisk;
    }),
  );
});

test('an attribute in a pax header may hold a NUL, or what looks like a record', async () => {
  const tar = packTar();
  const path = `${'long-'.repeat(30)}/.openshift_install.log`;
  tar.entry(
    {
      name: 'short',
      pax: { 'SCHILY.xattr.security.selinux': 'user_t:s0\0', path, 'SCHILY.xattr.user.a': '\n9 size=1' },
    },
    LOG,
  );
  tar.finalize();
  const timeline = await ofText(await buffer(tar));
  assert.equal([timeline.files[0].path, answers(timeline)], [path, answers(ofLog)]);
});

test('a large file that is no evidence is left half-read, and those after it are whole', async () => {
  const noise = createHash('shake256', { outputLength: 24 * 2 ** 20 })
    .digest()
    .fill(0, 0, 8);
  const timeline = await ofFiles({
    'disk.gz': gzipSync(noise, { level: 0 }),
    'zeros.xz': packed('zeros.xz'),
    'lab.tar.xz': readFileSync(fixturePath('installer/reused-directory.tar.xz')),
  });
  assert.equal([answers(timeline), warned(timeline)], [answers(ofLog), '']);
});

test('an install directory may have any name', async () => {
  for (const name of ['monitoring', 'nodes/lab', 'conditional', 'auth', 'secrets', 'pods', 'serial', 'audit_logs']) {
    const files = { [`${name}/.openshift_install.log`]: LOG, [`${name}/auth/kubeadmin-password`]: LOG.slice(200) };
    for (const timeline of [await ofFiles(files), await readTimeline([join(folderOf(files), name)])])
      assert.equal([answers(timeline), timeline.skipped[0].reason], [answers(ofLog), 'credentials'], name);
  }
  assert.equal(answers(await ofFiles({ 'monitoring/output.log': LOG })), answers(ofLog));
});

test('a sosreport does not move the time of capture', async () => {
  const root = 'sosreport-worker-0-2024-09-13-abcdefg';
  const line = (day, text) =>
    `2024-09-${day}T09:30:00+0000 worker-0 kubenswrapper[9]: E09${day} 09:30:00.000000 9 a.go:1] ${text}\n`;
  const report = {
    [`${root}/sos_commands/logs/journalctl_--no-pager`]: line(10, 'during the install') + line(13, 'days later'),
    [`${root}/var/log/pods/a_b_c/d/0.log`]: '2024-09-13T10:00:00.000000000+00:00 stderr F level=error msg=later\n',
    [`${root}/sys/kernel/timestamp`]: '2024-09-13 10:00:00 +0000 UTC\n',
  };
  for (const timeline of [
    await ofFiles({ ...demo, ...report }),
    await readTimeline([folderOf(demo), join(folderOf(report), root)]),
  ]) {
    assert.equal(timeline.install, ofDemo.install);
    assert.match(warned(timeline), /^after-capture sosreport/);
    assert.ok(timeline.events.some(({ text }) => text.includes('during the install')));
  }
});

test.run();
