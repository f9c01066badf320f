// The timeline document: what `export` writes and the page draws. A field may be added, but never changed or removed.
// timeline.schema.json is generated from this file by `npm run generate`.
import type { Change, Coincidence } from './change.js';
import type { Outage, PodRecord, Settings } from './cluster-records.js';
import type { SourceFile } from './files.js';
import type { Health } from './health.js';
import type { Subject } from './subject.js';
import type { NodeUpdateRecord, PoolRecord, Update, UpdateChoice, UpdateLimit } from './update-records.js';
import type { Controller, InstallEvent, WaitId } from './vocabulary.js';
import type { Way } from './why.js';

/** @format date-time */
export type Time = string;

/** An install has the first six. An update has `release`, `operators`, `masters` and `workers`. */
export type PhaseId = 'infrastructure' | 'bootstrap' | 'masters' | 'workers' | 'operators' | 'addons' | 'release';
export type Status = 'done' | 'stalled' | 'blocked' | 'running' | 'no-evidence' | 'not-applicable';
export type Outcome = 'completed' | 'completed-late' | 'failed' | 'incomplete' | 'not-started';
export type Bound = 'exact' | 'at-or-before' | 'at-or-after';
export type WaitResult = 'met' | 'timed-out' | 'interrupted' | 'open';
export type Confidence = 'confirmed' | 'likely' | 'possible';
export type UpdateMilestoneId =
  | 'update-requested'
  | 'release-accepted'
  | 'operators-updated'
  | 'masters-updated'
  | 'control-plane-updated'
  | 'workers-updated';
export type MilestoneId =
  | 'infrastructure-started'
  | 'api-up'
  | 'cvo-started'
  | 'masters-ready'
  | 'bootkube-complete'
  | 'bootstrap-complete'
  | 'workers-ready'
  | 'install-complete'
  | UpdateMilestoneId;

export interface Evidence {
  file: string;
  /** Set only where two files share a path. */
  hash?: string;
  /** Counts from 1. */
  line?: number;
  /** An object and its field. */
  pointer?: string;
  text: string;
}

export interface Moment {
  at: Time | null;
  bound: Bound;
  evidence: Evidence[];
}

export interface Phase {
  id: PhaseId;
  status: Status;
  start: Time | null;
  end: Time | null;
  /** The start or the end is only a bound, so the length is not exact. */
  bounded: boolean;
  evidence: Evidence[];
}

export interface Milestone extends Moment {
  id: MilestoneId;
}

export interface NodeRecord {
  name: string;
  role: 'master' | 'worker';
  joined: Moment | null;
  ready: Moment | null;
  /** What it did between its first sign and Ready or, in an update, between its cordon and its uncordon. */
  steps: { step: string; at: Time | null; bound: Bound }[];
  /** Set in an update, where `joined` and `ready` are null. */
  update?: NodeUpdateRecord;
}

export interface WaitRecord {
  for: WaitId | UpdateLimit;
  /** In an update, the operator or node that it is for. */
  subject?: string;
  attempt: number;
  limitSeconds: number;
  /** No line printed this limit: it is the release's default. */
  assumed: boolean;
  start: Time | null;
  deadline: Time | null;
  end: Time | null;
  result: WaitResult;
  evidence: Evidence[];
}

export interface Gap {
  kind: 'stall' | 'silence' | 'unobserved';
  start: Time;
  end: Time;
  summary: string;
  /** `warning` from five minutes unless a rollout explains it; `error` if it was still open in a stuck install. */
  severity: 'info' | 'warning' | 'error';
  evidence: Evidence[];
}

