import { maxBy } from '../common/lists.js';
import { MINUTE, SECOND } from '../events/stamp.js';
import type { InstallerStep, WaitId } from '../events/vocabulary.js';
import type { Host } from './cluster/hosts.js';
import type { MilestoneId } from './document.js';
import { wasAlreadyDone, type Wait } from './installer/waits.js';
import { earliest, pointOf, type Facts, type Observation, type Point } from './observations.js';

export type Milestones = Partial<Record<MilestoneId, Point>>;

export function installerStep(facts: Facts, ...steps: InstallerStep[]): Observation | undefined {
  return facts.of('installer-step').find(({ step }) => steps.includes(step));
}

/** The version line that opens the installer run which printed `line`. */
export function bannerOf(facts: Facts, line: Observation): Observation | undefined {
  return facts.of('installer-run').findLast(({ order }) => order < line.order);
}

/** The agent's `wait-for` prints no wait, but one that answers within seconds of its banner proves as little. */
function justStarted(facts: Facts, line: Observation): boolean {
  return (line.time ?? NaN) - (bannerOf(facts, line)?.time ?? NaN) <= 10 * SECOND;
}

function seenByInstaller(facts: Facts, waits: Wait[], wanted: WaitId): Point | undefined {
  const wait = waits.find((one) => one.for === wanted && one.result === 'met');
  const line = facts.of('wait-met').find((one) => one.wait === wanted) ?? wait?.closing;
  if (!line) return undefined;
  return pointOf(line, (wait ? wasAlreadyDone(wait) : justStarted(facts, line)) ? 'at-or-before' : 'exact');
}

/** The first with a time; failing that, the first at all. */
const preferred = (...points: (Point | undefined)[]): Point | undefined =>
  points.find((point) => point?.at != null) ?? points.find(Boolean);

function apiUp(facts: Facts, waits: Wait[]): Point | undefined {
  const installer = seenByInstaller(facts, waits, 'api');
  const traces = earliest([facts.first('api-answered', 'at-or-before'), facts.first('cvo-started', 'at-or-before')]);
  // The installer looks through DNS and a load balancer, and may see the API long after it is up.
  const sawItLate = installer?.bound !== 'exact' || (installer.at ?? NaN) - (traces?.at ?? NaN) > 5 * MINUTE;
  return preferred(facts.first('api-is-up'), sawItLate ? earliest([traces, installer]) : installer);
}

function bootstrapComplete(facts: Facts, waits: Wait[], hosts: Host[]): Point | undefined {
  const installer = seenByInstaller(facts, waits, 'bootstrap');
  const recorded = preferred(facts.first('bootstrap-configmap'), installer);
  if (recorded?.at != null) return recorded;
  // The Event comes before the ConfigMap, sometimes by minutes. It proves nothing if the ConfigMap is known not to exist.
  const finished = facts.first('bootstrap-finished', 'at-or-after');
  const waitedInVain = waits.some(
    (wait) => wait.for === 'bootstrap' && wait.result === 'timed-out' && !((wait.end ?? NaN) < (finished?.at ?? NaN)),
  );
  const contradicted = !recorded && !facts.first('cvo-completed') && (facts.listed('configmaps') || waitedInVain);
  // In an assisted install the host that ran bootstrap reboots only when it is over.
  const ranBootstrap =
    hosts.length > 1
      ? hosts.find(({ observations }) =>
          observations.some(({ text }) => /stage (?:Starting installation|Installing): bootstrap/.test(text)),
        )
      : undefined;
  const reboot = ranBootstrap?.steps.find(({ step }) => step === 'reboot');
  return preferred(contradicted ? undefined : finished, reboot && { ...reboot, bound: 'at-or-before' }, recorded);
}

function installComplete(facts: Facts, waits: Wait[]): Point | undefined {
  const line = installerStep(facts, 'install-complete');
  const wait = waits.find((one) => one.for === 'initialize' && one.result === 'met');
  const alreadyDone = line && (wait ? wasAlreadyDone(wait) : justStarted(facts, line));
  const installer = line && pointOf(line, alreadyDone ? 'at-or-before' : 'exact');
  return preferred(facts.first('cvo-completed'), installer, facts.first('cvo-was-completed', 'at-or-before'));
}

function infrastructureStarted(facts: Facts): Point | undefined {
  const line = installerStep(facts, 'infrastructure-started');
  const resource = facts.of('infrastructure-resource')[0];
  // A rerun in the same attempt starts over, and the last start is the one that counts.
  const last = facts.of('installer-step').findLast(({ step }) => step === 'infrastructure-started');
  return line ? pointOf(last ?? line) : resource && pointOf(resource, 'at-or-before');
}

/** When the last of these hosts was first Ready, if all of them were. */
export function allReady(hosts: Host[], needed: number): Point | undefined {
  const ready = hosts.flatMap((host) => host.ready ?? []);
  if (ready.length < Math.max(needed, hosts.length)) return undefined;
  return maxBy(ready, ({ at }) => at ?? Infinity);
}

/** All but those of the nodes, which need to know when the install ended. */
export const findMilestones = (facts: Facts, waits: Wait[], hosts: Host[]): Milestones => ({
  'infrastructure-started': infrastructureStarted(facts),
  'api-up': apiUp(facts, waits),
  'cvo-started': facts.first('cvo-started'),
  'bootkube-complete': facts.first('bootkube-complete'),
  'bootstrap-complete': bootstrapComplete(facts, waits, hosts),
  'install-complete': installComplete(facts, waits),
});
