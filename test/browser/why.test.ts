// The first view says why: the root, its line, what to do, and the way down to it.
import { pathToFileURL } from 'node:url';
import * as assert from 'uvu/assert';
import { demoFiles } from '../../ingest/sources/demo/demo.js';
import {
  assertAccessible,
  browserSuite,
  exported,
  inSight,
  LAPTOP,
  nextFrame,
  openInstall,
  pointIn,
  press,
  sees,
  settled,
  viewOf,
} from '../support/browser.js';
import { fileOf, tarOf } from '../support/files.js';
import { CONSOLE, slowRollout, troubled } from '../support/troubled.js';
import { blockedDrain } from '../support/update.js';

const test = browserSuite('why', LAPTOP);
const [demo, crash] = [await tarOf(demoFiles({ workers: 30 })), await tarOf(troubled())];

const tiers = async (scope) =>
  (await scope.locator('.picture li').allInnerTexts()).map((text) => text.replace(/\s+/g, ' '));
const box = (page, name) => page.locator('.verdict .picture').getByRole('button', { name });
const evidence = (page) => page.getByRole('group', { name: 'Evidence' });
const marked = async (page) => (await settled(page), page.locator('.labels .marked').allTextContents());

const WAY_TO_CRASH = [
  'Operators phase',
  'waits for operator console not Available',
  'owns Deployment console',
  `owns Root pod ${CONSOLE} CrashLoopBackOff`,
];

test('the first view has the root, its line, what to do, its lane and its moment, none cut short', async ({
  page,
  server,
}) => {
  for (const archive of [demo, crash, await tarOf(blockedDrain())]) {
    await openInstall(page, server, await server.store(archive));
    for (const size of [LAPTOP.viewport, { width: 900, height: 1000 }]) {
      await page.setViewportSize(size);
      await settled(page);
      for (const part of ['h1', '.lead .next', '.picture .root', '.labels .root'])
        assert.is((await inSight(page, part)).length, 1, part);
      assert.ok((await inSight(page, '.lead .said')).length > 0);
      assert.match(await page.locator('.axis').textContent(), /First seen \d\d:\d\d/);
      const cut = await page
        .locator('.verdict *')
        .evaluateAll((all) => all.filter((one) => one.clientHeight > 0 && one.scrollHeight > one.clientHeight + 4));
      assert.is(cut.length, 0);
    }
  }
});

test('each step of the way opens its evidence and marks its lane', async ({ page, server }) => {
  await openInstall(page, server, await server.store(crash));
  assert.equal(await tiers(page), WAY_TO_CRASH);
  await box(page, /^Root/).click();
  await sees(page.locator('.line[aria-current]'), 'cannot open the door');
  assert.is((await marked(page))[0], 'Root: console pod');
  await assertAccessible(page);

  // A Deployment has no lane, so its operator's stands for it.
  for (const [name, heading] of [
    [/^operator console/, 'The console operator'],
    [/^Deployment/, 'Deployment openshift-console/console'],
  ]) {
    await box(page, name).click();
    await sees(evidence(page), heading);
    assert.equal(await marked(page), ['console']);
  }
  await page.reload();
  await sees(evidence(page), `Its trouble leads to pod openshift-console/${CONSOLE}`);
  await box(page, 'Operators phase').click();
  await sees(evidence(page), 'The install was waiting for the console operator.');
  await sees(page.locator('.chart [role=status]'), 'Operators: stalled');
});

test('victims and fellows are folded into counts, which list them and mark all their lanes', async ({
  page,
  server,
}) => {
  await openInstall(page, server, await server.store(demo));
  assert.equal(await tiers(page), [
    'Workers phase when the installer timed out',
    'waits for Root host worker-0 29 hosts alike 4 operators held up',
  ]);
  await box(page, /held up/).click();
  assert.equal((await marked(page)).sort(), ['authentication', 'console', 'ingress', 'monitoring']);
  await press(evidence(page), 'the ingress operator');
  // It is well by the end, but the picture is of the moment that the wait ran out.
  await sees(evidence(page), /when the installer timed out\. Unwell since .* leads to host worker-0/i);
});

