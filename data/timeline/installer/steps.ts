import { duration } from '../../common/words.js';
import { toIsoOrNull } from '../../events/stamp.js';
import type { InstallerStep } from '../../events/vocabulary.js';
import type { InstallerStepRecord } from '../document.js';
import type { History } from '../history.js';
import { waitEvidence } from '../lanes/installer.js';
import { cited } from '../lanes/marks.js';
import { WAITS } from '../names.js';

const LABELS: Partial<Record<InstallerStep, string>> = {
  'assets-made': 'Assets made',
  'infrastructure-started': 'Started creating infrastructure',
  'infrastructure-ready': 'Infrastructure created',
  'agent-installing': 'Installation started',
  finalizing: 'Finalizing',
  'install-complete': 'Install complete',
  destroyed: 'Cluster destroyed',
};

/** What the installer did, in its own order, with or without times. */
export function installerSteps({ facts, waits, givingUp }: History): InstallerStepRecord[] {
  const failures = givingUp.length > 0 || waits.length > 0 ? givingUp : facts.of('installer-failure');
  const steps = [
    ...facts.of('installer-step').flatMap((line) => {
      const label = LABELS[line.step];
      return label ? [{ line, label, result: 'done' as const, evidence: cited(line) }] : [];
    }),
    ...waits
      .filter(({ byInstaller }) => byInstaller)
      .map((wait) => ({
        line: wait.opening ?? wait.closing,
        label: `Wait${wait.assumed ? '' : ` up to ${duration(wait.limit)}`} for ${WAITS[wait.for].name}`,
        result: wait.result,
        evidence: waitEvidence(wait),
      })),
    ...failures.map((line) => ({
      line,
      label: 'The installer gave up',
      result: 'failed' as const,
      evidence: cited(line),
    })),
  ];
  return steps
    .sort((a, b) => (a.line?.order ?? 0) - (b.line?.order ?? 0))
    .filter(({ label }, index, all) => label !== LABELS['assets-made'] || label !== all[index - 1]?.label)
    .map(({ line, ...step }) => ({ ...step, at: toIsoOrNull(line?.time) }));
}
