import type { Rule } from '../rule.js';
import { inTerraform, unlessFollowedBy } from './examples.js';

export const infrastructureRules: Rule[] = [
  {
    id: 'invalid-install-config',
    summary: 'The installer refused install-config.yaml.',
    next: 'Correct the field that the message names, and run the installer again.',
    steps: ['config'],
    signs: { decisive: [/failed to load asset \\?"(?:Install|Agent) Config/, /failed to create install config/] },
    ...unlessFollowedBy(
      'DEBUG OpenShift Installer 4.14.3\nERROR failed to fetch Metadata: failed to load asset "Install Config": baseDomain: Required value\n',
      'DEBUG OpenShift Installer 4.14.3\nINFO Manifests created in: manifests and openshift\n',
    ),
  },
  {
    id: 'cloud-quota',
    summary: 'The cloud account is out of quota.',
    next: 'Raise the quota that the message names, or free some. Run `openshift-install destroy cluster` before trying again.',
    steps: ['infrastructure', 'worker-machine'],
    signs: {
      decisive: [
        /MissingQuota|QUOTA_EXCEEDED|QuotaExceeded|Quota exceeded|TooManyLoadBalancers|TooManyBuckets/,
        /(?:Address|Vcpu|Vpc|NatGateway|Instance|InternetGateway|Volume|Group|Route)LimitExceeded|LimitExceeded: Cannot exceed quota/,
        /Quota '(?<subject>\w{1,60})' exceeded/,
        /exceeding approved .{1,80} quota/,
      ],
    },
    outranks: ['workers-not-created', 'cloud-permissions'],
    ...inTerraform("Error: Error creating instance: Quota 'CPUS' exceeded. Limit: 24.0 in region us-east4."),
  },
  {
    id: 'cloud-capacity',
    summary: 'The cloud has no capacity for that instance type in that zone.',
    next: 'Choose another zone or instance type in install-config.yaml.',
    steps: ['infrastructure', 'worker-machine'],
    signs: {
      decisive: [
        /InsufficientInstanceCapacity|ZONE_RESOURCE_POOL_EXHAUSTED|SkuNotAvailable|ZonalAllocationFailed|No valid host was found/,
        /not supported in your requested Availability Zone|does not have enough resources available to fulfill/,
      ],
    },
    outranks: ['workers-not-created'],
    ...inTerraform('Error: creating EC2 Instance: InsufficientInstanceCapacity: no m6i.xlarge capacity in us-east-1e'),
  },
  {
    id: 'cloud-permissions',
    summary: 'The credentials lack a permission that the install needs.',
    next: 'Grant the action that the message names to the account that the installer uses.',
    steps: ['infrastructure', 'worker-machine'],
    signs: {
      decisive: [
        /current credentials insufficient|Permission to perform this operation was denied|UnauthorizedOperation|AuthorizationFailed/,
        /AccessDenied\b|is not authorized to perform:|Error 403: (?:Required '|Permission|The caller does not have)/,
      ],
    },
    outranks: ['workers-not-created'],
    ...inTerraform('Error: creating IAM Role: AccessDenied: not allowed to perform iam:CreateRole'),
  },
  {
    id: 'cloud-account-unverified',
    summary: 'The cloud has not yet cleared this account to use the region.',
    next: 'Wait for the provider to confirm the account, run `openshift-install destroy cluster`, and try again.',
    steps: ['infrastructure'],
    signs: { decisive: [/PendingVerification|OptInRequired/] },
    ...inTerraform('Error launching source instance: PendingVerification: this region is being validated'),
  },
  {
    id: 'leftover-resources',
    summary: 'Resources of an earlier cluster are in the way.',
    next: 'Run `openshift-install destroy cluster` for the old cluster, delete its DNS records, and use an empty directory.',
    steps: ['infrastructure'],
    signs: {
      decisive: [
        /but it already exists|EntityAlreadyExists|already exists, alreadyExists|There may already be a running cluster|already has record sets for the domain/,
      ],
    },
    ...inTerraform('Error: creating IAM instance profile lab-master-profile: EntityAlreadyExists'),
  },
  {
    id: 'baremetal-provisioning',
    summary: 'Ironic could not provision the bare-metal hosts.',
    next: 'On the bootstrap VM, read the Ironic logs. Check the image download, the BMC addresses and DHCP on the provisioning network.',
    steps: ['infrastructure'],
    signs: {
      decisive: [
        /could not contact (?:Ironic |Inspector )?API|timeout reached while inspecting the node|could not inspect: /,
      ],
    },
    ...inTerraform('Error: could not contact Ironic API: timeout reached'),
  },
  {
    id: 'install-disk-busy',
    summary: 'The disk to install to is in use.',
    next: 'Boot from live media, not from that disk, and clear any LVM or RAID on it.',
    steps: ['infrastructure', 'api', 'master-ignition', 'worker-ignition'],
    signs: { decisive: [/found busy partitions/] },
    ...unlessFollowedBy(
      'coreos-installer-service[900]: Error: checking for exclusive access to /dev/sda: found busy partitions\n',
      'INFO Install complete!\n',
    ),
  },
];
