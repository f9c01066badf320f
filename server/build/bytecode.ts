// V8 compiles a function when it first runs. So the program is run on the demo, and what has been compiled is kept.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { offeredDemo } from '../../ingest/sources/demo/demo.js';

const REHEARSAL = `
import { writeFileSync } from 'node:fs';
import { program, script } from './dist/launch.js';
for (const words of JSON.parse(process.argv[1])) await program.cli(words);
writeFileSync('dist/program.cache', script.createCachedData());`;

export function keepBytecode(): void {
  const folder = mkdtempSync(join(tmpdir(), 'shiftline-'));
  const [demo, data] = [join(folder, 'demo'), join(folder, 'data')];
  try {
    const files = Object.entries(offeredDemo()).map(([name, text]) => [join(demo, name), text] as const);
    for (const [path, text] of files) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text);
    }
    const log = files.find(([path]) => path.endsWith('install.log'))?.[0] ?? demo;
    const commands = [log, demo].map((input) => ['report', input, '--data', data]);
    writeFileSync('dist/program.cache', '');
    execFileSync(process.execPath, ['--input-type=module', '-e', REHEARSAL, JSON.stringify(commands)]);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
