// The page behind nginx, set up as docs/operations.md advises.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { request as secureRequest } from 'node:https';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import * as assert from 'uvu/assert';
import { demoFiles } from '../../ingest/sources/demo/demo.js';
import { assertAccessible, browserSuite, choose, press, search, sees } from '../support/browser.js';
import { fileOf, tarOf } from '../support/files.js';
import { NGINX, nginxBefore } from '../support/nginx.js';
import { until } from '../support/processes.js';
import { skippedSuite } from '../support/programs.js';
import { inStore } from '../support/store.js';

const TOKEN = 'a-synthetic-token-for-tests';
const test = NGINX
  ? browserSuite('proxy', { ignoreHTTPSErrors: true }, { args: ['--token', TOKEN] })
  : skippedSuite('proxy', 'no nginx on PATH');
// By default nginx refuses more than 1 MB.
const archive = await tarOf({ ...demoFiles(), 'must-gather/core.bin': randomBytes(3e6) });

/** Passes everything on, but stops after a search's first hits until `release`, as a much larger install would. */
async function slowSearches(upstream) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const relay = createServer((asked, answer) => {
    const { method, headers, url } = asked;
    const passBack = async (answered) => {
      answer.writeHead(answered.statusCode, answered.headers);
      if (!url.includes('/search?')) return answered.pipe(answer);
      for await (const line of createInterface(answered)) {
        answer.write(`${line}\n`);
        if (JSON.parse(line).hits.length > 0) await released;
      }
      answer.end();
    };
    asked.pipe(request(upstream + url, { method, headers }, passBack).on('error', () => answer.destroy()));
  });
  await once(relay.listen(0, '127.0.0.1').unref(), 'listening');
  return { url: `http://127.0.0.1:${relay.address().port}`, release };
}

async function behindNginx(upstream, work, without = undefined) {
  const proxy = await nginxBefore(upstream, without);
  await work(proxy).finally(proxy.stop);
}

test('sign in, upload, and see the first hits of a search before it ends', async ({ page, server }) => {
  const relay = await slowSearches(server.url);
  await behindNginx(relay.url, async ({ url }) => {
    await page.goto(url);
    await page.getByLabel('Token').fill(TOKEN);
    await press(page, 'Open');
    await choose(page, 'Choose files', fileOf('lab.tar', archive));
    await sees(page.locator('h1'), 'Completed in');
    assert.is(new URL(page.url()).origin, url);

    // So few hits would not fill a proxy's buffer.
    await search(page, 'for bootstrapping to complete');
    await sees(page.getByRole('listbox', { name: 'Hits' }), 'bootstrapping');
    await sees(page, /hits?, searching…/);
    relay.release();
    await sees(page, /^\d+ hits?$/);
  });
});

test('the token page asks, refuses, and then opens the very link that was followed', async ({ page, server }) => {
  const headers = { authorization: `Bearer ${TOKEN}` };
  const { id } = await server.json('demo', { method: 'POST', headers });
  await behindNginx(server.url, async ({ url }) => {
    const link = `${url}/#/installs/${id}?panel=errors`;
    const offer = async (token) => (await page.getByLabel('Token').fill(token), press(page, 'Open'));
    assert.is((await page.goto(link)).status(), 401);
    await assertAccessible(page);
    await offer(TOKEN.slice(1));
    await sees(page.getByRole('alert'), 'That is not the token');
    assert.is(await page.evaluate("getComputedStyle(document.querySelector('[role=alert]')).fontWeight"), '600');
    // As it is copied out of a chat.
    await offer(`${TOKEN} `);
    await sees(page, 'Logged by');
    assert.ok(page.url().startsWith(link), page.url());

    const [cookie] = await page.context().cookies();
    assert.equal([cookie.name, cookie.httpOnly], [`shiftline-${new URL(url).port}`, true]);
    await page.context().addCookies([{ ...cookie, value: 'earlier' }]);
    await press(page, 'Objects');
    await sees(page.getByRole('alert'), 'The token has changed');
    await offer(TOKEN);
    await sees(page, 'Ages count back');
  });
});

test('an upload is being read before its last byte is sent', ({ server }) =>
  behindNginx(server.url, async ({ url, cert }) => {
    const headers = { authorization: `Bearer ${TOKEN}` };
    const upload = secureRequest(`${url}/api/installs`, { method: 'POST', headers, ca: cert });
    const answered = once(upload, 'response');
    upload.write(archive.subarray(0, -1));
    await until(() => inStore(server.data, (db) => db.prepare('SELECT 1 FROM uploads').get()));
    upload.end(archive.subarray(-1));
    const { id } = await json((await answered)[0]);
    assert.is((await server.json(`installs/${id}/timeline`, { headers })).install.outcome, 'completed-late');
  }));

test("the proxy's own refusals are explained: too large an upload, and Shiftline being down", ({ page, server }) =>
  behindNginx(
    server.url,
    async ({ url }) => {
      await page.goto(`${url}/?token=${TOKEN}`);
      await choose(page, 'Choose files', fileOf('lab.tar', archive));
      await sees(page.getByRole('alert'), 'A proxy in front of Shiftline refused an upload of this size');
      await server.stop();
      await press(page, 'Open the demo (synthetic)');
      await sees(page.getByRole('alert'), 'status 502. The Shiftline server does not answer');
      await choose(page, 'Choose files', fileOf('install.log', demoFiles()['.openshift_install.log']));
      await sees(page.locator('.upload-status').getByRole('alert'), 'The Shiftline server does not answer');
    },
    'client_max_body_size',
  ));

test.run();
