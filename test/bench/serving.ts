import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { DESKTOP, executablePath, launch, nextFrame, openInstall } from '../support/browser.js';
import { scratch, tarOf } from '../support/files.js';
import { serve, shiftline } from '../support/processes.js';
import { updating } from '../support/update.js';
import { crowded, writeArchive } from './generate.js';
import { imported, inTurns, median, ratio, row, timed, uploading } from './measure.js';

const ms = (value) => `${value.toFixed(value < 20 ? 2 : 0)} ms`;
const store = async (server, file) => (await shiftline(['import', file, '--data', server.data])).stdout.trim();

async function withBrowser(work) {
  if (!executablePath) return row('Chromium', 'not on PATH');
  const [server, browser] = await Promise.all([serve(), launch()]);
  await work(server, browser).finally(() => Promise.all([server.stop(), browser.close()]));
}

export const benchOpen = (file) =>
  withBrowser(async (server, browser) => {
    const [{ seconds }] = inTurns(3, [() => imported(file)]);
    const id = await store(server, file);
    const times = [];
    for (let round = 0; round < 7; round++) {
      // A new context has nothing cached. Its clock starts with the navigation.
      const page = await browser.newPage(DESKTOP);
      await pause(500);
      await page.addInitScript(`window.drawn = new Promise((done) => (function look() {
        if (document.querySelector('.frame .mark')) requestAnimationFrame(() => done(performance.now()));
        else requestAnimationFrame(look);
      })())`);
      await page.goto(`${server.url}/#/installs/${id}`, { waitUntil: 'commit' });
      times.push(await page.evaluate('drawn'));
      await page.close();
    }
    row('stored install to a drawn timeline', ms(median(times)), ratio(median(times), seconds * 1000, 'its import'));
  });

/** Seconds from the upload's start, by the page's clock: until the phases are drawn, and until the install is stored. */
async function uploadInPage(browser, file, cli) {
  const [server, page] = await Promise.all([serve({ cli }), browser.newPage(DESKTOP)]);
  await page.goto(server.url);
  await page.locator('input[type=file]').first().waitFor({ state: 'attached' });
  await page.evaluate(`window.times = new Promise((done) => addEventListener('change', () => {
    const [began, times] = [performance.now(), []];
    const drawn = () => document.querySelector('.frame .mark');
    const stages = [drawn, () => drawn() && document.querySelector('input.search:enabled')];
    new MutationObserver(() => {
      while (stages[0]?.()) {
        stages.shift();
        requestAnimationFrame(() => times.push((performance.now() - began) / 1000) === 2 && done(times));
      }
    }).observe(document.body, { childList: true, subtree: true });
  }, { capture: true })), 0`);
  await pause(1000);
  await page.locator('input[type=file]').first().setInputFiles(file);
  const times = await page.evaluate('times');
  await Promise.all([page.close(), server.stop()]);
  return times;
}

export async function benchDrawing(file, { against, rounds = 5 }) {
  if (!executablePath) return row('Chromium', 'not on PATH');
  const [browser, runs] = [await launch(), []];
  for (let round = 0; round < rounds; round++)
    runs.push([
      timed(() => ['gzip', '-dcf', file]).seconds,
      ...(await uploadInPage(browser, file)),
      ...(against ? await uploadInPage(browser, file, against) : []),
    ]);
  await browser.close();
  const [floor, phases, whole, other] = runs[0].map((_, at) => median(runs.map((run) => run[at])));
  const line = (name, time, more = '') => row(name, `${time.toFixed(2)} s`, ratio(time, floor, 'gzip') + more);
  line("from an upload's start to drawn phases", phases, against && `, ${ratio(phases, other, "the other build's")}`);
  line('to the whole timeline', whole);
  if (against) line("the other build's, to drawn phases", other);
}

const FRAMES = 120;

/** The main thread's time for one frame, script, layout and paint together, while zooming in and out and panning. */
async function frameCost(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  const busy = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;
  const before = await busy();
  await page.evaluate(`(async () => {
    const plot = document.querySelector('.frame svg');
    for (let frame = 0; frame < ${FRAMES}; frame++) {
      const turn = [{ deltaY: -4, ctrlKey: true }, { deltaX: 8 }, { deltaX: -8 }, { deltaY: 4, ctrlKey: true }][Math.floor((frame * 4) / ${FRAMES})];
      plot.dispatchEvent(new WheelEvent('wheel', { ...turn, clientX: 700, clientY: 400, bubbles: true, cancelable: true, view: window }));
      await new Promise(requestAnimationFrame);
    }
  })()`);
  return (((await busy()) - before) * 1000) / FRAMES;
}

export const benchFrames = () =>
  withBrowser(async (server, browser) => {
    const large = await store(server, await writeArchive(join(scratch(), 'a.tar.gz'), crowded()));
    const { nodes, events } = await server.json(`installs/${large}/export`);
    const { id: demo } = await server.json('demo', { method: 'POST' });
    const pool = await server.store(await tarOf(updating({ now: 250, workers: 500, atOnce: 20 })));
    const costs = { [demo]: [], [large]: [], [pool]: [] };
    for (const id of [1, 2, 3].flatMap(() => [demo, large, pool])) {
      const page = await browser.newPage(DESKTOP);
      await openInstall(page, server, id);
      // To where lanes fill the screen: among the workers of the large ones.
      await page.evaluate('scrollTo(0, (document.body.scrollHeight - innerHeight) / 2)');
      await nextFrame(page);
      costs[id].push(await frameCost(page));
      await page.close();
    }
    const base = median(costs[demo]);
    const beside = (label, id) => row(label, ms(median(costs[id])), ratio(median(costs[id]), base, 'the demo'));
    row('frame of pan and zoom, demo', ms(base));
    beside(`${nodes.length} nodes and ${events.length.toLocaleString('en-US')} events`, large);
    beside('an update of a pool of 500 nodes', pool);
  });

export async function benchLatency(file) {
  const server = await serve();
  const { id } = await server.json('demo', { method: 'POST' });
  async function latencies(goOn) {
    const times = [];
    while (goOn(times)) {
      const began = performance.now();
      await (await server.call(`installs/${id}/timeline`)).arrayBuffer();
      times.push(performance.now() - began);
      await pause(10);
    }
    return times;
  }
  await latencies(({ length }) => length < 100);
  const [idle, busy] = [[], []];
  for (let round = 0; round < 3; round++) {
    idle.push(...(await latencies(({ length }) => length < 100)));
    const upload = spawn('curl', uploading(file, server));
    const ended = once(upload, 'close');
    busy.push(...(await latencies(() => upload.exitCode === null)));
    if ((await ended)[0] !== 0) throw new Error('The upload failed.');
  }
  await server.stop();
  row('API latency, idle', ms(median(idle)));
  row('during an upload', ms(median(busy)), ratio(median(busy), median(idle), 'idle'));
}
