// The next questions, answered by the page alone.
import * as assert from 'uvu/assert';
import { assertAccessible, browserSuite, openInstall, pointIn, press, sees } from '../support/browser.js';
import { tarOf } from '../support/files.js';
import { CONSOLE, LAST_WORDS, slowRollout, troubled } from '../support/troubled.js';

const test = browserSuite('inspect');
const shown = (page) => page.locator('.pane:not([hidden])');
const current = (page) => shown(page).locator('.line[aria-current]');

test('which pods fail, on which nodes, with what last words', async ({ page, server }) => {
  await page.setViewportSize({ width: 1280, height: 1000 });
  await openInstall(page, server, await server.store(await tarOf(troubled())));
  await page.locator(`.labels .pod[title="${CONSOLE}"]`).first().waitFor();
  await press(page, 'Show pods');
  const row = page.getByRole('row', { name: CONSOLE });
  for (const words of ['CrashLoopBackOff, 9 restarts', 'worker-1', LAST_WORDS]) await sees(row, words);
  await press(row, 'previous');
  await sees(current(page), LAST_WORDS);
  await press(row, CONSOLE);
  await sees(current(page), 'reason: CrashLoopBackOff');
  await sees(shown(page), '1 Event');
  await assertAccessible(page);
  await press(page, `ReplicaSet/${CONSOLE.slice(0, -6)}`);
  await sees(shown(page), 'Deployment/console (not collected)');
});

test("the network type, and a Machine's provider id by browsing and by search", async ({ page, server }) => {
  await openInstall(page, server, await server.store(await tarOf(troubled())));
  await press(page, 'Show settings');
  await press(page, 'Network type');
  await sees(current(page), 'networkType: OVNKubernetes');
  await press(page, 'Show objects');
  await page.getByLabel('Kind', { exact: true }).selectOption('machines');
  await sees(shown(page), 'gce://lab/zone-a/worker-1');
  await page.getByLabel('Search all logs').fill('gce:/+lab');
  await page.keyboard.press('Enter');
  await page.getByLabel('Regex').check();
  await shown(page).locator('.entry').click();
  await sees(current(page), 'providerID');
});

test('what happened in a range, and why the rollout took so long', async ({ page, server }) => {
  const id = await server.store(await tarOf({ ...troubled({ completed: 40 }), ...slowRollout }));
  await openInstall(page, server, id, 'from=2024-09-10T09:24:00Z&to=2024-09-10T09:36:00Z');
  await sees(page.locator('.verdict'), 'rollout, through 3 revisions');
  await page.mouse.click(...(await pointIn(page, 'API timing out', 0.25)));
  await sees(shown(page), '10 components logged at least 90 failed requests');
  const { x, y, width } = await page.locator('.axis').boundingBox();
  await page.mouse.move(x + 1, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + 10, { steps: 3 });
  await page.mouse.up();
  const row = page.getByRole('row', { name: 'cannot sync' });
  assert.equal((await (await row.waitFor(), row).getByRole('cell').allTextContents()).slice(0, 2), ['90', 'new']);
  await assertAccessible(page);
  await row.getByRole('button').click();
  await shown(page).locator('.entry').first().click();
  await sees(current(page), 'cannot sync');
});

test('a search with no hits says what it did not search', async ({ page, server }) => {
  const files = { ...troubled(), 'must-gather/audit_logs/kettle-audit.log': 'marmalade\n' };
  await openInstall(page, server, await server.store(await tarOf(files)));
  await page.keyboard.press('/');
  await page.keyboard.type('marmalade');
  await page.keyboard.press('Enter');
  await sees(shown(page), '1 file skipped (audit logs): audit_logs/kettle-audit.log');
  await assertAccessible(page);
});

test.run();
