// How the cluster stood when the evidence was gathered, whatever became of its install.
import type { Clue, Evidence, Time } from './document.js';
import type { Subject } from './subject.js';
import type { Way } from './why.js';

export interface Unwell {
  subject: Subject;
  /** How it stands, in its own words where it has any. */
  state: string;
  since: Time | null;
  /** The root that its trouble leads to. Null if that is itself. */
  because: Subject | null;
  /** It is only in the middle of a rollout, and should be well again by itself. */
  rollingOut?: boolean;
  evidence: Evidence[];
}

export interface UpdateBlocker {
  subject: Subject;
  reason: string;
  evidence: Evidence[];
}

export interface AlertRecord {
  name: string;
  /** As its rule has it. The platform's are `critical`, `warning`, `info`, and `none` for those that always fire. */
  severity: string;
  state: 'firing' | 'pending';
  since: Time | null;
  subject: Subject | null;
  evidence: Evidence[];
}

/** Sizes are in bytes. Null is "not collected". */
export interface EtcdRecord {
  members: { name: string; healthy: boolean | null; learner: boolean; size: number | null }[];
  leader: string | null;
  hasLostQuorum: boolean;
  /** Of the largest member's database. */
  size: number | null;
  quota: number | null;
  alarms: string[] | null;
  evidence: Evidence[];
}

export interface Health {
  at: Time | null;
  /** Roots first, the one that explains most at the top. What is only rolling out comes last. */
  unwell: Unwell[];
  /** For the roots of those. */
  clues: Clue[];
  /** Down to the first root, and what to do about that. Absent where nothing is unwell. */
  way?: Way | null;
  next?: string;
  /** What would keep an update from starting or from finishing. */
  blockers: UpdateBlocker[];
  /** Those firing or pending, worst first. Null if they were not collected. */
  alerts: AlertRecord[] | null;
  etcd: EtcdRecord | null;
}

export const isCritical = ({ state, severity }: Pick<AlertRecord, 'state' | 'severity'>): boolean =>
  state === 'firing' && severity === 'critical';

export const isUnwell = (health: Health | null | undefined): boolean =>
  health?.unwell.some(({ rollingOut }) => !rollingOut) === true || health?.alerts?.some(isCritical) === true;
