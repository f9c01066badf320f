// News that outlives the page it came from, such as of an upload that its sender has walked away from.
import { button, h, type Child } from './dom.js';

export const tray = h('aside', { class: 'tray', 'aria-label': 'Uploads', 'aria-live': 'polite' });

/** It stays until it is dismissed, or a link in it is followed. */
export function announce(...words: Child[]): void {
  const click = ({ target }: Event): unknown => (target as Element).closest('a, button') && item.remove();
  const dismiss = button('✕', () => undefined, { class: 'plain', 'aria-label': 'Dismiss' });
  const item = h('div', { class: 'news', click }, h('div', {}, ...words), dismiss);
  tray.append(item);
}

/** For a page that shows an upload's status. It goes back to the tray when the page is left, unless it was removed. */
export function borrowed(status: HTMLElement, left: AbortSignal): HTMLElement {
  left.addEventListener('abort', () => status.isConnected && tray.append(status));
  return status;
}
