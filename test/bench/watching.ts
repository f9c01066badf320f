// What a watch costs as changes and heartbeats multiply. The cluster stays the same size.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { until } from '../support/processes.js';
import { scriptedApi } from '../support/scripted-api.js';
import * as story from '../support/story.js';
import { heartbeat, installDirectory, objectsIn, watching } from '../support/watching.js';
import { ratio, row, TELL_USAGE } from './measure.js';

/** About as many as a single-node install has, in about its mix: of nine, six are of Events and two of pods. */
const CHANGES = 7000;
const [OPERATORS, PODS, MINUTES] = [33, 200, 40];
/** Every run takes as long, since what is stored in one flush is packed together. */
const [STEPS, REST] = [700, 200];

function event(number, minute) {
  // Each recurs three times, and one in five is a warning.
  const own = Math.floor(number / 3);
  const isWarning = own % 5 === 0;
  return story.object('v1', 'Event', `pod-${own % PODS}.${own}`, minute, {
    metadata: { namespace: `openshift-${own % OPERATORS}` },
    type: isWarning ? 'Warning' : 'Normal',
    reason: isWarning ? 'Unhealthy' : 'Pulled',
    message: isWarning ? `Readiness probe failed: 10.128.0.${own % 250}:8443 refused` : `Pulled image in ${own}ms`,
    involvedObject: { kind: 'Pod', name: `pod-${own % PODS}` },
    firstTimestamp: story.at(minute),
    lastTimestamp: story.at(minute),
    count: 1 + (number % 3),
  });
}

const pod = (number, minute) =>
  story.object('v1', 'Pod', `pod-${number % PODS}`, 12, {
    metadata: { namespace: `openshift-${(number % PODS) % OPERATORS}`, annotations: { change: `change-${number}` } },
    spec: { nodeName: 'master-0', containers: [{ name: 'main', image: 'registry.example.com/release' }] },
    status: {
      phase: 'Running',
      containerStatuses: [{ name: 'main', ready: true, state: { running: { startedAt: story.at(minute) } } }],
    },
  });

function change(index, minute) {
  const [round, turn] = [Math.floor(index / 9), index % 9];
  if (turn < 6) return event(6 * round + turn, minute);
  if (turn < 8) return pod(2 * round + turn - 6, minute);
  return story.unavailable(`operator-${round % OPERATORS}`, `Waiting for revision ${round}`, 12);
}

function beat(index, minute) {
  if (index % 2) return heartbeat(minute);
  const [node] = objectsIn(story.node('master-0', 8, 11));
  node.status.conditions[0].lastHeartbeatTime = story.at(minute);
  return node;
}

async function watched(changes, heartbeats) {
  const api = await scriptedApi();
  api.put(story.PAST_BOOTSTRAP);
  const watch = await watching(installDirectory(api.kubeconfig()), {
    env: { NODE_OPTIONS: `--import=${TELL_USAGE}` },
  });
  await until(() => api.follows('nodes', 'clusteroperators', 'pods', 'events', 'leases'));
  for (let step = 0; step < STEPS; step++) {
    const minute = 20 + (MINUTES * step) / STEPS;
    const share = (all, make) =>
      Array.from({ length: all / STEPS }, (_, at) => make((step * all) / STEPS + at, minute));
    api.put(share(changes, change), share(heartbeats, beat));
    await pause(REST);
  }
  // Each kind comes in order, so these show that all before them has been stored.
  api.put({ ...objectsIn(event(0, 61))[0], message: 'the-last-event' }, story.available('operator-0', 61));
  await watch.says(/operator-0 is Available/);
  await until(async () => (await watch.ask('search', 'the-last-event')).includes('the-last-event'));
  const { stderr } = await watch.stop();
  await api.stop();
  const bytes = readdirSync(watch.data).reduce((sum, name) => sum + statSync(join(watch.data, name)).size, 0);
  return { memory: parseInt(stderr.trim().split('\n').at(-1)) / 1024, store: bytes / 2 ** 20 };
}

export async function benchWatch() {
  const shown = ({ memory, store }) => `${Math.round(memory)} MB, ${store.toFixed(1)} MB`;
  const base = await watched(CHANGES, CHANGES);
  row('7,000 changes and heartbeats: memory, store', shown(base));
  for (const [name, ...counts] of [
    ['ten times the heartbeats', CHANGES, 10 * CHANGES],
    ['ten times the changes', 10 * CHANGES, CHANGES],
  ]) {
    const own = await watched(...counts);
    const ratios = [ratio(own.memory, base.memory, 'the memory'), ratio(own.store, base.store, 'the store')];
    row(name, shown(own), ratios.join(', '));
  }
}
