// The way down to a root, as the document holds it.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { demoFiles } from '../../ingest/sources/demo/demo.js';
import { pathFrom } from '../../data/model/why.js';
import { asYaml, crashing, errorLine, logPath, minute, pod, podPath } from '../support/cluster.js';
import { ofFiles } from '../support/timelines.js';
import { CONSOLE, troubled } from '../support/troubled.js';
import { blockedDrain } from '../support/update.js';

const names = (things) => things.map(({ subject }) => subject.name);
const named = (way, name) => way.things.find(({ subject }) => subject.name === name);
const ends = ({ things }) => names(things.filter(({ next }) => !next));

test("it ends at the document's root, and a victim's own way can be read from it", async () => {
  const { way, root } = await ofFiles(demoFiles());
  assert.equal(pathFrom(way).at(-1).subject, root);
  assert.equal(names(pathFrom(way, named(way, 'ingress'))), ['ingress', 'workers', 'worker-0']);
  assert.equal([way.awaited.phase, way.since], ['workers', '2024-09-10T09:20:30Z']);
  assert.is(way.at, '2024-09-10T09:59:00Z', 'when the wait ran out');
});

test('a fellow pod is alike only if it says the same, and other trouble is left out', async () => {
  const other = 'console-7c9d8f6b5d-m7q2w';
  const fellow = pod('openshift-console', other, crashing(88));
  const saying = async (words) =>
    (
      await ofFiles({
        ...troubled({ waiting: { console: 'No replicas', insights: 'The upload was refused' } }),
        [podPath(fellow)]: asYaml(fellow),
        [logPath('openshift-console', other, 'previous')]: errorLine(87, words),
      })
    ).way;
  const [same, different] = [await saying('cannot open the door'), await saying('no space left on the shelf')];
  assert.equal(ends(same).sort(), [other, CONSOLE]);
  assert.is(ends(different).length, 1);
  assert.not.ok(named(same, 'insights'));
});

test('nodes that one cause names are alike, though only one says what is in its way', async () => {
  const PREFIX = 'machineconfiguration.openshift.io';
  const change = ({ metadata: { annotations } }, name) =>
    name === 'Node/worker-2' &&
    Object.assign(annotations, {
      [`${PREFIX}/desiredConfig`]: 'rendered-worker-4e5f',
      [`${PREFIX}/desiredDrain`]: 'drain-rendered-worker-4e5f',
      [`${PREFIX}/state`]: 'Degraded',
      [`${PREFIX}/reason`]: 'failed to drain node: worker-2 after 1 hour',
    });
  assert.equal(ends((await ofFiles(blockedDrain(130, { change }))).way), ['worker-1', 'worker-2']);
});

test('a cluster that is unwell after its install has a way of its own, from an operator, with advice', async () => {
  const { way, health } = await ofFiles(troubled({ waiting: { console: 'No replicas' }, completed: 40 }));
  assert.equal([way, health.way.awaited, health.way.since], [null, null, minute(60)]);
  assert.equal(
    pathFrom(health.way).map(({ subject, status }) => [subject.kind, status]),
    [
      ['ClusterOperator', 'not Available'],
      ['Deployment', undefined],
      ['Pod', 'CrashLoopBackOff'],
    ],
  );
  assert.match(health.next, `oc describe pod -n openshift-console ${CONSOLE}`);
});

test.run();
