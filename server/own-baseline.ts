// The user's own healthy installs know what is usual at their site better than the shipped baseline does.
import { merged } from '../data/diagnosis/clues/baseline.js';
import type { TimelineOptions } from '../data/model/document.js';
import { held, type StoredFile } from '../data/model/files.js';
import type { InstallEvent } from '../data/model/vocabulary.js';
import { count } from '../data/model/words.js';
import { healthyBaseline } from '../data/project.js';
import type { Db } from '../data/store/database.js';
import { listInstalls } from '../data/store/installs.js';
import { MASKING_VERSION } from '../ingest/grammars/masking.js';
import { storedFiles } from './stored.js';

/** The newest so many. Each costs what opening it would. */
const MOST_INSTALLS = 10;

/** Adds their baseline to an install's files if the options ask for it. An export has brought its own. */
export async function withOwnBaseline(
  db: Db,
  files: StoredFile[],
  { baseline }: TimelineOptions,
): Promise<StoredFile[]> {
  if (!baseline || files.some((file) => file.hash === 'baseline')) return files;
  const baselines = [];
  for (const { id } of listInstalls(db)
    .filter(({ outcome }) => outcome === 'completed')
    .slice(0, MOST_INSTALLS))
    baselines.push(healthyBaseline(await storedFiles(db, id, [])));
  const own = merged(baselines);
  const message =
    own.installs > 0
      ? `The clues were also weighed against ${count(own.installs, 'healthy install')} in the store.`
      : 'The store has no healthy install to weigh the clues against.';
  const events: InstallEvent[] = [
    { kind: 'baseline', ...own, at: null, text: '' },
    { kind: 'notice', code: 'own-baseline', message, at: null, text: '' },
  ];
  return [
    ...files,
    held({
      path: 'baseline',
      hash: 'baseline',
      reader: 'archive',
      readerVersion: 1,
      lines: 0,
      maskedBy: MASKING_VERSION,
      events,
    }),
  ];
}
