// Builds dist/: the command, its threads, the library and the page.
import { createHash } from 'node:crypto';
import { chmod, readFile, rm, writeFile } from 'node:fs/promises';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { keepBytecode } from './bytecode.js';
import { readCatalogue } from './catalogue.js';
import { noticesOf } from './notices.js';

const { version, dependencies } = JSON.parse(await readFile('package.json', 'utf8')) as {
  version: string;
  dependencies: Record<string, string>;
};

/** What each file that is run or imported does with the program. */
const ENTRIES = {
  cli: 'await program.cli(process.argv.slice(2));',
  worker: 'await program.worker();',
  'reading-thread': 'await program.readingThread();',
  'seven-zip-thread': 'await program.sevenZipThread();',
  index: 'export const { readTimeline, Refusal } = program.library();',
};

await rm('dist', { recursive: true, force: true });
const common: BuildOptions = { bundle: true, metafile: true, target: 'es2022', logLevel: 'warning' };

const forNode: BuildOptions = {
  ...common,
  platform: 'node',
  // Names stay, for the sake of stack traces.
  minifyWhitespace: true,
  lineLimit: 160,
  // Every other library is bundled, and is not installed with the package.
  external: Object.keys(dependencies),
};
const sdkApart: Plugin = {
  name: 'sdk apart',
  setup: (own) =>
    own.onResolve({ filter: /^(?:\.|\.\.\/mcp)\/sdk\.js$/ }, () => ({ path: './sdk.cjs', external: true })),
};

const [server, ...others] = await Promise.all([
  build({
    ...forNode,
    entryPoints: ['server/program.ts'],
    outfile: 'dist/program.cjs',
    // Node.js 20 keeps bytecode for a script, but not for modules.
    format: 'iife',
    globalName: 'program',
    banner: { js: '(require, builtAt) => {' },
    footer: { js: 'return program; }' },
    define: { 'import.meta.url': 'builtAt' },
    supported: { 'dynamic-import': false },
    plugins: [sdkApart],
  }),
  build({ ...forNode, entryPoints: ['server/mcp/sdk.ts'], outfile: 'dist/sdk.cjs' }),
  // One classic script, because a module cannot be loaded from file:// in the HTML export.
  build({ ...common, entryPoints: { page: 'web/main.ts' }, outdir: 'dist/web', format: 'iife', minify: true }),
  build({
    ...common,
    entryPoints: { page: 'web/styles/index.css', index: 'web/index.html' },
    outdir: 'dist/web',
    loader: { '.html': 'copy' },
    minify: true,
  }),
  build({ ...forNode, entryPoints: ['server/launch.ts'], outdir: 'dist', format: 'esm' }),
]);

for (const [name, line] of Object.entries(ENTRIES))
  await writeFile(`dist/${name}.js`, `#!/usr/bin/env node\nimport { program } from './launch.js';\n${line}\n`);
const bundled = [server, ...others].flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {}));
await writeFile('dist/NOTICES.txt', noticesOf(bundled));

const rules = readCatalogue();
const catalogue = JSON.stringify(rules.map(({ examples: _, ...rule }) => rule));
await writeFile('dist/catalogue.json', catalogue);

// Cached projections are keyed by this, so any change to the code makes them afresh.
const id = createHash('sha1')
  .update(catalogue)
  .update(await readFile('dist/program.cjs'));
// Stored events are keyed by this, so they are made again only when something that reads has changed.
const readers = createHash('sha1').update(JSON.stringify(rules.map(({ id, signs }) => [id, signs])));
const sources = Object.keys(server.metafile?.inputs ?? {}).filter((path) => /^(?:ingest|data\/model)\//.test(path));
for (const source of sources.sort()) readers.update(await readFile(source));
await writeFile('dist/build.json', JSON.stringify({ version, id: id.digest('hex'), readers: readers.digest('hex') }));
await chmod('dist/cli.js', 0o755);
keepBytecode();
