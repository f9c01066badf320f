import type { Addon } from '../../history/cluster/addons.js';
import type { History } from '../../history/history.js';
import { cited } from '../../history/observations.js';
import type { Lane } from '../../model/document.js';
import type { RuleHead } from '../../model/rule.js';
import type { EpochMs } from '../../model/stamp.js';
import { chain, lane, MOST_STATES, type Draft } from './marks.js';

const ADDON_STATES = { created: 'waiting', pending: 'waiting', ready: 'available', failed: 'unavailable' } as const;

function addonLane(
  { resource, name, created, states, latest }: Addon,
  hubCreated: EpochMs | null | undefined,
  end: EpochMs | null,
): Lane[] {
  const drafts = [...(created ? [created] : []), ...states].map((one): Draft => {
    const label = one.state === 'ready' ? 'Ready' : one.state === 'failed' ? 'Failing' : 'Installing';
    // A component has no times of its own until it is ready, and has been awaited since its hub was made.
    const start = one.time ?? (resource === 'Component' ? hubCreated : null);
    return {
      label,
      state: ADDON_STATES[one.state],
      start,
      bound: one.via === 'snapshot' && one.state === 'ready' ? 'at-or-before' : undefined,
      detail: one.message,
      evidence: cited(one),
    };
  });
  const label = `${resource === 'ClusterServiceVersion' ? 'CSV' : resource} ${name}`;
  return lane(
    { phase: 'addons', kind: 'addon', label, subject: { kind: resource, name } },
    chain(
      drafts.filter((one, index) => one.label !== drafts[index - 1]?.label),
      end,
      latest?.state !== 'ready',
    ),
  );
}

export function addonLanes({ addons, end, observed }: History, rules: readonly RuleHead[]): Lane[] {
  const onAddons = new Set(rules.filter(({ steps }) => steps?.includes('addons')).map(({ id }) => id));
  const hub = addons.find(({ resource }) => resource === 'MultiClusterHub')?.created?.time;
  const complaints = observed
    .of('problem')
    .filter(({ signs, line }) => line && signs?.some(({ rule }) => onAddons.has(rule)));
  const logged = complaints.slice(0, MOST_STATES).map((one): Draft => ({
    label: 'Error',
    state: 'degraded',
    start: one.time,
    end: one.lastTime,
    detail: one.text,
    evidence: cited(one),
  }));
  return [
    ...addons.flatMap((addon) => addonLane(addon, hub, end)),
    ...(addons.length > 0 ? lane({ phase: 'addons', kind: 'addon', label: 'Add-on operator logs' }, logged) : []),
  ];
}
