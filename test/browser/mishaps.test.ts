// Requests that fail, uploads that are walked away from, and things that are done twice.
import * as assert from 'uvu/assert';
import { demoFiles } from '../../ingest/sources/demo/demo.js';
import { browserSuite, choose, downloaded, openInstall, press, search, sees } from '../support/browser.js';
import { fileOf, fixture, tarOf } from '../support/files.js';
import { holdUploads } from '../support/store.js';

const test = browserSuite('mishaps');
const [DEMO, LOG] = [await tarOf(demoFiles()), fixture('installer/terminal.txt')];
const failOnce = (page, route) => page.route(`**/api/${route}?*`, (request) => request.abort(), { times: 1 });

test('whichever request fails once, there is a message and Retry, and then neither', async ({ page, server }) => {
  const id = await server.store(DEMO);
  const drawer = page.locator('.pane:not([hidden])');
  const trials = [
    ['installs', () => page.goto(server.url), () => sees(page, '1 stored install')],
    ['installs/*/timeline', () => page.goto(`${server.url}/#/installs/${id}`), () => sees(page, 'Completed in')],
    ['installs/*/log', () => page.locator('.lead button').first().click(), () => sees(page.locator('.log'), 'approve')],
    ['installs/*/lines', () => page.keyboard.press('e'), () => drawer.locator('.entry').first().waitFor()],
    ['installs/*/errors', () => press(page, 'Show errors'), () => sees(drawer, 'Logged by')],
    ['installs/*/objects', () => press(page, 'Show objects'), () => sees(drawer, 'Ages count back')],
    ['installs/*/search', () => search(page, 'approve'), () => sees(drawer, /^\d+ hits$/)],
  ];
  for (const [route, act, succeeds] of trials) {
    await failOnce(page, route);
    await act();
    await sees(page.getByRole('alert'), 'does not answer');
    await press(page, 'Retry');
    await succeeds();
    assert.is(await page.getByRole('alert').count(), 0, route);
  }
  await failOnce(page, 'installs/*/export');
  await press(page, 'Export JSON');
  assert.match((await downloaded(page, () => press(page, 'Retry'))).name, /\.json$/);
});

test('an upload that was broken off can be sent again', async ({ page, server }) => {
  await page.goto(server.url);
  await page.getByRole('button', { name: 'Choose files' }).waitFor();
  await failOnce(page, 'installs');
  await choose(page, 'Choose files', fileOf('install.log', LOG));
  await sees(page.getByRole('alert'), 'broken off');
  await press(page, 'Retry');
  await sees(page, 'Failed in bootstrap');
});

test('an error goes once the next try succeeds', async ({ page, server }) => {
  await server.store(LOG, 'name=first');
  await page.goto(server.url);
  const rename = async (name) => {
    await press(page, 'Rename');
    await page.keyboard.type(name);
    await page.keyboard.press('Enter');
  };
  await failOnce(page, 'installs/*');
  await rename('second');
  await page.getByRole('alert').waitFor();
  await rename('third');
  await page.getByRole('link', { name: 'third' }).waitFor();
  assert.is(await page.getByRole('alert').count(), 0);

  await choose(page, 'Choose files', fileOf('shopping.txt', 'Buy milk'));
  await page.getByRole('alert').waitFor();
  await choose(page, 'Choose files', fileOf('install.log', LOG));
  await sees(page.locator('h1'), 'Failed in bootstrap');
  assert.is(await page.getByRole('alert').count(), 0);
});

test('whoever leaves an upload for another install stays there, and is told', async ({ page, server }) => {
  const id = await server.store(DEMO, 'name=other');
  await page.goto(server.url);
  await page.getByRole('link', { name: 'other' }).waitFor();
  const release = holdUploads(server.data);
  await choose(page, 'Choose files', fileOf('install.log', LOG));
  await page.getByRole('link', { name: 'other' }).click();
  await sees(page.locator('h1'), 'Completed in');
  release();
  await sees(page, 'Finished reading install.log');
  assert.ok(page.url().endsWith(id));
  await page.getByRole('link', { name: 'Open it' }).click();
  await sees(page.locator('h1'), 'Failed in bootstrap');
});

async function pasteInto(page, text) {
  await page.getByText('Paste text instead').click();
  await page.getByLabel('Pasted text').fill(text);
  await press(page, 'Read this text');
}

test('two pastes get names that tell them apart', async ({ page, server }) => {
  const paste = (text) => pasteInto(page, text);
  const nameless = 'level=fatal msg=Bootstrap failed to complete: timed out waiting for the condition';
  for (const text of [nameless, nameless, LOG, LOG]) {
    await page.goto(server.url);
    await paste(text);
    await page.locator('.verdict').waitFor();
  }
  const names = (await server.json('installs')).map(({ name }) => name).reverse();
  assert.equal(names, ['Paste: Failed in bootstrap', 'Paste: Failed in bootstrap (2)', names[2], `${names[2]} (2)`]);

  await paste(fixture('pastes/tables.txt'));
  page.once('dialog', (dialog) => dialog.accept());
  await press(page, 'Remove paste.txt');
  await page
    .getByRole('button', { name: /^Remove/ })
    .first()
    .waitFor({ state: 'detached' });
  await sees(page.locator('#uploads'), 'paste-2.txt');
  await paste(nameless);
  await sees(page.locator('#uploads'), 'paste-3.txt');
});

test('a paste that shows no outcome is named after what it does show', async ({ page, server }) => {
  for (const [text, name] of [
    ['level=error msg=the kettle cannot boil: permission denied', /^Paste: .*the kettle cannot boil/],
    ['level=info msg=Creating infrastructure resources...', /^Paste: 1 line$/],
  ]) {
    await page.goto(server.url);
    await pasteInto(page, text);
    await sees(page.locator('h1'), 'too little evidence');
    assert.match(await page.locator('.masthead .title').textContent(), name);
  }
});

test('removing the upload of the attempt that is shown leaves the timeline that remains', async ({ page, server }) => {
  const log = String(fixture('installer/reused-directory.log'));
  const second = log.indexOf('time="2023-06-02');
  const [id, body] = [await server.store(log.slice(0, second), 'filename=first.log'), log.slice(second)];
  await server.call(`installs/${id}/sources?filename=second.log&sameCluster=true`, { method: 'POST', body });
  await openInstall(page, server, id, 'attempt=2');
  await sees(page.locator('h1'), 'Completed');
  page.once('dialog', (dialog) => dialog.accept());
  await press(page, 'Remove second.log');
  await sees(page.locator('h1'), 'Failed in');
});

test('a refusal is a sentence, with its commands as code', async ({ page, server }) => {
  const [id, alert] = [await server.store(LOG), page.getByRole('alert')];
  for (const [view, words] of [
    ['year=soon', '“year” must be a whole number.'],
    ['attempt=0', '“attempt” must be at least 1.'],
    ['update=next', '“update” must be a whole number, or be latest.'],
    [`panel=search&q=${'a'.repeat(201)}`, '“q” must have at most 200 characters.'],
    ['panel=errors&level=loud', '“level” must be one of: warning, error.'],
    ['panel=search&regex=1&q=(kettle', 'missing closing ): (kettle.'],
  ]) {
    await page.goto(`${server.url}/#/installs/${id}?${view}`);
    await sees(alert, words);
  }
  await page.goto(server.url);
  await choose(page, 'Choose files', fileOf('shopping.txt', 'Buy milk'));
  await sees(alert.locator('code'), 'oc');
  assert.not.match(await alert.textContent(), '`');
});

test.run();
