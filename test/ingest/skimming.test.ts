// The short cuts that make reading fast must not change what is read.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { filterOf } from '../../data/model/block-filter.js';
import { Needles } from '../../ingest/grammars/needles.js';
import { Block } from '../../ingest/readers/logs/block.js';
import { LogFile } from '../../ingest/readers/logs/log-file.js';
import { LOG_READERS, OTHER_LOG } from '../../ingest/readers/logs/log-readers.js';
import { containerLine, journalLine, klog } from '../../ingest/sources/demo/writing.js';
import { context } from '../support/reading.js';
import { seeded } from '../support/timelines.js';

const START = Date.parse('2024-09-10T09:10:00Z');

test('needles find exactly what a plain search finds', () => {
  const letters = (minLength, maxLength) =>
    fc.string({ unit: fc.constantFrom(...'abA\n'), minLength, maxLength, size: 'max' });
  const property = fc.property(fc.array(letters(5, 7)), letters(0, 200), (words, text) => {
    const found = [];
    new Needles(words.map((word, index) => [word, index])).find(Buffer.from(text), (index, end) =>
      found.push([end, index]),
    );
    const ends = Array.from({ length: text.length + 1 }, (_, end) => text.slice(0, end).toLowerCase());
    assert.equal(
      found,
      ends.flatMap((before, end) =>
        words.flatMap((word, index) => (before.endsWith(word.toLowerCase()) ? [[end, index]] : [])),
      ),
    );
  });
  fc.assert(property, seeded(1000));
});

test('warnings and errors are picked out in every grammar', () => {
  const lines = [
    'E1231 10:00:00.000000 1 a.go:1] first in its block',
    'I0501 10:00:00.000000 1 a.go:1] no error here',
    'W0101 10:00:00.000000 1 a.go:1] a',
    containerLine(START, 'F', 'a'),
    'time="2024-05-01T10:00:00Z" level=warning msg=a',
    '{"level":"error","msg":"a"}',
    '2024-05-01T10:00:00.000Z\tERROR\ta',
    '2024-05-01 10:00:00.000000 W | a',
  ];
  assert.equal(new Block(Buffer.from(lines.join('\n')), OTHER_LOG.hints).telling, [0, 2, 3, 4, 5, 6, 7]);
});

test("skimming a kubelet's journal gives the events of reading every line", () => {
  const reader = LOG_READERS.find(({ id }) => id === 'kubelet');
  const messages = [
    '"Started kubelet"',
    '"Probe succeeded"',
    '"Probe succeeded"',
    '"SyncLoop ADD" source="api" pods=[]',
  ];
  const line = fc.tuple(
    fc.constantFrom(0, 0, 1, 20, 500),
    fc.constantFrom('a', 'a', 'ab'),
    fc.constantFrom(...'IIIE'),
    fc.constantFrom(...messages),
  );
  const property = fc.property(fc.array(line, { maxLength: 80, size: 'max' }), (lines) => {
    let time = START;
    const text = lines.map(([seconds, host, level, message]) =>
      journalLine((time += seconds * 1000), host, 'kubelet', klog(time, level, message)),
    );
    const [skimmed, whole] = [reader, { ...reader, hints: undefined }].map((one) => {
      const log = new LogFile(one, context);
      log.push(Buffer.from(text.join('\n')));
      return log.end();
    });
    assert.equal(skimmed, whole);
  });
  fc.assert(property, seeded(200));
});

test('a filter has the bits that stored filters have', () => {
  const property = fc.property(fc.uint8Array({ maxLength: 3000, size: 'max' }), (bytes) => {
    const bits = filterOf(bytes);
    const [text, plain] = [Buffer.from(bytes), new Uint8Array(bits.length)];
    for (let place = 0; place + 4 <= text.length; place += 2) {
      const bit = Math.imul(text.readInt32LE(place) | 0x20202020, 0x9e3779b1) >>> (32 - Math.log2(8 * bits.length));
      plain[bit >>> 3] |= 1 << (bit & 7);
    }
    assert.equal(bits, plain);
  });
  fc.assert(property, {
    ...seeded(100),
    examples: [0, 1, 2, 3, 4, 5, 9, 10, 11].map((size) => [new Uint8Array(size).map((_, at) => at)]),
  });
});

test.run();
