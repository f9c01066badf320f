// Which events a timeline needs. An old cluster has weeks of errors, CSRs and restarts that say nothing of its install,
// and leaving them in the store keeps the cost of a timeline and the size of an export to those of the install itself.
import type { TimelineOptions } from '../model/document.js';
import type { ReadFile, SourceFile, StoredFile } from '../model/files.js';
import { isCritical } from '../model/health.js';
import { extended, greatest, groupBy, maxBy, sum } from '../model/lists.js';
import { faceValue, hasYear, HOUR, MINUTE, offsetOf, type EpochMs, type Stamp } from '../model/stamp.js';
import { isAfter, spansAtMost } from '../model/time.js';
import { isOfUpdate } from '../model/update-facts.js';
import type { Fact, InstallEvent } from '../model/vocabulary.js';
import { wallNear } from './clocks/clock.js';
import { LAST_HOURS } from './cluster/changes.js';
import { isUnhealthy } from './cluster/operators.js';
import { hasEnded } from './cluster/pods.js';
import { distinctFiles } from './files.js';
import { withoutOldChanges } from './needed-changes.js';
import { withoutIdleSnapshots } from './snapshots.js';
import { isOfSosreport } from './sosreport.js';
import { UPDATE_FRAMING, updateWindow, type Span, type UpdateWindow } from './updates/window.js';

/** Late workers and add-ons are still part of the story for this long. */
const AFTERMATH = 6 * HOUR;
/** Where something is unfinished, so much of the end shows what is still going wrong. */
const ENDING = HOUR;
/** The furthest that a stamp without a zone may be from UTC. */
const ANY_ZONE = 14 * HOUR;

const FRAMING: Fact['kind'][] = [
  'landmark',
  'coverage',
  'addon',
  'pod',
  'operator-condition',
  'node-not-ready',
  'alert',
  'etcd-alarm',
  'etcd-health',
  ...UPDATE_FRAMING,
];

/** These come again and again for as long as a cluster lives. */
const RECURRING = new Set<Fact['kind']>([
  'problem',
  'csr',
  'rollout',
  'revision',
  'etcd-leader',
  'ignition-served',
  'pod',
]);
const recurs = (event: InstallEvent): boolean =>
  RECURRING.has(event.kind) || (event.kind === 'operator-condition' && event.via === 'transition');
const isDrawn = ({ kind }: InstallEvent): boolean =>
  ['operator-condition', 'rollout', 'revision', 'etcd-leader'].includes(kind);

const isComplete = (stamp: Stamp | null | undefined): stamp is Stamp =>
  stamp != null && hasYear(stamp) && offsetOf(stamp) !== null;
const timeIn = (stamp: Stamp | null | undefined): EpochMs | null => (isComplete(stamp) ? faceValue(stamp) : null);

interface Frame {
  /** What began after this is not of the install. Null if the evidence does not date the install. */
  over: EpochMs | null;
  captured: EpochMs | null;
  /** Something is not over, or is unwell, when the evidence ends. */
  unfinished: boolean;
  /** The containers that are not ready, or have crashed. */
  troubled: Set<string>;
  updates: UpdateWindow;
}

/** A pod that has ended for good stays in the list of a healthy cluster. */
const standsUnwell = (event: InstallEvent): boolean =>
  event.kind === 'pod'
    ? !event.ready && !hasEnded(event)
    : 'via' in event &&
      event.via === 'snapshot' &&
      (event.kind === 'node-not-ready' || (event.kind === 'operator-condition' && isUnhealthy(event)));

const isAlarming = (event: InstallEvent): boolean =>
  (event.kind === 'etcd-health' && !event.healthy) ||
  (event.kind === 'etcd-alarm' && event.alarm !== undefined) ||
  (event.kind === 'alert' && isCritical(event));

function frameOf(files: StoredFile[], options: TimelineOptions): Frame {
  let [started, completed, captured]: (EpochMs | null)[] = [];
  let isUnwell = false;
  const addons = new Map<string, boolean>();
  const pods: Extract<InstallEvent, { kind: 'pod' }>[] = [];
  const ofUpdates: InstallEvent[] = [];
  for (const file of files) {
    for (const event of file.events(FRAMING).filter(({ managed }) => !managed)) {
      if (isOfUpdate(event)) {
        ofUpdates.push(event);
        continue;
      }
      isUnwell ||= standsUnwell(event) || isAlarming(event);
      if (event.kind === 'operator-condition' || event.kind === 'node-not-ready') continue;
      const time = timeIn(event.at);
      const landmark = event.kind === 'landmark' ? event.landmark : undefined;
      if (!isOfSosreport(file)) captured = greatest([captured, time, timeIn(event.last)]);
      if (landmark === 'cvo-started') started = greatest([started, time]);
      if (landmark === 'cvo-completed' || landmark === 'cvo-was-completed') completed = greatest([completed, time]);
      if (event.kind === 'addon') addons.set(`${event.resource} ${event.name}`, event.state === 'ready');
      if (event.kind === 'pod') pods.push(event);
    }
  }
  const installed = greatest([started, completed]);
  const updates = updateWindow(ofUpdates, options);
  const unfinished = completed == null || updates.isOpen || isUnwell || [...addons.values()].includes(false);
  const troubled = (unfinished ? pods : []).flatMap(({ namespace, name, containers }) =>
    containers.map((one) => `${namespace} ${name} ${one.name}`),
  );
  return {
    over: installed === null ? null : installed + AFTERMATH,
    captured: captured ?? null,
    unfinished,
    troubled: new Set(troubled),
    updates,
  };
}

