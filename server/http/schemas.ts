// The pieces that route schemas share. Fastify validates requests with them, and the OpenAPI description is made of them.

export const object = (properties: Record<string, object>, required: string[] = []): object => ({
  type: 'object',
  properties,
  ...(required.length > 0 && { required }),
});
export const string = (description: string, rest: object = {}): object => ({
  type: 'string',
  maxLength: 4096,
  description,
  ...rest,
});
export const integer = (description: string, rest: object = {}): object => ({ type: 'integer', description, ...rest });

export const params = object({ id: string('The id of a stored install') }, ['id']);

export const timelineOptions = {
  cluster: string('A cluster that the hub in the evidence installs, as name or namespace/name. By default the hub'),
  attempt: integer('The attempt to describe. By default the last that began installing', { minimum: 1 }),
  update: {
    description: 'Its number in `updates`, or latest. 0 is the install. By default the last if it is not over, else 0',
    anyOf: [
      { type: 'integer', minimum: 0 },
      { type: 'string', enum: ['latest'] },
    ],
  },
  asOf: string(
    'Replay the install or update as it stood at this time (ISO 8601, UTC unless it has an offset). `end` lifts a replay that is stored with it',
  ),
  year: integer('The year of stamps that have none'),
  tz: string('The zone of stamps that have none'),
  baseline: string("Weigh clues against the store's healthy installs too", { enum: ['stored'] }),
};

const OUTCOMES = ['completed', 'completed-late', 'failed', 'incomplete', 'not-started'];

export const filters = {
  outcome: string('Only this outcome', { enum: OUTCOMES }),
  version: string('Only this version, or versions that start with it, such as 4.14'),
  platform: string('Only this platform'),
  cause: string('Only installs with this cause'),
  signature: string('Only the group of this fault'),
};

const nullable = (type: string): object => ({ type, nullable: true });
const open = { type: 'object', additionalProperties: true };

export const storedInstall = {
  ...open,
  properties: {
    id: { type: 'string' },
    name: { type: 'string' },
    createdAt: { type: 'string' },
    version: nullable('string'),
    platform: nullable('string'),
    outcome: { type: 'string', enum: OUTCOMES },
    headline: { type: 'string' },
    signature: nullable('string'),
    stale: { type: 'boolean', description: 'Another build made this line, and it is being read again' },
    causes: { type: 'array', items: { type: 'string' } },
    phases: { type: 'array', items: open },
  },
};

export const liveness = object({
  revision: integer('Goes up whenever its evidence changes'),
  watch: { ...nullable('string'), description: '`running`, `ended`, or null if it never was watched' },
});

export const logRow = object({
  file: { type: 'string' },
  hash: { type: 'string' },
  line: { type: 'integer' },
  time: { ...nullable('number'), description: 'Milliseconds since 1970, corrected' },
  host: { type: 'string' },
  level: nullable('string'),
  text: { type: 'string' },
  messageAt: integer('Where in the text the message starts'),
  matches: {
    type: 'array',
    items: { type: 'array', items: { type: 'integer' } },
    description: 'Where `q` matches, each as [start, end]',
  },
});

export const list = (items: object): object => ({ type: 'array', items });
export const anyObject = (description: string): object => ({ ...open, description });

const refusal = {
  description: 'Refused. The message names the cause',
  ...object({ code: { type: 'string' }, message: { type: 'string' } }, ['code', 'message']),
};

export const responses = (status: number, description: string, schema: object): object => ({
  [status]: { description, ...schema },
  '4xx': refusal,
});
