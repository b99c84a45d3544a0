/** Each fix, as edits to a draft. */
import { readDocument } from '../cards/document';
import { asTexts, field } from '../cards/field-value';
import { readFrontMatter } from '../cards/frontmatter';
import type { FieldEdit } from '../cards/frontmatter-edit';
import type { CardKind } from '../cards/layers';
import { linkGraph } from '../cards/link-graph';
import { shelfPath } from '../sessions/shelf';
import { archive } from '../store/archive';
import type { Draft } from '../store/draft';
import { inHook } from '../store/feedback';
import { addIndexLine, relabelIndexLine, removeIndexLine } from '../store/index-lines';
import { spreadDoubt } from '../store/lineage';
import { newCardName, oneOrMany } from '../store/new-card';
import { retarget } from '../store/relink';
import { findLinks } from '../text/links';
import { maskSecrets } from '../text/secrets';
import type { Vault } from '../vault';
import type { Fix } from './finding';
import { withoutStrays } from './reading';
import { withoutLines } from '../text/lines';

/** Repairs come first, so that a merge carries over mended links, and what takes lines out of an index comes last. */
const LAST: Fix['action'][] = ['merge', 'archive', 'shelve'];
export const byFixOrder = (a: Fix, b: Fix): number => LAST.indexOf(a.action) - LAST.indexOf(b.action);

export async function planFix(vault: Vault, draft: Draft, path: string, fix: Fix): Promise<void> {
  const { layout } = vault;
  const { index } = vault.catalog;
  const text = await draft.require(path);
  const set = (...edits: FieldEdit[]): Promise<void> => draft.setFields(path, edits);
  switch (fix.action) {
    case 'remove-strays':
      return draft.write(path, withoutStrays(readDocument(path, text)));
    case 'mask':
      return draft.write(path, maskSecrets(text));
    case 'repair-link':
      return draft.write(
        path,
        retarget(linkGraph(vault), text, (target) => (target === fix.from ? fix.to : null)),
      );
    case 'remove-line':
      return draft.write(
        path,
        withoutLines(text, (line) => line.trimEnd() === fix.text.trimEnd()),
      );
    case 'add-index-line': {
      const { title, card } = index.get(fix.card)!;
      return addIndexLine(draft, layout, fix.kind, fix.card, maskSecrets(title), card?.type);
    }
    case 'relabel':
      return relabelIndexLine(draft, layout, fix.kind, fix.card, maskSecrets(index.get(fix.card)!.title));
    case 'new-id':
      return set([['id'], newCardName(index.get(path)!.kind as CardKind, '').id]);
    case 'promote':
      return set([['status'], 'active']);
    case 'credit-agent':
      return set([['origin'], 'agent']);
    case 'shelve':
      await draft.write(shelfPath(layout.root, path)!, text);
      return draft.write(path, null);
    case 'cross-reference':
      return set(
        ...inHook(readFrontMatter(text).fields, {
          verified: 'cross-referenced',
          verified_by: 'corroboration',
        }),
      );
    case 'merge':
      await carryLinks(vault, draft, path, fix.into);
      await removeIndexLine(draft, layout, index.get(path)!.kind, path);
      return set([['duplicate_of'], linkGraph(vault).linkTo(fix.into)]);
    case 'archive':
      await archive(draft, layout, index.get(path)!.kind, path);
      await spreadDoubt(vault, draft, [path], true);
  }
}

async function carryLinks(vault: Vault, draft: Draft, from: string, into: string): Promise<void> {
  const graph = linkGraph(vault);
  const text = await draft.require(into);
  const [kept, copy] = [readFrontMatter(text).fields, readFrontMatter(await draft.require(from)).fields];
  const isBetweenThem = (value: string): boolean =>
    findLinks(value).some(({ target }) => [from, into].includes(graph.resolve(target, from) ?? ''));
  const edits = [
    'source',
    'related',
    'depends_on',
    'related_theorems',
    'related_notes',
    'tags',
    'aliases',
  ].flatMap((key): FieldEdit[] => {
    const own = asTexts(field(kept, key));
    const added = asTexts(field(copy, key)).filter((value) => !own.includes(value) && !isBetweenThem(value));
    if (added.length === 0) return [];
    return [[[key], key === 'source' ? oneOrMany([...own, ...added]) : [...own, ...added]]];
  });
  for (const key of ['importance', 'topic']) {
    if (field(kept, key) === null && field(copy, key) !== null) edits.push([[key], field(copy, key)]);
  }
  await draft.setFields(into, edits);
  for (const { path } of graph.restingOn(from).filter((card) => card.path !== into)) {
    const moved = (target: string): string | null => (graph.resolve(target, path) === from ? into : null);
    await draft.write(path, retarget(graph, await draft.require(path), moved));
  }
}
