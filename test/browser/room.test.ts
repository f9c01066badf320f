// What a laptop's screen shows at first, and how the drawer shares it.
import * as assert from 'uvu/assert';
import { demoFiles } from '../../ingest/sources/demo/demo.js';
import {
  assertAccessible,
  browserSuite,
  inSight,
  LAPTOP,
  nextFrame,
  openInstall,
  press,
  sees,
  settled,
} from '../support/browser.js';
import { bundleFiles } from '../support/bundle.js';
import { tarOf } from '../support/files.js';
import { troubled } from '../support/troubled.js';

const test = browserSuite('room', LAPTOP);
const large = await tarOf(demoFiles({ workers: 30 }));

test('the verdict, what leads to its evidence, and all phases are in the first view', async ({ page, server }) => {
  for (const archive of [large, await tarOf(bundleFiles()), await tarOf(troubled())]) {
    await openInstall(page, server, await server.store(archive));
    await settled(page);
    assert.is((await inSight(page, 'h1, .way-in')).length, 2);
    assert.is((await inSight(page, '.labels .phase')).length, 6);
  }
  await page.getByText('Show the evidence').click();
  await page.locator('.line[aria-current]').waitFor();
});

test('showing a chosen mark scrolls no further than the last lane', async ({ page, server }) => {
  const id = await server.store(large);
  const { marks } = (await server.json(`installs/${id}/timeline`)).lanes.at(-1);
  await openInstall(page, server, id, String(new URLSearchParams({ sel: marks[0].id, panel: 'evidence' })));
  await page.locator('.frame .selected').waitFor();
  await settled(page);
  const [chart, drawer] = [await page.locator('.chart').boundingBox(), await page.locator('.drawer').boundingBox()];
  assert.ok(chart.y + chart.height >= drawer.y - 1);
});

test('one zone is named throughout, and is the one that is chosen', async ({ page, server }) => {
  // In Kolkata this install crosses midnight.
  const id = await server.store(await tarOf(demoFiles({ start: '2024-09-10T18:00:00Z' })));
  await openInstall(page, server, id, 'time=local&all=1');
  await page.locator('.lead button').first().click();
  await page.locator('.line[aria-current]').waitFor();
  const ours = await page.locator('.verdict, .strip > div, .drawer .prose > p, .log-pane .status').allTextContents();
  assert.not.match(ours.join('\n'), 'UTC');
  assert.match(ours[0], /2024-09-11 00:\d\d:\d\d Asia\/(Kolkata|Calcutta)/);
});

test('a comparison has all phases of both in the first view, and their gaps on request', async ({ page, server }) => {
  const [a, b] = [await server.store(large), await server.store(await tarOf(demoFiles({ csrWait: 30 })))];
  await page.goto(`${server.url}/#/compare?a=${a}&b=${b}`);
  await page.locator('.legend li').first().waitFor();
  assert.is((await inSight(page, '.labels .phase')).length, 12);
  assert.is((await inSight(page, '.labels [title="Waiting for"]')).length, 2);
  await page.getByLabel('API outages and gaps').check();
  await sees(page.locator('.labels'), 'Gaps');
});

test('the drawer leaves room for lanes, can be resized and docked at the side, and stays so', async ({
  page,
  server,
}) => {
  await openInstall(page, server, await server.store(large));
  await page.locator('.lead button').click();
  const lanes = async () => (await settled(page), await inSight(page, '.labels .row')).length;
  const atFirst = await lanes();
  assert.ok(atFirst >= 12, `${atFirst} lanes`);

  const { y } = await page.locator('.drawer').boundingBox();
  await page.mouse.move(683, y);
  await page.mouse.down();
  await page.mouse.move(683, y + 120, { steps: 3 });
  await page.mouse.up();
  assert.ok((await lanes()) >= atFirst + 4);

  const lanesTop = async () => (await page.locator('.lanes').boundingBox()).y;
  const before = await lanesTop();
  await press(page, 'Dock at the side');
  assert.ok(Math.abs((await lanesTop()) - before) <= 1, 'the lanes stay where they were');
  await page.getByRole('separator').press('ArrowLeft');
  const docked = await page.locator('.drawer').boundingBox();
  assert.equal([docked.height, Math.round(docked.width / 13.66)], [768, 46]);
  assert.ok((await lanes()) >= 20);
  const frame = await page.locator('.frame').boundingBox();
  assert.ok(frame.x + frame.width <= docked.x, 'the chart makes way');
  await page.reload();
  assert.equal(await page.locator('.drawer').boundingBox(), docked);
  await assertAccessible(page);
});

test('labels are whole where there is room, and the legend explains every mark', async ({ page, server }) => {
  for (const archive of [await tarOf(bundleFiles()), large]) {
    const id = await server.store(archive);
    await openInstall(page, server, id);
    await settled(page);
    const labels = await page.locator('.frame text').allTextContents();
    const { milestones } = await server.json(`installs/${id}/timeline`);
    const diamonds = await page.locator('.frame .milestone').count();
    assert.is(diamonds, milestones.filter(({ at }) => at).length);
    assert.equal(
      labels.slice(0, diamonds).filter((label) => /…|: /.test(label)),
      [],
    );
    assert.not.match((await page.locator('.labels .row').allTextContents()).join(), '…');

    const looksOf = (selector) =>
      page.locator(selector).evaluateAll((all) =>
        all.map((one) => {
          const { fill } = one.ownerDocument.defaultView.getComputedStyle(one);
          return `${one.tagName} ${fill}`;
        }),
      );
    await nextFrame(page);
    const explained = await looksOf('.legend :is(rect, path)');
    assert.equal(
      (await looksOf('.frame :is(rect.mark, .milestone)')).filter((look) => !explained.includes(look)),
      [],
    );
  }
});

test('the start page uses the width of the screen', async ({ page, server }) => {
  await server.store(large);
  await page.goto(server.url);
  assert.ok((await page.locator('.installs').boundingBox()).width > 1200);
  assert.is((await inSight(page, '.dropzone, .installs .name')).length, 2);
});

test.run();
