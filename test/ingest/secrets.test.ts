import yaml from 'js-yaml';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BlockMasker } from '../../ingest/grammars/masking.js';
import { maskObjects } from '../../ingest/grammars/object-masking.js';
import { maskSecrets } from '../../ingest/grammars/secrets.js';
import { Block } from '../../ingest/readers/logs/block.js';
import { ANY_TEXT } from '../../ingest/readers/logs/log-readers.js';
import { fixture } from '../support/files.js';
import { OVER_LINES, TOKEN_WORDINGS, WORDINGS } from '../support/secrets.js';
import { ofFiles, ofText } from '../support/timelines.js';

// Synthetic, like every credential in these tests.
const SECRET = 'Zq8vSynthetic4Tw0Lm5Xc7Rb2Nd9Kf3';
const KEY = `-----BEGIN RSA PRIVATE KEY-----\n${`${SECRET.repeat(2)}\n`.repeat(3)}-----END RSA PRIVATE KEY-----\n`;

function blockMasker() {
  const masker = new BlockMasker();
  return (text) => {
    const { bytes, suspects } = new Block(Buffer.from(text), ANY_TEXT.hints);
    return String(masker.mask(bytes, suspects));
  };
}

const HIDDEN = [...WORDINGS, ...TOKEN_WORDINGS, ...OVER_LINES].map((wording) => wording(SECRET));
for (const text of HIDDEN) {
  test(`masks: ${text.replaceAll(SECRET, '…').slice(0, 60)}`, () => {
    const masked = maskSecrets(`before\n${text}\nafter`);
    assert.not.match(masked, /Synthetic|Kf3/);
    assert.is(blockMasker()(`before\n${text}\nafter`), masked, 'in a log too');
    assert.is(blockMasker()(text), maskSecrets(text), 'and at the edges of a block');
    assert.is(maskSecrets(masked), masked, 'masking again changes nothing');
    const byLine = `${text}\n`.split(/(?<=\n)/).map(blockMasker());
    assert.is(byLine.join(''), maskSecrets(`${text}\n`), 'wherever a block ends');
    assert.match(masked, /^before\n[^]*\*\*\*[^]*\nafter$/);
    assert.is(masked.split('\n').length, text.split('\n').length + 2, 'every line stays where it was');
  });
}

test('in an object, wherever YAML folds the message and however it quotes it', () => {
  for (const text of HIDDEN.filter((one) => !one.includes(': |'))) {
    const message = `it said: ${text}`;
    const foldedAt = (space) =>
      message.replaceAll("'", "''").replace(/\n/g, '\n\n    ').replace(space, '$&\n    ').replace(/ \n/, '\n');
    const written = [
      ...[40, 60, 80].map((lineWidth) => yaml.dump({ status: { message } }, { lineWidth })),
      ...[1, 2, 3, 4, 5].map((words) => `status:\n  message: '${foldedAt(new RegExp(`^(?:\\S+ ){${words + 2}}`))}'\n`),
    ];
    for (const object of written) {
      const masked = String(maskObjects(Buffer.from(object)));
      assert.not.match(masked, /Synthetic/, masked);
      assert.match(yaml.load(masked).status.message, /^it said/);
      assert.is(masked.split('\n').length, object.split('\n').length);
    }
  }
});

const READABLE = [
  'unable to retrieve auth token: invalid username/password: authentication required',
  'error reading secret kube-system/vsphere-creds: certificate signed by unknown authority',
  'could not use secret vsphere-creds: key vcenter.lab.username not found',
  'failed to write auth/kubeadmin-password: disk quota exceeded',
  'MountVolume.SetUp failed for volume "db-password" : object "app"/"db-password" not registered',
  'checking creds: x509: certificate has expired',
  'cannot hash password: bcrypt: cost 40 is outside allowed range',
  'failed to change password: 403 Forbidden',
  'error checking BMC password: host is powered off',
  'failed to decrypt passphrase: crypto/rsa: decryption error',
  'rotating admin password: AccessDenied: not allowed',
  'could not verify password: LDAP Result Code 49',
  'failed to store password: etcdserver: leader changed',
  'reading password: denied',
  'failed to refresh token: StatusCode=401 -- Original Error',
  'RouterCerts_NoRouterCertSecret::WellKnownReadyController_SyncError',
  'missing required resources: secrets: etcd-client-0,localhost-recovery-client-token-0',
  'cloning ssh://git@git.example.com/a.git',
  `request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KeyJ${SECRET}`,
  'failed to get token: timeout',
  'failed to refresh token: InvalidClientTokenId',
  'getting username and password: illegal base64 data at input byte 4',
  'cannot read password: open /etc/bmc/password: no such file or directory',
  'open /etc/passwd: permission denied',
  'secret "kubeadmin-password" not found',
  'Cannot complete login due to an incorrect user name or password',
  'level=info msg="Enter the password:" attempt=2',
  'Flag --anonymous-auth has been deprecated, --client-cert-auth=true --token-file=/etc/token',
  'sudo: core : PWD=/var/Home/core ; USER=root',
  'ssh -p 2222 core@192.0.2.7; mkdir -p /tmp/a; curl -u admin https://bmc.example',
  'docker://mirror.example.com:5000/ocp/release@sha256:0123456789abcdef0123456789abcdef',
  'GET https://mirror.example.com:8443/users/a@example.com',
  'WWW-Authenticate: Bearer realm="https://quay.io/v2/auth"',
  'Spec{AutomountServiceAccountToken:nil,ServiceAccountToken:&ServiceAccountTokenProjection{Path:token,}}',
  'Config{Username:admin Password: Datacenters:[a]} uid 3f2b8c1e-7a4d-4e0b-9c55-0d1e2f3a4b5c',
  'podman login --password $REGISTRY_PASSWORD && export TOKEN=$(cat /run/token)',
  'automountServiceAccountToken: false\nsecret:\n  secretName: etcd-serving-0\nkey: password\nname: bmc-0',
  '- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef:\n      key: password\n      name: db',
  '{"pullSecret":{"name":"pull-secret"},"password":null,"token":3}',
  'secret "etcd-client" not found',
  'Syncing secret="openshift-config/pull-secret"',
  'Pulling quay.io/openshift-release-dev/ocp-release@sha256:0123456789abcdef0123456789abcdef',
  'Cluster operator authentication Degraded is True with OAuthServerRoute: EOF',
];
for (const text of READABLE) test(`leaves: ${text}`, () => assert.is(maskSecrets(text), text));

