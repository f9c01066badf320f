// Choosing which install in the evidence the page describes.
import { OUTCOME_NAMES } from '../../data/model/names.js';
import type { View } from '../common/address.js';
import { choice } from '../common/dom.js';
import { CLOSED } from '../drawer/tabs.js';
import type { Scene } from './scene.js';

/** What was chosen on one timeline means nothing on another. */
export const AFRESH: View = {
  from: undefined,
  to: undefined,
  sel: undefined,
  cursor: undefined,
  range: undefined,
  lane: undefined,
  recent: undefined,
  ...CLOSED,
};

export function attemptPicker({
  timeline: { attempts, install },
  address,
  clock,
  install: stored,
}: Scene): HTMLElement | false {
  const options = attempts.map(({ number, outcome, start, cluster }): [string, string] => {
    const whose = cluster ? ` (${cluster.name ?? `cluster ${cluster.number}`})` : '';
    const when = start ? `, ${clock.dated(start)}` : '';
    return [String(number), `Attempt ${number}${whose}: ${OUTCOME_NAMES[outcome].toLowerCase()}${when}`];
  });
  const open = (attempt: string): void => address.change({ ...AFRESH, attempt, update: undefined });
  return attempts.length > 1 && stored !== undefined && choice('Attempt', options, String(install.attempt), open);
}

export function clusterPicker({
  timeline: { managed, install },
  address,
  install: stored,
  noReplay,
}: Scene): HTMLElement | false {
  const options = (managed?.clusters ?? []).map(({ name, outcome }): [string, string] => [
    name,
    `${name}: ${OUTCOME_NAMES[outcome].toLowerCase()}`,
  ]);
  // An install that was stored with a cluster chosen opens with that one, whatever the address says.
  if (managed?.hub && !stored?.options.cluster) options.unshift(['', 'The hub itself']);
  const open = (cluster: string): void =>
    address.change({ ...AFRESH, cluster, attempt: undefined, update: undefined, asOf: noReplay });
  return options.length > 1 && stored !== undefined && choice('Cluster', options, install.managed ?? '', open);
}
