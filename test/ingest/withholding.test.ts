// What is planted in an object is not kept, by whatever way and in whatever shape it comes. What diagnosis needs is.
import fc from 'fast-check';
import yaml from 'js-yaml';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { versionsIn, versionText } from '../../ingest/grammars/changes.js';
import { maskObjects } from '../../ingest/grammars/object-masking.js';
import { parsePiece, piecesOf } from '../../ingest/grammars/object-text.js';
import { readInputs } from '../../ingest/read-inputs.js';
import { once } from '../../ingest/sources/chunks.js';
import { folderOf, fileOf, tarOf } from '../support/files.js';
import { configMapIn, FILE_PLACES, object, PLACES, podIn, SHAPES } from '../support/planted-objects.js';
import { shiftline } from '../support/processes.js';
import { everythingIn } from '../support/store.js';
import { ofText, seeded } from '../support/timelines.js';

const SECRET = 'tulip';
const masked = (text) => String(maskObjects(Buffer.from(text)));
const leakIn = (text) => /[^]{0,200}tulip.*/.exec(text)?.[0];
const objectsIn = (text) => piecesOf(text).flatMap(parsePiece);

/** The lines and the objects that are kept of a paste. */
async function keptOf(paste) {
  const kept = { lines: '', objects: '' };
  const block = (one) => (kept[one.log ? 'lines' : 'objects'] += one.text);
  const chunks = once(Buffer.from(`INFO Install complete!\n${paste}\nINFO the end\n`));
  await readInputs([{ name: 'paste.txt', chunks }], { block, file() {} }, { catalogue: [] });
  return kept;
}

const pasteOfAll = (write) =>
  Object.entries(PLACES)
    .map(([place, make]) => `INFO ${place}\n${write([make(SECRET)])}`)
    .join('\n');
const marksIn = (text) =>
  text.split('\n').flatMap((line, index) => (line.startsWith('INFO') ? `${index} ${line}` : []));

for (const [shape, write] of Object.entries(SHAPES)) {
  test(`no place keeps its secret, and masking again changes nothing: ${shape}`, () => {
    for (const [place, make] of Object.entries(PLACES)) {
      const once = masked(write([make(SECRET)]).replaceAll('\r', ''));
      assert.is(leakIn(once), undefined, place);
      assert.is(masked(once), once, place);
    }
  });

  test(`nor in a paste, whose lines stay where they were: ${shape}`, async () => {
    const paste = pasteOfAll(write);
    const { lines, objects } = await keptOf(paste);
    assert.is(leakIn(lines + objects), undefined);
    assert.equal(marksIn(lines).slice(1, -1), marksIn(`\n${paste}`));
  });
}

test('nor in an object that is indented within a paste', async () => {
  for (const write of [SHAPES["oc's list"], SHAPES.JSON])
    assert.is(leakIn((await keptOf(pasteOfAll((items) => write(items).replace(/^/gm, '    ')))).lines), undefined);
});

test('nor in what a watch sees, which still says how it was seen', () => {
  for (const [place, make] of Object.entries(PLACES)) {
    const text = masked(versionText('deleted', make(SECRET)) + versionText('listed', podIn('a', {})));
    assert.is(leakIn(text), undefined, place);
    assert.is(versionsIn(text).at(-1).seen, 'listed');
  }
});

test('secrets planted in varied places of varied objects are not in the store', () => {
  const secrets = fc.tuple(fc.stringMatching(/^[A-Za-z\d]{0,12}$/), fc.stringMatching(/^[A-Za-z\d]{0,20}$/));
  const planted = fc
    .tuple(fc.constantFrom(...Object.values(PLACES)), secrets)
    .map(([make, ends]) => make(ends.join(SECRET)));
  const paths = ['namespaces/a/core/pods', 'namespaces/a/example.com/things', 'cluster-scoped-resources/a/b', 'notes'];
  const file = fc.tuple(
    fc.constantFrom(...paths),
    fc.constantFrom(...Object.values(SHAPES)),
    fc.array(planted, { minLength: 1, maxLength: 6 }),
  );
  const others = fc.tuple(...Object.values(FILE_PLACES).map((make) => secrets.map((ends) => make(ends.join(SECRET)))));
  return fc.assert(
    fc.asyncProperty(fc.array(file, { minLength: 150, maxLength: 150 }), others, async (files, texts) => {
      const named = files.map(([path, write, items], index) => [`must-gather/${path}/${index}.yaml`, write(items)]);
      const archive = await tarOf({
        '.openshift_install.log': 'INFO Install complete!\n',
        ...Object.fromEntries(named),
        ...Object.fromEntries(texts.map(([path, text], index) => [`gather-${index}/${path}`, text])),
      });
      const data = folderOf({});
      await shiftline(['import', fileOf('a.tar', archive), '--data', data]);
      const stored = everythingIn(data);
      assert.is(leakIn(stored), undefined);
      assert.ok(stored.includes('<withheld>') && stored.includes('quay.io/a/b:1'), 'which does hold the objects');
      assert.ok(stored.includes('[/etc/a]') && stored.includes('Command line: netroot'), 'and the texts');
    }),
    { ...seeded(2), endOnFailure: true, includeErrorInReport: true },
  );
});

