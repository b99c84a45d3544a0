/** What every command shares: `--vault`, `--json`, progress, and the way a result is printed. */
import { InvalidArgumentError, type Command } from 'commander';
import { takeStruck } from '../../engine/erasure/purge-state';
import { messageOf } from '../../engine/errors';
import type { Progress } from '../../engine/host';
import type { Vault } from '../../engine/vault';
import { findVault, openVault, pathInVault } from './open-vault';
import { printable } from './terminal';

export interface Context {
  vault: Vault;
  folder: string;
  json: boolean;
  path: (typed: string) => string;
  /** Brings the index up to date, showing progress if that takes long. */
  index: () => Promise<void>;
  progress: (label: string) => Progress;
}

const QUIET_MS = 1000;

export async function runCommand<T>(
  command: Command,
  act: (context: Context) => Promise<T>,
  forPeople: (result: T) => string,
): Promise<void> {
  const options = command.optsWithGlobals<{ vault?: string; json?: boolean }>();
  const json = options.json === true;
  const folder = findVault(options.vault);
  const vault = await openVault(folder);
  const progress = (label: string): Progress => (json ? () => undefined : progressLine(label));
  const index = (): Promise<void> => vault.sweep(progress('Indexing'));
  const result = await act({
    vault,
    folder,
    json,
    path: (typed) => pathInVault(folder, typed),
    index,
    progress,
  });
  process.stdout.write(`${json ? JSON.stringify(result) : forPeople(result)}\n`);

  if (!json) for (const { message } of vault.catalog.skipped) warn(`Skipped: ${message}`);
  if (vault.purgeFailure)
    warn(
      `Erased content is hidden, but could not be removed from the disk: ${messageOf(vault.purgeFailure)}`,
    );
  for (const path of await takeStruck(vault))
    warn(`Erased lines were found in ${path} and removed. To keep one, add it again with lemma remember.`);
  await vault.saveIndex().catch((error: unknown) => {
    if (!json) warn(`The index could not be cached, so the next run will be slower: ${messageOf(error)}`);
  });
}

export function warn(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

function progressLine(label: string): Progress {
  const { stderr } = process;
  let next = performance.now() + QUIET_MS;
  return (done, total) => {
    if (done === total && stderr.isTTY) stderr.write('\r\x1b[K');
    if (done === total || performance.now() < next) return;
    stderr.write(`${label} ${done} of ${total}${stderr.isTTY ? '\r' : '\n'}`);
    next = performance.now() + (stderr.isTTY ? 100 : QUIET_MS);
  };
}

export function wholeNumber(typed: string): number {
  if (!/^\d+$/.test(typed.trim())) throw new InvalidArgumentError('It must be a whole number.');
  return Number(typed);
}

/** One of a fixed set of words, in any letter case. */
export function oneOf<T extends string>(choices: readonly T[]): (typed: string) => T {
  return (typed) => {
    const choice = choices.find((name) => name === typed.trim().toLowerCase());
    if (!choice) throw new InvalidArgumentError(`Choose from ${choices.join(', ')}.`);
    return choice;
  };
}

export function repeated(typed: string, earlier: string[] = []): string[] {
  return [...earlier, typed];
}

/** A query may begin with a minus sign. What looks like a misspelt option is still refused. */
export function queryWord(typed: string, earlier: string[] = []): string[] {
  if (/^--?[a-z][a-z-]+(?:=|$)/i.test(typed)) throw new InvalidArgumentError('There is no such option.');
  return [...earlier, typed];
}
