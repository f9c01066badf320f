import { spawnSync } from 'node:child_process';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { folderOf, inProject } from './support/files.js';

const UVU = JSON.stringify(inProject('node_modules/uvu/dist/index.mjs'));

function runnerOn(body, seconds = '60') {
  const folder = folderOf({
    'package.json': '{"type":"module"}',
    'one.test.ts': `import { test } from ${UVU}; test('one', ${body}); test.run();`,
  });
  const { status, stdout } = spawnSync(process.execPath, [
    '--import',
    'tsx',
    'test/run.ts',
    '--in',
    folder,
    '--seconds',
    seconds,
  ]);
  return [status, String(stdout).trim().split('\n').at(-1)];
}

test('a passing test passes the run', () => assert.equal(runnerOn('() => {}'), [0, '1 passed, 0 failed']));
test('a failing test fails it', () => assert.equal(runnerOn('() => { throw new Error() }'), [1, '0 passed, 1 failed']));
test('so does one that awaits for ever', () =>
  assert.equal(runnerOn('() => new Promise(() => {})'), [1, '0 passed, 1 failed']));
test('and one that never ends', () => assert.equal(runnerOn('() => { for (;;); }', '1'), [1, '0 passed, 1 failed']));

test.run();
