// Loads the built program.ts with the bytecode that the build left, which spares each command and thread compiling it.
// Another version of Node.js passes that over.
import { createRequire } from 'node:module';
import type * as Fs from 'node:fs';
import { Script } from 'node:vm';
import type * as Program from './program.js';

// Importing `fs` would load all that it can lead to.
const require = createRequire(import.meta.url);
const { readFileSync } = require('node:fs') as typeof Fs;
const beside = (name: string): Buffer => readFileSync(new URL(name, import.meta.url));

export const script = new Script(beside('program.cjs').toString(), {
  filename: require.resolve('./program.cjs'),
  cachedData: beside('program.cache'),
});

export const program = (script.runInThisContext() as (load: NodeJS.Require, url: string) => typeof Program)(
  require,
  import.meta.url,
);
