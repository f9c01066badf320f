// A query is declared once. Its command, its route and its tool are all made from that.
import type { EpochMs } from '../../../data/model/stamp.js';
import type { Wanted } from '../../../ingest/readers/context.js';
import type { Inquiry } from '../inquiry.js';
import type { Events } from '../opening.js';

type Awaitable<T> = T | Promise<T>;

/** JSON Schema. */
export interface Schema {
  description?: string;
  type?: 'string' | 'integer' | 'boolean';
  enum?: readonly string[];
  default?: unknown;
  [keyword: string]: unknown;
}

export interface Parameter<T = unknown> {
  schema: Schema;
  isRequired?: boolean;
  /** In a terminal: `-n, --namespace <name>`, or `TEXT` for an argument; `NAME...` takes the rest, joined by spaces. Without it there is only the default. */
  flag?: string;
  /** What differs in the route, or false if that lacks it. */
  route?: false | (Schema & { name?: string });
  /** Likewise for the tool. */
  tool?: false | Schema;
  /** Never set: it gives the question its type. */
  value?: T;
}

type Parameters = Record<string, Parameter>;
export type Question<P extends Parameters = Parameters> = {
  [K in keyof P]: P[K] extends Parameter<infer T> ? T : never;
};

interface Declared<Q, A> {
  /** Of its command and its tool. Of queries that share one, a later is asked if its required parameter is given. */
  name?: string;
  /** Under `/api/installs/:id/`. */
  route?: string;
  /** Set where another command says the same. */
  isOnlyTool?: boolean;
  description: string;
  /** The JSON Schema of the answer. */
  gives?: object;
  /** Refuses a bad question before any input is read. */
  check?(question: Q): Promise<unknown>;
  /** Of an input that is read for this one question. Without an answer, all of it is. */
  wants?(question: Q): Awaitable<Wanted | undefined>;
  /** For an assistant and, without `print`, for a terminal. No lines means that nothing was found. */
  text?(answer: A, question: Q): Awaitable<string[]>;
  /** For a terminal, all of an answer that others get in pages. */
  print?(inquiry: Inquiry, question: Q, output: string | undefined): AsyncIterable<string[]>;
  /** For the route, a JSON object a line in place of the answer. */
  stream?(inquiry: Inquiry, question: Q): Promise<AsyncIterable<object>>;
  /** How to say that nothing was found. A query that has this also says what it did not search. */
  none?(this: void, inquiry: Inquiry, question: Q): string;
  /** It is taken to look everywhere, so it names skipped files even when it finds something. */
  isThorough?: boolean;
}

/** The answer is JSON, and is made in one of two ways. */
type Answering<Q, A> =
  /** From stored text and objects. An assistant's tokens are put back in the question, and the answer is redacted. */
  | { run(inquiry: Inquiry, question: Q, signal?: AbortSignal): Awaitable<A> }
  /** From events alone, as an export is: the server does it in a thread, and an assistant's are redacted first. */
  | { derive(events: Events, question: Q): A };

export type Query = Declared<Question, unknown> & Answering<Question, unknown> & { parameters: Parameters };

export const query = <P extends Parameters, A>(
  declared: { parameters: P } & Answering<Question<P>, A> & Declared<Question<P>, NoInfer<A>>,
): Query => declared;

type Rest = Pick<Parameter, 'flag' | 'route' | 'tool'> & Schema;
const parameter = <T>({ flag, route, tool, ...schema }: Rest): Parameter<T> => ({ schema, flag, route, tool });

export const text = (description: string, rest?: Rest): Parameter<string | undefined> =>
  parameter({ type: 'string', maxLength: 4096, description, ...rest });
export const whole = (description: string, rest?: Rest): Parameter<number | undefined> =>
  parameter({ type: 'integer', description, ...rest });
export const yesOrNo = (description: string, rest?: Rest): Parameter<boolean | undefined> =>
  parameter({ type: 'boolean', description, ...rest });
export const oneOf = <T extends string>(
  description: string,
  all: readonly T[],
  rest?: Rest,
): Parameter<T | undefined> => parameter({ type: 'string', enum: all, description, ...rest });
export const required = <T>(optional: Parameter<T | undefined>): Parameter<T> => ({ ...optional, isRequired: true });

const time = (description: string, flag: string): Parameter<string | EpochMs | undefined> =>
  parameter({
    anyOf: [{ type: 'integer', description: 'Milliseconds since 1970' }, text('').schema],
    description,
    flag,
  });

export const range = {
  from: time('Such as 13:14 or 2024-05-01T13:14:00Z; UTC unless it has an offset', '--from <time>'),
  to: time('Likewise', '--to <time>'),
};

export const whose = {
  node: text("Part of a node's name: its own lines, its pods', and those that mention it", { flag: '--node <name>' }),
  pod: text("Part of a pod's name", { flag: '--pod <name>' }),
  level: oneOf('This level and worse', ['warning', 'error'], { flag: '--level <level>' }),
};

export const whichLogs = {
  ...whose,
  source: text("Part of a file's path, or a source such as kubelet", { flag: '--source <part>' }),
  namespace: text("Only this namespace's pods", { flag: '-n, --namespace <name>' }),
  container: text('Only containers of this name', { flag: '-c, --container <name>' }),
  previous: yesOrNo("Only the logs of containers' previous runs", { flag: '-p, --previous' }),
};

export const marking = {
  q: text('A search, whose matches are then given as `matches`', { maxLength: 200, tool: false }),
  regex: yesOrNo('That search is a regular expression', { tool: false }),
};

type Size = [usual: number, most: number];

/** A terminal has no limit. */
export const limit = (route: Size, tool: Size): Parameter<number> =>
  parameter({
    ...whole('The most to give', { minimum: 1, default: Infinity }).schema,
    route: { default: route[0], maximum: route[1] },
    tool: { default: tool[0], maximum: tool[1] },
  });

export const offset = parameter<number>(whole('How many to pass over', { minimum: 0, default: 0 }).schema);
