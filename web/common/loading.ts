// How every part of the page waits for the server: it says so, and a failure comes with a way to try again.
import { messageOf } from '../../data/model/refusal.js';
import { Refused } from './api.js';
import { button, fill, h, withCode, type Child } from './dom.js';

/** A function is asked again by `reword`. */
export type Words = Child | (() => Child);

/** What it gives is what the status then says. */
export type Work = (signal: AbortSignal) => Promise<Words | void>;

export const failure = (error: unknown, retry: () => unknown): HTMLElement =>
  h(
    'span',
    { class: 'failure' },
    h('span', { class: 'error', role: 'alert' }, ...withCode(messageOf(error))),
    !(error instanceof Refused) && button('Retry', retry),
  );

export class Loader {
  readonly status = h('span', { class: 'status', role: 'status' });
  private latest = new AbortController();
  private words: Words;

  /** `left` ends whatever is under way. */
  constructor(
    private readonly left: AbortSignal,
    private readonly busy = 'Reading…',
  ) {}

  /** Beside what is under way, as for the next page of a list. */
  run(work: Work): void {
    const signal = AbortSignal.any([this.left, this.latest.signal]);
    const say = (words: Words | void): void => void (signal.aborted || this.say(words ?? undefined));
    say(this.busy);
    work(signal).then(say, (error) => say(failure(error, () => this.run(work))));
  }

  /** In place of what is under way. */
  restart(work: Work): void {
    this.stop();
    this.run(work);
  }

  stop(words?: Child): void {
    this.latest.abort();
    this.latest = new AbortController();
    this.say(words);
  }

  reword(): void {
    if (typeof this.words === 'function') this.say(this.words);
  }

  private say(words: Words): void {
    this.words = words;
    fill(this.status, typeof words === 'function' ? words() : words);
  }
}
