import type { Timeline } from '../../data/model/document.js';
import type { SeenBefore } from '../../data/model/faults.js';
import type { Warned } from '../../data/model/inspection.js';
import type { LogPage, LogRow, SearchMessage } from '../../data/model/log-rows.js';
import type { ListedInstall } from '../../data/model/summary.js';
import type { SlowPhase } from '../../data/present/compare/fleet.js';
import type { Notes } from '../../data/present/compare/groups.js';
import type { Comparison } from '../../data/present/compare/pair.js';
import type { Replacement } from '../../data/present/redaction/tokens.js';
import type { InstallRecord } from '../../data/store/installs.js';
import type { UploadRecord } from '../../data/store/upload-list.js';
import type { Liveness } from '../../data/store/watches.js';
import { queryOf, type View } from './address.js';

export type Install = InstallRecord & { slowPhases: SlowPhase[] };
type Query = Parameters<typeof queryOf>[0];

export const OPTION_KEYS = ['cluster', 'attempt', 'update', 'asOf', 'year', 'tz', 'baseline'] as const;
export const UNREACHABLE = 'The Shiftline server does not answer. Check that it is still running.';

/** For an answer that is not Shiftline's: a proxy has pages of its own. */
export const proxyMessage = (status: number): string =>
  status === 413
    ? 'A proxy in front of Shiftline refused an upload of this size (status 413). Ask whoever runs it to lift its limit.'
    : `The request failed with status ${status}. ${UNREACHABLE}`;

export const optionsOf = (view: View): Query => Object.fromEntries(OPTION_KEYS.map((key) => [key, view[key]]));

/** The server's considered answer, which asking again would not change. */
export class Refused extends Error {}

export async function request(path: string, query: Query = {}, init: RequestInit = {}): Promise<Response> {
  const response = await fetch(`api/${path}?${queryOf(query)}`, init).catch((error: unknown) => {
    throw init.signal?.aborted ? error : new Error(UNREACHABLE);
  });
  // The token has changed or run out. Loading the page again asks for it, and keeps the address.
  if (response.status === 401) location.reload();
  if (response.ok) return response;
  const { message } = (await response.json().catch(() => ({}))) as { message?: string };
  if (message === undefined) throw new Error(proxyMessage(response.status));
  throw response.status < 500 ? new Refused(message) : new Error(message);
}

const json = async <T>(...call: Parameters<typeof request>): Promise<T> => (await (await request(...call)).json()) as T;

export const fetchInstalls = (): Promise<ListedInstall[]> => json('installs');
export const fetchInstall = (id: string): Promise<Install> => json(`installs/${id}`);
export const fetchLiveness = (id: string, signal: AbortSignal): Promise<Liveness> =>
  json(`installs/${id}/liveness`, {}, { signal });
export const fetchTimeline = (id: string, view: View = {}): Promise<Timeline> =>
  json(`installs/${id}/timeline`, optionsOf(view));
export const fetchComparison = ({ a, b, update, updateB }: View): Promise<Comparison> =>
  json('compare', { a, b, update, updateB });
export const storeDemo = (): Promise<{ id: string }> => json('demo', {}, { method: 'POST' });
export const deleteInstall = (id: string): Promise<Response> => request(`installs/${id}`, {}, { method: 'DELETE' });
export const fetchUploads = (id: string): Promise<UploadRecord[]> => json(`installs/${id}/sources`);
export const removeUpload = (id: string, upload: number): Promise<Response> =>
  request(`installs/${id}/sources/${upload}`, {}, { method: 'DELETE' });
export const fetchDraft = (ticket: string): Promise<Timeline | null> => json(`uploads/${ticket}/draft`);
export const cancelUpload = (ticket: string): Promise<Response> =>
  request(`uploads/${ticket}`, {}, { method: 'DELETE' });
export const fetchRedactions = (
  id: string,
  { update }: View,
  word: string[],
  signal: AbortSignal,
): Promise<Replacement[]> => json(`installs/${id}/redactions`, { word, update }, { signal });
const sending = (method: string, body: object): RequestInit => ({
  method,
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(body),
});
export const renameInstall = (id: string, name: string): Promise<ListedInstall> =>
  json(`installs/${id}`, {}, sending('PATCH', { name }));
export const fetchNotes = (): Promise<Notes> => json('notes');
export const fetchSeenBefore = (id: string, signature: string, signal: AbortSignal): Promise<SeenBefore> =>
  json(`installs/${id}/seen-before`, { signature }, { signal });
export const addNote = (note: { signature: string; text: string; link: string }): Promise<Response> =>
  request('notes', {}, sending('POST', note));
export const removeNote = (id: number): Promise<Response> => request(`notes/${id}`, {}, { method: 'DELETE' });

/** A word is often pasted with a space, seen or unseen, on either side. A regular expression is taken as it stands. */
export const needleOf = ({ q = '', regex }: View): string => (regex ? q : q.replace(/\u200b/g, '').trim());

/** Asks for what the search matches to be marked. */
export const markingOf = (view: View): Query => ({ q: needleOf(view), regex: Boolean(view.regex) });

export const fetchLog = (
  id: string,
  { file, hash, year, tz, update, ...view }: View,
  from: number,
  limit: number,
  signal: AbortSignal,
): Promise<{ lines: number; rows: LogRow[] }> =>
  json(`installs/${id}/log`, { file, hash, year, tz, update, from, limit, ...markingOf(view) }, { signal });

const filterOf = ({ source, node, level, year, tz, update }: View): Query => ({
  source,
  node,
  level,
  year,
  tz,
  update,
});

export const fetchLines = (id: string, view: View, period: Query, signal: AbortSignal): Promise<Warned<LogPage>> =>
  json(`installs/${id}/lines`, { ...filterOf(view), ...period }, { signal });

export async function* searchLogs(
  id: string,
  view: View,
  after: string | undefined,
  signal: AbortSignal,
): AsyncIterable<SearchMessage> {
  const { body } = await request(
    `installs/${id}/search`,
    { ...filterOf(view), ...markingOf(view), in: 'all', after },
    { signal },
  );
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
    const lines = (rest + part.value).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) yield JSON.parse(line) as SearchMessage;
  }
}
