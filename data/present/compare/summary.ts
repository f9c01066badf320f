import type { Timeline } from '../../model/document.js';
import { sum } from '../../model/lists.js';
import { SECOND } from '../../model/stamp.js';
import { isStuck, type InstallSummary, type PhaseSummary } from '../../model/summary.js';
import { clipped, count } from '../../model/words.js';

/** Each warning beyond the one for clusters that were kept apart is for one that could not be. */
function clustersIn({ attempts, warnings }: Pick<Timeline, 'attempts' | 'warnings'>): Pick<InstallSummary, 'clusters'> {
  const apart = attempts.at(-1)?.cluster?.number ?? 1;
  const clusters = apart + warnings.filter(({ code }) => code === 'different-clusters').length - Number(apart > 1);
  return clusters > 1 ? { clusters } : {};
}

function updateIn({ update, updates }: Pick<Timeline, 'update' | 'updates'>): Pick<InstallSummary, 'update'> {
  const shown = update ?? updates?.at(-1);
  return shown ? { update: { to: shown.to, outcome: shown.outcome, described: shown === update } } : {};
}

const HOSTS = new Map([
  ['bootstrap', 'The bootstrap host'],
  ['master', 'A master'],
  ['worker', 'A worker'],
  ['node', 'A node'],
  ['unknown', 'No root is shown'],
]);

function topWords(top: string, { root, operators }: Timeline): string {
  if (root?.kind === 'Hosts') return `The ${root.name}`;
  if (top === root?.kind.toLowerCase()) return `The ${root.kind}`;
  const isOperator =
    root?.kind === 'ClusterOperator' ||
    root?.namespace?.startsWith('openshift-') === true ||
    operators.some(({ name }) => name === top);
  return HOSTS.get(top) ?? (isOperator ? `The ${top} operator` : top);
}

/** As its signature has it, which is without what is particular to one cluster. */
function rootWords(timeline: Timeline): string {
  const [step = '', top = '', part] = timeline.signature?.split(':')[0]?.split('/') ?? [];
  const where = step.endsWith('unknown') ? '' : `, in the ${step.replace('update-', "update's ")} phase`;
  return `${topWords(top, timeline)}${part ? ` (${part})` : ''}${where}`;
}

function faultIn(timeline: Timeline): Pick<InstallSummary, 'root' | 'signature' | 'fault'> {
  const {
    root = null,
    signature = null,
    clues: [clue] = [],
    findings: [lead],
  } = timeline;
  const line = clipped(clue?.text ?? lead?.brief ?? lead?.summary ?? '', 200);
  const tells = clue !== undefined && clue.kind !== 'installer';
  return { root, signature, ...(signature && { fault: { root: rootWords(timeline), line, tells } }) };
}

/** What tells a paste from others. Without an outcome, its verdict would only say what it does not show. */
export function pasteName({ install, update, root, clues: [clue] = [], sources }: Timeline): string {
  const isDecided = install.outcome !== 'incomplete' || isStuck(install) || update;
  const about = root ? `${root.kind} ${root.name}` : clue && clipped(clue.text, 60);
  const size = count(sum(sources.map(({ lines }) => lines)), 'line');
  return `Paste: ${(isDecided ? install.verdict?.replace(/\.$/, '') : about) ?? size}`;
}

export const summarize = (timeline: Timeline): InstallSummary => ({ ...courseOf(timeline), ...faultIn(timeline) });

const courseOf = ({
  install,
  attempts,
  findings,
  phases,
  warnings,
  update,
  updates,
  settings,
}: Timeline): InstallSummary => ({
  version: install.version,
  platform: install.platform,
  outcome: install.outcome,
  stalledIn: install.stalledIn,
  headline: install.headline,
  start: install.start,
  end: install.end,
  causes: findings.filter(({ role }) => role === 'cause').map(({ id }) => id),
  networkType: settings?.networkType,
  length: install.length,
  ...clustersIn({ attempts, warnings }),
  ...updateIn({ update, updates }),
  ...(warnings.some(({ code }) => code === 'synthetic') && { synthetic: true }),
  // Lengths from a mixture of clusters mean nothing, and bounded ones stay out of the statistics.
  phases: phases.map(({ id, status, start, end, bounded }) => ({
    id,
    status,
    start,
    end,
    bounded: bounded || warnings.some(({ code }) => code === 'different-clusters'),
  })),
});

/** Null unless it finished and both its ends are known. */
export function phaseLength({ start, end, status, bounded }: PhaseSummary): number | null {
  const length = status === 'done' && start && end ? Date.parse(end) - Date.parse(start) : null;
  // A `wait-for` that found its phase already over measures the wait, not the phase.
  return bounded && (length ?? 0) <= 30 * SECOND ? null : length;
}
