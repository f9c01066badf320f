import * as assert from 'uvu/assert';
import { assertAccessible, browserSuite, openInstall, press, sees, viewOf } from '../support/browser.js';
import { crashing, errorLine, logPath, pod } from '../support/cluster.js';
import { tarOf } from '../support/files.js';
import { NS, POD, withPod } from '../support/planted.js';

const LAST_WORDS = 'cannot open the door';
// A crash loop would be a cause, which leads in place of the clues.
const failedOnce = pod(NS, POD, { state: crashing(88).lastState }, { phase: 'Failed' });
const log = { [logPath(NS, POD)]: errorLine(87, LAST_WORDS) };
const test = browserSuite('clues');

test('the best clue leads the page, and it and each link of its chain open their evidence', async ({
  page,
  server,
}) => {
  await openInstall(page, server, await server.store(await tarOf(withPod(failedOnce, log))));
  const [first, drawer] = [page.locator('.clues li').first(), page.locator('.pane:not([hidden])')];
  await page.locator('.lead').getByText(LAST_WORDS).click();
  await sees(drawer, 'last line before the container crashed');
  await page.getByRole('button', { name: /^Show all/ }).click();
  const links = await first.locator('.chain button').allTextContents();
  assert.ok(links.length >= 3, links.join());
  for (const [index, link] of links.entries()) {
    await press(first, link);
    await sees(drawer, link);
    assert.is((await viewOf(page)).sel, `clue/1/${index + 1}`);
  }
  await page.reload();
  await sees(drawer, links.at(-1));
  await assertAccessible(page);
});

test.run();
