// The kube-apiserver rolls out one master at a time, and authentication waits for it: most of a healthy install's tail.
import { groupBy } from '../../common/lists.js';
import { byText } from '../../common/words.js';
import { SECOND } from '../../events/stamp.js';
import { withoutEchoes, type Facts, type Observed } from '../observations.js';

export type RolloutStep = Observed<'rollout'>;

export interface MasterRollout {
  node: string;
  steps: RolloutStep[];
  firstTarget: RolloutStep | undefined;
  firstLanded: RolloutStep | undefined;
}

export function findRollouts(facts: Facts): MasterRollout[] {
  const timed = facts.of('rollout').filter(({ time }) => time !== null);
  const steps = withoutEchoes(timed, ({ node, step, revision }) => `${node} ${step} ${revision}`, 30 * SECOND);
  return [...groupBy(steps, ({ node }) => node)]
    .map(([node, own]) => ({
      node,
      steps: own,
      firstTarget: own.find(({ step }) => step === 'target'),
      firstLanded: own.find(({ step }) => step === 'landed'),
    }))
    .sort((a, b) => byText(a.node, b.node));
}
