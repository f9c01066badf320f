import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { scratch } from '../support/files.js';
import { scaled, writeArchive } from './generate.js';
import { imported, inTurns, ratio, row, timed } from './measure.js';

const shown = ({ seconds, megabytes }) => `${seconds.toFixed(2)} s${megabytes ? `, ${Math.round(megabytes)} MB` : ''}`;

const LNAV = `tar xf "$1" -C "$2" && cd "$2" && find . -name '*.log' -size +0 -exec env HOME="$2" lnav -n -q {} +`;

export function benchImport(file) {
  const unpacker = file.endsWith('xz') ? 'xz' : 'gzip';
  const hasLnav = spawnSync('lnav', ['-V']).status === 0;
  const [floor, own, lnav] = inTurns(7, [
    () => timed(() => [unpacker, '-dcf', file]),
    () => imported(file),
    ...(hasLnav ? [() => timed((folder) => ['sh', '-c', LNAV, 'sh', file, folder])] : []),
  ]);
  row(`${unpacker} -dc`, shown(floor));
  row('shiftline import', shown(own), ratio(own.seconds, floor.seconds, unpacker));
  if (lnav) row('tar xf, then lnav indexing *.log', shown(lnav), ratio(lnav.seconds, floor.seconds, unpacker));
  else row('lnav', 'not on PATH');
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
