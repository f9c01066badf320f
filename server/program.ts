// All that runs on Node.js, as one script. A part is evaluated only when it is asked for.
import type * as Library from './index.js';

export const cli = async (words: string[]): Promise<void> => (await import('./cli/main.js')).main(words);
export const worker = (): Promise<unknown> => import('./jobs/worker.js');
export const readingThread = (): Promise<unknown> => import('../ingest/reading-thread.js');
export const sevenZipThread = (): Promise<unknown> => import('../ingest/sources/seven-zip-thread.js');
// eslint-disable-next-line @typescript-eslint/no-require-imports -- A module that awaits cannot be required.
export const library = (): typeof Library => require('./index.js') as typeof Library;
