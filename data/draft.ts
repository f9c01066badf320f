// What can be drawn while most of the evidence is still being read.
import { NO_DIAGNOSIS } from './diagnosis/explain.js';
import type { Timeline } from './model/document.js';
import type { ReadFile } from './model/files.js';
import type { RuleHead } from './model/rule.js';
import { project } from './project.js';

/** The phases and lanes. It says nothing of causes, waits, health or gaps, since any unread file may change those. */
export function draftOf(files: ReadFile[], catalogue: readonly RuleHead[]): Timeline {
  const { install, lanes, ...timeline } = project(files, catalogue).timeline;
  return {
    ...timeline,
    ...NO_DIAGNOSIS,
    install: { ...install, headline: install.verdict ?? '', detail: '' },
    health: null,
    coincidences: [],
    criticalPath: [],
    lanes: lanes.filter(({ kind }) => kind !== 'critical-path'),
    gaps: [],
    errorDensity: [],
    errorPatterns: [],
    warnings: [],
  };
}
