// What a file's place in a must-gather, log bundle, gather-extra or Insights archive says about it.
import type { SourceFile } from '../data/model/files.js';
import { isCredentialPath } from './grammars/secrets.js';
import type { ReadContext } from './readers/context.js';
import type { FileReader, TextSink } from './readers/file-reader.js';
import { LogFile } from './readers/logs/log-file.js';
import { LOG_READERS, logReaderCalled, OTHER_LOG, OTHER_TEXT } from './readers/logs/log-readers.js';
import { CONFIG_DIFF } from './readers/logs/node-files.js';
import type { LogReader } from './readers/messages/reader.js';
import { isFew, OBJECT_READERS } from './readers/objects/documents.js';
import { eventReader } from './readers/objects/events.js';
import type { ObjectReader } from './readers/objects/fields.js';
import { ObjectFile } from './readers/objects/object-file.js';
import { SERVICE_RECORDS } from './readers/objects/records.js';

/** A file whose path says how to read it. */
export type KnownRoute = { to: 'log'; reader: LogReader } | { to: 'objects'; reader?: ObjectReader };

export type Route = KnownRoute | { to: 'timestamps' | 'hostname' | 'content' } | { to: 'nowhere'; reason: string };

const LITTER = /(?:^|\/)(?:\._[^/]*|\.DS_Store|Thumbs\.db)$|(?:^|\/)(?:__MACOSX|\.git)\//;
const AUDIT = /(?:^|\/)(?:audit_logs\/|nodes\/[^/]+\/audit)/;
/** A copy of each node's /sys and /proc, which is a thousand tiny files, and where each thread may run. */
const HARDWARE = /\/nodes\/[^/]+\/(?:sysinfo\.tgz|\w+_affinities\.json)$/;
/** Pictures, disks, and pages that repeat what was collected beside them. */
const NO_TEXT = /(?:\.(?:iso|img|qcow2|png|jpg)|event-filter\.html|aggregated-discovery-apis?\.yaml)(?:\.gz)?$/;
/** A node's MachineConfig, IPsec's keys, and OVN's databases, which hold those too. */
const NODE_CREDENTIALS = /(?:^|\/)(?:machine_config_ondisk\/|network_logs\/.*(?:ipsec|xfrm|[ns]b_?db|database))/;
const ARCHIVE = /\.(?:tar|tgz|txz|tzst|tbz2?|zip|7z|rar|bz2|zst|xz|(?:tar|tgz|zip)\.[\w.]+)$/;
/** Whatever folder it is in: people call an install directory anything. */
const INSTALLER_LOG = /(?:^|\/)\.?openshift_install[^/]*\.log(?:\.gz)?$/;
/** Folders whose layout we know, so that a file no reader claims needs no second look. */
const KNOWN_FOLDER =
  /(?:^|\/)(?:namespaces\/[^/]+|cluster-scoped-resources|etcd_info|web_hooks|network_logs|pod_network_connectivity_check|nodes\/[^/]+|(?:bootstrap|control-plane\/[^/]+)\/(?:network|rpm-ostree|services|unit-status)|insights-operator|clusterapi|gather-extra\/artifacts)\/|(?:^|\/)(?:config\/[^/]+(?:\/.+)?\.json|resources\/[^/]+\.(?:json|list)|event-filter\.html|aggregated-discovery-apis?\.yaml|config\/(?:metrics|id|configmaps\/.*))(?:\.gz)?$|\.(?:iso|img|qcow2|png|jpg)$/;
/** Collectors have folders of these names, but so may anyone. Only the kinds of file that collectors write are passed over. */
const PLAIN_FOLDER =
  /(?:^|\/)(?:monitoring\/(?:prometheus|alertmanager|metrics)\/|(?:aggregated|machinesets|conditional)\/.*\.json$)/;
/** Of a sosreport, only the logs and what `oc` and CRI-O said are of use. */
const SYSTEM_FILES =
  /(?:^|\/)(?:sosreport[^/]*\/(?:proc|sys|etc|usr|boot|lib|dev|run|root|sos_(?!commands)\w+|var\/(?!log\/)\w+)|sos_commands\/(?!(?:logs|openshift\w*|crio|systemd)\/)\w+)\//;
/** Where collectors put Kubernetes objects, of any kind. */
const OBJECT_FOLDER =
  /(?:^|\/)(?:namespaces\/[^/]+|cluster-scoped-resources|web_hooks|network_logs|clusterapi|machinesets)\/|(?:^|\/)(?:(?:resources|gather-extra\/artifacts)\/[^/]+|config\/(?!configmaps\/).+)\.json(?:\.gz)?$/;
/** The gatherer's own output. Gathering makes errors of its own, which are no evidence. */
const GATHER_LOG = /(?:^|\/)(?:gather|must-gather)[\w-]*\.logs?$/;

let latest: [path: string, route: Route] | undefined;

