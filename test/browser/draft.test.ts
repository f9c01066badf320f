// The phases are drawn while the logs are still being read.
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import * as assert from 'uvu/assert';
import { demoFiles } from '../../ingest/sources/demo/demo.js';
import {
  assertAccessible,
  browserSuite,
  choose,
  inSight,
  LAPTOP,
  press,
  sees,
  settled,
  viewOf,
} from '../support/browser.js';
import { chattyLogs } from '../support/cluster.js';
import { fileOf, tgzOf } from '../support/files.js';

const test = browserSuite('drafts', LAPTOP);
const archive = fileOf('late.tar.gz', await tgzOf({ ...chattyLogs(20), ...demoFiles() }));

/** Ends an upload's body only when its draft has been asked for, and holds its answer until `finish` is called. */
async function drafted(page, server, work) {
  let [ask, finish] = [];
  const [asked, finished] = [new Promise((done) => (ask = done)), new Promise((done) => (finish = done))];
  let begun;
  const proxy = createServer(async (from, to) => {
    const { method, headers, url } = from;
    const body = await buffer(from);
    const isUpload = method === 'POST';
    if (url.includes('/draft?')) await begun;
    const onward = request(`${server.url}${url}`, { method, headers }, async (answer) => {
      const instead = isUpload && (await finished);
      if (instead) to.writeHead(instead.status).end(JSON.stringify(instead));
      else answer.pipe(to.writeHead(answer.statusCode, answer.headers));
    }).on('error', () => to.destroy());
    if (!isUpload) return onward.end(body, () => begun && url.includes('/draft?') && ask());
    begun = new Promise((done) => onward.write(body.subarray(0, -100), done));
    await asked;
    onward.end(body.subarray(-100));
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  try {
    await page.goto(`http://127.0.0.1:${proxy.address().port}/`);
    await choose(page, 'Choose files', archive);
    await page.locator('.frame .mark').first().waitFor();
    await work(finish);
  } finally {
    proxy.close().closeAllConnections();
  }
}

test('a draft says that it is one, names no cause, and gives way to the whole in the same place', ({ page, server }) =>
  drafted(page, server, async (finish) => {
    await sees(page, 'Not finished');
    assert.not.match(await page.locator('.verdict').textContent(), /CSR|approv/i);
    assert.is(await page.getByRole('button', { name: 'Export JSON' }).count(), 0);
    assert.is(await page.locator('.labels').getByText('Waiting for').count(), 0);
    await assertAccessible(page);
    await page.mouse.wheel(0, 700);
    await settled(page);
    const { lane } = await viewOf(page);
    assert.ok(lane);
    const [top] = await inSight(page, '.labels .row.inner');

    finish();
    await page.waitForURL(/#\/installs\//);
    await page.getByRole('button', { name: 'Export JSON' }).waitFor();
    await settled(page);
    assert.equal([(await viewOf(page)).lane, (await inSight(page, '.labels .row.inner'))[0]], [lane, top]);
    assert.match(await page.locator('.verdict').textContent(), /CSR|approv/i);
    assert.is(await page.getByText('Not finished').count(), 0);
  }));

test('a draft whose upload is refused gives way to the reason', ({ page, server }) =>
  drafted(page, server, async (finish) => {
    finish({ status: 507, message: 'The disk that holds the store is full.' });
    await sees(page.getByRole('alert'), 'is full');
    await sees(page, 'Drop a must-gather');
    assert.is(await page.getByRole('button', { name: 'Retry' }).count(), 1);
  }));

test('whoever leaves a draft is told when it is read, and Back leads to the install', ({ page, server }) =>
  drafted(page, server, async (finish) => {
    await page.getByRole('link', { name: 'Shiftline' }).click();
    await sees(page.locator('.tray'), 'Not finished');
    finish();
    await sees(page.locator('.tray'), 'Finished reading');
    await page.goBack();
    await press(page, 'Other formats');
  }));

test.run();
