// The pods that were unhealthy or had restarted, each with its last words and its logs; and the cluster's settings.
import type { PodRecord } from '../../data/model/cluster-records.js';
import { podStanding, SETTING_IDS, SETTING_NAMES, settingValues, showValues } from '../../data/model/cluster-words.js';
import type { Evidence, Timeline } from '../../data/model/document.js';
import type { PodLog } from '../../data/model/inspection.js';
import { maxBy } from '../../data/model/lists.js';
import { briefName, clipped, count } from '../../data/model/words.js';
import { podSubject } from '../../data/present/layout/pod-rows.js';
import { button, fill, h, refill, table, type Child } from '../common/dom.js';
import { Loader } from '../common/loading.js';
import { whyButton } from '../timeline/picture.js';
import type { Scene } from '../timeline/scene.js';
import { lineView } from '../timeline/views.js';
import { logButton } from './object-view.js';
import { fetchPodLogs } from './queries.js';

const logsOfTimeline = new WeakMap<Timeline, Promise<PodLog[]>>();

/** Asked once for all pods, unless that fails. */
function podLogs({ timeline, view }: Scene, id: string): Promise<PodLog[]> {
  const all = logsOfTimeline.get(timeline) ?? fetchPodLogs(id, view, {});
  logsOfTimeline.set(timeline, all);
  all.catch(() => logsOfTimeline.delete(timeline));
  return all;
}

/** One container's logs. */
function logLinks(scene: Scene, logs: PodLog[], { namespace, name }: PodRecord, container?: string): Child[] {
  const own = logs.filter((log) => log.namespace === namespace && log.pod === name);
  const troubled = own.filter((log) => log.container === (container ?? own[0]?.container));
  const links = troubled.map((log) => logButton(scene, log, log.previous ? 'previous' : 'current'));
  return links.length > 0 ? links : [h('span', { class: 'faint' }, 'not collected')];
}

function opener(scene: Scene, label: string, evidence: Evidence | undefined): Child {
  const open = (): void => scene.address.change(lineView(evidence));
  return evidence && scene.canOpen(evidence) ? button(label, open, { class: 'link' }) : label;
}

export function podTable(scene: Scene, pods: PodRecord[]): HTMLElement {
  // The logs arrive a moment later, since the document does not say where they are.
  const awaiting: ((logs: PodLog[]) => void)[] = [];
  const cellsOfPod = (pod: PodRecord): Child[] => {
    const container = pod.containers.find(({ ready }) => !ready) ?? maxBy(pod.containers, ({ restarts }) => restarts);
    const words = container?.lastWords.at(-1)?.text.split('\n').at(-1) ?? container?.waiting ?? '';
    const links = h('span', { class: 'links' });
    awaiting.push((logs) => fill(links, ...logLinks(scene, logs, pod, container?.name)));
    return [
      opener(scene, pod.name, container?.evidence[0] ?? pod.evidence[0]),
      h('span', { class: !pod.ready && 'error' }, podStanding(pod), ' ', whyButton(scene, podSubject(pod), 'link')),
      links,
      briefName(pod.node ?? ''),
      pod.operator,
      h('span', { class: 'words', title: words }, clipped(words, 300)),
    ];
  };
  const heads = ['Pod', 'State', 'Logs', 'Node', 'Operator', 'Last logged'];
  const [listed, loader] = [
    table(heads, pods.map(cellsOfPod), { class: 'listing' }),
    new Loader(scene.address.left, ''),
  ];
  const { logs: id } = scene;
  if (id) loader.run(() => podLogs(scene, id).then((logs) => awaiting.forEach((show) => show(logs))));
  return h('div', {}, loader.status, listed);
}

export function podsPanel(scene: Scene): HTMLElement {
  const head = h('div', { class: 'pane-head' });
  const body = h('div', { class: 'scrolls', tabindex: 0, role: 'group', 'aria-label': 'Pods' });
  scene.watch(['panel'], ({ panel }) => {
    if (panel !== 'pods') return;
    const { pods = [] } = scene.timeline;
    const unhealthy = pods.filter(({ ready }) => !ready).length;
    fill(
      head,
      `When collected: ${count(unhealthy, 'unhealthy pod')}, and ${pods.length - unhealthy} that had restarted.`,
    );
    refill(body, podTable(scene, pods));
  });
  return h('div', { class: 'pane' }, head, body);
}

export function settingsPanel(scene: Scene): HTMLElement {
  const element = h('div', { class: 'pane prose', tabindex: 0, role: 'group', 'aria-label': 'Settings' });
  scene.watch([], () => {
    const { settings } = scene.timeline;
    const rows = SETTING_IDS.flatMap((id) => {
      const values = settingValues(settings, id);
      if (id === 'noProxy' && !values) return [];
      const name = opener(scene, SETTING_NAMES[id], settings?.evidence[id]?.[0]);
      return [[name, h('span', { class: !values && 'faint' }, showValues(values))]];
    });
    refill(element, table(['Setting', 'Value'], rows, { class: 'listing settings' }));
  });
  return element;
}
