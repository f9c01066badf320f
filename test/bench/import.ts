import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fixturePath, scratch } from '../support/files.js';
import { CLI } from '../support/processes.js';
import { scaled, writeArchive } from './generate.js';
import { imported, inTurns, ratio, row, timed } from './measure.js';

const shown = ({ seconds, megabytes }) => `${seconds.toFixed(2)} s${megabytes ? `, ${Math.round(megabytes)} MB` : ''}`;

const LNAV = `tar xf "$1" -C "$2" && cd "$2" && find . -name '*.log' -size +0 -exec env HOME="$2" lnav -n -q {} +`;

/** Gives what the import and the mere unpacking took. */
export function compareImports(file, rounds, against, others = {}) {
  const unpacker = file.endsWith('xz') ? 'xz' : 'gzip';
  const [floor, own, ...rest] = inTurns(rounds, [
    () => timed(() => [unpacker, '-dcf', file]),
    () => imported(file),
    ...Object.values(others).map((command) => () => timed(command)),
    ...(against ? [() => imported(file, against)] : []),
  ]);
  row(`${unpacker} -dc`, shown(floor));
  row('shiftline import', shown(own), ratio(own.seconds, floor.seconds, unpacker));
  row('its processor time', `${own.processor.toFixed(2)} s`);
  Object.keys(others).forEach((name, at) =>
    row(name, shown(rest[at]), ratio(rest[at].seconds, own.seconds, 'the import')),
  );
  if (against) {
    const other = rest.at(-1);
    row("the other build's import", shown(other), `this one takes ${ratio(own.seconds, other.seconds, 'as long')}`);
    row(
      'its processor time',
      `${other.processor.toFixed(2)} s`,
      `this one ${ratio(own.processor, other.processor, 'as much')}`,
    );
  }
  return { own, floor };
}

export const benchImport = (file, { against }) =>
  void compareImports(file, 5, against, {
    'search of the path for a rare word': () => [process.execPath, CLI, 'search', file, 'certificate has expired'],
    'search of the path for a common error': () => [process.execPath, CLI, 'search', file, 'connection refused'],
    'report of the path': (data) => [process.execPath, CLI, 'report', file, '--data', data],
    ...(spawnSync('lnav', ['-V']).status === 0 && {
      'tar xf, then lnav indexing *.log': (folder) => ['sh', '-c', LNAV, 'sh', file, folder],
    }),
  });

export function benchStart(_, { against }) {
  const log = fixturePath('installer/terminal.txt');
  const reporting = (cli) => () =>
    timed((data) => [process.execPath, cli, 'report', log, '--data', join(data, 'none')]);
  const [floor, ...builds] = inTurns(31, [
    () => timed(() => [process.execPath, '-e', '0']),
    ...[CLI, against].filter(Boolean).map(reporting),
  ]);
  const ms = ({ seconds }) => `${Math.round(seconds * 1000)} ms`;
  row('node -e 0', ms(floor));
  builds.forEach((one, at) =>
    row(at ? "the other build's" : 'report of a small log', ms(one), ratio(one.seconds, floor.seconds, 'that')),
  );
}

export async function benchScale() {
  const archives = [];
  for (const scale of [1, 10]) archives.push(await writeArchive(join(scratch(), 'a.tar.gz'), scaled(scale)));
  const [small, large] = inTurns(
    3,
    archives.map((archive) => () => imported(archive)),
  );
  row('generated must-gather', shown(small));
  row(
    'ten times the logs and Events',
    shown(large),
    `${ratio(large.seconds, small.seconds, 'the time')}, ${ratio(large.megabytes, small.megabytes, 'the memory')}`,
  );
}
