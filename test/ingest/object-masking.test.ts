// Objects are kept, so they are masked by where a value stands as well as by what it looks like.
import yaml from 'js-yaml';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { maskObjects } from '../../ingest/grammars/object-masking.js';
import { parsePiece, piecesOf } from '../../ingest/grammars/object-text.js';
import { readInputs } from '../../ingest/read-inputs.js';
import { once } from '../../ingest/sources/chunks.js';
import { asYaml, yamlList } from '../support/cluster.js';

// Synthetic, and of no form that a pattern would know.
const SECRET = 'tulip';

const container = (env) => ({
  kind: 'Pod',
  metadata: { name: 'a' },
  spec: { containers: [{ env, image: 'kept', name: 'main' }] },
});
const configMap = (data) => ({
  kind: 'ConfigMap',
  metadata: { name: 'a', namespace: 'kube-system' },
  data: { ...data, zone: 'kept' },
});

const HIDDEN = {
  'an environment value': container([
    { name: 'A', value: SECRET },
    { name: 'kept', valueFrom: { secretKeyRef: { name: 'kept', key: 'password' } } },
  ]),
  'one over several lines': container([
    { name: 'A', value: `a\n\nname: ${SECRET}\n` },
    { name: 'B', value: `${'long words '.repeat(20)}${SECRET}` },
  ]),
  'an environment written as a mapping': container({ A: SECRET }),
  'or as a list of assignments': container([`A=${SECRET}`]),
  'the last applied configuration': {
    kind: 'Widget',
    metadata: {
      name: 'kept',
      annotations: { 'kubectl.kubernetes.io/last-applied-configuration': `{"a":"${SECRET}"}\n` },
    },
  },
  "a URL's password": configMap({ proxy: `http://user:${SECRET}@proxy.example.com:3128` }),
  'a password': configMap({ password: SECRET }),
  'a password over several lines': configMap({ password: `${SECRET}\n${SECRET}\n` }),
  'a kubeconfig': configMap({ 'admin.kubeconfig': `users:\n- ${SECRET}\n` }),
  'the install config': configMap({ 'install-config': `platform:\n  password: ${SECRET}\n` }),
};

const FORMS = {
  'YAML object': asYaml,
  'YAML list': (object) => yamlList([object, { kind: 'Widget', metadata: { name: 'b' } }]),
  JSON: (object) => JSON.stringify({ kind: 'List', items: [object] }),
};

async function kept(path, text) {
  const blocks = [];
  const input = { name: path, chunks: once(Buffer.from(text)), inFolder: true };
  await readInputs(
    [input],
    { block: (one) => blocks.push(Buffer.from(one.text)), file() {} },
    { catalogue: [], alongside: true },
  ).catch((error) => assert.is(error.code, 'not-evidence'));
  return Buffer.concat(blocks).toString();
}

const PATH = 'must-gather/namespaces/a/example.com/things.yaml';

for (const [what, object] of Object.entries(HIDDEN)) {
  test(`masks ${what}, and leaves objects that parse`, async () => {
    for (const [form, write] of Object.entries(FORMS)) {
      const written = write(object);
      const text = await kept(PATH, written);
      assert.not.match(text, SECRET, form);
      assert.is(
        JSON.stringify(piecesOf(text).map(parsePiece)).split('kept').length,
        written.split('kept').length,
        form,
      );
      assert.is(String(maskObjects(Buffer.from(text))), text, 'and masking it again changes nothing');
    }
  });
}

test('an environment on one line', async () => {
  assert.equal(
    yaml.load(await kept(PATH, `kind: Pod\nspec:\n  env: [{name: A, value: ${SECRET}}]\n  image: kept\n`)).spec,
    { env: [{ name: 'A', value: '<withheld>' }], image: 'kept' },
  );
});

test('Secrets and MachineConfigs are left out of a list of any name, and references to them are not', async () => {
  const items = [
    { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'a' }, data: { a: SECRET } },
    { kind: 'MachineConfig', metadata: { name: 'a' }, spec: { config: { a: SECRET } } },
    { kind: 'Event', metadata: { name: 'kept' }, involvedObject: { kind: 'Secret', name: 'a' } },
  ];
  for (const written of [
    yamlList(items),
    items.map(asYaml).join('---\n'),
    JSON.stringify({ kind: 'List', items }),
    JSON.stringify({ kind: 'SecretList', items: [{ data: { a: SECRET } }, items[2]] }),
  ]) {
    const text = await kept(PATH, written);
    assert.not.match(text, SECRET);
    assert.match(text, 'kept');
  }
});

test('a list longer than a block is cut between its objects', async () => {
  const items = Array.from({ length: 3000 }, (_, index) =>
    container([{ name: `A${index}`, value: `${SECRET}\n`.repeat(20) }]),
  );
  const text = await kept(PATH, yamlList(items));
  assert.not.match(text, SECRET);
  assert.is(piecesOf(text).map(parsePiece).length, 3000);
});

test("a pasted pod's environment, as YAML and as `oc describe` prints it", async () => {
  const described = `Name:  a\nNamespace:  a\nContainers:\n  main:\n    Environment:\n      A:  ${SECRET}\n    Mounts:  kept\n`;
  for (const pasted of [asYaml({ apiVersion: 'v1', ...HIDDEN['an environment value'] }), described]) {
    const text = await kept('paste.txt', `INFO Install complete!\n${pasted}`);
    assert.not.match(text, SECRET);
    assert.match(text, 'kept');
  }
});

test.run();
