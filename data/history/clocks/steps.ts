// chronyd steps a host's clock once it has reached a time server. What the host wrote before that is off by the step.
import type { Warning } from '../../model/document.js';
import type { ReadFile } from '../../model/files.js';
import { uniqueBy } from '../../model/lists.js';
import { HOUR, MINUTE, SECOND, type EpochMs } from '../../model/stamp.js';
import type { InstallEvent } from '../../model/vocabulary.js';
import { signedDuration } from '../../model/words.js';
import { timeOf, type ClockStep, type FileClock } from './clock.js';

const WORTH_SAYING = 5 * SECOND;

interface Found {
  file: ReadFile;
  line: number;
  host: string | undefined;
  /** The true time of the step. */
  at: EpochMs;
  step: ClockStep;
}

const uncorrected = (clock: FileClock, { at, line }: InstallEvent): EpochMs | null =>
  at === null ? null : timeOf({ ...clock, steps: [] }, at, line);

function stepsIn(file: ReadFile, clock: FileClock): Found[] {
  let boot: InstallEvent | undefined;
  return file.events.flatMap((event) => {
    if (event.kind === 'host-step' && event.step === 'boot') boot = event;
    const at = event.kind === 'clock-step' && Math.abs(event.seconds) >= 1 ? uncorrected(clock, event) : null;
    if (at === null || event.kind !== 'clock-step') return [];
    const shift = Math.round(event.seconds * SECOND);
    const booted = boot && uncorrected(clock, boot);
    boot = undefined;
    // Stamps are whole seconds, so the last one before the step may look a little later than the step.
    const step = { from: (booted ?? at - shift - HOUR) - 2 * SECOND, to: at - shift + 2 * SECOND, shift };
    return [{ file, line: event.line ?? 0, host: event.host, at, step }];
  });
}

/** In another file of the host, the same stamps come round again once the corrected clock catches up with them. */
function firstLineAfter({ at, step }: Found, file: ReadFile, clock: FileClock): number | undefined {
  return file.events.find((event) => {
    const time = uncorrected(clock, event);
    return time !== null && time >= at && time < step.from - MINUTE;
  })?.line;
}

/** Adds the steps to the clocks that they apply to, and says what was corrected. */
export function applySteps(clocks: Map<ReadFile, FileClock>): Warning[] {
  const found = [...clocks].flatMap(([file, clock]) => stepsIn(file, clock));
  for (const one of found) {
    for (const [file, clock] of clocks) {
      if (file === one.file) {
        // A host changes its name as it boots, so a name counts only where several hosts are stepped in one file.
        const shared =
          found.some((other) => other.file === file && other.host !== one.host) || isInterleaved(file, one);
        clock.steps.push({ ...one.step, beforeLine: one.line, host: shared ? one.host : undefined });
      } else if (
        one.file.folder
          ? file.folder === one.file.folder
          : !file.folder && file.events.some(({ host }) => host && host === one.host)
      ) {
        clock.steps.push({
          ...one.step,
          beforeLine: firstLineAfter(one, file, clock),
          host: file.folder ? undefined : one.host,
        });
      }
    }
  }
  const notable = found.filter(({ step }) => Math.abs(step.shift) >= WORTH_SAYING);
  return uniqueBy(notable, ({ host, at }) => `${host} ${at}`).map(({ file, host, step }) => ({
    code: 'clock-step',
    message: `The clock of ${host ?? 'this host'} jumped by ${signedDuration(step.shift)} during the install. The times of its earlier log lines were corrected.`,
    file: file.path,
  }));
}

/** Another host was still writing to this file after the step. */
const isInterleaved = ({ events, folder }: ReadFile, { host, line }: Found): boolean =>
  !folder &&
  events.some(
    (event) =>
      event.kind === 'coverage' && event.host !== host && (event.line ?? 0) < line && (event.lastLine ?? 0) > line,
  );
