import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { LemmaError } from '../../engine/errors';
import { ankiText } from '../../engine/learning/review/anki';
import { addPassage, addToReview, dropFromReview } from '../../engine/learning/review/enrol';
import { askReview, gradeReview } from '../../engine/learning/review/grade';
import { reviewQueue, type ReviewQueue } from '../../engine/learning/review/queue';
import { GRADES, type Grade } from '../../engine/learning/review/schedule';
import { counted } from '../../engine/text/counted';
import { expandHome } from '../node/home';
import { oneOf, runCommand, wholeNumber } from './command';
import { formatReceipt } from './format';
import { writeGivenFile } from './given-files';
import { reviewInTerminal } from './review-session';
import { bold, dim, printable } from './terminal';

const BARS = ' ▁▂▃▄▅▆▇█';

function formatQueue({ due, overLimit, limit, total, held, lost, forecast, next }: ReviewQueue): string {
  if (total + held.length + lost.length === 0)
    return 'Nothing is in review. Add a card or a note with: lemma review add PATH';
  const most = Math.max(...forecast.map(({ count }) => count));
  const chart = forecast.map(({ count }) => BARS[Math.ceil((8 * count) / most)]).join('');
  return [
    ...due.map(({ id, title, reason }) => `${dim(id)}  ${bold(title)} ${dim(`(${reason})`)}`),
    due.length + overLimit === 0
      ? `Nothing is due.${next ? ` The next review is on ${next}.` : ''}`
      : `${due.length} due, of ${total} in review.`,
    overLimit > 0 &&
      `${overLimit} more are past the daily limit of ${limit}. Take them with --more ${overLimit}.`,
    held.length > 0 && printable(`Marked wrong, and held until corrected: ${held.join(', ')}`),
    lost.length > 0 && printable(`Their notes are gone; use lemma relink or review drop: ${lost.join(', ')}`),
    most > 0 && `The next ${forecast.length} days: |${chart}| at most ${most} a day`,
  ]
    .filter(Boolean)
    .join('\n');
}

export function addReviewCommands(program: Command): void {
  const review = program
    .command('review')
    .description('spaced review: asks what is due on a terminal, and lists it elsewhere')
    .option('--more <count>', 'go past the daily limit by this many', wholeNumber, 0)
    .option('--list', 'only list what is due')
    .action(({ more, list }: { more: number; list?: boolean }, command: Command) =>
      runCommand(
        command,
        async ({ vault, index, json }) => {
          await index();
          if (!json && !list && process.stdin.isTTY && process.stdout.isTTY)
            await reviewInTerminal(vault, more);
          return reviewQueue(vault, more);
        },
        formatQueue,
      ),
    );

  review
    .command('add')
    .description('put a card, a note, NOTE.md#HEADING or the theorem list in review')
    .argument('<path>')
    .option('--text <passage>', 'review only this passage of it; mark gaps as ==this==')
    .option('--title <question>', 'with --text: what to ask')
    .action((typed: string, { text, title }: { text?: string; title?: string }, command: Command) => {
      if (title !== undefined && text === undefined)
        throw new LemmaError('bad_request', '--title goes only with --text.');
      return runCommand(
        command,
        ({ vault, path }) =>
          text === undefined
            ? addToReview(vault, path(typed))
            : addPassage(vault, { title, text, source: [path(typed)] }),
        formatReceipt,
      );
    });

  review
    .command('show')
    .description('print the question and the answer')
    .argument('<id>')
    .action((id: string, _: unknown, command: Command) =>
      runCommand(
        command,
        ({ vault }) => askReview(vault, id),
        ({ question, answer }) => `${bold(question)}\n\n${printable(answer)}`,
      ),
    );

  review
    .command('grade')
    .description('say how well you recalled it')
    .argument('<id>')
    .argument('<grade>', GRADES.join(', '), oneOf(GRADES))
    .action((id: string, grade: Grade, _: unknown, command: Command) =>
      runCommand(command, ({ vault }) => gradeReview(vault, id, grade), formatReceipt),
    );

  review
    .command('drop')
    .description('take it out of review; the card stays')
    .argument('<id>')
    .action((id: string, _: unknown, command: Command) =>
      runCommand(command, ({ vault }) => dropFromReview(vault, id), formatReceipt),
    );

  review
    .command('export')
    .description('write everything in review as a text file for Anki')
    .argument('<file>')
    .option('--force', 'replace the file if it exists')
    .action((typed: string, { force }: { force?: boolean }, command: Command) =>
      runCommand(
        command,
        async ({ vault }) => {
          const file = resolve(expandHome(typed));
          if (!force && existsSync(file))
            throw new LemmaError('exists', `${file} exists. Choose another name, or add --force.`);
          const { text, count } = await ankiText(vault);
          await writeGivenFile(file, text);
          return { file, count };
        },
        ({ file, count }) =>
          printable(`Wrote ${counted(count, 'card')} to ${file}. In Anki, choose File, then Import.`),
      ),
    );
}
