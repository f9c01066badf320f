// The work that is too heavy for the thread that answers requests.
import type { Timeline, TimelineOptions } from '../../data/model/document.js';
import type { RefusalCode } from '../../data/model/refusal.js';
import type { Format, PlainFormat } from '../../data/present/export/formats.js';
import type { Replacement } from '../../data/present/redaction/tokens.js';
import type { Redacting } from '../../data/project.js';
import type { Opened } from '../../data/store/database.js';
import type { Sweeping } from '../../data/store/erasing.js';
import type { CachedProjection } from '../../data/store/installs.js';
import type { Limits } from '../../ingest/sources/limits.js';
import type { Question } from '../queries/declared/query.js';
import type { Team } from '../stored.js';
import type { Gate } from './gate.js';

export interface Jobs {
  /** The request's body arrives on the worker's standard input. */
  upload: {
    given: {
      contentType: string;
      fileName: string;
      name?: string;
      into?: string;
      sameCluster?: boolean;
      wantsDraft: boolean;
      limits: Limits;
      gate: Gate;
    };
    gives: string;
  };
  demo: { given: object; gives: string };
  project: { given: { id: string; options: TimelineOptions }; gives: CachedProjection };
  summarize: { given: { ids: string[] }; gives: (string | null)[] };
  export: { given: { id: string; options: TimelineOptions; format: Format; redact: Redacting }; gives: string };
  redactions: { given: { id: string; options: TimelineOptions; words: string[] }; gives: Replacement[] };
  redactedTimelines: {
    given: { sides: { id: string; options: TimelineOptions }[]; words: string[] };
    gives: Timeline[];
  };
  derive: { given: { id: string; options: TimelineOptions; route: string; question: Question }; gives: unknown };
  removeUpload: { given: { id: string; upload?: number }; gives: null };
  render: { given: { timeline: string; format: PlainFormat }; gives: string };
  sweep: { given: Sweeping; gives: null };
}

export type JobName = keyof Jobs;

export interface JobOrder<N extends JobName = JobName> {
  name: N;
  given: Jobs[N]['given'];
  store: Opened;
  team: Team;
}

/** An upload may send this before its reply: a timeline as JSON. */
export interface Draft {
  draft: string;
}

export type JobReply = { gives: unknown } | { refusal: RefusalCode; message: string };