const metadata = {
  labels: { 'app.kubernetes.io/name': 'token-service', env: 'prod', secret: 'yes' },
  annotations: {
    'openshift.io/scc': 'restricted-v2',
    'k8s.ovn.org/pod-networks': '{"default":{"ip_address":"10.1.2.3/23"}}',
  },
  ownerReferences: [{ apiVersion: 'apps/v1', controller: true, kind: 'ReplicaSet', name: 'a-1' }],
  managedFields: [
    { fieldsV1: { 'f:data': { 'f:password': {} } }, manager: 'kubectl-edit', time: '2024-05-01T10:00:00Z' },
  ],
};
const status = {
  conditions: [{ message: 'secret "db" not found', reason: 'NoSecret', status: 'False', type: 'Ready' }],
  relatedObjects: [{ group: '', name: 'db', resource: 'secrets' }],
};
const workload = {
  containers: [
    {
      env: [
        { name: 'DB_PASSWORD', valueFrom: { secretKeyRef: { key: 'password', name: 'db' } } },
        { name: 'MODE', valueFrom: { configMapKeyRef: { key: 'mode', name: 'settings', optional: true } } },
      ],
      envFrom: [{ secretRef: { name: 'db' } }],
      image: 'quay.io/a/b@sha256:0123456789abcdef0123456789abcdef',
      name: 'main',
      resources: { limits: { cpu: '500m', memory: '1073741824' } },
    },
  ],
  imagePullSecrets: [{ name: 'pull' }],
  nodeName: 'worker-0',
  nodeSelector: { disk: 'ssd' },
  tolerations: [{ effect: 'NoSchedule', key: 'token', value: 'a' }],
  volumes: [
    { name: 'a', secret: { defaultMode: 420, items: [{ key: 'tls.key', path: 'tls.key' }], secretName: 'serving' } },
    { configMap: { name: 'settings' }, name: 'b' },
    { name: 'c', persistentVolumeClaim: { claimName: 'data-0' } },
    { name: 'd', projected: { sources: [{ serviceAccountToken: { expirationSeconds: 3607, path: 'token' } }] } },
  ],
};

const needed = (namespace) =>
  [
    ['v1', 'Pod', { spec: workload, status }],
    [
      'example.com/v1',
      'Widget',
      { spec: { replicas: 3, storageClassName: 'fast', template: { spec: workload } }, status },
    ],
    ['v1', 'Service', { spec: { clusterIP: '172.30.0.9', ports: [{ port: 443 }], selector: { token: 'a' } } }],
    ['v1', 'Endpoints', { subsets: [{ addresses: [{ ip: '10.1.2.3', targetRef: { kind: 'Pod', name: 'a' } }] }] }],
    ['v1', 'PersistentVolumeClaim', { spec: { storageClassName: 'fast', volumeName: 'pv-1' } }],
    ['v1', 'ResourceQuota', { spec: { hard: { secrets: '100000' } }, status: { used: { secrets: '3' } } }],
    [
      'v1',
      'Event',
      { involvedObject: { kind: 'Secret', name: 'db' }, message: 'invalid username/password: access denied' },
    ],
  ].map(([version, kind, rest]) => object(version, kind, namespace, rest, metadata));

const PLATFORMS = [
  object('admissionregistration.k8s.io/v1', 'ValidatingWebhookConfiguration', '', {
    webhooks: [
      {
        clientConfig: { service: { name: 'a', namespace: 'shop', path: '/v' } },
        failurePolicy: 'Fail',
        name: 'a.example.com',
      },
    ],
  }),
  object(
    'v1',
    'Node',
    '',
    { spec: { taints: [{ effect: 'NoSchedule', key: 'secret', value: 'a' }] } },
    {
      annotations: {
        'cluster.x-k8s.io/machine': 'worker-0',
        'machineconfiguration.openshift.io/lastAppliedDrain': 'drain-rendered-worker-0c6a3ca8',
        'machineconfiguration.openshift.io/reason': 'failed to drain node: timed out',
      },
    },
  ),
  configMapIn('openshift-dns', {
    Corefile: '.:5353 {\n  bypass all\n  tls_key /etc/tls/tls.key\n  secret_name a\n}\n',
  }),
  podIn('openshift-etcd', {
    args: ['--tls-min-version=VersionTLS12', '--token-file', '/etc/a/token', '-p', '8443'],
    env: Object.entries({
      ETCDCTL_KEY: '/etc/kubernetes/secrets/etcd-peer-NODE_NAME.key',
      ETCD_ELECTION_TIMEOUT: '2500',
      HTTPS_PROXY: 'http://proxy.example.com:3128',
      KUBECONFIG: '/etc/kubernetes/kubeconfig',
      TLS_SECRET_NAME: 'serving',
    }).map(([name, value]) => ({ name, value })),
  }),
  {
    status: 'success',
    data: { alerts: [{ annotations: { summary: 'etcd is slow' }, labels: { alertname: 'Slow' } }] },
  },
];

