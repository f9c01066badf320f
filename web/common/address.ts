// The view lives in the address, so that a link shows the same thing and Back works. People keep links: a key may be
// added, but never renamed.

export type ViewKey =
  // What is projected.
  | 'cluster'
  | 'attempt'
  | 'update'
  | 'asOf'
  | 'year'
  | 'tz'
  | 'baseline'
  // What the chart shows.
  | 'from'
  | 'to'
  | 'sel'
  | 'filter'
  | 'problems'
  | 'fold'
  | 'time'
  | 'cursor'
  | 'range'
  | 'lane'
  | 'recent'
  | 'all'
  // What the drawer shows.
  | 'panel'
  | 'file'
  | 'hash'
  | 'line'
  | 'q'
  | 'source'
  | 'node'
  | 'level'
  | 'regex'
  | 'pattern'
  | 'kind'
  | 'ns'
  | 'pointer'
  | 'in'
  | 'quote'
  | 'anchor'
  | 'at'
  | 'period'
  | 'tabs'
  // The list of installs, and the comparison.
  | 'outcome'
  | 'version'
  | 'platform'
  | 'cause'
  | 'signature'
  | 'a'
  | 'b'
  | 'updateB'
  | 'open';

export type View = Partial<Record<ViewKey, string>>;

export const queryOf = (values: Record<string, string | number | boolean | string[] | undefined>): string =>
  new URLSearchParams(
    Object.entries(values).flatMap(([key, value]) => (value ? [value].flat().map((one) => [key, String(one)]) : [])),
  ).toString();

export const readableQuery = (values: Record<string, string | undefined>): string =>
  queryOf(values).replace(/%3A|%2F|%2C|%40/g, decodeURIComponent);

export function linkTo(path: string, view: View = {}): string {
  const query = readableQuery(view);
  return `#${path}${query && `?${query}`}`;
}

export function currentRoute(): { path: string; view: View } {
  const [, path = '', query = ''] = /^#?([^?]*)\??(.*)/.exec(location.hash) ?? [];
  return { path: path || '/', view: Object.fromEntries(new URLSearchParams(query)) };
}

/**
 * What a change does to the history. `replace` leaves nothing for Back to undo. Any other word names a run, such as of
 * key presses: its first change makes a step and the rest amend that one.
 */
export type Step = 'push' | 'replace' | 'moving' | 'stepping' | 'typing';

export class Address {
  private readonly listeners: (() => void)[] = [];
  private run: Step | undefined;

  /** `left` aborts when the user goes to another page. */
  constructor(
    readonly path: string,
    public view: View,
    readonly left: AbortSignal,
    private readonly route: (reload?: boolean) => void,
  ) {}

  change(changes: View, step: Step = 'push'): void {
    const link = linkTo(this.path, { ...this.view, ...changes });
    if (this.left.aborted || link === linkTo(this.path, this.view)) return;
    const isAmending = step === 'replace' || (step !== 'push' && step === this.run);
    const run = step === 'replace' ? this.run : step;
    history[isAmending ? 'replaceState' : 'pushState'](null, '', link);
    this.route();
    this.run = run;
  }

  /** Makes the page afresh, from the address. */
  reload(): void {
    if (!this.left.aborted) this.route(true);
  }

  /** Calls `listener` once the page is shown, and again whenever one of these keys changes, or what `also` gives. */
  watch(keys: readonly ViewKey[], listener: (view: View) => void, also?: () => unknown): void {
    let seen: string | undefined;
    this.listeners.push(() => {
      const values = JSON.stringify([also?.(), ...keys.map((key) => this.view[key])]);
      if (values === seen) return;
      seen = values;
      listener(this.view);
    });
  }

  follow(view: View): void {
    [this.view, this.run] = [view, undefined];
    this.notify();
  }

  notify(): void {
    for (const listener of this.listeners) listener();
  }
}
