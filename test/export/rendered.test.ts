// The Markdown export, as GitHub's own renderer reads it.
import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { toMarkdown } from '../../data/present/export/markdown.js';
import { demoFiles } from '../../ingest/sources/demo/demo.js';
import { tarOf } from '../support/files.js';
import { installerLog } from '../support/fleet.js';
import { hostileFiles, MARKUP } from '../support/hostile.js';
import { serve } from '../support/processes.js';
import { onPath, skippedSuite } from '../support/programs.js';
import { ofFiles, ofText, seeded } from '../support/timelines.js';

const CMARK = onPath('cmark-gfm');
const test = CMARK ? suite('rendered') : skippedSuite('rendered', 'no cmark-gfm on PATH');
const EXTENSIONS = ['table', 'strikethrough', 'autolink', 'tasklist', 'footnotes'].flatMap((one) => ['-e', one]);

/** `--unsafe` lets through any HTML that we failed to escape. */
const rendered = (input) => execFileSync(CMARK, ['--unsafe', ...EXTENSIONS], { input, encoding: 'utf8' });
const tagsOf = (html) => [...html.matchAll(/<(\w+|[!?])/g)].map(([, tag]) => tag);
const ENTITIES = { lt: '<', gt: '>', quot: '"', amp: '&' };
/** Of each such element, as it is read. */
const textsOf = (html, tag) =>
  [...html.matchAll(new RegExp(`<${tag}\\b[^>]*>([^]*?)</${tag}>`, 'g'))].map(([, inner]) =>
    inner.replace(/<[^>]*>|\u200b/g, '').replace(/&(\w+);/g, (_, name) => ENTITIES[name]),
  );
const OURS = ['h3', 'p', 'strong', 'code', 'pre', 'table', 'thead', 'tbody', 'tr', 'th', 'td', 'sub'];

test('a note has its heading, its quoted lines, its commands and its table of phases', async () => {
  const timeline = await ofFiles(demoFiles());
  const html = rendered(toMarkdown(timeline));
  assert.equal(textsOf(html, 'h3'), [timeline.install.verdict]);
  assert.match(textsOf(html, 'pre')[0], 'cannot approve');
  assert.ok(textsOf(html, 'code').some((one) => one.startsWith('oc ')));
  assert.equal(textsOf(html, 'th'), ['Phase', 'Status', 'Start (UTC)', 'End (UTC)', 'Took']);
  assert.match(textsOf(html, 'tr').join(), /Workers\n\w+\n09:\d\d:\d\d\n10:\d\d:\d\d\n44m53s/);
  assert.not.match(textsOf(html, 'p').join(), /\*\*|`|\\|\|/);
});

test("what the server exports of hostile logs and notes is text, and only the note's link is a link", async () => {
  const server = await serve();
  try {
    const id = await server.store(await tarOf(hostileFiles()));
    const { signature } = await server.json(`installs/${id}/timeline`);
    const text = '<details><summary>**Ask**</summary> www.example.org | ops@example.org';
    const body = JSON.stringify({ signature, text, link: 'https://bugs.example.org/7?a=<b>' });
    await server.call('notes', { method: 'POST', headers: { 'content-type': 'application/json' }, body });
    const html = rendered(await (await server.call(`installs/${id}/export?format=markdown`)).text());
    assert.equal(
      tagsOf(html).filter((tag) => !OURS.includes(tag)),
      ['a'],
    );
    assert.equal(textsOf(html, 'a'), ['https://bugs.example.org/7?a=%3Cb%3E']);
    for (const said of [text, '4.16.8<img src=x>']) assert.match(textsOf(html, 'p').join(), said);
  } finally {
    await server.stop();
  }
});

test('no text changes the shape of a note, wherever it stands, and it reads as it was written', async () => {
  const timeline = await ofText(installerLog({ fault: 'bucket' }));
  const noteWith = (text) => {
    const install = { ...timeline.install, name: text, verdict: text, detail: text };
    const clues = timeline.clues.slice(0, 1).map((clue) => ({ ...clue, text }));
    return rendered(toMarkdown({ ...timeline, install, clues }, { installs: [], notes: [{ text }] }));
  };
  const shape = tagsOf(noteWith('kettle'));
  const pieces = [
    ...'#-+*_`~>|[]()!=:$1.a ',
    '```',
    '---',
    '1. ',
    '2) ',
    '[ ] ',
    '[^1]',
    '<b>',
    '&lt;',
    'a@b.org',
    'www.a.org',
  ];
  const texts = fc
    .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 5 })
    .map((parts) => parts.join('').replace(/ +/g, ' ').trim())
    .filter(Boolean);
  const examples = ['# a', 'a #', '- a', '+ a', '1. a', '2) a', '---', 'http://a.org', MARKUP].map((one) => [one]);
  fc.assert(
    fc.property(texts, (text) => {
      const html = noteWith(text);
      assert.equal(tagsOf(html), shape);
      assert.equal([textsOf(html, 'h3')[0], textsOf(html, 'p')[0]], [text, text]);
      assert.ok(textsOf(html, 'p').includes(`Team note: ${text}`));
      assert.ok(textsOf(html, 'pre')[0].startsWith(`${text}\n`));
    }),
    { ...seeded(150), examples },
  );
});

test.run();
