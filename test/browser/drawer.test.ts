// The drawer keeps its reader's place, and shows what was asked for at any width.
import * as assert from 'uvu/assert';
import {
  assertAccessible,
  browserSuite,
  inSight,
  LAPTOP,
  openInstall,
  press,
  search,
  sees,
  settled,
  viewOf,
} from '../support/browser.js';
import { asYaml, errorLine, logPath, pod, podPath, wordFor } from '../support/cluster.js';
import { tarOf } from '../support/files.js';
import { until } from '../support/processes.js';
import { CONSOLE, troubled } from '../support/troubled.js';

const test = browserSuite('drawer', LAPTOP);

const PANTRY = logPath('apps', 'pantry-with-a-name-as-long-as-an-operators-5f6b7c8d9f-b4k7z');
const REFUSED = 'cannot reach the pantry behind the long corridor at the far end of the old house';
/** Twenty a second from minute 86, with a trace after the last. */
const refusals = Array.from({ length: 3200 }, (_, index) =>
  errorLine(
    86 + Math.floor(index / 20) / 60,
    `${REFUSED} on worker-${index % 2}: connection refused (try ${index + 1})`,
  ),
);
const others = Array.from({ length: 60 }, (_, index) => errorLine(40, `the ${wordFor(index + 700)} shelf is bare`));
const ended = pod('apps', 'kettle-5f6b7c8d9f-b4k7z', {
  restartCount: 1,
  state: { terminated: { exitCode: 3, reason: 'Error' } },
  lastState: { terminated: { exitCode: 2, reason: 'Error' } },
});
const archive = await tarOf({
  ...troubled(),
  [PANTRY]: `${refusals.join('')}\tat pantry.open()\n`,
  [logPath('apps', 'shelves-5f6b7c8d9f-b4k7z')]: others.join(''),
  [podPath(ended)]: asYaml(ended),
});

const open = async (page, server, view = {}) =>
  openInstall(page, server, await server.store(archive), String(new URLSearchParams(view)));
const shown = (page) => page.locator('.pane:not([hidden])');
const entry = (page, text) => shown(page).locator('.entry', { hasText: text });
const SELECTED = '.entry[aria-selected]';
const LINE = '.line[aria-current]';
const comesInSight = (page, selector, text) =>
  until(async () => (await inSight(page, selector)).some((one) => one.includes(text)));
const scrollOf = (list) => list.evaluate(({ scrollTop }) => scrollTop);

test('evidence shows its line in a narrow window, and no page scrolls sideways on a phone', async ({
  page,
  server,
}) => {
  const fits = () => page.evaluate('document.documentElement.scrollWidth <= innerWidth');
  await open(page, server, { panel: 'search', q: 'try 23)', file: PANTRY, line: 23 });
  for (const [width, height] of [
    [900, 700],
    [700, 700],
    [390, 800],
  ]) {
    await page.setViewportSize({ width, height });
    await page.reload();
    await page.locator(LINE).waitFor();
    await settled(page);
    assert.equal(await inSight(page, `${LINE} mark, [aria-label="Close the log"]`), ['✕', 'try 23)'], `at ${width}`);
    assert.ok(await fits(), `at ${width}`);
  }
  await press(page, 'Close the log');
  await comesInSight(page, '.entry mark', 'try 23)');
  await page.goto(server.url);
  await sees(page, '1 stored install');
  assert.ok(await fits(), 'the start page');
});

test('each tab is as it was left, also in a copy of the address', async ({ page, server }) => {
  const range = '2024-09-10T09:24:00Z,2024-09-10T09:30:00Z';
  await open(page, server, { panel: 'errors', range });
  await search(page, 'connection refused');
  await shown(page).getByLabel('Node').selectOption('worker-1');
  await sees(page, /^1,600 hits$/);
  await entry(page, '(try 1200)').click();
  await sees(page.locator(LINE), '(try 1200)');
  await settled(page);
  const hits = page.getByRole('listbox', { name: 'Hits' });
  const scrolled = await scrollOf(hits);

  await press(page, 'What else happened then?');
  await comesInSight(page, '.entry.anchor', '(try 1200)');
  assert.is(await shown(page).getByLabel('Node').inputValue(), '');
  await press(page, 'Search');
  await sees(page.locator(LINE), '(try 1200)');
  assert.is(await scrollOf(hits), scrolled);

  await page.reload();
  await comesInSight(page, SELECTED, '(try 1200)');
  assert.is(await shown(page).getByLabel('Node').inputValue(), 'worker-1');
  await press(page, 'Errors');
  await sees(shown(page), '09:24:00 to 09:30:00 UTC');
  assert.is((await viewOf(page)).range, range);
  await press(page, 'What else happened');
  await comesInSight(page, '.entry.anchor', '(try 1200)');
  await shown(page).getByRole('listbox').press('ArrowDown');
  await sees(page.locator(LINE), '(try 1201)');
  await assertAccessible(page);

  // A range that is chosen anew is for every tab, and closing the drawer forgets the rest.
  await press(page, 'Search');
  await page.keyboard.press('r');
  await press(page, 'What else happened');
  await shown(page).locator('.entry').first().waitFor();
  assert.is(await page.locator('.anchor').count(), 0);
  await press(page, 'Close the drawer');
  assert.not.match(page.url(), /worker-1|pantry/);
});

test('a link to a hit opens with that hit in view, on whichever page it is', async ({ page, server }) => {
  const id = await server.store(archive);
  for (const line of [23, 3000]) {
    await page.goto('about:blank');
    await openInstall(page, server, id, `panel=search&q=connection+refused&file=${PANTRY}&line=${line}`);
    await comesInSight(page, SELECTED, `(try ${line})`);
  }
  await page.keyboard.press('Enter');
  await sees(page.locator(LINE), '(try 3001)');
  await page.reload();
  await comesInSight(page, SELECTED, '(try 3001)');
});

