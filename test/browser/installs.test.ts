import * as assert from 'uvu/assert';
import { demoFiles } from '../../ingest/sources/demo/demo.js';
import { assertAccessible, browserSuite, laneLabels, press, sees, viewOf } from '../support/browser.js';
import { fixture, tarOf } from '../support/files.js';
import { FLEET, installerLog } from '../support/fleet.js';

const test = browserSuite('installs');
const storeDemo = async (server, name, scenario) => server.store(await tarOf(demoFiles(scenario)), `name=${name}`);
const names = (page) => page.locator('.installs .name').allTextContents();

test('the list shows spreads, filters, renames and deletes', async ({ page, server }) => {
  for (const csrWait of [0, 1, 2]) await storeDemo(server, `quick-${csrWait}`, { csrWait });
  await server.store(fixture('installer/terminal.txt'), 'name=pasted');
  const slow = await storeDemo(server, 'slow');
  await page.goto(server.url);
  await sees(page, '5 stored installs');
  assert.match(await page.locator('.statistics').textContent(), /Workers4\d+m/);
  assert.match(await page.locator('.installs .picture').first().getAttribute('aria-label'), 'Workers: 44m53s');
  await assertAccessible(page);

  await page.getByLabel('Outcome').selectOption('failed');
  assert.equal(await names(page), ['pasted']);
  await page.goBack();
  await page.getByLabel('Cause').selectOption('csr-pending');
  assert.equal(await names(page), ['slow']);
  await press(page, 'Rename');
  await page.keyboard.type('us-east4');
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: 'us-east4' }).click();
  await sees(page, 'Workers took 44m53s. The median of 3 other stored vsphere 4.16 installs is 4m53s.');

  await page.goBack();
  page.once('dialog', (dialog) => dialog.accept());
  await press(page, 'Delete');
  await sees(page, '4 stored installs');
  assert.equal(await viewOf(page), {}, 'a filter that nothing matches any more is taken off');
  await page.goto(`${server.url}/#/installs/${slow}`);
  await sees(page, 'No stored install');
});

test('two installs are compared on one elapsed axis', async ({ page, server }) => {
  await storeDemo(server, 'quick', { csrWait: 0, start: '2024-01-15T22:00:00Z' });
  await storeDemo(server, 'slow');
  await page.goto(server.url);
  for (const name of ['quick', 'slow']) await page.getByLabel(`Compare ${name}`).check();
  await press(page, 'Compare two');
  await sees(page.locator('h1'), /workers/i);
  assert.match(await page.locator('.figures').nth(1).textContent(), 'Workers3m53s44m53s+41m');
  await assertAccessible(page);

  await page
    .getByRole('button', { name: /^Masters/ })
    .first()
    .click();
  await page.locator('.lanes').last().scrollIntoViewIfNeeded();
  assert.ok((await laneLabels(page)).includes('master-0'));
  const lefts = await page
    .locator('.lanes')
    .evaluateAll((all) => all.map((lanes) => lanes.querySelector('.phase-done')?.getAttribute('x')));
  assert.ok(lefts[0] && lefts[0] === lefts[1], 'months apart, they start at the same place');
});

test('a tick that is filtered out does not stand in the way of a comparison', async ({ page, server }) => {
  const ids = [];
  for (const one of FLEET.slice(2, 5)) ids.push(await server.store(installerLog(one), `name=${one.name}`));
  await page.goto(server.url);
  const compare = page.getByRole('button', { name: 'Compare two' });
  await page.getByLabel('Compare elm1').check();
  await page.getByLabel('Outcome').selectOption('failed');
  await page.getByLabel('Compare cedar').check();
  assert.is(await compare.getAttribute('title'), 'elm1 and cedar');
  await page.getByLabel('Compare damson').check();
  await compare.click();
  await sees(page, 'They have different faults');
  assert.equal(await viewOf(page), { a: ids[0], b: ids[1] });
});

test('the focus is on the name after a rename, kept or not', async ({ page, server }) => {
  await server.store(installerLog(), 'name=first');
  await page.goto(server.url);
  for (const [typed, key] of [
    ['second', 'Enter'],
    ['third', 'Escape'],
  ]) {
    await press(page, 'Rename');
    await page.keyboard.type(typed);
    await page.keyboard.press(key);
    await page.locator('a:focus', { hasText: 'second' }).waitFor();
  }
  assert.is((await server.json('installs'))[0].name, 'second');
});

test('the statistics say that they leave out the demo', async ({ page, server }) => {
  await server.call('demo', { method: 'POST' });
  await server.store(installerLog());
  await page.goto(server.url);
  await sees(page, 'Statistics need two installs, and leave out the demo');
});

test.run();
