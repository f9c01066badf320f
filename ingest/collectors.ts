// Who collected a file and whose log it is, by where each collector puts it.
import type { Collector, SourceFile } from '../data/model/files.js';

export interface ContainerLog {
  namespace: string;
  pod: string;
  container: string;
  /** It is of the run before the present one. */
  previous: boolean;
}

const LAYOUTS = [
  // must-gather
  /(?:^|\/)namespaces\/([^/]+)\/pods\/([^/]+)\/([^/]+)\//,
  // Insights
  /(?:^|\/)config\/pod\/([^/]+)\/logs\/([^/]+)\/([^/_]+?)(?:_previous|_current)?\.log/,
  // CI's gather-extra
  /(?:^|\/)pods\/([^/_]+)_([^/_]+)_([^/_]+?)(?:_previous)?\.log/,
];

export function containerLogAt(path: string): ContainerLog | undefined {
  const match = LAYOUTS.map((layout) => layout.exec(path)).find(Boolean);
  if (!match) return undefined;
  const [, namespace = '', pod = '', container = ''] = match;
  return { namespace, pod, container, previous: /previous[^/]*$/.test(path) };
}

/** A log bundle knows a container only by its name and id. */
const BUNDLED_LOG =
  /(?:^|\/)(?:bootstrap|control-plane\/[^/]+)\/(?:containers|pods)\/([^/]+?)(?:-[\da-f]{12,64})?\.log$/;

/** Where a collector's own layout begins. */
const COLLECTED =
  /(?:^|\/)(?:cluster-scoped-resources|namespaces|host_service_logs|nodes|static-pods|config|events|conditional|bootstrap|control-plane|resources|serial|rendered-assets|unit-status|clusterapi|gather-extra|etcd_info|network_logs|pod_network_connectivity_check|machine_config_ondisk|monitoring(?=\/(?:prometheus\/|alerts\.json)))\//;

/** The first that matches counts. */
const COLLECTORS: [Collector, RegExp][] = [
  ['gatherer', /(?:^|\/)(?:gather|must-gather)[\w-]*\.logs$/],
  ['earlier-insights', /insights-data\//],
  ['insights', /(?:^|\/)config\/.*\.json$/],
  ['sosreport', /(?:^|\/)(?:sosreport[^/]*\/(?:var|sys|run)|sos_commands)\//],
  ['agent-gather', /agent-gather/],
  ['watch', /^watch\//],
  [
    'must-gather',
    /^(?!.*inspect\.local).*cluster-scoped-resources\/.*clusteroperators|(?:^|\/)(?:namespaces\/[^/]+\/pods|gather-extra)\//,
  ],
  ['other', /\//],
];

/** What an export already says of a file stands, since redaction may have changed its path. */
export function withCollector<F extends SourceFile>(file: F): F {
  const { path, reader, lines } = file;
  const log = lines > 0 ? containerLogAt(path) : undefined;
  const bundled = lines > 0 ? BUNDLED_LOG.exec(path)?.[1] : undefined;
  const collector = COLLECTORS.find(([, where]) => where.test(path))?.[0];
  const [, namespace, ofEvents] = /(?:^|\/)(?:namespaces\/([^/]+)\/|events\/([^/]+)\.json)/.exec(path) ?? [];
  const found = {
    ...(COLLECTED.test(path) && { collection: `${path.split(COLLECTED, 1)[0]}/` }),
    ...((namespace ?? ofEvents) && { namespace: namespace ?? ofEvents }),
    ...(path.includes('_logs/masters/') && { ofMasters: true }),
    // A folder of someone's own makes no collection of the text in it.
    ...(collector && (collector !== 'other' || reader !== 'text') && { collector }),
    ...(bundled && { about: { kind: 'Container', name: bundled } }),
    ...(log && { about: { kind: 'Pod', namespace: log.namespace, name: log.pod, container: log.container } }),
    ...(log?.previous && { previous: true }),
  };
  return Object.assign({}, file, found, file);
}
