// Finding one's way among the lanes, and reading what is written in them.
import * as assert from 'uvu/assert';
import { demoFiles } from '../../ingest/sources/demo/demo.js';
import { browserSuite, LAPTOP, nextFrame, openInstall, pointIn, settled, viewOf } from '../support/browser.js';
import { bundleFiles } from '../support/bundle.js';
import { asYaml, crashing, pod, podPath } from '../support/cluster.js';
import { tarOf } from '../support/files.js';
import { troubled } from '../support/troubled.js';

const test = browserSuite('lanes', LAPTOP);
const large = await tarOf(demoFiles({ workers: 60 }));

async function pressed(page, key) {
  await page.keyboard.press(key);
  await nextFrame(page);
  return (await viewOf(page)).sel;
}

test('↓ goes through filtered lanes to the operator, and from the filter straight to it', async ({ page, server }) => {
  const restarted = { ready: true, restartCount: 1, lastState: crashing(33).lastState };
  const own = pod('openshift-console', 'console-operator-6b7c8d9f5d-k2m4n', restarted, {}, { nodeName: 'master-0' });
  await openInstall(page, server, await server.store(await tarOf({ ...troubled(), [podPath(own)]: asYaml(own) })));
  await page.getByLabel('Filter lanes').fill('console');
  await page.locator('.lanes').focus();
  const visited = [];
  while (visited.length < 20 && !visited.at(-1)?.startsWith('operator/console@'))
    visited.push(await pressed(page, 'ArrowDown'));
  assert.equal([...new Set(visited)], visited);
  assert.ok(visited.some((id) => id.startsWith('node/master-0/pod/')));

  await pressed(page, 'ArrowUp');
  await page.getByLabel('Filter lanes').focus();
  assert.match(await pressed(page, 'ArrowDown'), /^operator\/console@/);
});

test('after PageDown, ↓ goes on from the lanes that are in sight', async ({ page, server }) => {
  await openInstall(page, server, await server.store(large));
  await page.locator('.lanes').focus();
  for (let turn = 0; turn < 2; turn++) {
    const from = await page.evaluate('scrollY');
    await page.keyboard.press('PageDown');
    while ((await page.evaluate('scrollY')) < from + 500) await nextFrame(page);
    await settled(page);
    const before = await page.evaluate('scrollY');
    assert.match(await pressed(page, 'ArrowDown'), /^node\/worker-/);
    await settled(page);
    assert.ok(Math.abs((await page.evaluate('scrollY')) - before) < 300, 'and the page stays there');
  }
});

test('a tooltip goes when its mark is scrolled or panned away', async ({ page, server }) => {
  await openInstall(page, server, await server.store(large));
  // A browser may or may not tell the page that a still pointer is now over something else.
  await page.evaluate("addEventListener('pointerleave', (event) => event.stopPropagation(), true)");
  for (const [share, move] of [
    [0.5, () => page.keyboard.press('d')],
    [0.4, () => page.evaluate('scrollBy(0, 100)')],
  ]) {
    await page.mouse.move(...(await pointIn(page, 'Waiting for', share)));
    await page.locator('.tooltip').waitFor();
    await move();
    await page.locator('.tooltip').waitFor({ state: 'hidden' });
  }
});

/** The labels that cross the edge of a bar, or touch another mark, a deadline or another label. */
const clashes = (page) =>
  page.locator('.frame svg').evaluate((plot) => {
    const [labels, boxes] = ['text', '.mark, .allowance, .milestone, .deadline, .open, .bound'].map((selector) =>
      [...plot.querySelectorAll(selector)].map((one) => Object.assign(one.getBBox(), { one })),
    );
    const lines = [...plot.querySelectorAll('.missed, .onset')].map((one) => Object.assign(one.getBBox(), { one }));
    return labels
      .filter(({ one: label, x, y, width, height }) => {
        const [middle, right] = [y + height / 2, x + width];
        const met = [...labels, ...boxes, ...lines].filter(
          (box) =>
            box.one !== label &&
            box.y < middle &&
            middle < box.y + box.height &&
            box.x < right - 0.5 &&
            x + 0.5 < box.x + box.width,
        );
        return met.some((box) => {
          if (!lines.includes(box)) return box.one.tagName !== 'rect' || box.x > x || box.x + box.width < right;
          return [-4, -2, 0, 2, 4].some((dy) => box.one.isPointInStroke({ x: box.x, y: middle + dy }));
        });
      })
      .map(({ one }) => one.textContent);
  });

test('no label runs over the edge of a bar, or over another mark', async ({ page, server }) => {
  for (const files of [demoFiles(), bundleFiles(), troubled()]) {
    await openInstall(page, server, await server.store(await tarOf(files)));
    for (const width of [1366, 900]) {
      await page.setViewportSize({ width, height: 2000 });
      for (const key of ['0', 'w', 'd', 'w']) {
        await pressed(page, key);
        assert.ok((await page.locator('.frame text').count()) > 5);
        assert.equal(await clashes(page), []);
      }
    }
  }
});

test.run();
