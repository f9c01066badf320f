// `shiftline mcp`. Standard output carries the protocol and nothing else.
import { checkedOptions } from '../../data/history/options.js';
import { Refusal } from '../../data/model/refusal.js';
import { openStore } from '../../data/store/database.js';
import { Desk } from '../mcp/desk.js';
import { createMcpServer } from '../mcp/server.js';
import { StdioServerTransport } from '../mcp/sdk.js';
import { dataDirectory, limitsOf, teamOf, type Flags } from './shared.js';

export type McpFlags = Flags & { redact?: boolean; redactWord?: string[] };

export async function mcpCommand(flags: McpFlags): Promise<void> {
  if (flags.redact === false && flags.redactWord)
    throw new Refusal('bad-option', '--redact-word asks for redaction, and --no-redact for none. Give one of them.');
  const desk = new Desk(openStore(dataDirectory(flags)), {
    team: await teamOf(flags),
    limits: limitsOf(flags),
    options: checkedOptions(flags),
    redacting: flags.redact !== false && (flags.redactWord ?? []),
  });
  process.once('exit', () => desk.db.close());
  await createMcpServer(desk).connect(new StdioServerTransport());
}
