// The phases of uploads that are still being read. Each has an address, which leads to its install once that is stored.
import type { Timeline } from '../../data/model/document.js';
import { currentRoute } from './address.js';

export interface Draft {
  name: string;
  timeline: Timeline;
  /** Its upload's progress, with the way to cancel it. */
  status: HTMLElement;
}

const PREFIX = '/reading/';
/** By path: a draft, or the path that has taken its place. */
const drafts = new Map<string, Draft | string>();

/** Undefined for the path of another page. A draft that is not known was lost with the page that sent it. */
export const draftAt = (path: string): Draft | string | undefined =>
  path.startsWith(PREFIX) ? (drafts.get(path) ?? '/') : undefined;

/** Gives the way to end it, with its install if that was stored. That says whether the draft was still on the screen. */
export function showDraft(draft: Draft): (id: string | undefined) => boolean {
  const path = `${PREFIX}${Date.now()}`;
  drafts.set(path, draft);
  location.hash = path;
  return (id) => {
    drafts.set(path, id ? `/installs/${id}` : '/');
    return currentRoute().path === path;
  };
}
