import * as assert from 'uvu/assert';
import { assertAccessible, browserSuite, openInstall, sees, viewOf } from '../support/browser.js';
import { tarOf } from '../support/files.js';
import { CONSOLE, troubled } from '../support/troubled.js';

const test = browserSuite('health');

test('what is unwell stands beside a completed install, a click from the log that says why', async ({
  page,
  server,
}) => {
  const files = troubled({ waiting: { console: 'No replicas' }, completed: 40 });
  await openInstall(page, server, await server.store(await tarOf(files)));
  const [verdict, drawer] = [page.locator('.verdict'), page.locator('.pane:not([hidden])')];
  await sees(verdict, 'Completed in');
  await sees(verdict, 'Unwell when it was gathered: the console operator');
  await sees(verdict.locator('.lead'), `Pod openshift-console/${CONSOLE} is unwell`);
  await sees(verdict.locator('.lead .said'), 'cannot open the door');
  await sees(verdict.locator('.lead .next'), `oc describe pod -n openshift-console ${CONSOLE}`);
  await verdict.getByText('How it stood').click();
  await verdict.locator('.health li', { hasText: CONSOLE }).first().getByRole('button').click();
  await sees(drawer, 'cannot open the door');
  assert.is((await viewOf(page)).sel, 'health/1');
  await page.reload();
  await sees(drawer, 'cannot open the door');
  await assertAccessible(page);
});

test.run();
