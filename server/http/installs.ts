import type { FastifyInstance } from 'fastify';
import { matching, slowPhases, statisticsOf, type Filters } from '../../data/present/compare/fleet.js';
import type { InstallSummary } from '../../data/model/summary.js';
import { QUICKLY_WRITTEN } from '../../data/store/erasing.js';
import { deleteInstall, getInstall, renameInstall, type InstallRecord } from '../../data/store/installs.js';
import { livenessOf } from '../../data/store/watches.js';
import type { Context } from './context.js';
import { anyObject, filters, list, liveness, object, params, responses, storedInstall, string } from './schemas.js';

export interface ById {
  Params: { id: string };
}

export function installRoutes(app: FastifyInstance, context: Context): void {
  const { db, runner, listing } = context;

  async function described(id: string): Promise<InstallRecord> {
    const { summary } = await context.projection(id, {});
    return getInstall(db, id, JSON.parse(summary) as InstallSummary);
  }

  app.get<{ Querystring: Filters }>(
    '/api/installs',
    {
      schema: {
        summary: 'List the stored installs, newest first',
        querystring: object(filters),
        response: responses(200, 'The installs', list(storedInstall)),
      },
    },
    // The start page asks for this, and an upload often follows.
    ({ query }) => (runner.getReady(), matching(listing.installs(), query)),
  );

  app.get<{ Querystring: Filters }>(
    '/api/statistics',
    {
      schema: {
        summary: "The spread of each phase's duration, and the most frequent causes",
        querystring: object(filters),
        response: responses(200, 'Durations are in milliseconds', anyObject('Statistics')),
      },
    },
    ({ query }) => statisticsOf(matching(listing.installs(), query)),
  );

  app.get<ById>(
    '/api/installs/:id',
    {
      schema: {
        summary: 'One install, and which of its phases are slow against comparable ones',
        params,
        response: responses(200, 'The install', storedInstall),
      },
    },
    async ({ params: { id } }) => {
      const install = await described(id);
      return {
        ...install,
        slowPhases: slowPhases(
          install,
          listing.installs().filter((other) => other.id !== id),
        ),
      };
    },
  );

  app.get<ById>(
    '/api/installs/:id/liveness',
    {
      schema: {
        summary: 'Whether an install is being watched, and whether it has changed. Cheap enough to ask every second',
        params,
        response: responses(200, 'Its state', liveness),
      },
    },
    ({ params: { id } }) => livenessOf(db, id),
  );

  const name = string('The new name', { pattern: '\\S', maxLength: 200 });
  app.patch<ById & { Body: { name: string } }>(
    '/api/installs/:id',
    {
      schema: {
        summary: 'Rename an install',
        params,
        body: object({ name }, ['name']),
        response: responses(200, 'The install', storedInstall),
      },
    },
    ({ params: { id }, body }) => {
      renameInstall(db, id, body.name.trim());
      return described(id);
    },
  );

  app.delete<ById>(
    '/api/installs/:id',
    {
      schema: {
        summary: 'Delete an install and its logs',
        params,
        response: responses(204, 'Deleted', { type: 'null' }),
      },
    },
    async ({ params: { id } }, reply) => {
      deleteInstall(db, id);
      await runner.run('sweep', { largest: QUICKLY_WRITTEN });
      return reply.code(204).send();
    },
  );
}