test('any operator, node or pod can be asked why: at its lane, its mark, its row or its object', async ({
  page,
  server,
}) => {
  await page.setViewportSize({ width: 1366, height: 2000 });
  await openInstall(page, server, await server.store(crash));
  await page.locator('.labels [title="etcd"]').hover();
  await press(page.locator('.labels'), 'Why? etcd');
  await sees(evidence(page), 'It is well when the evidence ends.');

  await page.mouse.click(...(await pointIn(page, 'master-1', 0.9)));
  await press(evidence(page), 'Why? master-1');
  await sees(evidence(page), 'Node master-1');
  await page.mouse.click(...(await pointIn(page, 'console', 0.9)));
  await evidence(page).getByRole('button', { name: 'Why? console', exact: true }).waitFor();
  await page.keyboard.press('y');
  assert.equal((await tiers(evidence(page))).slice(1), WAY_TO_CRASH.slice(2));

  await press(page, 'Show pods');
  await page.getByRole('group', { name: 'Pods' }).getByRole('button', { name: CONSOLE, exact: true }).click();
  await press(page.locator('.related'), `Why? ${CONSOLE}`);
  await sees(evidence(page), 'Its trouble leads no further.');
  await press(page, 'Show pods');
  await press(page.getByRole('group', { name: 'Pods' }), `Why? ${CONSOLE}`);
  await sees(page.locator('.line[aria-current]'), 'cannot open the door');
});

test('what is off the way that leads is asked of the server, and opens at its own line', async ({ page, server }) => {
  const files = troubled({ waiting: { console: 'No replicas', insights: 'The upload was refused' } });
  await openInstall(page, server, await server.store(await tarOf(files)), 'filter=insights');
  await press(page.locator('.labels'), 'Why? insights');
  await sees(evidence(page).locator('.said'), 'The upload was refused');
  await sees(page.locator('.line[aria-current]'), 'lastTransitionTime');
  assert.equal(await marked(page), ['insights']);
});

test('trouble that began long after the install opens the chart there', async ({ page, server }) => {
  const files = troubled({ waiting: { console: 'No replicas' }, completed: 19 });
  await openInstall(page, server, await server.store(await tarOf(files)));
  await settled(page);
  assert.equal(await inSight(page, '.labels .root'), ['Root: console pod']);
  assert.match(await page.locator('.axis').textContent(), 'First seen 10:00:00');
  const lastHours = page.getByRole('button', { name: 'Last hours' });
  assert.is(await lastHours.getAttribute('aria-pressed'), 'true');
  await lastHours.click();
  await page.reload();
  await sees(page.locator('.frame'), 'Install complete');
});

test('the HTML and SVG exports have the same picture', async ({ page, server }) => {
  await openInstall(page, server, await server.store(crash));
  await page.getByLabel('Redact', { exact: true }).uncheck();
  const [html, svg] = [await exported(page, 'HTML'), await exported(page, 'SVG')];
  await page.goto(pathToFileURL(fileOf('why.html', html.content)).href);
  assert.equal(await tiers(page), WAY_TO_CRASH);
  await box(page, /^Root/).click();
  await sees(evidence(page), 'cannot open the door');
  assert.is((await marked(page))[0], 'Root: console pod');
  await page.goto(pathToFileURL(fileOf('why.svg', svg.content)).href);
  for (const words of [
    'waits for',
    'Deployment console',
    `Root: pod ${CONSOLE}`,
    'Root: console pod',
    'Trouble first seen',
  ])
    await sees(page, words);
});

test("a slow install's delays are a sentence each, and a click shows the rest", async ({ page, server }) => {
  const { 'must-gather/timestamp': stamp, ...rest } = troubled({ completed: 40 });
  const well = Object.entries(rest).filter(([path]) => !path.includes('openshift-console'));
  const files = { 'must-gather/timestamp': stamp, ...Object.fromEntries(well), ...slowRollout };
  await openInstall(page, server, await server.store(await tarOf(files)));
  await nextFrame(page);
  const delays = await page.locator('.verdict [data-id^="finding/"] > button').allInnerTexts();
  assert.ok(delays.length > 1);
  for (const delay of delays) assert.match(delay.split('\n')[0], /^(Slow|Wait) The install waited [^.]+\.\s*$/);
  await page.locator('.lead button').click();
  await sees(evidence(page), 'They were triggered as follows');
  assert.match((await viewOf(page)).sel, 'kube-apiserver-rollout');
});

test.run();
