// Who may talk to the server. Loopback is open to every user of the machine, and to any web page that one of them visits.
import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { Socket, type AddressInfo } from 'node:net';
import { unescape } from 'node:querystring';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { canTellUsers, isOwnConnection } from './peers.js';
import { TOKEN_PAGE_POLICY, tokenPage } from './token-page.js';

export const isLoopback = (host: string): boolean => /^(?:localhost|127(?:\.\d{1,3}){3}|\[?::1\]?)$/i.test(host);

const HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'cache-control': 'no-store',
};

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
const same = (given: string | undefined, wanted: string): boolean =>
  given !== undefined && timingSafeEqual(digest(given), digest(wanted));

/** A form writes a space as `+`, while someone who pastes a token into the address means the `+` itself. A paste may bring spaces along. */
function tokensIn(query: string): string[] {
  const pasted = /(?:^|&)token=(.*)/.exec(query)?.[1];
  const readings =
    pasted === undefined ? [] : [new URLSearchParams(query).get('token') ?? '', unescape(pasted), pasted];
  return readings.flatMap((one) => [one, one.trim()]);
}

function isCrossSite({ headers }: FastifyRequest): boolean {
  const site = headers['sec-fetch-site'];
  // Browsers send this only over HTTPS and to localhost. It holds behind a proxy that rewrites Host, so it goes first.
  if (site !== undefined) return site !== 'same-origin' && site !== 'none';
  return headers.origin !== undefined && headers.origin.replace(/^https?:\/\//, '') !== headers.host;
}

const refuse = (reply: FastifyReply, status: number, code: string, message: string): FastifyReply =>
  reply.code(status).send({ code, message });

/** A browser keeps cookies by host alone. The port is the one that it asked for, which a tunnel may have changed. */
const cookieName = ({ port, socket }: FastifyRequest): string => `shiftline-${port || socket.localPort}`;

/** Answers, unless the request shows the token. */
function demandToken(
  request: FastifyRequest,
  reply: FastifyReply,
  token: string,
  lasts: boolean,
): FastifyReply | undefined {
  // The cookie is not the token, so that the token's characters need no escaping.
  const [name, cookie] = [cookieName(request), digest(`cookie ${token}`).toString('hex')];
  const [, path, query = ''] = /^([^?]*)\??(.*)/.exec(request.url) ?? [];
  const offered = path === '/' ? tokensIn(query) : [];
  if (offered.some((one) => same(one, token))) {
    const flags = [lasts && '; Max-Age=2592000', request.headers['x-forwarded-proto'] === 'https' && '; Secure'];
    return reply
      .header('set-cookie', `${name}=${cookie}; Path=/; HttpOnly; SameSite=Lax${flags.filter(Boolean).join('')}`)
      .redirect('/');
  }
  const bearer = /^Bearer (.+)/.exec(request.headers.authorization ?? '')?.[1];
  const sent = new RegExp(`(?:^|; )${name}=(\\w+)`).exec(request.headers.cookie ?? '')?.[1];
  if (same(bearer, token) || same(sent, cookie)) return undefined;
  if (request.method === 'GET' && (path === '/' || request.headers.accept?.includes('text/html'))) {
    return reply
      .code(401)
      .header('content-security-policy', TOKEN_PAGE_POLICY)
      .type('text/html; charset=utf-8')
      .send(tokenPage(offered.length > 0 ? 'wrong' : sent ? 'changed' : 'missing', path === '/'));
  }
  return refuse(
    reply,
    401,
    'token',
    'This server needs its token. Open /?token=… once in a browser, or send "Authorization: Bearer …".',
  );
}

export class Access {
  private readonly ownSockets = new WeakSet<Socket>();
  /** Stands in for knowing the user, until the server ends. */
  private madeToken: string | undefined;

  /** A token that is given is asked of everyone: a proxy may run as the same user, and speaks for strangers. */
  constructor(private readonly givenToken?: string) {}

  /** Once the server listens: the token that its link must carry, if any. */
  async tokenFor(listening: AddressInfo): Promise<string | undefined> {
    if (this.givenToken !== undefined || (await canTellUsers(listening))) return this.givenToken;
    return (this.madeToken ??= randomBytes(16).toString('hex'));
  }

  /** Answers those who may not pass. */
  async guard(request: FastifyRequest, reply: FastifyReply): Promise<unknown> {
    void reply.headers(HEADERS);
    // With no token, the name is all that stands against DNS rebinding.
    if (this.givenToken === undefined && !isLoopback(request.hostname)) {
      return refuse(
        reply,
        403,
        'foreign-host',
        'This server answers only as localhost. To reach it by another name, start it with --token.',
      );
    }
    if (request.method !== 'GET' && request.method !== 'HEAD' && isCrossSite(request))
      return refuse(reply, 403, 'cross-site', 'Another site may not change anything here.');
    if (this.givenToken !== undefined) return demandToken(request, reply, this.givenToken, true);
    if (await this.isOwn(request.socket)) return undefined;
    if (this.madeToken !== undefined) return demandToken(request, reply, this.madeToken, false);
    return refuse(
      reply,
      403,
      'other-user',
      'This server answers only the user who started it. To let others in, run `shiftline serve` with SHIFTLINE_TOKEN set.',
    );
  }

  private async isOwn(socket: Socket): Promise<boolean> {
    // With no real socket, the request was made within this process.
    if (!(socket instanceof Socket) || this.ownSockets.has(socket)) return true;
    const isOwn = await isOwnConnection(socket);
    if (isOwn) this.ownSockets.add(socket);
    return isOwn;
  }
}
