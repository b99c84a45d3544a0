/** Literature and ideas. */
import { basename } from 'node:path';
import type { Command } from 'commander';
import { byline, READINGS, type Reading } from '../../engine/cards/work';
import {
  BIB_LIMIT,
  importBib,
  type Imported,
  type ImportOptions,
} from '../../engine/learning/literature/import';
import {
  filterSources,
  listSources,
  setReading,
  type Source,
} from '../../engine/learning/literature/sources';
import {
  listMemos,
  moveMemo,
  reminders,
  remindOf,
  STAGES,
  type Memo,
  type Stage,
} from '../../engine/learning/memos';
import type { Receipt } from '../../engine/store/store';
import { counted } from '../../engine/text/counted';
import { expandHome } from '../node/home';
import { oneOf, runCommand, wholeNumber } from './command';
import { formatReceipt, paragraphs } from './format';
import { readGivenFile } from './given-files';
import { bold, dim, printable } from './terminal';

function formatImport(result: Receipt & Imported): string {
  const { skipped, kept, linked } = result;
  const notes = paragraphs(
    linked > 0 && `${counted(linked, 'source')} with a PDF or note in the vault.`,
    skipped.length > 0 && ['Left out:', ...skipped.map(({ message }) => `- ${message}`)].join('\n'),
    skipped.some(({ reason }) => reason === 'erased') &&
      'Add --include-erased to bring back what was erased.',
    kept.length > 0 &&
      ['Your edits were kept:', ...kept.map(({ key, parts }) => `- ${key}: ${parts.join(', ')}`)].join('\n'),
  );
  return paragraphs(printable(notes), formatReceipt(result));
}

function row(title: string, facts: (string | false)[]): string {
  return `${bold(title)}\n  ${dim(facts.filter(Boolean).join(' · '))}`;
}

function formatSource(source: Source): string {
  const { title, keys, reading, pdf, fullText } = source;
  return row(title, [keys[0] ? `@${keys[0]}` : source.path, byline(source), reading, pdf, fullText]);
}

function formatMemo({ title, path, stage, idleDays, remindOn, due }: Memo): string {
  const waiting = idleDays === null ? 'undated' : `untouched for ${counted(idleDays, 'day')}`;
  return row(title, [
    path,
    stage,
    due !== null && 'due',
    due === 'stale' && waiting,
    remindOn && `reminder ${remindOn}`,
  ]);
}

function daysOrDay(typed: string): string | number | null {
  if (/^\s*none\s*$/i.test(typed)) return null;
  return /^\s*\+?\d{1,7}d?\s*$/i.test(typed) ? parseInt(typed, 10) : typed;
}

export function addLibraryCommands(program: Command): void {
  program
    .command('import')
    .description('turn a BibTeX or BibLaTeX file into source cards')
    .argument('<file>')
    .option('--include-erased', 'also bring back the sources that you erased')
    .action((file: string, options: ImportOptions, command: Command) =>
      runCommand(
        command,
        ({ vault, progress }) =>
          importBib(vault, basename(file), readGivenFile(expandHome(file), BIB_LIMIT), {
            ...options,
            progress: progress('Writing'),
          }),
        formatImport,
      ),
    );

  program
    .command('sources')
    .description('list the imported literature')
    .argument('[words...]', 'of the title, authors, year, venue, key or DOI')
    .option('--status <status>', READINGS.join(', '), oneOf(READINGS))
    .option('--limit <count>', 'how many to show', wholeNumber, 50)
    .action((words: string[], { status, limit }: { status?: Reading; limit: number }, command: Command) =>
      runCommand(
        command,
        async ({ vault, index }) => {
          await index();
          const all = filterSources(listSources(vault), words.join(' '), status);
          return { sources: all.slice(0, limit), omitted: Math.max(0, all.length - limit) };
        },
        ({ sources, omitted }) =>
          paragraphs(
            sources.map(formatSource).join('\n'),
            omitted > 0 && `${omitted} more. Raise --limit to see them.`,
          ) || 'No sources match. Add some with lemma import FILE.bib.',
      ),
    );

  program
    .command('reading')
    .description('say how far you have read a source')
    .argument('<source>', 'its citation key or path')
    .argument('<status>', READINGS.join(', '), oneOf(READINGS))
    .action((source: string, status: Reading, _: unknown, command: Command) =>
      runCommand(command, ({ vault, path }) => setReading(vault, path(source), status), formatReceipt),
    );

  const ideas = program
    .command('ideas')
    .description('list memos, move them on, and set reminders')
    .option('--due', 'only those with a reminder today')
    .action(({ due }: { due?: boolean }, command: Command) =>
      runCommand(
        command,
        async ({ vault, index }) => {
          await index();
          return { memos: due ? reminders(listMemos(vault)) : listMemos(vault) };
        },
        ({ memos }) =>
          memos.map(formatMemo).join('\n') ||
          (due
            ? 'No idea is due.'
            : 'No ideas yet. Add one with: lemma remember --type idea --title T --text X'),
      ),
    );
  ideas
    .command('move')
    .description('move a memo to another stage')
    .argument('<path>')
    .argument('<stage>', STAGES.join(', '), oneOf(STAGES))
    .action((typed: string, stage: Stage, _: unknown, command: Command) =>
      runCommand(command, ({ vault, path }) => moveMemo(vault, path(typed), stage), formatReceipt),
    );
  ideas
    .command('remind')
    .description('keep a memo quiet until a day, and bring it up then')
    .argument('<path>')
    .argument('<when>', 'a day such as 2027-03-15, a number of days, or none')
    .action((typed: string, when: string, _: unknown, command: Command) =>
      runCommand(command, ({ vault, path }) => remindOf(vault, path(typed), daysOrDay(when)), formatReceipt),
    );
}
