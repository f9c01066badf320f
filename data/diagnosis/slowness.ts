// Why a delay was long: the API was out during it, or the kube-apiserver was given revision after revision.
import { findOutages } from '../history/cluster/outages.js';
import { findRevisions } from '../history/cluster/revisions.js';
import type { History } from '../history/history.js';
import { evidenceOf } from '../history/observations.js';
import type { Outage } from '../model/cluster-records.js';
import { outageToll } from '../model/cluster-words.js';
import type { Finding } from '../model/document.js';
import { groupBy, maxBy } from '../model/lists.js';
import { MINUTE } from '../model/stamp.js';
import { isAfter } from '../model/time.js';
import { count, duration, listOf, quote } from '../model/words.js';

const MOST_TRIGGERS = 6;

/** A delay, and what happened during it in a few words each. */
interface Explained {
  delay: Finding;
  during: string[];
}

function withRevisions(delay: Finding, history: History): Explained {
  if (delay.id !== 'kube-apiserver-rollout') return { delay, during: [] };
  const revisions = findRevisions(history.observed).filter(({ time }) => !isAfter(time, Date.parse(delay.until ?? '')));
  const last = revisions.at(-1);
  if (!last) return { delay, during: [] };
  const triggers = [...groupBy(revisions, ({ trigger }) => trigger)].sort(([, a], [, b]) => b.length - a.length);
  const said = triggers.slice(0, MOST_TRIGGERS).map(
    ([trigger, own]) =>
      `${listOf(
        own.map(({ revision }) => String(revision)),
        8,
      )} by ${quote(trigger)}`,
  );
  const more = triggers.length > MOST_TRIGGERS ? '; the evidence quotes the rest' : '';
  const revised = count(last.revision, 'revision');
  return {
    during: [revised],
    delay: {
      ...delay,
      summary: `${delay.summary} It went through ${revised}. They were triggered as follows: ${said.join('; ')}${more}.`,
      next: "Each new revision restarts a master's rollout. To see what changed, search the logs of kube-apiserver-operator for `ObservedConfigChanged`.",
      evidence: [...delay.evidence, ...revisions.map(evidenceOf)],
    },
  };
}

const LOOK_AT: Record<Outage['kind'], string> = {
  timeouts: 'Check the health of etcd, and the disk latency and load of the masters.',
  refusals: "Check whether any kube-apiserver was running then, and check the API's load balancer.",
};

function withOutage(delay: Finding, history: History): Explained {
  const overlap = ({ start, end }: Outage): number =>
    Math.min(Date.parse(end), Date.parse(delay.until ?? '')) -
    Math.max(Date.parse(start), Date.parse(delay.since ?? ''));
  const within = findOutages(history).filter((outage) => overlap(outage) >= MINUTE);
  const worst = maxBy(within, overlap);
  if (!worst) return { delay, during: [] };
  const length = duration(Date.parse(worst.end) - Date.parse(worst.start));
  const others =
    within.length > 1
      ? ` There ${within.length > 2 ? 'were' : 'was'} ${count(within.length - 1, 'more outage')} during this wait.`
      : '';
  // In a rollout, refusals follow from the restarts and are not what to look into.
  const follows = worst.kind === 'refusals' && delay.id === 'kube-apiserver-rollout';
  return {
    during: [count(within.length, 'API outage')],
    delay: {
      ...delay,
      summary: `${delay.summary} In an outage of ${length}, the API ${outageToll(worst)}.${others}`,
      next: follows ? delay.next : LOOK_AT[worst.kind],
      evidence: follows ? [...delay.evidence, ...worst.evidence] : [...worst.evidence, ...delay.evidence],
    },
  };
}

/** A delay that is known to be normal needs no explaining. */
export function explainedDelay(given: Finding, history: History): Finding {
  if (given.normal !== false) return given;
  const revised = withRevisions(given, history);
  const { delay, during } = withOutage(revised.delay, history);
  const all = [...revised.during, ...during];
  return all.length > 0 ? { ...delay, brief: `${given.brief?.slice(0, -1)}, through ${listOf(all)}.` } : delay;
}
