// The intervals format of OpenShift CI, which Sippy and `openshift-tests timeline` draw.
import type { Timeline } from '../../model/document.js';
import { byText } from '../../model/words.js';
import type { Look, Placed } from '../layout/placed.js';
import { layoutRows, type Row } from '../layout/rows.js';

/** Any level but Info, Warning or Error fails the whole load. */
const LEVELS: Partial<Record<Look, 'Warning' | 'Error'>> = {
  unavailable: 'Error',
  'timed-out': 'Error',
  'phase-stalled': 'Error',
  'gap-error': 'Error',
  degraded: 'Warning',
  progressing: 'Warning',
  'gap-stall': 'Warning',
};

/** Sippy splits operator intervals by `condition`, and expects only the states that are not healthy. */
const CONDITIONS: Partial<Record<Look, { condition: string; status: string }>> = {
  waiting: { condition: 'Available', status: 'False' },
  unavailable: { condition: 'Available', status: 'False' },
  degraded: { condition: 'Degraded', status: 'True' },
  progressing: { condition: 'Progressing', status: 'True' },
};

/** Sippy draws one group for each source. The first two are CI's own. */
const SOURCES: Record<Row['kind'], string> = {
  operator: 'OperatorState',
  node: 'NodeState',
  rollout: 'InstallRollout',
  phase: 'InstallPhase',
  group: 'InstallPhase',
  milestones: 'InstallMilestone',
  'critical-path': 'InstallCriticalPath',
  gaps: 'InstallGap',
  wait: 'InstallWait',
  service: 'InstallService',
  pod: 'Pod',
  root: 'InstallRoot',
  addon: 'InstallAddon',
  change: 'ClusterChange',
};

/** CI's names for what a node does in an update, which Sippy has colours for. */
const NODE_PHASES: Record<string, string> = {
  rebase: 'OperatingSystemUpdate',
  'os-update': 'OperatingSystemUpdate',
  reboot: 'Reboot',
};

const pascalCase = (words: string): string =>
  words.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());

interface Origin {
  source: string;
  locator: { type: string; keys: Record<string, string> };
  /** What Sippy splits and colours a source's intervals by. */
  annotations?: Record<string, string>;
}

function originOf({ kind, label, phase }: Row, mark: Placed, { nodes, update }: Timeline): Origin {
  const source = SOURCES[kind];
  if (kind === 'operator') {
    const locator = { type: 'ClusterOperator', keys: { clusteroperator: label } };
    return { source, locator, annotations: CONDITIONS[mark.look] };
  }
  if (kind === 'node') {
    const step = nodes.find(({ name }) => name === label)?.steps.findLast(({ at }) => at === mark.start)?.step;
    const isDown = mark.look === 'unavailable' || step === 'registered' || step === 'network-pod';
    const annotations = {
      roles: phase === 'masters' ? 'master' : 'worker',
      phase: step
        ? (NODE_PHASES[step] ?? pascalCase(step))
        : mark.look === 'available' || (update && !isDown)
          ? 'Ready'
          : 'NotReady',
      ...(isDown && { reason: 'NotReady' }),
    };
    return { source, locator: { type: 'Node', keys: { node: label } }, annotations };
  }
  const locator = { type: 'Kind', keys: { row: label } };
  if (kind !== 'phase' || phase !== 'operators') return { source, locator, annotations: phase ? { phase } : {} };
  // This phase is the CVO at work, which CI draws from the ClusterVersion.
  return {
    source: 'VersionState',
    locator: { type: 'ClusterVersion', keys: { clusterversion: 'version' } },
    annotations: { condition: 'Progressing', status: 'True', phase },
  };
}

const wholeSeconds = (iso: string): string => `${iso.slice(0, 19)}Z`;

export function toIntervals(timeline: Timeline): string {
  const items = layoutRows(timeline).flatMap((row) =>
    row.marks
      // In an update, an operator that waits its turn is Available.
      .filter(({ look }) => row.kind !== 'operator' || (CONDITIONS[look] && !(timeline.update && look === 'waiting')))
      .map((mark) => {
        const { source, locator, annotations: own } = originOf(row, mark, timeline);
        const annotations = { reason: pascalCase(mark.look), ...own, ...(mark.bound && { bound: mark.bound }) };
        const { reason } = annotations;
        const humanMessage = mark.detail ? `${mark.label}: ${mark.detail}` : mark.label;
        return {
          level: LEVELS[mark.look] ?? 'Info',
          source,
          display: true,
          locator,
          message: { reason, cause: '', humanMessage, annotations },
          from: wholeSeconds(mark.start),
          to: wholeSeconds(mark.end),
        };
      }),
  );
  for (const [index, { text, first, last }] of (timeline.clues ?? []).entries()) {
    const [from, to] = [first ?? timeline.install.end, last ?? timeline.install.end];
    const message = { reason: 'Clue', cause: '', humanMessage: text, annotations: { reason: 'Clue' } };
    const locator = { type: 'Kind', keys: { row: `Clue ${index + 1}` } };
    if (from && to)
      items.push({
        level: 'Warning',
        source: 'InstallClue',
        display: true,
        locator,
        message,
        from: wholeSeconds(from),
        to: wholeSeconds(to),
      });
  }
  items.sort(
    (a, b) =>
      byText(a.from, b.from) ||
      byText(a.to, b.to) ||
      byText(a.message.humanMessage, b.message.humanMessage) ||
      byText(JSON.stringify(a.locator), JSON.stringify(b.locator)),
  );
  return `${JSON.stringify({ items }, null, 2)}\n`;
}
