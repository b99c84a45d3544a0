import type { Command } from 'commander';
import { loggedRecall } from '../../engine/audit/query-log';
import { KINDS, type Kind } from '../../engine/cards/layers';
import { show } from '../../engine/cards/show';
import { DEFAULT_LIMIT, recall, type RecallRequest } from '../../engine/recall/recall';
import { suggestApproach } from '../../engine/learning/playbook/suggest';
import { vaultAsOf } from '../../engine/store/card-history';
import { oneOf, queryWord, runCommand, wholeNumber } from './command';
import { formatRecall, formatShown, formatStrategies } from './format';

function kinds(typed: string, earlier: Kind[] = []): Kind[] {
  const singular = (name: string): string => name.trim().replace(/ies$/i, 'y').replace(/s$/i, '');
  return [...earlier, ...typed.split(/[,，]/).map(singular).map(oneOf(KINDS))];
}

export function addReadCommands(program: Command): void {
  program
    .command('recall')
    .description('find the passages of notes and memory that answer a query')
    .argument('[query...]', 'words or a formula, in any language', queryWord)
    .allowUnknownOption()
    .option('--limit <n>', 'how many matches to give', wholeNumber, DEFAULT_LIMIT)
    .option('--offset <n>', 'how many matches to pass over', wholeNumber, 0)
    .option('--kind <kinds>', 'only these kinds, such as note,record,episode', kinds)
    .option('--tag <tag>', 'only files with this tag')
    .option('--operator <name>', 'only cards with this hook operator, if any card has it')
    .option('--from <date>', 'only from this day, month or year on')
    .option('--to <date>', 'only up to the end of this day, month or year')
    .option('--event <label>', 'only conversations and cards with this event label')
    .option('--as-of <date>', 'search the memory as it stood at the end of this day')
    .option('--explain', 'give the parts of each score')
    .action(
      (
        words: string[],
        options: RecallRequest & { kind?: Kind[]; offset: number; asOf?: string },
        command: Command,
      ) =>
        runCommand(
          command,
          async ({ vault, index }) => {
            await index();
            const searched = options.asOf === undefined ? vault : await vaultAsOf(vault, options.asOf);
            return (searched === vault ? loggedRecall : recall)(searched, {
              ...options,
              kinds: options.kind,
              query: words.join(' '),
            });
          },
          (result) => formatRecall(result, options.offset),
        ),
    );

  program
    .command('strategy')
    .description('find ways through a problem, with reasons and the next move')
    .argument('<query...>', 'what you are stuck on', queryWord)
    .allowUnknownOption()
    .option('--limit <n>', 'how many matches, and how many candidates, to give', wholeNumber)
    .option('--difficulty <name>', 'only cards for this difficulty')
    .action((words: string[], options: { limit?: number; difficulty?: string }, command: Command) =>
      runCommand(
        command,
        async ({ vault, index }) => {
          await index();
          return suggestApproach(vault, { ...options, query: words.join(' ') });
        },
        formatStrategies,
      ),
    );

  program
    .command('show')
    .description('print a card or note with its fields and revision')
    .argument('<path>', 'relative to the vault')
    .action((typed: string, _: unknown, command: Command) =>
      runCommand(command, ({ vault, path }) => show(vault, path(typed)), formatShown),
    );
}
