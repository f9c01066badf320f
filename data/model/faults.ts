// What a team knows of a fault beyond one install.
import { groupBy, present, unique } from './lists.js';

/** A team's own words on a fault. */
export interface FaultNote {
  id: number;
  text: string;
  link: string | null;
  createdAt: string;
}

/** A stored install, as far as its fault goes. */
export interface Faulty {
  id: string;
  name: string;
  signature?: string | null;
}

/** What a store holds of one install's fault. */
export interface SeenBefore {
  /** The other installs that have it, newest first. Under redaction they have no names. */
  installs: { id: string; name?: string }[];
  notes: FaultNote[];
}

/** Its step and its operator or host. */
const rootPartOf = (signature: string): string => /^[^/:]*\/?[^/:]*/.exec(signature)?.[0] ?? signature;

type Signature = Faulty['signature'];

/**
 * Gives the fault that each of these signatures stands for. One that shows only a root joins that root's fault, unless
 * there are several to choose from.
 */
export function faultsAmong(signatures: Signature[]): (signature: Signature) => string {
  const ofRoot = groupBy(
    unique(signatures.filter(present)).filter((one) => one !== rootPartOf(one)),
    rootPartOf,
  );
  return (signature) => {
    const [only, another] = ofRoot.get(signature ?? '') ?? [];
    return (another ? signature : (only ?? signature)) ?? '';
  };
}

/** Those of `all` that have this fault. */
export function withFault<T extends Pick<Faulty, 'signature'>>(all: T[], signature: string): T[] {
  const faultOf = faultsAmong([signature, ...all.map((one) => one.signature)]);
  return all.filter((one) => faultOf(one.signature) === faultOf(signature));
}

export const SIGNATURE = /^[a-z\d-]+(?:\/[a-z\d-]+){1,2}(?::[a-z\d-]+)?$/;
