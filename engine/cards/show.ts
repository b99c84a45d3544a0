/** One file, read afresh through the gate. */
import { LemmaError, notFound } from '../errors';
import { within } from '../files/paths';
import { checkSize, digest, readText } from '../files/text-file';
import { placeIn, quotesExcluded } from '../recall/entry';
import { trustOf, type Trust } from '../recall/match';
import { lineageOf, type Lineage } from '../store/lineage';
import { shelfPath } from '../sessions/shelf';
import type { Vault } from '../vault';
import { dateProblems, isRetired, readCard, readStrategy, type Strategy } from './card';
import { readDocument } from './document';
import type { Fields } from './field-value';
import type { Problem } from './frontmatter';
import { frontMatterProblems } from './frontmatter-edit';
import { isCardKind, type Kind } from './layers';

export interface Shown {
  path: string;
  revision: string;
  kind: Kind;
  archived: boolean;
  /** Superseded, or a duplicate of another card. */
  retired?: boolean;
  title: string;
  fields: Fields;
  /** The front matter as written, fences included. With `body` it makes up the file. */
  head: string;
  body: string;
  problems: Problem[];
  trust?: Trust;
  strategy?: Strategy;
  lineage?: Lineage;
}

export async function show(vault: Vault, typedPath: string): Promise<Shown> {
  const { layout, log, host } = vault;
  const asked = await layout.admit(typedPath);
  // Earlier replies cite an episode by where it was.
  const shelved = shelfPath(layout.root, asked);
  const hasMoved = shelved && !(await host.files.stat(asked)) && (await host.files.stat(shelved));
  const path = hasMoved ? await layout.admit(shelved) : asked;
  const stat = await host.files.stat(path);
  if (stat) checkSize(path, stat.size);
  const text = stat && (await readText(host.files, path));
  await log.refresh();
  if (text === null || vault.erasures.holdsErased(path, text)) throw notFound(path);

  const inRoot = within(layout.root, path);
  const { kind, archived } = placeIn(layout.root, path) ?? {
    kind: inRoot === null ? 'note' : 'memory',
    archived: false,
  };
  const { title, fields, bodyStart } = readDocument(path, text);
  const [head, body] = [text.slice(0, bodyStart), text.slice(bodyStart)];
  const shown: Shown = {
    path,
    revision: digest(text),
    kind,
    archived,
    title,
    fields,
    head,
    body,
    problems: [...frontMatterProblems(text), ...dateProblems(text)],
  };
  if (!isCardKind(kind)) return shown;
  await vault.ensureFresh();
  await vault.catalog.update([path]);
  const card = readCard(fields, inRoot!);
  if (quotesExcluded(layout.gate, { kind, card }))
    throw new LemmaError('excluded', `${path} quotes an excluded note.`, { path });
  const trust = trustOf(card, path, log);
  return {
    ...shown,
    trust,
    retired: isRetired(card),
    lineage: lineageOf(vault, path),
    ...(kind === 'strategy' && { strategy: readStrategy(fields) }),
  };
}
