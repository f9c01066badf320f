import swagger from '@fastify/swagger';
import Fastify, { type FastifyError, type FastifyInstance } from 'fastify';
import { Refusal, type RefusalCode } from '../../data/model/refusal.js';
import { openStore } from '../../data/store/database.js';
import { needsSweep } from '../../data/store/erasing.js';
import { explained } from '../../data/store/room.js';
import { withDefaults, type Limits } from '../../ingest/sources/limits.js';
import { BUILD, builtText } from '../built.js';
import { Runner } from '../jobs/runner.js';
import { buildKey, type Team } from '../stored.js';
import { Access } from './access.js';
import { Context } from './context.js';
import { faultRoutes } from './faults.js';
import { installRoutes } from './installs.js';
import { invalid } from './invalid.js';
import { queryRoutes } from './queries.js';
import { timelineRoutes } from './timelines.js';
import { uploadListRoutes } from './upload-list.js';
import { UPLOAD_BODY, uploadRoutes } from './uploads.js';

export interface AppOptions {
  directory: string;
  token?: string;
  limits?: Partial<Limits>;
  jobMemory?: number;
  team?: Team;
}

declare module 'fastify' {
  interface FastifyInstance {
    context: Context;
    access: Access;
  }
}

const JOB_MEMORY = 4096;

const STATUS: Record<RefusalCode, number> = {
  'bad-option': 400,
  aborted: 400,
  'read-only': 403,
  'not-found': 404,
  'different-clusters': 409,
  limit: 413,
  'not-evidence': 422,
  unreadable: 422,
  store: 500,
  'disk-full': 507,
};

const ASSETS = {
  '/': ['index.html', 'text/html'],
  '/page.js': ['page.js', 'text/javascript'],
  '/page.css': ['page.css', 'text/css'],
};

const BINARY = { type: 'string', format: 'binary' };
/** Upload bodies are streamed, so their routes have no body schema to describe them with. */
const UPLOAD_REQUEST = {
  required: true,
  content: {
    'multipart/form-data': { schema: { type: 'object', properties: { file: { type: 'array', items: BINARY } } } },
    'application/octet-stream': { schema: BINARY },
  },
};

async function describeApi(app: FastifyInstance): Promise<void> {
  await app.register(swagger, {
    openapi: {
      info: { title: 'Shiftline', version: BUILD.version },
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
      security: [{}, { token: [] }],
    },
    transformObject: (document) => {
      const description = 'openapiObject' in document ? document.openapiObject : {};
      for (const path of Object.values(description.paths ?? {}))
        if (path?.post?.description === UPLOAD_BODY) Object.assign(path.post, { requestBody: UPLOAD_REQUEST });
      return description;
    },
  });
  app.get('/api/openapi.json', { schema: { summary: 'This description' } }, () => app.swagger());
}

export async function createApp({
  directory,
  token,
  limits: given,
  jobMemory = JOB_MEMORY,
  team = [],
}: AppOptions): Promise<FastifyInstance> {
  const limits = withDefaults(given);
  const db = openStore(directory);
  const runner = new Runner({ store: { name: db.name, readonly: db.readonly }, team, limits, jobMemory });
  const context = new Context(db, runner, limits, buildKey(team));
  const app = Fastify({
    forceCloseConnections: true,
    ajv: { customOptions: { removeAdditional: false } },
    schemaErrorFormatter: invalid,
  });
  app.decorate('context', context);
  const sweep = (): void => void runner.run('sweep', {}).catch(() => undefined);
  const hourly = setInterval(sweep, 3_600_000).unref();
  if (needsSweep(db)) sweep();
  void context.listing.refresh();
  app.addHook('onClose', async () => {
    clearInterval(hourly);
    await runner.close();
    db.close();
  });

  app.decorate('access', new Access(token));
  app.addHook('onRequest', (request, reply) => app.access.guard(request, reply));
  app.setErrorHandler((thrown: FastifyError, request, reply) => {
    const error = explained(thrown);
    // The sender may still be sending, and must not be left to finish gigabytes that nobody will read.
    if (error instanceof Refusal && error.code === 'limit' && !request.raw.complete)
      void reply.header('connection', 'close');
    if (error instanceof Refusal)
      return reply.code(STATUS[error.code]).send({ code: error.code, message: error.message });
    if ((thrown.statusCode ?? 500) < 500)
      return reply.code(thrown.statusCode ?? 400).send({ code: 'bad-request', message: thrown.message });
    console.error(thrown);
    return reply
      .code(500)
      .send({ code: 'internal', message: 'Shiftline failed on this request. The details are in its own output.' });
  });
  app.setNotFoundHandler((_, reply) =>
    reply.code(404).send({ code: 'not-found', message: 'No such route. /api/openapi.json lists them.' }),
  );

  await describeApi(app);
  for (const [route, [name, type]] of Object.entries(ASSETS)) {
    const text = builtText(`web/${name}`);
    app.get(route, { schema: { hide: true } }, (_, reply) => reply.type(`${type}; charset=utf-8`).send(text));
  }
  for (const routes of [uploadRoutes, uploadListRoutes, installRoutes, faultRoutes, timelineRoutes, queryRoutes]) {
    await app.register((scope, _, done) => (routes(scope, context), done()));
  }
  return app;
}
