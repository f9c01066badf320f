// The cluster's health in words, for the report, the page and an assistant alike.
import type { Evidence, Timeline } from '../model/document.js';
import { isCritical, isUnwell, type AlertRecord, type EtcdRecord, type Unwell } from '../model/health.js';
import { groupBy, unique } from '../model/lists.js';
import { endingOf, patternOf } from '../model/pattern.js';
import { BOOTSTRAP, isSameSubject, subjectName, type Subject } from '../model/subject.js';
import { isUnfinished } from '../model/update-records.js';
import { briefName, capitalized, count, listOf } from '../model/words.js';
import type { Clock } from './clock.js';

export interface HealthLine {
  tag: string;
  text: string;
  evidence: Evidence[];
}

const WORDS: Record<string, string> = {
  ClusterOperator: 'operator',
  MachineConfigPool: 'pool',
  Node: 'node',
  Host: 'host',
  Unit: 'unit',
  Pod: 'pod',
  EtcdMember: 'etcd member',
};
export const wordFor = (kind: string): string => (Object.hasOwn(WORDS, kind) ? WORDS[kind] : undefined) ?? kind;

export function called(subject: Subject): string {
  const { kind, namespace, name } = subject;
  if (kind === 'ClusterOperator' || kind === 'MachineConfigPool') return `the ${name} ${wordFor(kind)}`;
  if (kind === 'ClusterVersion') return 'the cluster version';
  if (isSameSubject(subject, BOOTSTRAP)) return 'the bootstrap host';
  if (kind === 'EtcdCluster') return 'the etcd cluster';
  if (kind === 'Node' || kind === 'EtcdMember') return `${wordFor(kind)} ${briefName(name)}`;
  return kind === 'Pod' && namespace ? `pod ${namespace}/${name}` : subjectName(subject);
}

/** Operators by name, and the rest by number. */
function summed(all: Unwell[], more: string[] = []): string {
  const parts = [...groupBy(all, ({ subject }) => subject.kind)].map(([kind, same]) => {
    const names = same.map(({ subject }) => subject.name);
    if (kind === 'EtcdCluster') return 'etcd';
    if (kind !== 'ClusterOperator' || names.length > 4) return count(names.length, wordFor(kind));
    return `the ${listOf(names)} operator${names.length > 1 ? 's' : ''}`;
  });
  return listOf([...more, ...parts], 5);
}

/** Where the install or update is itself in trouble, its own root leads. */
export const isHealthNews = ({ health, install }: Timeline): boolean =>
  isUnwell(health) && install.outcome.startsWith('completed');

/** One sentence, to stand beside the outcome. */
export function healthLead({ health }: Timeline): string | undefined {
  if (!health) return undefined;
  const [rolling, unwell] = [true, false].map((wanted) =>
    health.unwell.filter((one) => Boolean(one.rollingOut) === wanted),
  );
  const operators = (all: Unwell[] = []): Unwell[] => all.filter(({ subject }) => subject.kind === 'ClusterOperator');
  const others = (all: Unwell[] = []): Unwell[] => all.filter(({ subject }) => subject.kind !== 'ClusterOperator');
  const critical = unique(health.alerts?.filter(isCritical).map(({ name }) => name) ?? []);
  const alerts = critical.length > 0 ? [count(critical.length, 'critical alert')] : [];
  if (isUnwell(health))
    return `Unwell when it was gathered: ${summed([...operators(unwell), ...others(unwell)], alerts)}.`;
  return `Nothing was unwell when it was gathered${rolling?.length ? ', but for a rollout' : ''}.`;
}

function alertsLine(all: AlertRecord[]): HealthLine {
  const alerts = all.filter(({ severity }) => severity !== 'none');
  const parts = [
    ...groupBy(alerts, ({ state, severity }) => (state === 'firing' ? `firing (${severity})` : state)),
  ].map(([how, same]) => {
    const names = [...groupBy(same, ({ name }) => name)].map(([name, { length }]) =>
      length > 1 ? `${name} ×${length}` : name,
    );
    return `${capitalized(how)}: ${listOf(names, 3)}.`;
  });
  const evidence = (alerts.length > 0 ? alerts : all).slice(0, 10).flatMap((one) => one.evidence);
  return { tag: 'Alerts', text: parts.join(' ') || 'Only those that always fire.', evidence };
}

const inUnits = (bytes: number): string =>
  bytes < 2 ** 30 ? `${Math.round(bytes / 2 ** 20)} MiB` : `${Number((bytes / 2 ** 30).toFixed(1))} GiB`;

function etcdLine({ members, leader, hasLostQuorum, size, quota, alarms, evidence }: EtcdRecord): HealthLine {
  const healthy = members.filter((one) => one.healthy).length;
  const parts = [
    members.some((one) => one.healthy !== null) && `${healthy} of ${count(members.length, 'member')} healthy`,
    hasLostQuorum && 'no quorum',
    leader && `led by ${briefName(leader)}`,
    size && `${inUnits(size)}${quota ? ` of its ${inUnits(quota)} quota` : ''}`,
    alarms && (alarms.length > 0 ? `alarm ${listOf(alarms)}` : 'no alarms'),
  ].filter(Boolean);
  return { tag: 'etcd', text: `${capitalized(parts.join(', ') || count(members.length, 'member'))}.`, evidence };
}

/** Each root with what follows from it, then the alerts and etcd, then what would block an update, then what is rolling out. */
export function healthLines({ health, update }: Timeline, { named }: Clock): HealthLine[] {
  if (!health) return [];
  const { unwell, clues, blockers, alerts, etcd } = health;
  const roots = unwell.filter(({ because, rollingOut }) => !because && !rollingOut);
  const rolling = unwell.filter(({ rollingOut }) => rollingOut);
  const linesOf = (all: Unwell[], tag: string): HealthLine[] =>
    [
      ...groupBy(all, ({ subject, state }) => `${subject.kind} ${patternOf(state)} ${endingOf(state)}`).values(),
    ].flatMap(([first, ...alike]) => (first ? lineOf(first, alike, tag) : []));
  const lineOf = ({ subject, state, since, evidence }: Unwell, alike: Unwell[], tag: string): HealthLine => {
    const victims = unwell.filter(({ because }) => because && isSameSubject(because, subject));
    const clue = clues.find((one) => one.subject && isSameSubject(one.subject, subject));
    const isNews = clue && !state.includes(clue.text) && !clue.text.includes(subject.name + ':');
    const said = `${state}${isNews ? `: ${clue.text}` : ''}`.replace(/(?<![.?!]"?)$/, '.');
    const follows = victims.length > 0 ? ` It holds up ${summed(victims)}.` : '';
    const text = `${capitalized(called(subject))}${since ? `, since ${named(since)}` : ''}: ${said}${alike.length > 0 ? ` Likewise ${summed(alike)}.` : ''}${follows}`;
    return { tag, text, evidence: [...(isNews ? clue.evidence : []), ...evidence] };
  };
  // While an update runs, it is itself what blocks another.
  const blocking = (isUnfinished(update) ? [] : blockers).map(({ subject, reason, evidence }) => ({
    tag: 'Blocks updates',
    text: `${capitalized(called(subject))}: ${reason.replace(/(?<![.?!]"?)$/, '.')}`,
    evidence,
  }));
  return [
    ...linesOf(roots, 'Unwell'),
    ...(alerts ? [alertsLine(alerts)] : []),
    ...(etcd ? [etcdLine(etcd)] : []),
    ...blocking,
    ...linesOf(rolling, 'Rolling out'),
  ];
}
