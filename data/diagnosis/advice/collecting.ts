// The evidence that would say more. It never asks for what was given, or for what the log says could not be had.
import { unique } from '../../model/lists.js';
import { isPastBootstrap } from '../../plans/outcome.js';
import { phaseOf } from '../../plans/steps.js';
import type { Scene, Situation } from '../situation.js';

export const hasMustGather = ({ history }: Scene): boolean =>
  history.observed.all.some(({ file }) => file.collector === 'must-gather');

export function toCollect(situation: Situation): string | undefined {
  const { history, missing } = situation;
  const { observed, profile, milestones, plan } = history;
  const planned = plan.advice.at(missing.step);
  if (planned) return planned;
  const files = unique(observed.all.map(({ file }) => file));
  const phase = missing.unknown ? undefined : phaseOf(missing.step);
  if (phase === 'infrastructure' || hasMustGather(situation)) return undefined;
  const hasApi =
    isPastBootstrap(history) ||
    ((phase ?? 'operators') === 'operators' && observed.all.some(({ kind }) => kind === 'pod' || kind === 'operator'));
  if (hasApi || phase === 'addons' || (phase === 'operators' && !missing.suspects.includes('api')))
    return 'For more evidence, run `oc adm must-gather`.';
  if (files.some(({ folder, collector }) => folder !== undefined || collector === 'agent-gather')) return undefined;
  const isAssisted = observed
    .of('host-step')
    .some(({ step, installer }) => !installer && ['discovered', 'writing-disk'].includes(step));
  if (profile.installer === 'agent' || isAssisted)
    return 'For more evidence, run `agent-gather -O > agent-gather.tar.xz` on the rendezvous host.';
  const bundle = observed.of('installer-step').map((one) => one.bundle);
  if (bundle.includes('lost'))
    return "The installer could not collect the bootstrap host's logs, so read that host's console.";
  if (bundle.includes('saved'))
    return 'The installer saved a log bundle in the install directory, which will show more.';
  if (phase !== undefined || history.bootstrapHost !== undefined || milestones['api-up'] !== undefined)
    return 'For more evidence, run `openshift-install gather bootstrap`.';
  return observed.of('installer-run').length > 0
    ? undefined
    : 'If this is from an install, .openshift_install.log in its directory will show how far it got.';
}
