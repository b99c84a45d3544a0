import { Option, type Command } from 'commander';
import { LemmaError } from '../../engine/errors';
import { vaultPath } from '../../engine/files/paths';
import { historyOf } from '../../engine/store/card-history';
import { correct, type Correction } from '../../engine/store/correct';
import { TYPE_NAMES, type NewMemory } from '../../engine/store/new-card';
import { setPinned } from '../../engine/store/pin';
import { repairLinks } from '../../engine/store/relink';
import { remember } from '../../engine/store/remember';
import { localClock, localDay } from '../../engine/text/dates';
import { oneOf, repeated, runCommand } from './command';
import { formatReceipt, paragraphs, similarLines } from './format';
import { bold, dim, printable } from './terminal';

const LAYER_NAMES: Record<string, string> = {
  record: 'fact',
  idea: 'memo',
  problem: 'template',
  solution: 'template',
};

export function addCardCommands(program: Command): void {
  program
    .command('remember')
    .description('add to the memory')
    .requiredOption('--title <title>', 'one line that states it')
    .requiredOption('--text <text>', 'what to remember')
    .addOption(
      new Option('--type <type>', TYPE_NAMES.join(', ')).argParser((typed) =>
        oneOf(TYPE_NAMES)(LAYER_NAMES[typed.toLowerCase()] ?? typed),
      ),
    )
    .option('--source <path>', 'where it comes from; add #ID for one turn (may be repeated)', repeated)
    .option('--depends-on <path>', 'a card that it rests on (may be repeated)', repeated)
    .option('--related <path>', 'a related note or card (may be repeated)', repeated)
    .option('--supersedes <path>', 'the card that it replaces')
    .option('--importance <number>', 'from 0 to 1', Number)
    .option('--topic <name>', 'the concept or subject that it belongs to')
    .option('--not-applicable-when <phrases>', 'cases in which it does not hold')
    .option('--valid-from <day>', 'when it became true')
    .option('--valid-to <day>', 'the last day on which it was true')
    .option('--operator <name>', 'the field of mathematics')
    .option('--pattern <name>', 'the shape of problem that it fits')
    .option('--techniques <names...>', 'the techniques that it uses')
    .option('--difficulty <name>', 'for a strategy: what it gets you through')
    .option('--moves <moves...>', 'for a strategy: its steps')
    .option('--prefer <text>', 'for a strategy: what to try first')
    .option('--avoid <text>', 'for a strategy: what not to try')
    .action((request: NewMemory, command: Command) =>
      runCommand(
        command,
        ({ vault, path }) => {
          const [source, dependsOn, related] = [request.source, request.dependsOn, request.related].map(
            (paths) => paths?.map(path),
          );
          return remember(
            vault,
            {
              ...request,
              source,
              dependsOn,
              related,
              supersedes: request.supersedes && path(request.supersedes),
            },
            'user',
          );
        },
        (receipt) =>
          paragraphs(
            formatReceipt(receipt),
            receipt.similar.length > 0 &&
              [
                ...similarLines(receipt.similar),
                'To replace one, run this again with --supersedes PATH.',
              ].join('\n'),
          ),
      ),
    );

  program
    .command('correct')
    .description('replace what a card says')
    .argument('<path>')
    .requiredOption('--expect <revision>', 'the revision that `show` gave')
    .requiredOption('--text <text>', 'the new statement')
    .option('--title <title>', 'a new title')
    .action((typed: string, options: Correction, command: Command) =>
      runCommand(
        command,
        ({ vault, path }) => correct(vault, { ...options, path: path(typed) }, 'user'),
        formatReceipt,
      ),
    );

  program
    .command('history')
    .description('list the changes to a card, newest first')
    .argument('<path>')
    .action((typed: string, _: unknown, command: Command) =>
      runCommand(
        command,
        ({ vault, path }) => historyOf(vault, path(typed)),
        ({ versions, damaged }) =>
          paragraphs(
            ...versions.map(
              ({ id, at, action, actor, diff }) =>
                `${bold(`${action}, by the ${actor}`)} ${dim(`${localDay(Date.parse(at))} ${localClock(Date.parse(at))} · ${id}`)}\n${printable(diff)}`,
            ),
            ...damaged.map((file) => printable(`${file} is damaged, so its change is not shown.`)),
          ) || 'No change to it was made through Lemma Memory.',
      ),
    );

  for (const name of ['pin', 'unpin']) {
    program
      .command(name)
      .description(
        name === 'pin' ? 'put a card in every briefing, and hold it when forgetting' : 'take a pin off',
      )
      .argument('<path>')
      .action((typed: string, _: unknown, command: Command) =>
        runCommand(
          command,
          ({ vault, path }) => setPinned(vault, path(typed), name === 'pin'),
          formatReceipt,
        ),
      );
  }

  program
    .command('relink')
    .description('repair the links in memory after a note was renamed outside Obsidian')
    .argument('<old>')
    .argument('<new>')
    .action((from: string, to: string, _: unknown, command: Command) =>
      runCommand(
        command,
        async ({ vault, path }) => {
          const target = await vault.layout.admit(path(to));
          if (!(await vault.host.files.stat(target)))
            throw new LemmaError('not_found', `There is no file ${target}.`);
          return (
            (await repairLinks(vault, [
              { from: vaultPath(path(from)).replace(/(?:\.md)?$/i, '.md'), to: target },
            ])) ?? { message: 'No link needed repair.' }
          );
        },
        (result) => ('id' in result ? formatReceipt(result) : result.message),
      ),
    );
}
