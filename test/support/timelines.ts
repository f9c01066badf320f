import * as assert from 'uvu/assert';
import { readTimeline } from '../../server/index.js';
import { tarOf } from './files.js';

export const ofText = (content, options = {}, name = 'paste.txt') => readTimeline([{ name, content }], options);
export const ofFiles = async (files, options = {}) => ofText(await tarOf(files), options, 'evidence.tar');

/** A timeline without what names a file, which is all that packing may change. */
export function withoutPaths({ files: _files, events: _events, skipped: _skipped, ...timeline }) {
  return JSON.parse(JSON.stringify(timeline, (key, value) => (key === 'file' ? undefined : value)));
}

/** The answers, without the lines that show them. */
export const answers = ({ install, phases, milestones, nodes, operators, waits, findings }) =>
  JSON.parse(
    JSON.stringify({ install, phases, milestones, nodes, operators, waits, findings }, (key, value) =>
      key === 'evidence' ? undefined : value,
    ),
  );

export const milestone = ({ milestones }, id) => milestones.find((one) => one.id === id);
export const phase = ({ phases }, id) => phases.find((one) => one.id === id);
export const statuses = ({ phases }) => phases.map(({ status }) => status).join(' ');
export const causes = ({ findings }) => findings.filter(({ role }) => role === 'cause').map(({ id }) => id);
export const warningCodes = ({ warnings }) => warnings.map(({ code }) => code);
export const waitResults = ({ waits }) => waits.map((wait) => `${wait.for} ${wait.result}`);

/** Gives the refusal, so that its message can be looked at too. */
export async function refused(promise, code, message = /./) {
  const error = await promise.then(
    () => assert.unreachable(`It was not refused as ${code}`),
    (thrown) => thrown,
  );
  assert.is(error.code, code, error.stack);
  assert.match(error.message, message);
  return error;
}

/** Property tests are seeded, so a failure is the same on every machine. */
export const seeded = (numRuns) => ({ seed: 4180, numRuns });
