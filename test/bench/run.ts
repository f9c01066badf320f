// npm run bench -- [FILE] [--only PART] [--keep FOLDER] [--against CHECKOUT].
// Every figure is a median, beside what it is compared with in the same run.
import { availableParallelism, cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { scratch } from '../support/files.js';
import { benchAged } from './aged.js';
import { scaled, writeArchive } from './generate.js';
import { benchImport, benchScale, benchStart } from './import.js';
import { benchListing } from './listing.js';
import { benchDrawing, benchFrames, benchLatency, benchOpen } from './serving.js';
import { benchWatch } from './watching.js';

const PARTS = {
  import: benchImport,
  drawing: benchDrawing,
  start: benchStart,
  scale: benchScale,
  aged: benchAged,
  open: benchOpen,
  frames: benchFrames,
  latency: benchLatency,
  watch: benchWatch,
  listing: benchListing,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string', multiple: true }, keep: { type: 'string' }, against: { type: 'string' } },
});
const wanted = values.only ?? Object.keys(PARTS);
if (!wanted.every((name) => name in PARTS)) throw new Error(`--only takes ${Object.keys(PARTS).join(', ')}.`);
const [given] = positionals;
const file = given
  ? resolve(process.env.INIT_CWD ?? '.', given)
  : await writeArchive(join(scratch(), 'a.tar.gz'), scaled(1));
const against = values.against && resolve(process.env.INIT_CWD ?? '.', values.against, 'dist/cli.js');

console.log(
  `${given ?? 'A generated must-gather'}; Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0].model}`,
);
for (const name of wanted) {
  console.log(name);
  await PARTS[name](file, { keep: values.keep, against });
}
