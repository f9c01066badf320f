import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { Block } from '../../ingest/readers/logs/block.js';
import { ANY_TEXT, LOG_READERS } from '../../ingest/readers/logs/log-readers.js';
import { Scanner } from '../../ingest/readers/logs/scanner.js';
import { context } from '../support/reading.js';

function eventsOf(reader, sample) {
  const scanner = new Scanner(reader, context.findSigns);
  sample.split('\n').forEach((line, index) => scanner.read(line, index + 1));
  return scanner.events();
}

const holds = (event, wanted) =>
  Object.entries(wanted).every(([key, value]) => JSON.stringify(event[key]) === JSON.stringify(value));

// Through the whole list, so that a message that an earlier one shadows fails too.
for (const message of ANY_TEXT.messages) {
  test(`reads: ${message.sample.slice(-90)}`, () => {
    const events = eventsOf(ANY_TEXT, message.sample);
    const event = events.find((one) => holds(one, message.fact ?? message.gives));
    assert.ok(event, JSON.stringify(events));
    assert.ok(message.sample.includes(event.text), 'its quote is verbatim');
  });
}

test('a reader that skims sees every line that its messages match', () => {
  const skimming = LOG_READERS.filter(({ hints, messages }) => hints && messages.length > 0);
  assert.ok(skimming.length > 0);
  for (const reader of skimming)
    for (const { sample } of reader.messages)
      assert.equal(new Block(Buffer.from(`a\n${sample}`), reader.hints).telling, [1], sample);
});

test('every message of every reader also applies to a lone file', () => {
  const missing = LOG_READERS.flatMap(({ messages }) => messages).filter(
    (message) => !ANY_TEXT.messages.includes(message),
  );
  assert.equal(missing, []);
});

test('repeats fold, and a fold breaks after a quiet minute', () => {
  const line = (time) =>
    `E0501 ${time}.000000       1 sync.go:1] sync of "pod-${time}" failed after ${time.at(-1)} tries`;
  const events = eventsOf(ANY_TEXT, ['10:00:00', '10:00:30', '10:01:29', '10:02:31'].map(line).join('\n'));
  assert.equal(
    events.filter(({ kind }) => kind === 'problem').map(({ line, lastLine, count }) => [line, lastLine, count]),
    [
      [1, 3, 3],
      [4, undefined, undefined],
    ],
  );
});

test.run();
