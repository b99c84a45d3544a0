/** Forgetting, backup and restore. Whatever removes anything shows a preview until it is given `--yes`. */
import { statSync } from 'node:fs';
import { isAbsolute, join, relative, resolve } from 'node:path';
import type { Command } from 'commander';
import { forget, previewForget, type ForgetRequest } from '../../engine/erasure/forget';
import { LemmaError } from '../../engine/errors';
import { BACKUP_LIMIT, makeBackup, readBackup } from '../../engine/store/backup';
import { previewRestore, restore } from '../../engine/store/restore';
import { expandHome } from '../node/home';
import { runCommand } from './command';
import { formatReceipt, paragraphs } from './format';
import { readGivenFile, writeGivenFile } from './given-files';
import { printable } from './terminal';
import { counted } from '../../engine/text/counted';

const CONFIRM = 'Nothing has changed yet. Add --yes to go ahead.';

function readArchive(file: string): Uint8Array {
  return readGivenFile(file, BACKUP_LIMIT);
}

/** A mistyped name must not cost the user another file. */
function checkReplaceable(file: string, root: string): void {
  const fromRoot = relative(root, file);
  if (!fromRoot.startsWith('..') && !isAbsolute(fromRoot))
    throw new LemmaError('bad_request', 'A backup cannot be kept inside the memory folder.');
  try {
    if (statSync(file, { throwIfNoEntry: false })?.size) readBackup(readArchive(file));
  } catch {
    throw new LemmaError(
      'exists',
      `${file} exists and is not a backup, so it was left alone. Choose another name.`,
    );
  }
}

export function addSafekeepingCommands(program: Command): void {
  program
    .command('forget')
    .description('archive cards or conversations, or erase them for good')
    .argument('[paths...]', 'with --erase, a conversation may add #ID for one turn')
    .option('--session <id>', 'a whole conversation')
    .option('--query <text>', 'whatever holds nearly all of these words')
    .option('--erase', 'remove the text from history and every cache too; this cannot be undone')
    .option('--with-sources', 'with --erase: also the turns that the cards came from')
    .option('--yes', 'do it; without this, show what would happen')
    .action((paths: string[], options: ForgetRequest & { yes?: boolean }, command: Command) => {
      if (options.withSources && !options.erase)
        throw new LemmaError('bad_request', '--with-sources goes with --erase.');
      return runCommand(
        command,
        async ({ vault, path }) =>
          (options.yes ? forget : previewForget)(vault, { ...options, paths: paths.map(path) }),
        (result) => {
          const titles = result.targets.map(({ title }) => `- ${title}`).join('\n');
          const offer = result.sources.length > 0 && 'Add --with-sources to erase those turns with it.';
          if ('preview' in result)
            return printable(paragraphs(titles, result.message, offer, result.targets.length > 0 && CONFIRM));
          return result.erase || result.targets.length === 0
            ? printable(result.message)
            : formatReceipt(result);
        },
      );
    });

  program
    .command('backup')
    .description('write the whole memory to one zip file')
    .argument('<file>')
    .action((typed: string, _: unknown, command: Command) =>
      runCommand(
        command,
        async ({ vault, folder }) => {
          const file = resolve(expandHome(typed));
          checkReplaceable(file, join(folder, vault.layout.root));
          const { bytes, files } = await makeBackup(vault);
          await writeGivenFile(file, bytes);
          return {
            file,
            files,
            bytes: bytes.length,
            message: `Backed up ${counted(files, 'file')} to ${file}.`,
          };
        },
        ({ message }) => printable(message),
      ),
    );

  program
    .command('restore')
    .description('put a backup in place of the memory')
    .argument('<file>')
    .option('--yes', 'do it; without this, check the backup and show what would change')
    .action((typed: string, { yes }: { yes?: boolean }, command: Command) =>
      runCommand(
        command,
        async ({ vault }) => (yes ? restore : previewRestore)(vault, readArchive(expandHome(typed))),
        (result) => {
          if (!('preview' in result)) return formatReceipt(result);
          const changes = (['replaced', 'removed'] as const).flatMap((change) =>
            result[change].map((path) => `- ${change}: ${path}`),
          );
          return printable(paragraphs(result.message, changes.join('\n'), CONFIRM));
        },
      ),
    );
}
