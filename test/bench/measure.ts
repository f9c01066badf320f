import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { scratch } from '../support/files.js';
import { CLI } from '../support/processes.js';

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs a command, with an empty folder made for it, and gives its seconds from start to exit. */
export function timed(commandFor) {
  const folder = scratch();
  const [command, ...args] = commandFor(folder);
  const began = performance.now();
  const { status, stderr } = spawnSync(command, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  const seconds = (performance.now() - began) / 1000;
  rmSync(folder, { recursive: true });
  if (status !== 0) throw new Error(`${command} failed: ${stderr}`);
  return { seconds, stderr: String(stderr) };
}

/** Prints the peak in KB, and processor time. Not getrusage's peak: on Linux that starts at the size of the process that forked. */
export const TELL_USAGE = `data:text/javascript,${encodeURIComponent(
  String.raw`import { readFileSync } from 'node:fs';
  process.on('exit', () => {
    const { user, system } = process.cpuUsage();
    console.error(/VmHWM:\s+(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1], user + system);
  });`,
)}`;

/** `cli` is another build's. */
export function imported(file, cli = CLI) {
  const { seconds, stderr } = timed((data) => [
    process.execPath,
    '--import',
    TELL_USAGE,
    cli,
    'import',
    file,
    '--data',
    data,
  ]);
  const [kilobytes, microseconds] = stderr.trim().split('\n').at(-1).split(' ');
  return { seconds, megabytes: kilobytes / 1024, processor: microseconds / 1e6 };
}

/** Takes turns among the contenders, so that a busy moment of the machine falls on all, and gives each one's medians. */
export function inTurns(rounds, contenders) {
  const runs = Array.from({ length: rounds }, () => contenders.map((run) => run()));
  const medianOf = (index, figure) => median(runs.map((round) => round[index][figure]));
  return contenders.map((_, index) =>
    Object.fromEntries(['seconds', 'megabytes', 'processor'].map((figure) => [figure, medianOf(index, figure)])),
  );
}

export function row(name, figure, against = '') {
  console.log(`  ${name.padEnd(44)}${figure.padStart(18)}   ${against}`.trimEnd());
}

export const ratio = (value, base, name) => `${(value / base).toFixed(2)}× ${name}`;

/** curl's arguments. An upload comes from another process, so that sending does not hold up the measuring. */
export const uploading = (file, { url }) => ['-sf', '--noproxy', '*', '-X', 'POST', '-T', file, `${url}/api/installs`];
