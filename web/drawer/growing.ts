// A list that fetches more as its reader nears either end, without moving what they are reading.
import type { Loader, Words } from '../common/loading.js';

export type Edge = 'start' | 'end';

export interface Growth {
  has(edge: Edge): boolean;
  /** Gives the function that adds what was fetched to the list. */
  fetch(edge: Edge): Promise<() => void>;
  /** Set while what its reader came for lies beyond its end. */
  fallsShort?(): boolean;
  /** What the list holds. */
  summary: () => string;
}

const NEAR_EDGE = 300;

export function growAtEdges(list: HTMLElement, loader: Loader, signal: AbortSignal, growth: Growth): Words {
  // It stays set after a failure, so that scrolling does not take the place of Retry.
  let isFetching = false;
  const check = (): void => {
    const room = { start: list.scrollTop, end: list.scrollHeight - list.scrollTop - list.clientHeight };
    if (growth.fallsShort?.()) room.end = 0;
    const edge = (['start', 'end'] as const).find((one) => room[one] < NEAR_EDGE && growth.has(one));
    if (isFetching || !edge || signal.aborted || list.clientHeight === 0) return;
    isFetching = true;
    loader.run(async () => {
      const add = await growth.fetch(edge);
      const below = list.scrollHeight - list.scrollTop;
      add();
      if (edge === 'start') list.scrollTop = list.scrollHeight - below;
      isFetching = false;
      requestAnimationFrame(check);
      return growth.summary;
    });
  };
  list.addEventListener('scroll', check, { signal, passive: true });
  // There may be more already, and a short list cannot be scrolled.
  requestAnimationFrame(check);
  return growth.summary;
}