/** A member's route is asked for twice in a row: whether to open it, and then how to read it. */
export function routeOf(path: string): Route {
  if (latest?.[0] !== path) latest = [path, findRoute(path)];
  return latest[1];
}

/** A lone file is known by its content, whatever it is called, unless that would keep a MachineConfig's. */
export const routeOfFile = (path: string): Route =>
  path.includes('/') || path === 'timestamp' || CONFIG_DIFF.path.test(path) ? routeOf(path) : { to: 'content' };

export const openReader = (path: string, route: KnownRoute, context: ReadContext, keep: TextSink): FileReader =>
  route.to === 'log' ? new LogFile(route.reader, context, keep, path) : new ObjectFile(path, route, context, keep);

/** Where Events tell of the bootstrap, of nodes and of Machines. */
const OF_PHASES =
  /(?:^|\/)(?:(?:default|kube-system|openshift-machine-api)\/[^/]+\/events|(?:resources|artifacts)\/events)/;

/** These are small, and enough to draw the phases. So is whatever is known by its content, such as the installer's log. */
export function showsPhases(path: string, route: KnownRoute): boolean {
  if (route.to === 'log') return route.reader.id === 'bootkube';
  return route.reader === eventReader ? OF_PHASES.test(path) : isFew(path, route.reader);
}

/** Objects that neither date the evidence nor say what the cluster is. */
export const isOnlyText = (path: string, route: KnownRoute): boolean =>
  route.to === 'objects' && route.reader !== eventReader && !isFew(path, route.reader);

/** A route as another thread can be told it: a log reader's id, or an object reader's number. */
export type RouteName = string | number;

export const nameOfRoute = (route: KnownRoute): RouteName =>
  route.to === 'log' ? route.reader.id : OBJECT_READERS.findIndex((one) => one === route.reader);

export const routeCalled = (name: RouteName): KnownRoute =>
  typeof name === 'string'
    ? { to: 'log', reader: logReaderCalled(name) }
    : { to: 'objects', reader: OBJECT_READERS[name] };

/** A store of credentials and a sosreport show what they are only in their own names. */
export const isTellingFolder = (name: string): boolean => isCredentialPath(`${name}/`) || name.startsWith('sosreport');

function findRoute(path: string): Route {
  if (LITTER.test(path)) return { to: 'nowhere', reason: 'desktop litter' };
  if (path.includes('_install') && INSTALLER_LOG.test(path)) return { to: 'content' };
  if (CONFIG_DIFF.path.test(path)) return { to: 'log', reader: CONFIG_DIFF };
  if (isCredentialPath(path) || NODE_CREDENTIALS.test(path)) return { to: 'nowhere', reason: 'credentials' };
  if (HARDWARE.test(path) || (path.includes('sos') && SYSTEM_FILES.test(path)))
    return { to: 'nowhere', reason: 'no bearing on time' };
  if (AUDIT.test(path)) return { to: 'nowhere', reason: 'audit logs' };
  if (/\.(?:ya?ml|json)(?:\.gz)?$/.test(path)) {
    // The end of the path is enough, and this is asked of thousands.
    const end = path.split('/').slice(-4).join('/');
    const reader = OBJECT_READERS.find((known) => known.path.test(end));
    if (reader || SERVICE_RECORDS.test(path) || OBJECT_FOLDER.test(path)) return { to: 'objects', reader };
  } else {
    const reader = LOG_READERS.find((known) => known.path.test(path));
    if (reader) return { to: 'log', reader };
  }
  if (/(?:^|\/)timestamp$/.test(path)) return { to: 'timestamps' };
  if (path.endsWith('network/hostname.txt')) return { to: 'hostname' };
  if (ARCHIVE.test(path) || !(KNOWN_FOLDER.test(path) || PLAIN_FOLDER.test(path) || GATHER_LOG.test(path)))
    return { to: 'content' };
  if (NO_TEXT.test(path)) return { to: 'nowhere', reason: 'no bearing on time' };
  const reader = [OTHER_LOG, OTHER_TEXT].find((other) => other.path.test(path));
  return reader ? { to: 'log', reader } : { to: 'nowhere', reason: 'may hold secrets' };
}

const HOST_FOLDER =
  /(?:^|\/)(bootstrap|control-plane\/[^/]+)\/(?:journals|containers|pods|services|network|unit-status|bootstrap-control-plane)\/|(?:^|\/)(serial\/[^/]+)$/;
const ON_UTC = /(?:^|\/)(?:host_service_logs|pods?|containers|static-pods|nodes\/[^/]+|config\/node\/logs)\//;

export function placeOf(path: string): Pick<SourceFile, 'folder' | 'utc'> {
  const match = HOST_FOLDER.exec(path);
  return { folder: match?.[1] ?? match?.[2], utc: ON_UTC.test(path) || undefined };
}
