// The reader's place: in the address, in the history, and when the timeline changes under them.
import * as assert from 'uvu/assert';
import { demoFiles } from '../../ingest/sources/demo/demo.js';
import { browserSuite, DESKTOP, openInstall, pointIn, sees, settled, viewOf } from '../support/browser.js';
import { only, tarOf } from '../support/files.js';

const test = browserSuite('place');
const files = demoFiles({ workers: 30 });
const archive = await tarOf(files);
const topOf = async (page, lane) => (await page.locator(`.labels [title="${lane}"]`).boundingBox()).y;
const length = ({ from, to }) => Date.parse(to) - Date.parse(from);

test('a copied address opens at the lanes that were in view', async ({ page, server }) => {
  await openInstall(page, server, await server.store(archive));
  await page.getByRole('button', { name: /^Operators \dh/ }).click();
  await settled(page);
  await page.evaluate('scrollBy(0, 50)');
  await settled(page);
  const other = await page.context().browser().newPage(DESKTOP);
  await other.goto(page.url());
  await other.locator('.labels [title="ingress"]').waitFor();
  await settled(other);
  assert.ok(Math.abs((await topOf(other, 'ingress')) - (await topOf(page, 'ingress'))) <= 14, 'to half a lane');
  await other.close();
  await page.goBack();
  await page.waitForFunction('scrollY === 0');
});

test('Back undoes a run of key presses at once', async ({ page, server }) => {
  await openInstall(page, server, await server.store(archive), 'from=2024-09-10T09:20:00Z&to=2024-09-10T09:24:00Z');
  const before = await viewOf(page);
  for (let presses = 0; presses < 5; presses++) await page.keyboard.press('ArrowRight');
  assert.is((await viewOf(page)).from, '2024-09-10T09:24:00Z');
  await page.goBack();
  assert.equal(await viewOf(page), before);
  await page.keyboard.press('ArrowLeft');
  await page.goBack();
  assert.equal(await viewOf(page), before, 'and the next run is a step of its own');
});

test('a double click zooms to a mark, even one that the drawer would cover', async ({ page, server }) => {
  const id = await server.store(archive);
  await openInstall(page, server, id);
  await page.mouse.dblclick(...(await pointIn(page, 'Waiting for', 0.5)));
  await settled(page);
  const view = await viewOf(page);
  assert.ok(length(view) < 55 * 60_000 && !view.panel, JSON.stringify(view));

  await page.goBack();
  await settled(page);
  await page.mouse.click(...(await pointIn(page, 'Waiting for', 0.5)));
  await page.locator('.drawer').waitFor();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  assert.is((await viewOf(page)).from, view.from, 'a slow second click lands on the drawer, and still zooms');
});

test('a newer timeline is shown in place: view, scroll, selection and the open log stay', async ({ page, server }) => {
  const id = await server.store(await tarOf(only(files, /^must/)));
  await openInstall(page, server, id, 'from=2024-09-10T09:10:00Z&to=2024-09-10T10:00:00Z&lane=node/worker-2');
  await page.mouse.click(...(await pointIn(page, 'worker-20', 0.7)));
  await page.locator('.line[aria-current]').waitFor();
  await settled(page);
  await page.locator('.line[aria-current]').evaluate((line) => (line.dataset.seen = 'yes'));
  await page.getByLabel('Search all logs').fill('half a wo');
  const shown = async () => [await viewOf(page), await topOf(page, 'worker-20')];
  const before = await shown();

  await server.call(`installs/${id}/sources`, { method: 'POST', body: files['.openshift_install.log'] });
  await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))");
  await sees(page.locator('h1'), 'after the installer gave up');
  await settled(page);
  const after = await shown();
  assert.equal(after[0], before[0]);
  assert.ok(Math.abs(after[1] - before[1]) <= 1, 'though the verdict and the lanes above have grown');
  assert.is(await page.locator('.frame .selected, .line[data-seen]').count(), 2);
  await page.keyboard.type('rd');
  assert.is(await page.getByLabel('Search all logs').inputValue(), 'half a word');
});

test.run();
