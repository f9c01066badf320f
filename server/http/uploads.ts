import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { DEMO_NAME } from '../../data/model/summary.js';
import { getInstall, listInstalls } from '../../data/store/installs.js';
import { enforce } from '../../ingest/sources/limits.js';
import { callOff, newGate, type Gate } from '../jobs/gate.js';
import type { Context } from './context.js';
import { object, params, responses, string } from './schemas.js';

interface Upload {
  Params: { id?: string };
  Querystring: { name?: string; filename?: string; ticket?: string; sameCluster?: boolean; draft?: boolean };
}

const filename = string('For a raw body, the name to cite it by');
const ticket = string('A random word of your own, by which the upload can be cancelled', {
  minLength: 8,
  maxLength: 100,
});
const sameCluster = {
  type: 'boolean',
  default: true,
  description: 'False takes evidence that seems to be of another cluster, which otherwise gets 409',
};
const draft = {
  type: 'boolean',
  description: 'With a ticket: first read what shows the phases, for GET /api/uploads/{ticket}/draft',
};
const stored = responses(201, 'Stored', object({ id: { type: 'string' } }, ['id']));
export const UPLOAD_BODY = 'The body is multipart/form-data with one or more files, or the bytes of one file.';

export function uploadRoutes(app: FastifyInstance, { db, runner, limits }: Context): void {
  // The body goes to a worker unread, whatever it claims to be.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', (_request, _body, done) => done(null));

  const underWay = new Map<string, { gate: Gate; draft: Promise<string | undefined> }>();

  async function upload(
    { params: { id: into }, query, headers, raw }: FastifyRequest<Upload>,
    reply: FastifyReply,
  ): Promise<FastifyReply> {
    enforce(limits, 'uploadSize', Number(headers['content-length'] ?? 0), 'This upload');
    if (into !== undefined) getInstall(db, into);
    const gate = newGate();
    // A sender who has gone will never hear the id, even if all the body came.
    reply.raw.once('close', () => callOff(gate));
    let drafted: (timeline?: string) => void = () => undefined;
    if (query.ticket) underWay.set(query.ticket, { gate, draft: new Promise((resolve) => (drafted = resolve)) });
    const given = {
      contentType: headers['content-type'] ?? '',
      fileName: query.filename ?? 'upload',
      name: query.name,
      into,
      sameCluster: query.sameCluster,
      wantsDraft: into === undefined && Boolean(query.ticket && query.draft),
      limits,
      gate,
    };
    const id = await runner.run('upload', given, { body: raw, drafted }).finally(() => {
      underWay.delete(query.ticket ?? '');
      drafted();
    });
    return reply.code(201).header('location', `/api/installs/${id}`).send({ id });
  }

  const name = string('The name to list the install by', { minLength: 1, maxLength: 200 });
  app.post<Upload>(
    '/api/installs',
    {
      schema: {
        summary: 'Store the evidence of one install',
        description: UPLOAD_BODY,
        querystring: object({ name, filename, ticket, draft }),
        response: stored,
      },
    },
    upload,
  );
  app.post<Upload>(
    '/api/installs/:id/sources',
    {
      schema: {
        summary: 'Add evidence to an install',
        description: UPLOAD_BODY,
        params,
        querystring: object({ filename, ticket, sameCluster }),
        response: stored,
      },
    },
    upload,
  );

  app.delete<{ Params: { ticket: string } }>(
    '/api/uploads/:ticket',
    {
      schema: {
        summary: 'Cancel an upload that is under way',
        params: object({ ticket }, ['ticket']),
        response: responses(204, 'Nothing of it will be stored', { type: 'null' }),
      },
    },
    ({ params }, reply) => {
      const gate = underWay.get(params.ticket)?.gate;
      if (gate && callOff(gate)) return reply.code(204).send();
      return reply.code(409).send({ code: 'too-late', message: 'It is too late to cancel: that upload has ended.' });
    },
  );

  app.get<{ Params: { ticket: string } }>(
    '/api/uploads/:ticket/draft',
    {
      schema: {
        summary: 'Wait for the phases of an upload that is still being read',
        description: 'It names no cause. The answer is null if no such upload is under way, or if it ends without one.',
        params: object({ ticket }, ['ticket']),
        response: responses(200, 'A timeline, or null', { type: 'object', nullable: true }),
      },
    },
    async ({ params }, reply) =>
      reply.type('application/json').send((await underWay.get(params.ticket)?.draft) ?? 'null'),
  );

  app.post(
    '/api/demo',
    { schema: { summary: 'Store the synthetic demo install, if it is not stored already', response: stored } },
    async (_, reply) => {
      const id = listInstalls(db).find((install) => install.name === DEMO_NAME)?.id ?? (await runner.run('demo', {}));
      return reply.code(201).send({ id });
    },
  );
}
