import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { fixture } from '../support/files.js';
import { causes, milestone, ofText, phase, refused, statuses, waitResults } from '../support/timelines.js';

const REUSED = fixture('installer/reused-directory.log');
const TERMINAL = fixture('installer/terminal.txt');
const line = (time, message, level = 'info') => `time="2024-05-01T${time}Z" level=${level} msg="${message}"\n`;
const run = (time) => line(time, 'OpenShift Installer 4.15.2', 'debug');
const INITIALIZE = 'Waiting up to 40m0s for the cluster at https://api.lab.example.com:6443 to initialize...';

test('a reused directory holds attempts, and the last is described', async () => {
  const timeline = await ofText(REUSED);
  assert.equal(
    timeline.attempts.map(({ outcome }) => outcome),
    ['failed', 'completed-late'],
  );
  const { attempt, version, platform, stalledIn } = timeline.install;
  assert.equal([attempt, version, platform, stalledIn], [2, '4.12.9', 'aws', null]);
  const { start, end } = phase(timeline, 'infrastructure');
  assert.equal([start, end], ['2023-06-02T12:00:05Z', '2023-06-02T12:04:00Z']);
});

test('a rerun of wait-for stays in its attempt', async () => {
  const timeline = await ofText(REUSED);
  assert.equal(waitResults(timeline), ['api met', 'bootstrap met', 'initialize timed-out', 'initialize met']);
  const { limitSeconds, deadline, assumed, attempt } = timeline.waits[2];
  assert.equal([limitSeconds, deadline, assumed, attempt], [2400, '2023-06-02T13:00:00Z', false, 2]);
});

test('another attempt can be picked', async () => {
  const timeline = await ofText(REUSED, { attempt: 1 });
  assert.equal([timeline.install.stalledIn, ...causes(timeline)], ['infrastructure', 'cloud-quota']);
  assert.is(statuses(timeline), 'stalled blocked blocked blocked blocked no-evidence');
  await refused(ofText(REUSED, { attempt: 3 }), 'bad-option', 'the evidence holds 2 attempts');
});

test('a log pasted twice is read once', async () => {
  assert.equal((await ofText(REUSED + REUSED)).waits, (await ofText(REUSED)).waits);
});

const piped = TERMINAL.replace(/^(INFO|ERROR) /gm, (_, level) => `level=${level.toLowerCase()} msg=`);
const UNTIMED = {
  'a terminal': TERMINAL,
  'a pipe': piped,
  'ci-operator': `INFO[2024-05-01T11:00:00Z] Logs for container test in pod e2e-ipi-install:\nINFO[2024-05-01T11:00:00Z] ${piped.split('\n').slice(1).join('\n')}`,
  Hive: line('11:00:00', `installer console log: ${piped.replaceAll('\n', '\\n')}`, 'debug'),
};
for (const [form, text] of Object.entries(UNTIMED)) {
  test(`output through ${form} gives ordered steps and their results, and no made-up time`, async () => {
    const timeline = await ofText(text);
    assert.equal(waitResults(timeline), ['api met', 'bootstrap timed-out']);
    assert.equal([timeline.install.outcome, timeline.install.stalledIn], ['failed', 'bootstrap']);
    assert.equal([...new Set([...timeline.steps, ...timeline.milestones].map(({ at }) => at))], [null]);
    assert.is(timeline.steps.at(-1).result, 'timed-out');
  });
}

test("Jenkins' stamps date the lines", async () => {
  let minute = 0;
  const stamped = piped.replace(/^level/gm, () => `05-01 10:0${minute++}:00.000  level`);
  assert.is(milestone(await ofText(stamped, { year: 2022 }), 'api-up').at, '2022-05-01T10:03:00Z');
});

test('a wait-for that is met at once proves only that it was done by then', async () => {
  const timeline = await ofText(run('10:00:00') + line('10:00:00', INITIALIZE) + line('10:00:01', 'Install complete!'));
  assert.is(milestone(timeline, 'install-complete').bound, 'at-or-before');
});

