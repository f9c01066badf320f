import type { Rule } from '../../data/model/rule.js';
import { screenFor } from '../grammars/literals.js';
import { WITHHELD } from '../grammars/withholding.js';
import type { Limits } from '../sources/limits.js';
import type { Loss } from '../sources/loss.js';
import { signFinder, type FindSigns } from './signs.js';
import type { TeamSigns } from './team-signs.js';

/** What every reader is given. */
export interface ReadContext {
  limits: Limits;
  findSigns: FindSigns;
  team?: TeamSigns;
  /** Only the text is wanted, and what dates it. */
  textOnly: boolean;
  /** False of text that need not be kept. A run of objects is not yet masked. */
  wants: Record<keyof Wanted, (text: () => string) => boolean>;
  /** Told of what has to be left out of the file that is being read. */
  lose?: (loss: Loss) => void;
}

/** The same as plain data, which can be sent to a thread. */
export interface ReadSettings {
  limits: Limits;
  catalogue: readonly Rule[];
  /** A team's own rules. */
  team?: readonly Rule[];
  /** For one question that needs no diagnosis. */
  wanted?: Wanted;
}

/** Text, what dates it, and what the cluster is. The errors of containers, pods and Events are then not looked for. */
export interface Wanted {
  /** Of each, only the blocks that may hold one of these literals. By default all. */
  objects?: string[];
  logs?: string[];
}

function wanting(literals: string[] | undefined): (text: () => string) => boolean {
  if (!literals) return () => true;
  // Masking may yet put this word anywhere.
  const screen = screenFor(literals, WITHHELD);
  return (text) => literals.length > 0 && screen(text());
}

export async function contextOf({ limits, catalogue, team = [], wanted }: ReadSettings): Promise<ReadContext> {
  return {
    limits,
    findSigns: signFinder(catalogue),
    textOnly: wanted !== undefined,
    wants: { objects: wanting(wanted?.objects), logs: wanting(wanted?.logs) },
    // The linear-time engine is large, and is loaded only for those who bring rules.
    team: team.length > 0 ? new (await import('./team-signs.js')).TeamSigns(team) : undefined,
  };
}
