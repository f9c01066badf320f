import * as assert from 'uvu/assert';
import {
  assertAccessible,
  browserSuite,
  downloaded,
  laneLabels,
  openInstall,
  press,
  sees,
  viewOf,
} from '../support/browser.js';
import { minute } from '../support/cluster.js';
import { tarOf } from '../support/files.js';
import { blockedDrain, klog, NEW, OLD, updating } from '../support/update.js';

const test = browserSuite('updates');

test('a blocked drain leads from the verdict to the line that names the pod', async ({ page, server }) => {
  await openInstall(page, server, await server.store(await tarOf(blockedDrain())));
  await sees(page, `The update from ${OLD} to ${NEW} is stuck in the workers phase`);
  await page.locator('.verdict').getByText('The pod shop/ledger-0 cannot be evicted').click();
  const drawer = page.locator('.pane:not([hidden])');
  await sees(drawer, 'error when evicting pods/"ledger-0" -n "shop"');
  await sees(page.locator('.labels'), 'Drain of worker-1');
  // Not quoted by the finding, so it comes from the log itself.
  await sees(drawer, 'router-7c9d');
  assert.match((await viewOf(page)).file, 'machine-config-controller');
  await page.reload();
  await sees(drawer, 'router-7c9d');
  await assertAccessible(page);
  const { content } = await downloaded(page, () => press(page, 'Export JSON'));
  assert.is(JSON.parse(content.toString()).update.outcome, 'stuck');
});

test('the strip leads to the install, to an earlier update, and to a comparison', async ({ page, server }) => {
  await openInstall(page, server, await server.store(await tarOf(updating({ now: 120 }))));
  const strip = page.getByRole('navigation', { name: 'Install and updates' });
  await sees(page, 'Completed in 30m');
  await strip.getByRole('button', { name: OLD }).click();
  await sees(page, `to ${OLD} completed in 1h04m`);
  await strip.getByRole('button', { name: NEW }).click();
  await strip.getByRole('link', { name: 'Compare with the one before' }).click();
  await sees(page, 'Swap A and B');
  await sees(page, `from ${OLD} to ${NEW} completed`);
  await page.goBack();
  await press(strip, 'Install');
  await sees(page, 'Completed in 30m');
});

test('operators that are done are folded while nodes are awaited, and stay open once opened', async ({
  page,
  server,
}) => {
  const files = blockedDrain();
  const path = Object.keys(files).find((one) => one.endsWith('clusteroperators.yaml'));
  const own = files[path].split(/^(?=- )/m).find((one) => one.includes('name: ingress'));
  files[path] = files[path].replace(
    own,
    [...'abcdefgh'].map((letter) => own.replace('name: ingress', `name: widget-${letter}`)).join(''),
  );
  await openInstall(page, server, await server.store(await tarOf(files)));
  assert.not.ok((await laneLabels(page)).includes('etcd'));
  await page.getByLabel('Filter lanes').fill('etcd');
  assert.equal(await laneLabels(page), ['etcd'], 'a filter opens its group');
  await page.goBack();
  for (const name of ['Release', 'Operators']) await page.getByRole('button', { name, expanded: false }).click();
  await page.reload();
  await page.locator('.verdict h1').waitFor();
  assert.ok((await laneLabels(page)).includes('etcd'));
});

test('the last of many updates stays in sight beside the install, whose axis has years', async ({ page, server }) => {
  const YEAR = 365 * 24 * 60;
  const earlier = Array.from({ length: 70 }, (_, index) => {
    const start = -YEAR - index * 10_000;
    return {
      version: `4.14.${70 - index}`,
      state: 'Completed',
      startedTime: minute(start),
      completionTime: minute(start + 60),
    };
  });
  const change = (one, name) => name === 'ClusterVersion/version' && one.status.history.push(...earlier);
  await openInstall(page, server, await server.store(await tarOf(blockedDrain(130, { change }))));
  const strip = page.getByRole('navigation', { name: 'Install and updates' });
  for (const name of [/^Install/, /^4\.14\.20 /]) {
    await strip.getByRole('button', { name }).click();
    await strip.locator('[aria-current]').filter({ hasText: name }).waitFor();
    const { x, width } = await strip.getByRole('button', { name: /stuck$/ }).boundingBox();
    assert.ok(x > 0 && x + width < 1280, `${name}: at ${x}`);
  }
  await openInstall(page, server, (await server.json('installs'))[0].id, 'update=0&from=2022-01-01&to=2024-09-01');
  await sees(page.locator('.axis'), /^2023-\d\d-\d\d$/);
});

test('the nodes that an update is waiting for come before those that are done', async ({ page, server }) => {
  await page.setViewportSize({ width: 1280, height: 2000 });
  await openInstall(page, server, await server.store(await tarOf(updating({ now: 76, workers: 5 }))));
  const workers = (await laneLabels(page)).filter((label) => label.startsWith('worker-'));
  assert.equal(workers, ['worker-3', 'worker-0', 'worker-1', 'worker-2', 'worker-4']);
  await openInstall(page, server, await server.store(await tarOf(updating({ now: 71, workers: 5, events: false }))));
  await sees(page.locator('.frame'), 'Draining when collected');
});

test('a replay waits for what the cursor said, though the times are only bounds', async ({ page, server }) => {
  // Only that they were updated by the time that the nodes began is known of these.
  const change = (one, name) =>
    /Operator\/(console|network)/.test(name) && (one.status.conditions[1].lastTransitionTime = minute(-999));
  const id = await server.store(await tarOf(updating({ now: 66, events: false, change })));
  await openInstall(page, server, id, `cursor=${minute(30)}&panel=moment`);
  await sees(page.locator('.drawer'), /was waiting for .*network/);
  await press(page, 'Verdict as of then');
  await sees(page.locator('.verdict'), 'It is waiting for the operators');
  await openInstall(page, server, id, `asOf=${minute(30)}&cursor=${minute(30)}&panel=moment`);
  await sees(page.locator('.drawer'), 'was waiting for the operators');
});

test('a paste that may be from either can be read as an update', async ({ page, server }) => {
  await openInstall(page, server, await server.store(klog(50, 'E', 'Marking Degraded due to: disk is full')));
  await press(page, 'Update');
  await sees(page, 'The machine-config daemon cannot update a node');
});

test('a paste with no times says how nodes and operators stand, and no more than it shows', async ({
  page,
  server,
}) => {
  const tables = `dns   ${NEW}   True   False   True   60d
machine-config   ${OLD}   True   True   False   60d
master-0   Ready,SchedulingDisabled   master   60d   v1.28.8
master-1   Ready   master   60d   v1.29.7
worker-0   Ready   worker   60d   v1.28.8`;
  await openInstall(page, server, await server.store(tables), 'update=1');
  const rows = [/^master-0 .*master draining$/, /^dns .*updated, degraded or unavailable$/, 'Workers not started'];
  for (const name of rows) await page.getByRole('row', { name, exact: true }).waitFor();
  await openInstall(page, server, await server.store(klog(50, 'E', 'cannot open /etc/motd')), 'update=1');
  await sees(page, 'cannot open /etc/motd');
  assert.not.match(await page.locator('body').innerText(), /running/i);
});

test.run();