export interface Finding {
  id: string;
  role: 'cause' | 'symptom' | 'delay' | 'note';
  /** Null for trouble with a node whose pool the evidence does not give. */
  phase: PhaseId | null;
  subjects: string[];
  summary: string;
  /** The summary in short: without the clue that it quotes, or a delay in one sentence. */
  brief?: string;
  next: string;
  /** Set where `next` only says that there is nothing to do. */
  nothingToDo?: boolean;
  /** Where to read more, from a team's own rule. */
  link?: string;
  confidence: Confidence;
  since: Time | null;
  /** When it was last seen to hold. */
  until: Time | null;
  /** Whether it still held when the evidence ends. */
  holds: boolean;
  /** For a symptom, the id of the finding it follows from. */
  follows?: string;
  /** For a delay, whether healthy installs take as long. Absent where that is not known. */
  normal?: boolean;
  evidence: Evidence[];
}

/** One step on the way from the stuck step down to a clue. */
export interface Link {
  /** Such as `operator`, `Deployment`, `pod`, `container`, `host` or `unit`. */
  kind: string;
  name: string;
  evidence: Evidence[];
}

/** A line that an experienced engineer would point at. It never claims to be the cause. */
export interface Clue {
  /** The part of the line or message that matters, at most 400 characters. Verbatim, less escapes and what does not fit. */
  text: string;
  /** `installer`, `log`, `unit`, `container`, `pod`, `event`, `condition` or `row`. */
  kind: string;
  /** What it is about. Null for a line of a paste that names nothing. */
  subject?: Subject | null;
  /** Why it is here, or why it was set aside, in plain words. */
  why: string[];
  subjects: string[];
  phase: PhaseId | null;
  count: number;
  first: Time | null;
  last: Time | null;
  chain: Link[];
  evidence: Evidence[];
}

export type MarkState =
  'available' | 'progressing' | 'degraded' | 'unavailable' | 'working' | 'waiting' | 'unknown' | 'timed-out';

export interface Mark {
  /** Derived from the content, so a link to it survives new uploads. */
  id: string;
  label: string;
  state: MarkState;
  start: Time;
  /** Equal to `start` for an instant. */
  end: Time;
  bound?: Bound;
  /** It had not ended when the evidence does. */
  open?: boolean;
  deadline?: Time;
  detail?: string;
  evidence: Evidence[];
}

export interface Lane {
  id: string;
  /** Null for the lanes that span the install. */
  phase: PhaseId | null;
  kind: 'critical-path' | 'wait' | 'service' | 'node' | 'operator' | 'rollout' | 'addon' | 'change';
  label: string;
  /** The operator, host, pool or add-on whose lane it is. */
  subject?: Subject;
  /** In order of start. */
  marks: Mark[];
}

export interface Stretch {
  phase: PhaseId;
  /** Comparable between installs, such as `master-join` or `kube-apiserver-rollout`. */
  step: string;
  waitingFor: string;
  subjects: string[];
  start: Time;
  end: Time;
  open: boolean;
  /** Null where the evidence cannot tell. */
  normal: boolean | null;
  /** What `normal` rests on, where that is not the stretch's own length. */
  judgedBy?: string;
  /** In an update: it begins or ends at a time that is only a bound. */
  bounded?: boolean;
  evidence: Evidence[];
}

export interface InstallerStepRecord {
  label: string;
  at: Time | null;
  result: WaitResult | 'done' | 'failed';
  evidence: Evidence[];
}

export interface SourceSummary {
  reader: string;
  files: number;
  lines: number;
  start: Time | null;
  end: Time | null;
}

export interface Warning {
  code: string;
  message: string;
  file?: string;
  /** For `different-clusters`: each of them, by its name or date. */
  clusters?: string[];
}

/** How long an install took, or had taken when it failed or its evidence ends. */
export interface Length {
  seconds: number;
  bound: 'exact' | 'at-least' | 'at-most';
}

/** A cluster that a controller on this one installs. */
export interface ManagedInstall {
  /** `namespace/name`, as the option `cluster` takes it. */
  name: string;
  controller: Controller;
  outcome: Outcome;
}

export interface TimelineOptions {
  /** A cluster that this one installs, as `name` or `namespace/name`. */
  cluster?: string;
  /** @minimum 1 */
  attempt?: number;
  /** Describe this update, or with 0 the install. Unset: the last update if that is not over, and else the install. */
  update?: UpdateChoice;
  asOf?: string;
  year?: number;
  tz?: string;
  /** `stored`: what the healthy installs in the store log counts as usual too. */
  baseline?: 'stored';
}

