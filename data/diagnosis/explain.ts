// Why an install or an update has not gone on: the root, its cause or else its clues, and what follows from it.
import type { Finding } from '../model/document.js';
import type { RuleHead } from '../model/rule.js';
import type { Subject } from '../model/subject.js';
import type { Way } from '../model/why.js';
import { phaseOf } from '../plans/steps.js';
import { findCauses } from './causes.js';
import { findClues, NO_CLUES, type Clues } from './clues/clues.js';
import { signatureOf } from './signature.js';
import type { Situation } from './situation.js';
import { findSymptoms } from './symptoms.js';
import { wayOf } from './way.js';

export interface Diagnosis extends Clues {
  root: Subject | null;
  way: Way | null;
  signature: string | null;
  /** The most important first. */
  findings: Finding[];
}

export const NO_DIAGNOSIS: Diagnosis = { root: null, way: null, signature: null, findings: [], ...NO_CLUES };

interface Asking {
  /** None are tried for an update that is over. */
  rules: readonly RuleHead[];
  /** It is known to be healthy, or to have gone on, so nothing is a clue unless a cause is found. */
  isWell: boolean;
  /** How it stands, where there is no cause to name. */
  otherwise: (clues: Clues) => Finding | undefined;
}

export function explain(situation: Situation, { rules, isWell, otherwise }: Asking): Diagnosis {
  const { stuck, trace, update, missing } = situation;
  const found = findCauses(situation, rules);
  const causes = found.map(({ finding }) => finding);
  const isInTrouble = stuck || causes.length > 0;
  const [topic, phase] = [update ? 'update' : 'install', missing.unknown ? null : phaseOf(missing.step)] as const;
  const clues =
    isWell && causes.length === 0
      ? NO_CLUES
      : findClues({ ...situation, causes, isInTrouble: isInTrouble || update !== undefined, topic, phase });
  const [lead = otherwise(clues), ...others] = causes;
  const root = (isInTrouble || clues.lead ? trace.ends[0]?.thing.subject : undefined) ?? null;
  const { waitingFor, evidence } = missing;
  const awaited = phase && { phase, waitingFor, evidence };
  return {
    ...clues,
    root,
    way: root && wayOf(situation, trace, { unwell: trace.unwell, awaited, cause: causes[0] }),
    signature: isInTrouble || (lead && clues.lead) ? signatureOf(situation, causes[0], clues.lead) : null,
    findings: lead ? [lead, ...others, ...(isInTrouble ? findSymptoms(situation, lead, found[0]) : [])] : [],
  };
}