test("references, state and the platform's settings are kept whole", () => {
  for (const one of [...needed('shop'), ...needed('openshift-dns'), ...PLATFORMS])
    for (const shape of ["oc's list", 'an indented list', 'flow style within', 'JSON'])
      assert.equal(objectsIn(masked(SHAPES[shape]([one]))), [one], `${one.kind} in ${shape}`);
});

test('the install-config is kept, less its secrets', () => {
  const config = (password) => ({
    networking: { networkType: 'OVNKubernetes' },
    platform: { baremetal: { hosts: [{ bmc: { address: 'ipmi://192.0.2.9', password, username: 'root' } }] } },
    pullSecret: '',
    sshKey: 'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 core\n',
  });
  const written = SHAPES["oc's list"]([configMapIn('kube-system', { 'install-config': yaml.dump(config(SECRET)) })]);
  assert.equal(yaml.load(objectsIn(masked(written))[0].data['install-config']), config('***'));
  assert.is(masked(written).split('\n').length, written.split('\n').length);
});

test('what is withheld says so, under its own name', () => {
  const [pod] = objectsIn(
    masked(SHAPES["oc's list"]([podIn('shop', { args: ['a'], env: [{ name: 'A', value: 'b' }] })])),
  );
  const { args, env } = pod.spec.containers[0];
  assert.equal([args, env], [['<withheld>'], [{ name: 'A', value: '<withheld>' }]]);
});

test("a generated value in the platform's environment is masked whatever its name", () => {
  const pod = podIn('openshift-storage', { env: [{ name: 'LICENSE', value: 'Zq8vtulip4Tw0Lm5Xc7Rb2' }] });
  assert.is(leakIn(masked(SHAPES["oc's list"]([pod]))), undefined);
});

test('the rest of a list that was cut off from its object is masked too', () => {
  assert.is(leakIn(masked(`- name: DB_PASSWORD\n  value: ${SECRET}\n`)), undefined);
});

test('an alias does not carry a secret past its name', () => {
  const written = `kind: Pod\nmetadata:\n  name: a\nspec:\n  env: &a\n  - name: A\n    value: ${SECRET}\n  args: *a\n`;
  assert.is(leakIn(masked(written)), undefined);
});

test('of what does not parse, the names and the state are kept, and it is called damaged', async () => {
  const broken = `${SHAPES["oc's documents"]([{ ...PLACES['an unknown spec'](SECRET), status }])}zone: [\n`;
  assert.match(masked(broken), /does not parse[^]*name: planted[^]*secret \\"db\\" not found/);
  const files = {
    '.openshift_install.log': 'INFO Install complete!\n',
    'mg/namespaces/a/example.com/widgets.yaml': broken,
  };
  assert.ok((await ofText(await tarOf(files))).warnings.some(({ code }) => code === 'damaged'));
});

const describedPod = (namespace, variable) => `Name:         a
Namespace:    ${namespace}
Labels:       app=kept
Annotations:  example.com/password: ${SECRET}
              openshift.io/scc: kept
              openshift.io/image:
                quay.io/a/kept:1
              example.com/token:
                ${SECRET}
              kubectl.kubernetes.io/last-applied-configuration:
                {"a":"${SECRET}"}
Containers:
  main:
    Image:  kept
    Command:
      ipmitool
    Args:
      -P
      ${SECRET}
    Liveness:  exec [mysql -p${SECRET}] delay=0s
    Environment:
      ${variable}:  ${SECRET}
                    ${SECRET}
      TOKEN:  <set to the key 'token' in secret 'kept'>  Optional: false
      MODE:   fast
Volumes:
  a:
    SecretName:  kept
Events:
  Type     Reason  Age  From     Message
  Warning  Failed  2m   kubelet  Error: secret "kept" not found`;
const head = 'Name:         a\nNamespace:    shop\nLabels:       app=kept\nAnnotations:  <none>\n';

const DESCRIBED = {
  "users' pod": describedPod('shop', 'A'),
  "the platform's pod": describedPod('openshift-dns', 'SECRET_KEY_BASE'),
  ConfigMap: `${head}\nData\n====\nkept.conf:\n----\nName: a\nmasterauth ${SECRET}\n\nBinaryData\n====\n\nEvents:  <none>`,
  Secret: `${head}\nType:  Opaque\n\nData\n====\nca.crt:  12 bytes\nblob:    ${SECRET}`,
  'unknown kind': `${head}API Version:  example.com/v1\nKind:         Widget\nSpec:\n  License:  ${SECRET}\n  Secret Name:  kept\n  Words:\n    ${SECRET}\nStatus:\n  Note:  all kept`,
};
for (const [what, text] of Object.entries(DESCRIBED)) {
  test(`oc describe: ${what}`, async () => {
    const { lines, objects } = await keptOf(text);
    assert.is(leakIn(lines + objects), undefined);
    assert.is(lines.split('kept').length, text.split('kept').length, lines);
    assert.is(lines.split('\n').indexOf('INFO the end'), text.split('\n').length + 1);
    assert.is(lines.includes('fast'), what === "the platform's pod");
  });
}

test.run();
