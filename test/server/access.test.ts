// Requests are injected: nothing here listens, or goes anywhere.
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createApp } from '../../server/http/app.js';
import { scratch } from '../support/files.js';
import { shiftline } from '../support/processes.js';

const TOKEN = 'synthetic+token/0123456789=';
const [open, guarded] = [
  await createApp({ directory: scratch() }),
  await createApp({ directory: scratch(), token: TOKEN }),
];
test.after(() => Promise.all([open.close(), guarded.close()]));

const status = async (app, headers, method = 'GET', url = '/api/installs') =>
  (await app.inject({ method, url, headers })).statusCode;

test('without a token only loopback names are answered', async () => {
  for (const host of ['localhost:8480', '127.0.0.1:8480', '[::1]:8480'])
    assert.is(await status(open, { host }), 200, host);
  for (const host of ['other.example:8480', 'localhost.other.example', '127.0.0.1.other.example'])
    assert.is(await status(open, { host }), 403, host);
});

test('another site may not write', async () => {
  const remove = (headers) => status(open, { host: 'localhost:8480', ...headers }, 'DELETE', '/api/installs/none');
  const foreign = [
    { origin: 'https://other.example' },
    { origin: 'null' },
    { origin: 'http://localhost:3000' },
    { 'sec-fetch-site': 'same-site' },
  ];
  for (const headers of foreign) assert.is(await remove(headers), 403);
  for (const headers of [{}, { origin: 'http://localhost:8480' }]) assert.is(await remove(headers), 404);
});

test('with a token, everything needs it, as a header or as the cookie that a first visit sets', async () => {
  const host = 'shiftline.example';
  for (const url of ['/', '/page.js', '/api/installs', '/?token=wrong'])
    assert.is(await status(guarded, { host }, 'GET', url), 401);
  assert.is(await status(guarded, { host, authorization: 'Bearer wrong' }), 401);
  assert.is(await status(guarded, { host, authorization: `Bearer ${TOKEN}` }), 200);
  const { headers } = await guarded.inject({ url: `/?token=${TOKEN}`, headers: { host } });
  assert.equal([headers.location, headers['set-cookie'].includes('HttpOnly')], ['/', true]);
  assert.is(await status(guarded, { host, cookie: headers['set-cookie'].split(';')[0] }), 200);
});

test('behind a proxy with TLS, the cookie is never sent without it', async () => {
  const cookieWith = async (headers) =>
    (await guarded.inject({ url: `/?token=${TOKEN}`, headers })).headers['set-cookie'];
  assert.match(await cookieWith({ 'x-forwarded-proto': 'https' }), '; Secure');
  assert.not.match(await cookieWith({}), 'Secure');
});

test('two servers on one host keep a cookie each', async () => {
  const cookieAt = async (host) =>
    (await guarded.inject({ url: `/?token=${TOKEN}`, headers: { host } })).headers['set-cookie'].split('=')[0];
  assert.is.not(await cookieAt('bastion:8480'), await cookieAt('bastion:8481'));
});

test('a person is asked for the token by a page, and a script by JSON', async () => {
  const answer = (url, headers) => guarded.inject({ url, headers });
  assert.match((await answer('/?token=wrong')).body, /<form[^]*name="token"/);
  assert.match(
    (await answer('/', { host: 'localhost:8480', cookie: 'shiftline-8480=0ld' })).body,
    'The token has changed',
  );
  assert.match((await answer('/api/installs', { accept: 'text/html' })).body, '<form');
  assert.is((await answer('/api/installs')).json().code, 'token');
});

test('the content security policy allows nothing inline and nothing foreign', async () => {
  const policy = (await open.inject('/')).headers['content-security-policy'];
  assert.match(policy, /^default-src 'none'; script-src 'self';/);
  assert.not.match(policy, /unsafe|\*|http/);
});

test('listening elsewhere is refused without a token, or with a short one', async () => {
  const [without, short] = await Promise.all(
    [[], ['--token', 'short']].map((rest) => shiftline(['serve', '--host', '0.0.0.0', ...rest])),
  );
  assert.equal([without.status, short.status], [2, 2]);
  assert.match(without.stderr + short.stderr, /needs a token[^]*too short/);
});

test.run();
