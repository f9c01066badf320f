import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { fixture } from '../support/files.js';
import { answers, causes, milestone, ofText, statuses } from '../support/timelines.js';

const [TABLES, OBJECTS] = [fixture('pastes/tables.txt'), fixture('pastes/objects.txt')];

test('`oc get` tables give states, and no made-up time', async () => {
  const timeline = await ofText(TABLES);
  assert.is(timeline.install.version, '4.14.3');
  assert.equal(
    timeline.operators.map(({ name, available }) => [name, available !== null]).sort(),
    Object.entries({ authentication: false, console: false, dns: true, ingress: false }),
  );
  assert.equal(
    timeline.nodes.map(({ name, role, ready }) => [name, role, ready.at]),
    [0, 1, 2].map((index) => [`master-${index}`, 'master', null]),
  );
  assert.equal(causes(timeline), ['csr-pending']);
});

test('YAML, JSON and `oc describe` in one text', async () => {
  const timeline = await ofText(OBJECTS);
  assert.is(milestone(timeline, 'install-complete').at, '2024-02-01T10:40:00Z');
  assert.equal(Object.fromEntries(timeline.operators.map(({ name, available }) => [name, available.at])), {
    dns: '2024-02-01T10:15:00Z',
    ingress: '2024-02-01T10:25:00Z',
  });
  const [{ name, joined, ready }] = timeline.nodes;
  assert.equal([name, joined.at, ready.at], ['worker-0', '2024-02-01T10:21:00Z', '2024-02-01T10:22:00Z']);
});

test('installer output and tables in one text', async () => {
  const timeline = await ofText(
    `INFO Waiting up to 40m0s for the cluster at https://api.lab.example.com:6443 to initialize...\nERROR failed to initialize the cluster: timed out\n${TABLES}`,
  );
  assert.equal([timeline.install.outcome, timeline.install.stalledIn], ['failed', 'workers']);
  assert.match(statuses(timeline), 'done stalled blocked');
});

const eachLine = (change) => (text) => text.replace(/^.+$/gm, change);
const VARIATIONS = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'a byte-order mark': (text) => `\ufeff${text}`,
  'UTF-16, as PowerShell saves it': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'colour codes': eachLine((line) => `\x1b[36m${line.slice(0, 4)}\x1b[0m${line.slice(4)}`),
  'trailing padding': eachLine((line) => `${line}      `),
  'no last line end': (text) => text.trimEnd(),
  'NULs, as a crash leaves them': (text) => text.replace('\n', '\n\0\0\0'),
  'a title line': (text) => `Here is what I get:\n\n${text}`,
  'quote marks around it': (text) => `"${text.trimEnd()}"`,
  'quoted as in mail': eachLine((line) => `> ${line}`),
  'a Markdown fence': (text) => `\`\`\`console\n${text}\`\`\`\n`,
  indented: eachLine((line) => `    ${line}`),
  'no-break spaces': (text) => text.replaceAll('  ', ' \u00a0'),
};
const CLEAN = [TABLES, OBJECTS, fixture('installer/terminal.txt'), fixture('installer/reused-directory.log')];
for (const [name, vary] of Object.entries(VARIATIONS)) {
  test(`${name} changes no answer`, async () => {
    for (const text of CLEAN) assert.equal(answers(await ofText(vary(text))), answers(await ofText(text)));
  });
}

test.run();
