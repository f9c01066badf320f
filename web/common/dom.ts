// Strings given to these become text nodes and attribute values, never markup. Nothing in the page parses log text.

export type Child = Node | string | false | null | undefined;
type Value = string | number | boolean | undefined;
type Attributes = Record<string, Value | ((event: never) => unknown)>;

const isShown = (child: Child): child is Node | string => Boolean(child);

/** An attribute that is a function listens for the event of that name. */
export function h<T extends keyof HTMLElementTagNameMap>(
  tag: T,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[T] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value as EventListener);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : String(value));
  }
  element.append(...children.filter(isShown));
  return element;
}

export const fill = (element: Element, ...children: Child[]): void =>
  element.replaceChildren(...children.filter(isShown));

const FOCUSABLE = 'a, button, input, select, summary';

/** For what is drawn again while someone reads it: the focus stays where it was, and what was unfolded stays so. */
export function refill(element: Element, ...children: Child[]): void {
  const focused = [...element.querySelectorAll(FOCUSABLE)].findIndex((one) => one === document.activeElement);
  const opened = [...element.querySelectorAll('details')].map(({ open }) => open);
  fill(element, ...children);
  element.querySelectorAll('details').forEach((details, index) => (details.open = opened[index] ?? details.open));
  element.querySelectorAll<HTMLElement>(FOCUSABLE)[focused]?.focus({ preventScroll: true });
}

export const button = (label: Child, click: () => unknown, attributes: Attributes = {}): HTMLButtonElement =>
  h('button', { type: 'button', click, ...attributes }, label);

/** `options` are pairs of value and name. */
export function choice(
  label: string,
  options: [string, string][],
  value: string | undefined,
  change: (value: string) => void,
): HTMLSelectElement {
  const select: HTMLSelectElement = h(
    'select',
    { 'aria-label': label, change: () => change(select.value) },
    ...options.map(([key, name]) => h('option', { value: key }, name)),
  );
  select.value = value ?? options[0]?.[0] ?? '';
  return select;
}

export const table = (heads: string[], rows: Child[][], attributes: Attributes = {}): HTMLTableElement =>
  h(
    'table',
    attributes,
    h('thead', {}, h('tr', {}, ...heads.map((head) => h('th', { scope: 'col' }, head)))),
    h('tbody', {}, ...rows.map((cells) => h('tr', {}, ...cells.map((cell) => h('td', {}, cell))))),
  );

/** Our own advice and refusals mark commands with backticks. One that has no partner is the user's. */
export const withCode = (text: string): Child[] =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? h('code', {}, part) : part));

/** The policy forbids style attributes, but not this. */
export function styled<T extends HTMLElement>(element: T, style: Partial<CSSStyleDeclaration>): T {
  Object.assign(element.style, style);
  return element;
}

/** Runs `work` once before the next frame, however often it is asked for. */
export function perFrame(work: () => void): () => void {
  let asked = false;
  return () => {
    if (!asked) requestAnimationFrame(() => ((asked = false), work()));
    asked = true;
  };
}
