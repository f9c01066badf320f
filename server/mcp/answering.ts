// What all tools share: how they declare their input, and how they answer or refuse.
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { Refusal } from '../../data/model/refusal.js';
import { object } from '../http/schemas.js';
import type { Parameter } from '../queries/declared/query.js';
import { harmless } from '../queries/printing.js';
import type { Desk } from './desk.js';
import type { Veil } from './veil.js';
import { z } from './sdk.js';

export const READS = { readOnlyHint: true, openWorldHint: false };

export function inputOf<T>(parameters: [string, Parameter][]): z.ZodType<T> {
  const offered = parameters.filter(([, { tool }]) => tool !== false);
  const properties = Object.fromEntries(offered.map(([name, { schema, tool }]) => [name, { ...schema, ...tool }]));
  const needed = offered.flatMap(([name, { isRequired }]) => (isRequired ? name : []));
  return z.fromJSONSchema(object(properties, needed) as z.core.JSONSchema.JSONSchema) as z.ZodType<T>;
}

type Open = (id: string) => Promise<Veil | undefined>;

/** A refusal's own words may name anything, so under redaction they are passed on only through their install's veil. */
export async function answered(
  desk: Desk,
  work: (open: Open) => Promise<string[]> | string[],
): Promise<CallToolResult> {
  let veil: Veil | undefined;
  const open: Open = async (id) => (veil = await desk.veilOver(id));
  const wordsOf = ({ code, message }: Refusal): string => {
    if (veil || !desk.settings.redacting) return veil?.hide(message) ?? message;
    const why = code === 'not-found' ? 'There is no such install or file' : `That was refused (${code})`;
    return `${why}. The details cannot be redacted, but the same command in a terminal gives them.`;
  };
  try {
    return { content: [{ type: 'text', text: harmless((await work(open)).join('\n')) }] };
  } catch (error) {
    if (!(error instanceof Refusal)) console.error(error);
    const text = error instanceof Refusal ? wordsOf(error) : 'Shiftline failed. The details are in its own output.';
    return { isError: true, content: [{ type: 'text', text: harmless(text) }] };
  }
}
