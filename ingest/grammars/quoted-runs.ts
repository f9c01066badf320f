import type { LogLine } from './line.js';
import { closingQuote } from './payload.js';

const HIVE = 'installer console log: ';
const ANSIBLE = /"std(?:err|out)": "(?=level=|time=\\")/;

/** A whole run of the installer that Hive or Ansible put on one line, with its line ends escaped. */
export function quotedRun(text: string, { quote }: LogLine): string | undefined {
  if (quote.startsWith(HIVE)) return quote.slice(HIVE.length);
  const match = text.includes('"std') ? ANSIBLE.exec(text) : null;
  if (!match) return undefined;
  const start = match.index + match[0].length;
  return text.slice(start, closingQuote(text, start));
}
