// The built command, run as a user runs it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import { inProject, scratch } from './files.js';

export const CLI = inProject('dist/cli.js');

/** `before` is a line for the shell that starts it, such as a `ulimit`. */
export function start(args, { env = {}, before = '', cli = CLI } = {}) {
  const options = { env: { ...process.env, SHIFTLINE_TOKEN: undefined, SHIFTLINE_DATA: scratch(), ...env } };
  const command = [process.execPath, cli, ...args];
  const child = before
    ? spawn('sh', ['-c', `${before}; exec "$@"`, 'sh', ...command], options)
    : spawn(command[0], command.slice(1), options);
  child.stdin.on('error', () => undefined);
  return child;
}

export async function shiftline(args, { input = '', ...options } = {}) {
  const child = start(args, options);
  child.stdin.end(input);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status, stdout, stderr };
}

/** A server on a free loopback port, with a store of its own unless `data` names one. */
export async function serve({ data = scratch(), args = [], ...options } = {}) {
  const child = start(['serve', '--port', '0', '--data', data, ...args], options);
  const [errors, closed] = [text(child.stderr), once(child, 'close')];
  const [printed] = await Promise.race([once(child.stdout, 'data'), closed]);
  if (!Buffer.isBuffer(printed)) throw new Error(await errors);
  const address = String(printed).trim();
  const url = new URL(address).origin;
  const call = (path, init) => fetch(`${url}/api/${path}`, init);
  const json = async (path, init) => (await call(path, init)).json();
  return {
    address,
    pid: child.pid,
    url,
    data,
    call,
    json,
    /** The list, once no row is being read again. */
    listed: () => until(() => json('installs').then((rows) => !rows.some(({ stale }) => stale) && rows)),
    store: async (body, query = '') => (await json(`installs?${query}`, { method: 'POST', body })).id,
    stop: async (signal = 'SIGTERM') => (child.kill(signal), await closed, errors),
  };
}

/** Long enough for a machine that is doing much else. */
const PATIENCE = 90_000;

/** Gives what `look` found. If it never finds anything, the error has what `explain` gives. */
export async function until(look, explain = () => '') {
  for (const began = Date.now(); Date.now() - began < PATIENCE; await pause(30)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`This never came true: ${look}\n${explain()}`);
}
