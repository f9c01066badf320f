// The way down from any one subject, by the same links as from what an install awaits.
import { isUnhealthy, standingConditions } from '../history/cluster/operators.js';
import type { History } from '../history/history.js';
import { toIsoOrNull } from '../model/stamp.js';
import type { Subject } from '../model/subject.js';
import type { Relation, SubjectState, Why } from '../model/why.js';
import { evidenceFor } from '../subjects/complaint.js';
import { isDown } from '../subjects/links.js';
import type { Thing } from '../subjects/things.js';
import { evidenceOfState } from './clues/chain.js';
import { findClues } from './clues/clues.js';
import { byWorth } from './clues/lines.js';
import { traceOf } from './root.js';
import type { Scene } from './situation.js';

function statusOf(thing: Thing, { operators }: History): string | undefined {
  const { state, subject, pod } = thing;
  if (state !== 'unwell') return undefined;
  if (pod) return pod.state === 'Running' ? 'Running, not ready' : pod.state;
  if (isDown(thing)) return 'NotReady';
  const operator = subject.kind === 'ClusterOperator' ? operators.find(({ name }) => name === subject.name) : undefined;
  const worst = operator && standingConditions(operator).findLast(isUnhealthy);
  return worst && (worst.condition === 'Available' ? 'not Available' : 'Degraded');
}

export const relationOf = ({ links }: Thing, next: Thing): Relation =>
  links.find(({ to }) => to === next)?.how ?? 'needs';

export function stateOf(thing: Thing, { lines, history }: Scene): SubjectState {
  const { subject, state, since } = thing;
  // What healthy installs say too is no clue, but it is still how this stands.
  const own = state === 'unwell' ? lines.withNoise(thing) : [];
  const [said] = own.filter(({ isState, kind, over }) => (isState ?? kind === 'event') && !over).sort(byWorth);
  const evidence = said ? evidenceFor(said) : evidenceOfState(thing, history);
  // A pod's row or name says no more than its state does.
  const says = said && !(thing.pod && said.stateOnly) ? said.gist : null;
  const status = statusOf(thing, history);
  return { subject, state, ...(status && { status }), since: toIsoOrNull(since), says, evidence };
}

export function whyOf(subject: Subject, scene: Scene): Why {
  const thing = scene.graph.things.find(subject);
  const nowhere = { way: [], root: null, clues: [] };
  if (!thing) return { subject, state: 'unknown', since: null, says: null, evidence: [], ...nowhere };
  if (thing.state !== 'unwell') return { ...stateOf(thing, scene), ...nowhere };

  const trace = traceOf(scene, [thing]);
  const root = trace.ends[0]?.thing ?? thing;
  const way = trace.wayTo(root) ?? [];
  return {
    ...stateOf(thing, scene),
    way: way.slice(1).map((one, index) => ({ how: relationOf(way[index] ?? thing, one), ...stateOf(one, scene) })),
    root: root.subject,
    clues: findClues({ ...scene, trace, causes: [], isInTrouble: true, phase: null }).clues,
  };
}
