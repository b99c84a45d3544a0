/** A .bib file into source cards, as one change. */
import { CARD_FOLDERS } from '../../cards/layers';
import { arxivIn, foldKey } from '../../cards/work';
import { workFingerprints } from '../../erasure/fingerprints';
import { LemmaError } from '../../errors';
import { checkSize, decode } from '../../files/text-file';
import { runSteps, type Progress } from '../../host';
import type { Draft } from '../../store/draft';
import type { Receipt } from '../../store/store';
import { counted } from '../../text/counted';
import type { Vault } from '../../vault';
import { attachmentFinder } from './attachments';
import type { Reference, Unread } from './read-bib';
import { Shelf } from './shelf';
import { mergedSource, newSourceText, sourceName } from './source-card';

export const BIB_LIMIT = 32 * 1024 * 1024;
const MOST_ENTRIES = 10_000;

export const SKIP_REASONS = {
  braces: 'its braces do not match',
  syntax: 'it is not valid BibTeX; look for a missing comma, = or quotation mark',
  'too-long': 'it is over 200,000 characters long',
  'no-title': 'it has no title',
  'key-taken': 'another work has this key; give one of them a new key',
  'bad-card': 'its card cannot be read; the audit says why',
  archived: 'its card is archived',
  erased: 'it was erased',
} satisfies Record<Unread['reason'], string> & Record<string, string>;
export type SkipReason = keyof typeof SKIP_REASONS;

export interface SkippedEntry {
  line: number;
  key: string;
  reason: SkipReason;
  message: string;
}

export interface Imported {
  added: number;
  updated: number;
  /** Entries for a work that stands earlier in the file, under another key. */
  merged: number;
  unchanged: number;
  /** Entries whose PDF or note is in the vault. */
  linked: number;
  skipped: SkippedEntry[];
  /** Where the library and the user both changed a part, and the user's stands. */
  kept: { key: string; path: string; parts: string[] }[];
}

export interface ImportOptions {
  /** Bring back the sources that were erased. */
  includeErased?: boolean;
  progress?: Progress;
}

function skipped({ line, key }: Pick<Reference, 'line' | 'key'>, reason: SkipReason): SkippedEntry {
  return { line, key, reason, message: `Line ${line}${key && `, ${key}`}: ${SKIP_REASONS[reason]}.` };
}

function textOf(name: string, bytes: Uint8Array): string {
  checkSize(name, bytes.length, BIB_LIMIT);
  const text = decode(bytes, name)
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n');
  const openers = /@[ \t]*(?!string|comment|preamble)\w+\s*[{(]/gi;
  let count = 0;
  while (count <= MOST_ENTRIES && openers.test(text)) count++;
  if (count > MOST_ENTRIES)
    throw new LemmaError('too_large', `${name} has over ${MOST_ENTRIES} entries. Split it up.`, {
      path: name,
    });
  if (count > 0) return text;
  throw new LemmaError(
    'bad_bib',
    `${name} has no BibTeX entries. Export the library as BibTeX or BibLaTeX.`,
    { path: name },
  );
}

export async function importBib(
  vault: Vault,
  name: string,
  bytes: Uint8Array,
  options: ImportOptions = {},
): Promise<Receipt & Imported> {
  const text = textOf(name, bytes);
  // The parser builds its tables as it loads, which no other command should wait for.
  const { readBib } = await import('./read-bib');
  const { references, unread } = await runSteps(vault.host, readBib(text));
  const faults = unread.map((entry) => skipped(entry, entry.reason));
  if (references.length === 0) {
    const message = `No entry of ${name} can be read. ${faults[0]?.message ?? 'All are commented out.'}`;
    throw new LemmaError('bad_bib', message, { path: name, line: faults[0]?.line });
  }
  return vault.store.commit('import', 'user', async (draft) => {
    draft.progress = options.progress;
    const result = await planImport(vault, draft, references, options);
    result.skipped = [...faults, ...result.skipped].sort((a, b) => a.line - b.line);
    const message =
      `Imported ${name}: ${counted(result.added, 'new source')}, ${result.updated} updated, ` +
      (result.merged > 0 ? `${result.merged} merged with another entry, ` : '') +
      `${result.unchanged} unchanged, ${result.skipped.length} left out.`;
    return { ...result, path: vault.layout.inRoot(CARD_FOLDERS.source), message };
  });
}

async function planImport(
  vault: Vault,
  draft: Draft,
  references: readonly Reference[],
  { includeErased = false }: ImportOptions,
): Promise<Imported> {
  const { layout, erasures, host } = vault;
  await layout.admit(layout.inRoot(sourceName(references[0]!.key).pathInRoot));
  await vault.refreshMemory();
  const shelf = new Shelf(draft, vault.catalog.index.all(), references);
  const attachmentsOf = await attachmentFinder(vault, references);
  const result: Imported = {
    added: 0,
    updated: 0,
    merged: 0,
    unchanged: 0,
    linked: 0,
    skipped: [],
    kept: [],
  };
  const seen = new Set<string>();

  const take = async (
    plain: Reference,
  ): Promise<SkipReason | 'added' | 'updated' | 'merged' | 'unchanged'> => {
    const { key, title, fields } = plain;
    const card = await shelf.find(plain, seen);
    if (card === 'key-taken') return card;
    if (card?.archived) return 'archived';
    const work = { ...fields, keys: [key], arxiv: arxivIn(fields) };
    const path = card?.path ?? layout.inRoot(sourceName(key).pathInRoot);
    const attached = attachmentsOf(plain, [key, ...(card?.work.keys ?? [])]);
    const reference = { ...plain, fields: { ...fields, ...attached } };
    const before = await draft.read(path);
    // A work that is twice in a library, or in two, would otherwise change back and forth at every import.
    const isSecond =
      seen.has(path) || (fields.doi === '' && foldKey(card?.work.keys[0] ?? key) !== foldKey(key));
    let after: string;
    if (card && before !== null) {
      const { text, kept } = mergedSource(path, before, reference, isSecond);
      if (kept.length > 0) result.kept.push({ key, path, parts: kept });
      after = text;
    } else {
      if (before !== null) return 'bad-card';
      after = newSourceText(reference, draft.now);
      const isErased =
        erasures.signature !== '' && workFingerprints(title, work).some((mark) => erasures.has(mark));
      if (isErased && !includeErased) return 'erased';
      if (isErased) await erasures.allow(draft, path, after);
    }
    await draft.write(path, after);
    shelf.put({ path, title: isSecond && card ? card.title : title, work });
    const change = seen.has(path) ? 'merged' : 'updated';
    seen.add(path);
    if (attached.pdf || attached.full_text) result.linked++;
    return before === null ? 'added' : before === after ? 'unchanged' : change;
  };

  for (const reference of references) {
    const outcome = await take(reference).catch((error: unknown) => {
      if (error instanceof LemmaError) return 'bad-card' as const;
      throw error;
    });
    if (outcome === 'added' || outcome === 'updated' || outcome === 'merged' || outcome === 'unchanged')
      result[outcome]++;
    else result.skipped.push(skipped(reference, outcome));
    await host.breathe();
  }
  return result;
}
