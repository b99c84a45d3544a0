import type { Command } from 'commander';
import { LemmaError } from '../../engine/errors';
import { isMarkdown } from '../../engine/files/paths';
import { recordAttempt } from '../../engine/learning/playbook/attempts';
import { OUTCOMES, type AttemptOutcome } from '../../engine/learning/playbook/record';
import { moveRoot } from '../../engine/setup/move-root';
import {
  LANGUAGES,
  writeStarterFiles,
  type Language,
  type StarterOptions,
  type StarterResult,
} from '../../engine/setup/starter';
import {
  FEEDBACK_ACTIONS,
  giveFeedback,
  type FeedbackAction,
  type FeedbackOptions,
} from '../../engine/store/feedback';
import { undoReceipt } from '../../engine/learning/study/receipts';
import { oneOf, runCommand } from './command';
import { formatReceipt } from './format';
import { printable } from './terminal';
import { counted } from '../../engine/text/counted';

function systemLanguage(): Language {
  return new Intl.DateTimeFormat().resolvedOptions().locale.startsWith('zh') ? 'zh' : 'en';
}

function formatStarter({ root, created, kept }: StarterResult): string {
  if (created.length === 0) return printable(`${root} already has every starter file.`);
  const note = kept.length > 0 ? `, and left ${counted(kept.length, 'existing file')} alone` : '';
  return printable(`Wrote ${counted(created.length, 'starter file')} in ${root}${note}.`);
}

export function addWriteCommands(program: Command): void {
  program
    .command('init')
    .description('write the starter files that are missing')
    .option('--language <code>', 'en or zh (default: the system language)', oneOf(LANGUAGES))
    .option('--remember <mode>', 'for a new policy: auto, or ask each time', oneOf(['auto', 'ask']), 'ask')
    .option('--folder <name>', 'keep the memory in this visible folder, which Obsidian Sync carries')
    .action((options: Partial<StarterOptions> & { folder?: string }, command: Command) =>
      runCommand(
        command,
        async ({ vault }) => {
          const { language = systemLanguage(), remember = 'ask', folder } = options;
          if (folder !== undefined) await moveRoot(vault, folder, language);
          return writeStarterFiles(vault, { language, remember });
        },
        (result) =>
          (options.folder === undefined ? '' : printable(`The memory is now in ${result.root}.\n`)) +
          formatStarter(result),
      ),
    );

  program
    .command('feedback')
    .description('give your verdict on a card')
    .argument('<path>', 'relative to the vault')
    .argument('<action>', FEEDBACK_ACTIONS.join(', '), oneOf(FEEDBACK_ACTIONS))
    .option('--query <text>', 'with inapplicable: rank the card lower for this question alone')
    .option('--when <phrase>', 'with inapplicable: set the card aside whenever a question has this phrase')
    .option('--expect <revision>', 'refuse if the card has changed since `show` gave this revision')
    .action((typed: string, action: FeedbackAction, options: FeedbackOptions, command: Command) => {
      if (action !== 'inapplicable' && (options.query ?? options.when) !== undefined) {
        throw new LemmaError('bad_request', '--query and --when go only with inapplicable.');
      }
      return runCommand(
        command,
        ({ vault, path }) => giveFeedback(vault, path(typed), action, options),
        formatReceipt,
      );
    });

  program
    .command('attempt')
    .description('record how a move went on a problem')
    .argument('<move>', "a strategy's path or title, or the name of a move that has no card")
    .argument('<outcome>', OUTCOMES.join(', '), oneOf(OUTCOMES))
    .requiredOption('--problem <text>', 'in the words that you give to `lemma strategy`')
    .option('--source <path>', 'the note or conversation in which you tried it')
    .action(
      (
        move: string,
        outcome: AttemptOutcome,
        options: { problem: string; source?: string },
        command: Command,
      ) =>
        runCommand(
          command,
          ({ vault, path }) =>
            recordAttempt(
              vault,
              {
                problem: options.problem,
                move: isMarkdown(move) ? path(move) : move,
                outcome,
                source: options.source && path(options.source),
              },
              'user',
            ),
          formatReceipt,
        ),
    );

  program
    .command('undo')
    .description('take back a change')
    .argument('<id>', 'from its receipt')
    .action((id: string, _: unknown, command: Command) =>
      runCommand(command, ({ vault }) => undoReceipt(vault, id), formatReceipt),
    );
}
