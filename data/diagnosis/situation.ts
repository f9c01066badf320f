import type { History } from '../history/history.js';
import type { Standing } from '../plans/standing.js';
import { graphOf, type Expectation, type Graph } from '../subjects/graph.js';
import { isFragment } from '../subjects/holding.js';
import { linesIn, type Lines } from './clues/lines.js';
import { traceOf, type Trace } from './root.js';

/** A cluster's subjects, and what each says. */
export interface Scene {
  history: History;
  /** A few lines with nothing around them, which a person picked for a reason. */
  fragment: boolean;
  graph: Graph;
  lines: Lines;
}

export function sceneOf(history: History, expectation: Expectation): Scene {
  const fragment = isFragment(history);
  const graph = graphOf(history, expectation);
  return { history, fragment, graph, lines: linesIn(graph, history) };
}

export type Traced = Scene & { trace: Trace };

/** The scene of an install or an update that is not over. */
export type Situation = Standing & Traced;

export function situationOf(standing: Standing): Situation {
  const { history, missing, update } = standing;
  const scene = sceneOf(history, standing);
  // A few lines about a drain do not show whose turn it is.
  const suspects = update && scene.fragment ? [...missing.suspects, 'update-workers' as const] : missing.suspects;
  return { ...scene, ...standing, trace: traceOf(scene), missing: { ...missing, suspects } };
}

export const isOutstanding = (operator: string, { outstanding }: Standing): boolean =>
  outstanding.some(({ name }) => name === operator);
