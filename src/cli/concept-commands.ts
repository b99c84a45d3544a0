import type { Command } from 'commander';
import { changeConcept, recordSign } from '../../engine/learning/concepts/record';
import {
  recordStickingPoint,
  resolveStickingPoint,
  type NewPoint,
} from '../../engine/learning/concepts/sticking-points';
import { understanding, withQuotes } from '../../engine/learning/concepts/understanding';
import { conceptLines } from '../../engine/learning/concepts/wording';
import { oneOf, repeated, runCommand } from './command';
import { formatReceipt } from './format';
import { printable } from './terminal';

const WORDS = ['understood', 'unsure'] as const;

export function addConceptCommands(program: Command): void {
  const concepts = program
    .command('concepts')
    .description('what you understand and where you are stuck, weakest first')
    .action((_: unknown, command: Command) =>
      runCommand(
        command,
        async ({ vault, index }) => {
          await index();
          const { concepts: all, unplaced } = await understanding(vault);
          for (const concept of all) concept.stickingPoints = await withQuotes(vault, concept.stickingPoints);
          return { concepts: all, unplaced: await withQuotes(vault, unplaced) };
        },
        ({ concepts: all, unplaced }) =>
          printable(
            [
              ...all.map(conceptLines),
              ...unplaced.map(({ title, path }) => `- Stuck on: ${title} (${path})`),
            ].join('\n'),
          ) || 'No concepts yet. Add one with: lemma concepts add NAME',
      ),
    );

  concepts
    .command('add')
    .description('add a concept, or change its prerequisites')
    .argument('<name>')
    .option('--needs <name>', 'a prerequisite; may be repeated', repeated)
    .option('--without <name>', 'a prerequisite to take away; may be repeated', repeated)
    .option('--note <path>', 'a note that explains it; may be repeated', repeated)
    .action(
      (
        concept: string,
        { note, ...links }: { needs?: string[]; without?: string[]; note?: string[] },
        command: Command,
      ) =>
        runCommand(
          command,
          ({ vault, path }) => changeConcept(vault, { concept, ...links, notes: note?.map(path) }, 'user'),
          formatReceipt,
        ),
    );

  concepts
    .command('mark')
    .description('give your own word on a concept')
    .argument('<name>')
    .argument('<word>', WORDS.join(', '), oneOf(WORDS))
    .action((name: string, word: (typeof WORDS)[number], _: unknown, command: Command) =>
      runCommand(command, ({ vault }) => recordSign(vault, name, word, 'user'), formatReceipt),
    );

  concepts
    .command('stuck')
    .description('record a sticking point')
    .argument('<question>')
    .option('--concept <name>', 'the concept that it belongs to')
    .option('--source <path>', 'the note or conversation where it arose')
    .option('--quote <words>', 'the words there')
    .action((title: string, { source, ...point }: Omit<NewPoint, 'title'>, command: Command) =>
      runCommand(
        command,
        ({ vault, path }) =>
          recordStickingPoint(vault, { ...point, title, source: source && path(source) }, 'user'),
        formatReceipt,
      ),
    );

  concepts
    .command('resolve')
    .description('close a sticking point, and put it in review')
    .argument('<path>')
    .requiredOption('--text <answer>', 'what made it clear')
    .action((typed: string, { text }: { text: string }, command: Command) =>
      runCommand(command, ({ vault, path }) => resolveStickingPoint(vault, path(typed), text), formatReceipt),
    );
}