test('a wait is open or interrupted unless a line says that it timed out', async () => {
  const waiting = run('10:00:00') + line('10:00:00', INITIALIZE);
  const open = await ofText(waiting + line('10:50:00', 'Still waiting for the cluster to initialize: x', 'debug'));
  assert.equal(
    [open.install.outcome, open.waits[0].result, open.waits[0].end],
    ['incomplete', 'open', '2024-05-01T10:50:00Z'],
  );
  const stopped = await ofText(waiting + line('10:05:00', 'Received interrupt signal', 'warning'));
  assert.equal(waitResults(stopped), ['initialize interrupted']);
});

test('two runs at once each keep their own wait', async () => {
  const timeline = await ofText(
    run('10:00:00') +
      line('10:00:00', 'Waiting up to 30m0s for bootstrapping to complete...') +
      run('10:05:00') +
      line('10:05:00', INITIALIZE) +
      line('10:12:00', 'Bootstrap status: complete', 'debug') +
      line('10:30:00', 'Install complete!'),
  );
  assert.equal(
    timeline.waits.map(({ result, end }) => `${result} ${end.slice(11, 16)}`),
    ['met 10:12', 'met 10:30'],
  );
});

test('Cluster API stages', async () => {
  const timeline = await ofText(
    line('10:00:00', 'Creating infrastructure resources...') +
      line('10:00:10', 'Created manifest *v1beta2.AWSCluster, namespace=guests name=lab-x7k2p') +
      line('10:00:20', 'Waiting up to 15m0s (until 10:15AM UTC) for network infrastructure to become ready...') +
      line('10:05:00', 'Network infrastructure is ready') +
      line('10:06:00', 'Waiting up to 15m0s (until 10:21AM UTC) for machines [a b] to provision...') +
      line(
        '10:21:00',
        'failed to fetch Cluster: failed to create cluster: machines were not provisioned within 15m0s',
        'error',
      ),
  );
  assert.equal(waitResults(timeline), ['network met', 'machines timed-out']);
  assert.equal([timeline.install.platform, timeline.install.stalledIn], ['aws', 'infrastructure']);
});

test('the agent-based installer starts an attempt with each ISO', async () => {
  const timeline = await ofText(
    run('09:00:00') +
      line('09:00:00', 'Generated ISO at agent.x86_64.iso') +
      run('10:00:00') +
      line('10:00:00', 'Generated ISO at agent.x86_64.iso') +
      line('10:10:00', 'Cluster is ready for install') +
      line('10:12:00', 'Cluster installation in progress') +
      line('10:18:00', 'Bootstrap Kube API Initialized') +
      line('10:35:00', 'cluster bootstrap is complete') +
      line('10:55:00', 'Cluster is installed'),
  );
  assert.equal(
    timeline.attempts.map(({ outcome }) => outcome),
    ['not-started', 'completed'],
  );
  assert.is(phase(timeline, 'bootstrap').end, '2024-05-01T10:35:00Z');
});

test('making assets starts no install', async () => {
  const timeline = await ofText(run('10:00:00') + line('10:00:05', 'Manifests created in: manifests and openshift'));
  assert.equal([timeline.install.outcome, timeline.findings], ['not-started', []]);
});

test('runs that failed before the assets were made are still mentioned', async () => {
  const failed =
    run('09:50:00') + line('09:50:01', 'failed to load asset Install Config: pullSecret is required', 'fatal');
  const made = run('10:00:00') + line('10:00:05', 'Manifests created in: manifests and openshift');
  const { install, findings } = await ofText(failed + made);
  assert.equal([install.outcome, ...findings.map(({ id }) => id)], ['not-started', 'earlier-runs-failed']);
  assert.match(findings[0].summary, /^1 earlier run .*pullSecret is required/);
});

test.run();
