// One upload on its way to the server.
import type { Timeline } from '../../data/model/document.js';
import { count } from '../../data/model/words.js';
import { queryOf } from './address.js';
import { cancelUpload, fetchDraft, proxyMessage, UNREACHABLE } from './api.js';
import { button, fill, h } from './dom.js';

export interface Picked {
  /** With its folders, if it came in one: the path says what a file is. */
  path: string;
  content: Blob;
}

export type Sent =
  | { id: string; wasTooLate: boolean }
  | { refused: string; isOtherCluster?: boolean; mayPass?: boolean }
  | { cancelled: true };

export const nameOf = (files: Picked[]): string =>
  files.length > 1 ? count(files.length, 'file') : (files[0]?.path ?? '');

const STILL_READING = 'Not finished: the logs are still being read. Causes, errors and search come with them.';

/** Not `randomUUID`, which a page served over plain HTTP does not have. */
const newTicket = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

export interface Sending {
  isAnyCluster?: boolean;
  /** Is given the phases, if those are known well before the rest. */
  drafted?: (timeline: Timeline) => void;
}

/** A proxy may take all of an upload before it passes any on. */
const ASK_AGAIN_MS = 300;

async function awaitDraft(ticket: string, isOver: () => boolean, drafted: (timeline: Timeline) => void): Promise<void> {
  while (!isOver()) {
    const timeline = await fetchDraft(ticket).catch(() => null);
    if (timeline && !isOver()) return drafted(timeline);
    await new Promise((done) => setTimeout(done, ASK_AGAIN_MS));
  }
}

/** Not `fetch`, which cannot tell how much it has sent. The server reads as it receives, so this is real progress. */
export function send(
  route: string,
  files: Picked[],
  progress: HTMLElement,
  { isAnyCluster, drafted }: Sending,
): Promise<Sent> {
  const body = new FormData();
  // The server reads them as they come, so the parts of a split file must follow one another.
  const { compare } = new Intl.Collator('en', { numeric: true });
  for (const { path, content } of files.toSorted((a, b) => compare(a.path, b.path))) body.append('file', content, path);
  const [request, ticket] = [new XMLHttpRequest(), newTicket()];
  const bar = h('progress', { max: 1, value: 0, 'aria-label': 'Upload' });
  const words = h('span', { role: 'status' }, `Reading ${nameOf(files)}…`);
  let [isAllSent, wasCancelled] = [false, false];

  // Once it has every byte, only the server knows whether it is still in time. If not, its answer is on the way.
  const cancel = (): void => {
    wasCancelled = cancelButton.disabled = true;
    if (!isAllSent) return request.abort();
    fill(words, 'Cancelling…');
    cancelUpload(ticket).then(
      () => request.abort(),
      () => undefined,
    );
  };
  const cancelButton = button('Cancel', cancel);
  fill(progress, h('p', { class: 'sending' }, bar, words, cancelButton));
  request.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / total);
  request.upload.onload = () => {
    isAllSent = true;
    bar.removeAttribute('value');
    fill(words, 'Building the timeline…');
    const isOver = (): boolean => wasCancelled || request.readyState === XMLHttpRequest.DONE;
    const show = (timeline: Timeline): void => (fill(words, STILL_READING), drafted?.(timeline));
    if (drafted) void awaitDraft(ticket, isOver, show);
  };

  return new Promise((resolve) => {
    request.onabort = () => resolve({ cancelled: true });
    request.onerror = () =>
      resolve({ refused: `The upload was broken off, and nothing was stored. ${UNREACHABLE}`, mayPass: true });
    request.onload = () => {
      const { id, code, message } = (request.response ?? {}) as { id?: string; code?: string; message?: string };
      if (id !== undefined) resolve({ id, wasTooLate: wasCancelled });
      else if (wasCancelled) resolve({ cancelled: true });
      else if (request.status === 401) resolve({ refused: 'This server needs its token again. Reload the page.' });
      else
        resolve({
          refused: message ?? proxyMessage(request.status),
          isOtherCluster: code === 'different-clusters',
          mayPass: request.status >= 500,
        });
    };
    const [folder, ...inside] = files[0]?.path.split('/') ?? [];
    request.open(
      'POST',
      `api/${route}?${queryOf({ name: inside.length > 0 && folder?.slice(0, 200), ticket, draft: Boolean(drafted), sameCluster: isAnyCluster && 'false' })}`,
    );
    request.responseType = 'json';
    request.send(body);
  });
}