const AROUND = [
  ['login failed with password: tulip for admin', 'login failed with password: ***'],
  ['cannot log in, password: tulip', 'cannot log in, password: ***'],
  ['invalid username/password: Hunter22 is wrong', 'invalid username/password: *** is wrong'],
  ['cloning https://tulip@git.example.com/a.git', 'cloning https://***@git.example.com/a.git'],
  ['SECRET_KEY_BASE=tulip API_TOKENS=tulip rails', 'SECRET_KEY_BASE=*** API_TOKENS=*** rails'],
  ['login with password=a&b;c,d failed: 401', 'login with password=*** failed: 401'],
  ['GET /a?password=x7!&user=bob: EOF', 'GET /a?password=***&user=bob: EOF'],
  ['tried password: Hunter22 but was refused', 'tried password: *** but was refused'],
  ['tried password: correct horse: refused', 'tried password: ***: refused'],
  ['{Name:DB_PASSWORD,Value:a b,ValueFrom:nil,}', '{Name:DB_PASSWORD,Value:***,ValueFrom:nil,}'],
  ['{"password":"a\\"b\\\\","port":443}', '{"password":"***","port":443}'],
  ['sent Basic YWRtaW46aHVudGVyMg== for Basic authentication', 'sent Basic *** for Basic authentication'],
  ['with secret=Tr0ub4dor! and PASSWORD_FILE=pw.txt', 'with secret=*** and PASSWORD_FILE=pw.txt'],
  ['Server=db;Pwd=x7!;Timeout=3', 'Server=db;Pwd=***;Timeout=3'],
  ['password=voilà! refusé', 'password=*** refusé'],
];
for (const [text, masked] of AROUND) test(`keeps what surrounds: ${text}`, () => assert.is(maskSecrets(text), masked));

test('what the first release masked only in part is masked whole', () => {
  const remnants = [
    ...[`msg="password: ***,${SECRET}"`, `password=***&${SECRET}`, `msg="password: *** horse ${SECRET}"`],
    ...[`password: "***'${SECRET}"`, `http://bob:***@${SECRET}@proxy:3128`, `{u'password': ***'${SECRET}'}`],
    `vsphere.password: *** value: \\"${SECRET}\\": bad`,
  ];
  for (const text of remnants) assert.not.match(maskSecrets(text), SECRET, text);
});

test('a digest between the lines of a key survives', () => {
  const digest = `pulled sha256:${'0123456789abcdef'.repeat(4)}\n`;
  assert.match(maskSecrets(KEY.replace('-----END', `${digest}-----END`)), digest);
});

test('secrets are found all through a large block', () => {
  const text = `${HIDDEN.join('\nplain\n')}\nplain\n`;
  assert.is(blockMasker()(text.repeat(60)), maskSecrets(text).repeat(60));
});

test('a private key that runs from one block into the next', () => {
  const [mask, cut] = [blockMasker(), KEY.indexOf('\n', 50) + 1];
  assert.not.match(mask(KEY.slice(0, cut)) + mask(KEY.slice(cut)), SECRET);
  assert.is(mask(`${SECRET.repeat(2)}\n`), `${SECRET.repeat(2)}\n`, 'and masking ends with the key');
});

test("an install directory's credentials are never read", async () => {
  // Each holds a line that would show in the timeline if it were.
  const bait = 'INFO Waiting up to 99m0s for bootstrapping to complete...\n';
  const credentials = [
    ...['auth/kubeconfig', 'auth/kubeadmin-password', 'tls/journal-gatewayd.key', 'bootstrap.ign'],
    ...['install-config.yaml', '.openshift_install_state.json', 'terraform.tfstate', 'pull-secret.txt'],
  ];
  const timeline = await ofFiles({
    'lab/.openshift_install.log': fixture('installer/reused-directory.log'),
    ...Object.fromEntries(credentials.map((path) => [`lab/${path}`, bait])),
  });
  assert.not.match(JSON.stringify(timeline), /99m0s|Synth-etic/);
  assert.equal([timeline.skipped[0].reason, timeline.skipped[0].files], ['credentials', credentials.length]);
});

test("a secret in an object's message is masked", async () => {
  const paste = fixture('pastes/objects.txt').replace('is available', `is available, token=${SECRET}`);
  const exported = JSON.stringify(await ofText(paste));
  assert.match(exported, 'token=***');
  assert.not.match(exported, SECRET);
});

test.run();