test('E shows the neighbours of a hit, be it a line, a trace or an Event', async ({ page, server }) => {
  await open(page, server);
  // What was chosen earlier has a period of its own.
  await page.locator('.lead button').first().click();
  const neighbours = async (text, period) => {
    await search(page, text);
    await entry(page, text).click();
    await page.locator(LINE).first().waitFor();
    await page.keyboard.press('e');
    await sees(shown(page), period);
  };
  await neighbours('(try 2000)', '10:27:09 to 10:28:09 UTC');
  await comesInSight(page, '.entry.anchor', '(try 2000)');
  await page.keyboard.press('ArrowUp');
  await sees(page.locator(LINE), '(try 1999)');
  await neighbours('pantry.open', '10:28:09 to 10:29:09 UTC');
  await comesInSight(page, '.entry.anchor', 'pantry.open');
  await neighbours('Back-off restarting', '10:27:30 to 10:28:30 UTC');
  await until(async () => (await inSight(page, '.entry.after-anchor'))[0]?.startsWith('10:28:00'));

  await press(page, 'Show objects');
  await page.getByLabel('Kind', { exact: true }).selectOption('events');
  await press(page, 'BackOff');
  await press(page, 'What else happened then?');
  await sees(shown(page), '10:27:30 to 10:28:30 UTC');
});

test("a pattern gives all its lines, then the same place, and an Event's count adds up", async ({ page, server }) => {
  await open(page, server, { panel: 'errors' });
  const [patterns, lines] = [page.getByLabel('Error patterns'), page.getByLabel('Lines of the pattern')];
  await patterns.getByRole('button', { name: 'cannot reach the pantry' }).click();
  await sees(shown(page), '3,200 lines');
  await lines.evaluate((list) => list.scrollTo(0, 1e6));
  await entry(page, '(try 3200)').click();
  assert.is(await lines.getByRole('option').count(), 3200);
  await page.reload();
  await comesInSight(page, SELECTED, '(try 3200)');
  await press(page, '← All patterns');

  const last = patterns.getByRole('button', { name: 'shelf is bare' }).last();
  await last.scrollIntoViewIfNeeded();
  const scrolled = await scrollOf(patterns);
  assert.ok(scrolled > 500);
  for (const back of [() => press(page, '← All patterns'), () => page.goBack()]) {
    await last.click();
    await sees(shown(page), /: 1 line$/);
    await back();
    await last.and(page.locator(':focus')).waitFor();
    assert.is(await scrollOf(patterns), scrolled);
  }

  for (const [range, times] of [
    ['', '29'],
    ['&range=2024-09-10T10:00:00Z,2024-09-10T10:07:00Z', '7'],
  ]) {
    await page.goto(`${page.url().split('?')[0]}?panel=errors${range}`);
    const row = page.getByRole('row', { name: new RegExp(`^${times} .*Back-off`) });
    await row.getByRole('button').click();
    await sees(shown(page), `${times} times, in 1 row`);
    await sees(lines, `${times} times: `);
  }
});

test('a hit shows its message and its match, marked for text and for a regex', async ({ page, server }) => {
  await open(page, server);
  await search(page, 'CONNECTION refused (try 7)');
  await shown(page).locator('.entry').click();
  await sees(page.locator(`${LINE} mark`), 'connection refused (try 7)');
  assert.equal(await inSight(page, '.entry .before, .entry mark'), [
    `${REFUSED} on worker-0: `,
    'connection refused (try 7)',
  ]);

  await page.getByLabel('Regex').check();
  for (const [regex, match] of [
    ['(?P<how>ref\\w+) .try 77\\)', 'refused (try 77)'],
    ['gce:/+lab', 'gce://lab'],
  ]) {
    await search(page, regex);
    await shown(page).locator('.entry mark', { hasText: match }).click();
    await sees(page.locator(`${LINE} mark`), match);
  }
  await page.goto(`${page.url().split('?')[0]}?panel=pods&q=(&regex=1&file=${PANTRY}&line=5`);
  await sees(page.locator(LINE), '(try 5)');
});

test("a crashing pod's evidence opens at its container's state", async ({ page, server }) => {
  await open(page, server);
  await page.locator('.lead button').first().click();
  await page.locator('.quotes li', { hasText: 'CrashLoopBackOff' }).getByRole('button').click();
  await comesInSight(page, LINE, 'reason: CrashLoopBackOff');
  await press(page, 'Show pods');
  await press(page, ended.metadata.name);
  await comesInSight(page, LINE, 'exitCode: 3');
  await press(page, CONSOLE);
  await comesInSight(page, LINE, 'reason: CrashLoopBackOff');
  const { pods } = await server.json(`installs/${/installs\/(\w+)/.exec(page.url())[1]}/timeline`);
  assert.is(pods[0].evidence[0].pointer, `Pod/${CONSOLE} .status.containerStatuses[0].state`);
});

test('every time in the drawer follows the choice of elapsed time', async ({ page, server }) => {
  await open(page, server, { panel: 'around', cursor: '2024-09-10T10:26:00Z', file: PANTRY, line: 1 });
  await sees(page.locator('.log-pane .status'), '10:26:00 UTC');
  await sees(shown(page).first(), /UTC \(.*lines/);
  await page.getByLabel('Show times as').selectOption('elapsed');
  const heads = await shown(page).locator('.status').allTextContents();
  assert.is(heads.filter((one) => one.includes('+') && !one.includes('UTC')).length, 2, heads.join());
});

test.run();
