// Names from the evidence, as they go into advice.
import { BOOTSTRAP_HOST } from '../../history/cluster/identities.js';
import { topOf } from '../../subjects/things.js';
import type { Line } from '../clues/lines.js';
import type { Situation, Traced } from '../situation.js';

/** It goes into a command that someone will paste, so it must be only a name. */
export const safe = (name: string | undefined): string | undefined =>
  /^\w[\w.@:-]{0,252}$/.test(name ?? '') ? name : undefined;

/** Where a line was written, to complete "from …". */
export function writerOf({ thing, source }: Line): string {
  const host = thing && topOf(thing).host;
  if (host?.key === BOOTSTRAP_HOST) return 'the bootstrap host';
  if (thing?.subject.kind === 'Installer') return "the installer's host";
  const name = safe(host?.name ?? source.host);
  return name ?? (thing ? "the cluster's pods" : 'the machine that logged it');
}

/** Rules write `<node>` and the like. One that is not known stays, for the reader to fill in. */
export function filled(
  advice: string,
  { history, trace, missing }: Traced & Partial<Pick<Situation, 'missing'>>,
): string {
  const root = trace.ends[0]?.thing;
  const { kind, namespace, name } = root?.subject ?? {};
  const known: Record<string, string | undefined> = {
    '<cluster>.<domain>': history.profile.name?.includes('.') ? history.profile.name : undefined,
    '<node>': kind === 'Node' ? name : (root?.pod?.nodeName ?? missing?.hosts[0]?.name),
    '<pod>': kind === 'Pod' ? name : undefined,
    '<name>': name,
    '<namespace>': namespace,
  };
  return advice.replace(/<cluster>\.<domain>|<(?:node|pod|name|namespace)>/g, (blank) => safe(known[blank]) ?? blank);
}
