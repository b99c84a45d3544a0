/** From what a person or a model typed to the file that it names, and what that file says now. */
import { LemmaError, notFound } from '../errors';
import { splitTurn } from '../files/paths';
import type { Entry } from '../recall/entry';
import { readTurns } from '../sessions/turn-format';
import type { Vault } from '../vault';
import { readDocument, type Document } from './document';
import { linkGraph } from './link-graph';

/** A path, a wikilink, a bare name or a citation key, as the file that it means. */
export async function existingFile(vault: Vault, typed: string): Promise<string | null> {
  const name = typed.trim().replace(/^\[\[|(?:\|.*)?\]\]$/g, '');
  const path = await vault.layout.admit(name);
  await vault.catalog.update([path]);
  // A note named after a key is about the source, and the key means the source itself.
  const graph = linkGraph(vault);
  const found = graph.cited(name) ?? (vault.catalog.index.get(path) ? path : graph.resolve(name, ''));
  return found && (await vault.host.files.stat(found)) ? found : null;
}

export async function entryNamed(vault: Vault, typed: string): Promise<Entry | undefined> {
  return vault.catalog.index.get((await existingFile(vault, typed)) ?? '');
}

export async function linkTo(vault: Vault, typed: string): Promise<string> {
  const { file, turn = '' } = splitTurn(typed);
  const entry = await entryNamed(vault, file);
  if (!entry || entry.archived)
    throw new LemmaError('missing_source', `There is no note, card or conversation ${file} to link to.`, {
      path: file,
    });
  const turns = turn && entry.kind === 'episode' ? readTurns((await vault.catalog.textOf(entry)) ?? '') : [];
  if (turns.length > 0 && !turns.some(({ id }) => id === turn))
    throw new LemmaError('missing_source', `${file} has no turn ${turn}.`, { path: file });
  return linkGraph(vault).linkTo(entry.path, turn);
}

/** The file as it is now, whatever the index last saw. */
export async function documentOf(vault: Vault, path: string): Promise<Document> {
  const { catalog } = vault;
  const read = async (): Promise<string | null> => {
    const entry = catalog.index.get(path);
    return entry ? catalog.textOf(entry) : null;
  };
  const text = (await read()) ?? (await catalog.update([path]).then(read));
  if (text === null) throw notFound(path);
  return readDocument(path, text);
}
