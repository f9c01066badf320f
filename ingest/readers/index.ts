import { assistedRules } from './assisted.js';
import { bootkubeRules } from './bootkube.js';
import { hostRules } from './host.js';
import { installerRules } from './installer.js';
import { kubeletHints, kubeletRules } from './kubelet.js';
import { approverRules } from './machine-approver.js';
import { operatorHints, operatorRules } from './operators.js';
import type { LogReader, MessageRule } from './reader.js';
import { tableRules } from './tables.js';

/**
 * Raise it when a reader, of logs or objects, or a sign would say something else about the same text. A file that is
 * added again is then read again, and the newest reading wins.
 */
export const READER_VERSION = 1;

export const INSTALLER_RULES: readonly MessageRule[] = [...assistedRules, ...installerRules];
const journalRules = [...bootkubeRules, ...kubeletRules, ...hostRules];

const CONTAINER_LOG =
  /(?:^|\/)(?:pods?|containers|static-pods|bootstrap-control-plane|clusterapi)\/(?:.*\/)?[^/]+\.log(?:\.[\d-]+)?(?:\.gz)?$/;

/** Readers chosen by where a file lies. The first whose path matches reads it. */
export const LOG_READERS: LogReader[] = [
  {
    id: 'kubelet',
    path: /(?:^|\/)(?:host_service_logs\/\w+\/kubelet_service\.log|nodes\/[^/]+\/[^/]+_logs_kubelet|config\/node\/logs\/[^/]+\.log|journals\/kubelet\.log)(?:\.gz)?$/,
    rules: kubeletRules,
    hints: kubeletHints,
    journal: true,
  },
  {
    id: 'bootkube',
    path: /(?:^|\/)journals\/(?:bootkube|release-image[\w-]*|node-image-pull)\.log$/,
    rules: bootkubeRules,
  },
  {
    id: 'host-service',
    path: /(?:^|\/)host_service_logs\/\w+\/(?!machine-config)[^/]+\.log(?:\.gz)?$/,
    rules: [],
    hints: ['Failed with result'],
  },
  {
    id: 'journal',
    path: /(?:^|\/)(?:(?:journals|unit-status|host_service_logs\/\w+)\/[^/]+\.log|nodes\/[^/]+\/journal[\w-]*|journal\.export)(?:\.gz)?$/,
    rules: journalRules,
  },
  { id: 'serial-console', path: /(?:^|\/)serial\/[^/]+$/, rules: journalRules },
  {
    id: 'machine-approver',
    path: /machine-approver-controller(?:\/logs\/[^/]+|\/logs\/rotated\/[^/]+|[^/]*\.log(?:\.gz)?)$/,
    rules: approverRules,
  },
  {
    id: 'operator',
    path: new RegExp(`^(?=.*(?:operator|etcd|machine-|cluster-version)).*${CONTAINER_LOG.source}`),
    rules: operatorRules,
    hints: operatorHints,
  },
  { id: 'container', path: CONTAINER_LOG, rules: [], hints: [] },
];

/** A log in a known folder that no reader claims. It is kept for search. */
export const OTHER_LOG: LogReader = {
  id: 'other-log',
  path: /\.logs?(?:\.[\d-]+)?(?:\.gz)?$/,
  rules: [],
  hints: [],
};

/** For a file that only its content can identify. It may be several things at once, so every rule applies. */
export const ANY_TEXT: LogReader = {
  id: 'text',
  path: /./,
  rules: [...INSTALLER_RULES, ...journalRules, ...approverRules, ...operatorRules, ...tableRules],
};
