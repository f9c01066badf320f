import bytes from 'bytes';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { checkedOptions } from '../../data/history/options.js';
import { OUTCOME_NAMES } from '../../data/model/names.js';
import { Refusal } from '../../data/model/refusal.js';
import { printable } from '../../data/model/words.js';
import { FORMAT_NAMES } from '../../data/present/export/formats.js';
import { LIMIT_NAMES, LIMITS, showLimit } from '../../ingest/sources/limits.js';
import { BUILD } from '../built.js';
import type { ImportFlags } from './import.js';
import type { ListFlags, NoteFlags } from './list.js';
import type { McpFlags } from './mcp.js';
import type { CompareFlags, ExportFlags, ReportFlags } from './one-shot.js';
import type { ServeFlags } from './serve.js';
import type { WatchFlags } from './watch.js';

const wholeNumber =
  (most: number) =>
  (text: string): number => {
    if (!/^\d+$/.test(text) || Number(text) > most)
      throw new InvalidArgumentError(`It must be a whole number${most < 1e6 ? ` up to ${most}` : ''}.`);
    return Number(text);
  };
const anyNumber = wholeNumber(Infinity);

function updateChoice(text: string): number | 'latest' {
  if (text !== 'latest' && !/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number, or latest.');
  return text === 'latest' ? text : Number(text);
}

function size(text: string): number {
  const parsed = /^\d+(?:\.\d+)? ?(?:[KMGT]?B)?$/i.test(text) ? bytes.parse(text) : null;
  if (!parsed) throw new InvalidArgumentError('Write it like 500MB or 2GB.');
  return parsed;
}

const INPUT = 'a file, a folder, - for standard input, or the id of a stored install';
const redacting = (): Option[] => [
  new Option('--redact', 'replace host names, domains, addresses and user names with tokens'),
  new Option('--redact-word <word>', 'redact, and replace this as well; may be given again').argParser(
    (word, earlier: string[] | undefined) => [...(earlier ?? []), word],
  ),
];

const program = new Command('shiftline')
  .description(
    'Rebuilds what happened during an OpenShift install or update: how far it got, where the time went, and what stopped it.',
  )
  .version(BUILD.version)
  .addHelpText(
    'after',
    '\nExit status: 0 a timeline was made, whatever the outcome; 1 unusable input; 2 a wrong call; 3 see report --fail-on.',
  )
  .exitOverride()
  // So that `list` can have a --version of its own.
  .enablePositionalOptions()
  // Before any input is read: a mistyped time should not cost a whole import.
  .hook('preAction', (_, command) => void checkedOptions(command.opts()));

/** A command that may open the store. Its own options come first in its help, then those that all such commands have. */
function storing(name: string, description: string, options: Option[]): Command {
  const command = program.command(name).description(description);
  for (const option of options) command.addOption(option);
  return command
    .option('--data <dir>', "the store's folder (default: SHIFTLINE_DATA, else your user data directory)")
    .option(
      '--rules <file>',
      'add rules of your own, from a YAML file; may be given again',
      (file, earlier: string[] = []) => [...earlier, file],
    );
}

/** One that also reads inputs. */
function reading(name: string, description: string, options: Option[]): Command {
  const command = storing(name, description, options)
    .addOption(
      new Option('--baseline <installs>', "weigh clues against the store's healthy installs too").choices(['stored']),
    )
    .optionsGroup('Time, attempts and updates:')
    .option('--cluster <name>', 'describe this cluster that a hub installs, not the hub; may be namespace/name')
    .option('--attempt <n>', 'describe this attempt, not the last that began installing', anyNumber)
    .option(
      '--update <n|latest>',
      'describe this update; 0 is the install (default: the last if it is not over, else 0)',
      updateChoice,
    )
    .option('--as-of <time>', 'replay the install or update as it stood then, such as 2024-05-01T10:30:00Z')
    .option('--year <year>', 'the year of stamps that have none', anyNumber)
    .option('--tz <zone>', 'the zone of stamps that have none, such as Europe/Berlin or +05:30')
    .optionsGroup('Limits:');
  for (const limit of LIMIT_NAMES.filter((one) => one !== 'uploadSize' || name === 'serve')) {
    const { flag, what, value, size: isSize } = LIMITS[limit];
    command.option(
      `${flag} <${isSize ? 'size' : 'n'}>`,
      `the ${what} (default: ${showLimit(limit, value)})`,
      isSize ? size : anyNumber,
    );
  }
  return command;
}

// Each command is loaded when it is called, so that none waits for another's libraries.
reading('serve', 'serve the page; loads INPUT first', [
  new Option('--host <address>', 'where to listen; anything but loopback needs a token').default('127.0.0.1'),
  new Option('--port <port>', 'the port; 0 picks a free one').default(8480).argParser(wholeNumber(65_535)),
  new Option('--token <token>', 'require this of every visitor').env('SHIFTLINE_TOKEN'),
])
  .option('--max-job-memory <MB>', 'the heap of one upload or export (default: 4096)', anyNumber)
  .argument('[INPUT...]', INPUT)
  .action(async (names: string[], flags: ServeFlags) => (await import('./serve.js')).serveCommand(names, flags));

reading('watch', 'follow an install while it runs, and store it', [
  new Option('--kubeconfig <file>', "the way to the cluster's API (default: DIR/auth/kubeconfig)"),
  new Option('--port <port>', "the page's port (default: a free one)").argParser(wholeNumber(65_535)),
  new Option('--name <name>', "the name to list it by (default: the directory's)"),
])
  .argument('<DIR>', 'the directory that the installer is given with --dir')
  .argument('[-]', 'also read a journal from standard input')
  .action(async (directory: string, piped: string | undefined, flags: WatchFlags) =>
    (await import('./watch.js')).watchCommand(directory, piped, flags),
  );

reading('report', 'print the verdict and a chart, in one screen', [
  new Option('--all', 'also print what does not fit: normal waits, more clues, settings and notes on the evidence'),
  new Option(
    '--fail-on <outcome>',
    'exit with 3 if it failed or is stuck; with "late", also if a limit ran out; with "unwell", also if anything is',
  ).choices(['failed', 'late', 'unwell']),
  ...redacting(),
])
  .argument('<INPUT...>', INPUT)
  .action(async (names: string[], flags: ReportFlags) => (await import('./one-shot.js')).reportCommand(names, flags));

reading('export', 'write the timeline; stores nothing', [
  new Option('--format <format>', 'what to write (default: by the name of the file, else json)').choices(FORMAT_NAMES),
  new Option('-o, --output <file>', 'write there, not to standard output'),
  ...redacting(),
  new Option('--redact-preview', 'list what redaction would replace, and export nothing').conflicts([
    'output',
    'format',
  ]),
])
  .argument('<INPUT...>', INPUT)
  .action(async (names: string[], flags: ExportFlags) => (await import('./one-shot.js')).exportCommand(names, flags));

reading('import', 'store an install and print its id', [
  new Option('--into <id>', 'add to a stored install').conflicts([
    'each',
    'name',
    'cluster',
    'attempt',
    'update',
    'asOf',
    'year',
    'tz',
    'baseline',
  ]),
  new Option('--force', "with --into, add even what seems to be another cluster's"),
  new Option('--each', 'store each INPUT as an install of its own, and carry on past bad ones').conflicts('name'),
  new Option('--name <name>', 'the name to list it by'),
])
  .argument('<INPUT...>', INPUT)
  .action(async (names: string[], flags: ImportFlags) => (await import('./import.js')).importCommand(names, flags));

storing('list', 'list the stored installs, newest first', [
  new Option('--group', 'a row for each fault, in place of each install'),
  new Option('--outcome <outcome>', 'only this outcome').choices(Object.keys(OUTCOME_NAMES)),
  new Option('--version <version>', 'only this version, or versions that start with it, such as 4.14'),
  new Option('--platform <platform>', 'only this platform'),
  new Option('--cause <id>', 'only installs with this cause'),
  new Option('--signature <signature>', 'only installs with this fault, or that show only its root'),
  new Option('-o, --output <format>', 'json is an object a line').choices(['text', 'json']).default('text'),
]).action(async (flags: ListFlags) => (await import('./list.js')).listCommand(flags));

storing('note', 'attach a note to a fault, which every install that has it then shows', [
  new Option('--link <url>', 'a bug or a runbook'),
  new Option('--remove <n>', 'remove the note of this number').argParser(anyNumber).conflicts('link'),
])
  .argument('[FAULT]', 'a signature, or the id of a stored install')
  .argument('[TEXT]', 'the note')
  .action(async (fault: string | undefined, text: string | undefined, flags: NoteFlags) =>
    (await import('./list.js')).noteCommand(fault, text, flags),
  );

reading('compare', 'show where two installs part or, with --update, two updates', [
  new Option('--format <format>', 'what to write').choices(['text', 'json']).default('text'),
  new Option('--update-b <n|latest>', "B's update, where it is not the one that --update names").argParser(
    updateChoice,
  ),
  ...redacting(),
])
  .argument('<A>', 'an input, an export, or the id of a stored install')
  .argument('<B>', 'another')
  .action(async (a: string, b: string, flags: CompareFlags) =>
    (await import('./one-shot.js')).compareCommand(a, b, flags),
  );

reading('mcp', 'answer an assistant by the Model Context Protocol, on standard input and output', [
  ...redacting(),
  new Option('--no-redact', 'give names and addresses as they are; by default they are redacted'),
]).action(async (flags: McpFlags) => (await import('./mcp.js')).mcpCommand(flags));

// `shiftline export … | head` is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') console.error(`shiftline: the output cannot be written: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? undefined : 1);
});

export async function main(words: string[]): Promise<void> {
  // The queries' declarations bring their libraries with them, and no other command should wait for those.
  if (!program.commands.some((command) => command.name() === words[0]))
    (await import('./queries.js')).addQueryCommands(reading, INPUT, anyNumber);
  try {
    await program.parseAsync(words, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
    else if (error instanceof Refusal) {
      console.error(`shiftline: ${printable(error.message)}`);
      process.exitCode = error.code === 'bad-option' ? 2 : 1;
    } else throw error;
  }
}
