import { assistedRules } from './assisted.js';
import { bootkubeRules } from './bootkube.js';
import { hostRules } from './host.js';
import { installerRules } from './installer.js';
import { kubeletHints, kubeletRules } from './kubelet.js';
import { approverRules } from './machine-approver.js';
import { operatorHints, operatorRules } from './operators.js';
import type { LogReader, MessageRule } from './reader.js';
import { tableRules } from './tables.js';

export const INSTALLER_RULES: readonly MessageRule[] = [...assistedRules, ...installerRules];
const journalRules = [...bootkubeRules, ...kubeletRules, ...hostRules];

const CONTAINER_LOG =
  /(?:^|\/)(?:pods?|containers|static-pods|bootstrap-control-plane|clusterapi)\/(?:.*\/)?[^/]+\.log(?:\.[\d-]+)?(?:\.gz)?$/;

/** Readers chosen by where a file lies. The first whose path matches reads it. */
export const LOG_READERS: LogReader[] = [
  {
    id: 'kubelet',
    version: 1,
    path: /(?:^|\/)(?:host_service_logs\/\w+\/kubelet_service\.log|nodes\/[^/]+\/[^/]+_logs_kubelet|config\/node\/logs\/[^/]+\.log|journals\/kubelet\.log)(?:\.gz)?$/,
    rules: kubeletRules,
    hints: kubeletHints,
    journal: true,
  },
  {
    id: 'bootkube',
    version: 1,
    path: /(?:^|\/)journals\/(?:bootkube|release-image[\w-]*|node-image-pull)\.log$/,
    rules: bootkubeRules,
  },
  {
    id: 'host-service',
    version: 1,
    path: /(?:^|\/)host_service_logs\/\w+\/(?!machine-config)[^/]+\.log(?:\.gz)?$/,
    rules: [],
    hints: ['Failed with result'],
  },
  {
    id: 'journal',
    version: 1,
    path: /(?:^|\/)(?:(?:journals|unit-status|host_service_logs\/\w+)\/[^/]+\.log|nodes\/[^/]+\/journal[\w-]*|journal\.export)(?:\.gz)?$/,
    rules: journalRules,
  },
  { id: 'serial-console', version: 1, path: /(?:^|\/)serial\/[^/]+$/, rules: journalRules },
  {
    id: 'machine-approver',
    version: 1,
    path: /machine-approver-controller(?:\/logs\/[^/]+|\/logs\/rotated\/[^/]+|[^/]*\.log(?:\.gz)?)$/,
    rules: approverRules,
  },
  {
    id: 'operator',
    version: 1,
    path: new RegExp(`^(?=.*(?:operator|etcd|machine-|cluster-version)).*${CONTAINER_LOG.source}`),
    rules: operatorRules,
    hints: operatorHints,
  },
  { id: 'container', version: 1, path: CONTAINER_LOG, rules: [], hints: [] },
];

/** A log in a known folder that no reader claims. It is kept for search. */
export const OTHER_LOG: LogReader = {
  id: 'other-log',
  version: 1,
  path: /\.logs?(?:\.[\d-]+)?(?:\.gz)?$/,
  rules: [],
  hints: [],
};

/** For a file that only its content can identify. It may be several things at once, so every rule applies. */
export const ANY_TEXT: LogReader = {
  id: 'text',
  version: 1,
  path: /./,
  rules: [...INSTALLER_RULES, ...journalRules, ...approverRules, ...operatorRules, ...tableRules],
};
