// The parts of the document that are about one install or one update.
import type { Diagnosis } from '../diagnosis/explain.js';
import { findPods } from '../history/cluster/pods.js';
import type { History } from '../history/history.js';
import type { Period } from '../history/observations.js';
import type { Timeline } from '../model/document.js';
import { toIsoOrNull, type EpochMs } from '../model/stamp.js';
import { errorDensity, errorPatterns } from './errors.js';

type OfEvidence =
  | 'format'
  | 'version'
  | 'options'
  | 'install'
  | 'attempts'
  | 'managed'
  | 'health'
  | 'changes'
  | 'coincidences'
  | 'settings'
  | 'updates'
  | 'update'
  | 'sources'
  | 'skipped';

export interface Description extends Omit<Timeline, OfEvidence> {
  summary: Omit<Timeline['install'], 'name' | 'platform' | 'attempt' | 'headline'>;
}

/** What an install and an update each work out by their own plan. */
export interface Account {
  /** The cluster, during it. */
  history: History;
  period: Period | undefined;
  summary: Omit<Description['summary'], 'capturedAt' | 'start' | 'end'>;
  diagnosis: Diagnosis;
  parts: Omit<Description, 'summary' | 'pods' | 'errorDensity' | 'errorPatterns' | keyof Diagnosis>;
}

export function describe({ history, period, summary, diagnosis, parts }: Account, asOf: EpochMs | null): Description {
  const { root, way, signature, clues, findings, setAside } = diagnosis;
  const times = {
    capturedAt: toIsoOrNull(history.end),
    start: toIsoOrNull(period?.start),
    end: toIsoOrNull(period?.end),
  };
  return {
    summary: { ...summary, ...times },
    root,
    way,
    signature,
    clues,
    findings,
    setAside,
    ...parts,
    // A pod says only how it stood when it was collected.
    pods: asOf === null ? findPods(history) : [],
    errorDensity: errorDensity(history.observed, period),
    errorPatterns: errorPatterns(history.observed, period),
  };
}
