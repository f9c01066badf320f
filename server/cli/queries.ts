// A command for each query. Results go to stdout as they are found, and all else to stderr.
import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Option, type Command } from 'commander';
import type { Unread } from '../../data/model/inspection.js';
import { printable } from '../../data/model/words.js';
import { unreadText } from '../../data/present/unread.js';
import { lowered, namedFor } from '../queries/declared/all.js';
import type { Parameter, Query, Question } from '../queries/declared/query.js';
import type { Inquiry } from '../queries/inquiry.js';
import { eventsOf, openInquiry } from '../queries/opening.js';
import { harmless, harmlessJson } from '../queries/printing.js';
import { isRoutine, nothingFound, qualified, unreadBy } from '../queries/unread.js';
import { withInput } from './inspected.js';
import { teamOf, type Flags } from './shared.js';

type Asking = Flags & { output?: string };

/** Waits for a slow reader, and gives a closed pipe its turn to end the command. */
async function write(lines: string[]): Promise<void> {
  if (lines.length > 0)
    await (process.stdout.write(`${lines.join('\n')}\n`) ? nextTurn() : once(process.stdout, 'drain'));
}

const warn = (unread: Unread[]): void =>
  unread.forEach((one) => console.error(printable(`warning: ${unreadText(one)}`)));

async function printListing(query: Query, inquiry: Inquiry, question: Question, output?: string): Promise<void> {
  const unread = unreadBy(query, inquiry, question);
  const routine = unread.filter((one) => isRoutine(query, one));
  // First, since a closed pipe ends the command.
  warn(unread.filter((one) => !routine.includes(one)));
  let isEmpty = true;
  try {
    for await (const lines of query.print?.(inquiry, question, output) ?? []) {
      isEmpty &&= lines.length === 0;
      await write(lines);
    }
  } catch (error) {
    throw qualified(error, routine);
  }
  if (!isEmpty || !query.none) return;
  console.error(printable(nothingFound(query.none(inquiry, question), unread)));
  warn(routine);
}

async function ask(query: Query, input: string, question: Question, flags: Asking): Promise<void> {
  await query.check?.(question);
  await withInput(input, flags, await query.wants?.(question), async (db, id, options) => {
    const team = await teamOf(flags);
    if (query.print) return printListing(query, await openInquiry(db, id, team, options), question, flags.output);
    const answer =
      'derive' in query
        ? query.derive(await eventsOf(db, id, team, options), question)
        : await query.run(await openInquiry(db, id, team, options), question);
    const lines = flags.output ? undefined : await query.text?.(answer, question);
    await write(lines?.map(harmless) ?? [harmlessJson(answer, 2)]);
  });
}

const AS_JSON: Parameter = {
  flag: '-o, --output <format>',
  schema: { description: 'What to write', enum: ['json'] },
};

export function addQueryCommands(
  reading: (name: string, description: string, options: Option[]) => Command,
  aboutInput: string,
  wholeNumber: (text: string) => number,
): void {
  const optionOf = ({ flag = '', schema }: Parameter): Option => {
    const option = new Option(flag, lowered(schema.description)).default(schema.default);
    return schema.enum
      ? option.choices(schema.enum)
      : schema.type === 'integer'
        ? option.argParser(wholeNumber)
        : option;
  };
  for (const { name, description, parameters, pick } of namedFor('command')) {
    const flagged = [...new Map([['output', AS_JSON], ...parameters]).values()].filter(({ flag }) => flag?.[0] === '-');
    const placed = parameters.filter(([, { flag }]) => flag && flag[0] !== '-');
    const command = reading(name, lowered(description), flagged.map(optionOf)).argument('<INPUT>', aboutInput);
    for (const [, { flag, isRequired, schema }] of placed)
      command.argument(isRequired ? `<${flag}>` : `[${flag}]`, lowered(schema.description));
    command.action(() => {
      const [[input = '', ...words], flags] = [command.args, command.opts<Asking & Question>()];
      const wordsFor = ({ flag }: Parameter, index: number): string | undefined =>
        flag?.endsWith('...') ? words.slice(index).join(' ') || undefined : words[index];
      const given: Question = {
        ...flags,
        ...Object.fromEntries(placed.map(([key, one], index) => [key, wordsFor(one, index)])),
      };
      const question = Object.fromEntries(parameters.map(([key, { schema }]) => [key, given[key] ?? schema.default]));
      return ask(pick(question), input, question, flags);
    });
  }
}
