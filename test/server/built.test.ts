// What the build leaves in dist/, and what it takes to start.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { builtText, builtUrl } from '../../server/built.js';
import { fixturePath, inProject, scratch } from '../support/files.js';
import { shiftline } from '../support/processes.js';

test('the program is loaded with its bytecode', async () => {
  assert.is((await import(builtUrl('launch.js'))).script.cachedDataRejected, false);
});

test('a report of a log loads no installed library', async () => {
  const tell = join(scratch(), 'tell.cjs');
  writeFileSync(tell, "process.on('exit', () => console.error(Object.keys(require.cache).join()));");
  const env = { NODE_OPTIONS: `--require ${tell}`, SHIFTLINE_DATA: join(scratch(), 'none') };
  const { stdout, stderr } = await shiftline(['report', fixturePath('installer/terminal.txt')], { env });
  assert.match(stdout, 'Failed in bootstrap');
  assert.is(stderr.trim(), tell);
});

test('the licences of bundled libraries go with them', () => {
  for (const name of ['d3-scale', 'luxon', 'js-yaml', '@modelcontextprotocol/sdk'])
    assert.match(builtText('NOTICES.txt'), new RegExp(`^${name} \\d.*\\n\\n(?!---)`, 'm'));
});

test('npm start builds better-sqlite3 again if, and only if, it does not load', () => {
  const { setup, sqlite } = JSON.parse(readFileSync(inProject('package.json'))).scripts;
  for (const loads of [true, false]) {
    const project = scratch();
    const library = join(project, 'node_modules/better-sqlite3');
    const write = (folder, fields) => writeFileSync(join(folder, 'package.json'), JSON.stringify(fields));
    mkdirSync(library, { recursive: true });
    write(project, {
      dependencies: { 'better-sqlite3': '1' },
      allowScripts: { 'better-sqlite3': true },
      scripts: { setup, sqlite, build: 'true' },
    });
    write(library, { name: 'better-sqlite3', version: '1.0.0', scripts: { install: 'touch rebuilt' } });
    writeFileSync(join(library, 'index.js'), `module.exports = function () { ${loads ? '' : 'throw new Error();'} };`);
    // Or it would take the project of the npm that runs the tests.
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('npm_')));
    execFileSync('npm', ['run', '-s', 'setup'], { cwd: project, env });
    assert.is(existsSync(join(library, 'rebuilt')), !loads);
  }
});

test.run();