/** When it may have begun and ended. A stamp may lack its year and its zone. */
function spanOf({ at, last }: InstallEvent, { utc }: SourceFile, { over, captured }: Frame): Span {
  const near = captured ?? over;
  if (at === null || near === null) return null;
  const slack = utc || offsetOf(at) !== null ? 0 : ANY_ZONE;
  const roughly = (stamp: Stamp): EpochMs => wallNear(stamp, near) - (offsetOf(stamp) ?? 0) * MINUTE;
  return [roughly(at) - slack, roughly(last ?? at) + slack];
}

/** How pools, nodes and budgets stand matters to a cluster that is not being updated too. */
const isOfHealth = ({ kind, pointer }: InstallEvent, { collector }: SourceFile): boolean =>
  ['budget-spent', 'pool', 'node-config'].includes(kind) && pointer !== undefined && collector !== 'earlier-insights';

function isNeeded(event: InstallEvent, file: SourceFile, frame: Frame): boolean {
  const { about, folder, reader, readerVersion } = file;
  const { over, captured, unfinished, troubled, updates } = frame;
  // What an earlier release read may have nothing behind it but an export, and stays whole.
  if (readerVersion < 2 || reader === 'text') return true;
  if (isOfUpdate(event)) return isOfHealth(event, file) || updates.needs(event, () => spanOf(event, file, frame));
  if (event.kind === 'last-lines') {
    // A log bundle has no pods to say which containers crashed.
    return about?.kind === 'Pod'
      ? troubled.has(`${about.namespace} ${about.name} ${about.container}`)
      : unfinished && folder !== undefined;
  }
  if (event.kind === 'pod' && !event.ready) return true;
  if (over === null || event.at === null || event.installer || event.managed || !recurs(event)) return true;
  const span = spanOf(event, file, frame);
  if (!isAfter(span?.[0], over) || updates.covers(span)) return true;
  // The chart has a view of the last hours, where lanes without their transitions would look calm.
  if (isDrawn(event) && spansAtMost(span?.[1], captured, LAST_HOURS)) return true;
  const holds = event.kind === 'pod' || (event.kind === 'problem' && event.standing);
  return unfinished && (holds || spansAtMost(span?.[1], captured, ENDING));
}

/** Files that only show when they were written, all of it after the install, stand as one for each reader. */
function standIn([first, ...others]: ReadFile[]): ReadFile[] {
  if (!first || others.length === 0) return first ? [first] : [];
  const files = [first, ...others];
  const spans = files.flatMap(({ events }) => events);
  const at = maxBy(spans, (span) => -(timeIn(span.at) ?? 0))?.at ?? null;
  const last = maxBy(spans, (span) => timeIn(span.last ?? span.at) ?? 0);
  return [
    {
      ...first,
      lines: sum(files.map(({ lines }) => lines)),
      others: sum(files.map(({ others = 0 }) => others + 1)) - 1,
      events: [{ kind: 'coverage', at, last: last?.last ?? last?.at ?? undefined, line: spans[0]?.line, text: '' }],
    },
  ];
}

/** Applying it again changes nothing, which is why an export reopens as the same timeline. */
export function neededFiles(given: StoredFile[], options: TimelineOptions = {}): ReadFile[] {
  const stored = distinctFiles(given);
  const frame = frameOf(stored, options);
  const needed = stored.map((file): ReadFile =>
    extended<SourceFile, Pick<ReadFile, 'events'>>(file, {
      events: file.events().filter((event) => isNeeded(event, file, frame)),
    }),
  );
  const files = withoutOldChanges(withoutIdleSnapshots(needed)).filter(
    ({ events, lines, skipped }) => events.length > 0 || lines > 0 || skipped,
  );
  const isAfterwards = ({ events, readerVersion }: ReadFile): boolean =>
    readerVersion >= 2 &&
    events.length > 0 &&
    events.every(({ kind, at, host }) => kind === 'coverage' && !host && isAfter(timeIn(at), frame.over));
  const afterwards = groupBy(files.filter(isAfterwards), ({ reader }) => reader);
  return distinctFiles([...files.filter((file) => !isAfterwards(file)), ...[...afterwards.values()].flatMap(standIn)]);
}
