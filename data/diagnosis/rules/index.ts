import type { Rule } from '../rule.js';
import { addonRules } from './addons.js';
import { bootstrapRules } from './bootstrap.js';
import { imageRules } from './images.js';
import { infrastructureRules } from './infrastructure.js';
import { networkRules } from './network.js';
import { operatorRules } from './operators.js';
import { workerRules } from './workers.js';

export const RULES: Rule[] = [
  ...infrastructureRules,
  ...imageRules,
  ...networkRules,
  ...bootstrapRules,
  ...workerRules,
  ...operatorRules,
  ...addonRules,
];