export interface Timeline {
  format: 'shiftline-timeline';
  version: 1;
  options: TimelineOptions;
  /** Where `update` is set it sums up that update: one that is stuck has `failed`, and one that is running is `incomplete`. */
  install: {
    name: string | null;
    version: string | null;
    platform: string | null;
    outcome: Outcome;
    stalledIn: PhaseId | null;
    capturedAt: Time | null;
    /** The attempt that this document describes. */
    attempt: number;
    /** The period worth looking at, which the capture may far outlast. */
    start: Time | null;
    end: Time | null;
    /** The outcome in a sentence or two. */
    headline: string;
    /** The headline's two parts: the outcome, and what there is to add to it. */
    verdict?: string;
    detail?: string;
    /** The length that the headline gives. Null where it is not known. */
    length?: Length | null;
    /** Which of `managed` this document describes. Absent for the cluster that the evidence was taken from. */
    managed?: string;
  };
  attempts: {
    number: number;
    outcome: Outcome;
    start: Time | null;
    end: Time | null;
    /** Set where the inputs are of several clusters: which of them it is of, from 1, and that one's name if known. */
    cluster?: { number: number; name: string | null };
  }[];
  /** Set where a controller's objects are among the evidence. `hub`: so is the install of the cluster that holds them. */
  managed?: { hub: boolean; clusters: ManagedInstall[] };
  /** Oldest first. The install is not one. */
  updates?: Update[];
  /** The one that all the rest describes. Absent where that is the install. */
  update?: Update;
  phases: Phase[];
  milestones: Milestone[];
  nodes: NodeRecord[];
  /** In an update `available` is null. `updated` is when it reached the new version, and `healthy` how it stands at the end. */
  operators: { name: string; available: Moment | null; updated?: Moment | null; healthy?: boolean }[];
  /** Set in an update. */
  pools?: PoolRecord[];
  /** Those that were unhealthy or had restarted when they were collected, the unhealthy first. */
  pods?: PodRecord[];
  settings?: Settings;
  outages?: Outage[];
  /** Oldest first. Of an old cluster, only the latest and those just before something became unwell. */
  changes?: Change[];
  coincidences?: Coincidence[];
  waits: WaitRecord[];
  gaps: Gap[];
  findings: Finding[];
  /** What holds the install or update up, as deep as the evidence goes. */
  root?: Subject | null;
  /** From what is awaited down to `root`, with its victims. */
  way?: Way | null;
  /** Of a failure: the same for the same fault on another cluster. */
  signature?: string | null;
  /** Null in a replay, and where the evidence holds no objects. */
  health?: Health | null;
  /** Best first, at most ten. Empty for an install that completed in time, unless its add-ons are stalled. */
  clues?: Clue[];
  /** What looks alarming but was passed over, each with the reason. */
  setAside?: Clue[];
  /** What the install was waiting for, stretch by stretch, from its start to its end without a hole. */
  criticalPath: Stretch[];
  /** What the installer did, in order. Untimed output has nothing else to show. */
  steps: InstallerStepRecord[];
  lanes: Lane[];
  /** Warnings and errors in equal slices of the time from `install.start` to `install.end`. */
  errorDensity: number[];
  /** `source` is the `reader`, in `sources`, of the file that first has it. */
  errorPatterns: { pattern: string; count: number; source?: string }[];
  sources: SourceSummary[];
  skipped: { reason: string; files: number; examples: string[] }[];
  warnings: Warning[];
}

/** `file` is an index into `files`. */
export type ExportedEvent = InstallEvent & { file: number };

/** A timeline with the events it was made from, so that it reopens without the archive. */
export interface TimelineExport extends Timeline {
  /** Names and addresses were replaced by tokens. */
  redacted: boolean;
  files: SourceFile[];
  events: ExportedEvent[];
}
