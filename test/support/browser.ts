// A real Chromium, found on PATH or named by CHROMIUM.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { chromium } from 'playwright-core';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { serve } from './processes.js';
import { onPath, skippedSuite } from './programs.js';

export const executablePath = process.env.CHROMIUM || onPath('chromium', 'chromium-browser', 'google-chrome');

export const launch = () => chromium.launch({ executablePath, args: ['--disable-quic'] });
export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const DESKTOP = { viewport: { width: 1280, height: 800 }, timezoneId: 'Asia/Kolkata' };

/** Tests get `{ page, server }`, both fresh. An error in the page, or a breach of its policy, fails the test. */
export function browserSuite(name, screen = {}, serving = {}) {
  if (!executablePath) return skippedSuite(name, 'no Chromium on PATH or in CHROMIUM');
  const test = suite(name);
  let browser;
  test.before(async () => void (browser = await launch()));
  test.after(() => browser.close());
  const inPage = (title, body) =>
    test(title, async () => {
      const [server, page] = await Promise.all([serve(serving), browser.newPage({ ...DESKTOP, ...screen })]);
      const errors = [];
      page.setDefaultTimeout(20_000);
      page.on('pageerror', (error) => errors.push(error.stack));
      page.on(
        'console',
        (message) => /Content.Security.Policy|attribute/i.test(message.text()) && errors.push(message.text()),
      );
      try {
        await body({ page, server });
        assert.equal(errors, []);
      } finally {
        await Promise.all([page.close(), server.stop()]);
      }
    });
  return Object.assign(inPage, { run: test.run });
}

export const nextFrame = (page) =>
  page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');

export async function openInstall(page, server, id, view = '') {
  await page.goto(`${server.url}/#/installs/${id}${view && `?${view}`}`);
  await page.locator('.verdict h1').waitFor();
  await nextFrame(page);
}

export const viewOf = async (page) =>
  Object.fromEntries(new URLSearchParams((await page.evaluate('location.hash')).split('?')[1]));
export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
export const sees = (scope, text) => scope.getByText(text).filter({ visible: true }).first().waitFor();

/** Once the address has caught up with the scrolling. Timers fire in order, however busy the machine is. */
export async function settled(page) {
  await nextFrame(page);
  await page.evaluate('new Promise((done) => setTimeout(done, 300))');
  await nextFrame(page);
}

/** The texts of those that are on the screen, with nothing over them. */
export const inSight = (page, selector) =>
  page.locator(selector).evaluateAll((all) =>
    all
      .filter((one) => {
        const { x, top, bottom, width } = one.getBoundingClientRect();
        return [top + 2, bottom - 2].every((y) => one.contains(one.ownerDocument.elementFromPoint(x + width / 2, y)));
      })
      .map(({ textContent }) => textContent),
  );

export async function laneLabels(page) {
  await nextFrame(page);
  return page.locator('.labels .row.inner').allTextContents();
}

/** The middle of a lane, at a share of the chart's width. */
export async function pointIn(page, lane, share) {
  const [row, frame] = await Promise.all(
    [page.locator(`.labels [title="${lane}"]`), page.locator('.frame')].map((one) => one.last().boundingBox()),
  );
  return [frame.x + frame.width * share, row.y + row.height / 2];
}

export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  return { name: download.suggestedFilename(), content: readFileSync(await download.path()) };
}

export async function exported(page, format) {
  await press(page, 'Other formats');
  return downloaded(page, () => page.getByRole('button', { name: new RegExp(`^${format}`) }).click());
}

export async function search(page, text) {
  await page.getByLabel('Search all logs').fill(text);
  await page.keyboard.press('Enter');
}

export async function choose(page, label, files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, label)]);
  await chooser.setFiles(files);
}

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

export async function assertAccessible(page) {
  await page.evaluate(AXE);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate('axe.run()');
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    assert.equal(
      serious.map(({ id, nodes: [node] }) => `${colorScheme} ${id} ${node.html.slice(0, 120)}`),
      [],
    );
  }
  assert.ok(await page.evaluate('document.documentElement.scrollWidth <= innerWidth'), 'it fits 1280 px');
}
