import { groupBy } from '../../common/lists.js';
import { byText } from '../../common/words.js';
import type { AddonResource } from '../../events/vocabulary.js';
import type { Facts, Observed } from '../observations.js';

export type AddonState = Observed<'addon'>;

export interface Addon {
  resource: AddonResource;
  name: string;
  created: AddonState | undefined;
  states: AddonState[];
  /** Undefined if all that is known is that it was created. */
  latest: AddonState | undefined;
  /** Whether the `addons` phase waits for it. */
  awaited: boolean;
}

const ORDER: AddonResource[] = [
  'Subscription',
  'InstallPlan',
  'ClusterServiceVersion',
  'MultiClusterHub',
  'Component',
  'ManagedCluster',
];

export function findAddons(facts: Facts): Addon[] {
  return [...groupBy(facts.of('addon'), ({ resource, name }) => `${resource} ${name}`).values()]
    .flatMap((all): Addon[] => {
      const [{ resource, name } = {}] = all;
      if (!resource || name === undefined) return [];
      const states = all.filter(({ state }) => state !== 'created');
      // An upgrade awaiting approval, or a managed cluster elsewhere that is down, is not this install's business.
      const awaited = resource !== 'InstallPlan' && (resource !== 'ManagedCluster' || name === 'local-cluster');
      return [
        {
          resource,
          name,
          awaited,
          states,
          created: all.find(({ state }) => state === 'created'),
          latest: states.at(-1),
        },
      ];
    })
    .sort((a, b) => ORDER.indexOf(a.resource) - ORDER.indexOf(b.resource) || byText(a.name, b.name));
}

export const unreadyAddons = (addons: Addon[]): Addon[] =>
  addons.filter(({ awaited, latest }) => awaited && latest?.state !== 'ready');
