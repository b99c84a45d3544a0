/** What a card came from and what rests on it, and the doubt that spreads when one of them falls. */
import { isCalledWrong, isRetired } from '../cards/card';
import type { FieldEdit } from '../cards/frontmatter-edit';
import { linkGraph } from '../cards/link-graph';
import { LemmaError } from '../errors';
import type { Entry } from '../recall/entry';
import { findLinks } from '../text/links';
import type { Vault } from '../vault';
import type { Draft } from './draft';
import { splitTurn } from '../files/paths';

export interface Relative {
  /** `null` when the link leads nowhere. */
  path: string | null;
  title: string;
  turn?: string;
}

export interface Lineage {
  sources: Relative[];
  dependsOn: Relative[];
  dependents: Relative[];
}

export interface Cascade {
  flagged: string[];
  retracted: string[];
  /** Cards that should have been flagged, but whose fields are too broken to edit. */
  unflagged: string[];
}

export function lineageOf(vault: Vault, path: string): Lineage {
  const graph = linkGraph(vault);
  const { index } = vault.catalog;
  const relatives = (links = ''): Relative[] =>
    findLinks(links).map(({ target, heading }) => {
      const found = graph.resolve(target, path);
      return {
        path: found,
        title: index.get(found ?? '')?.title ?? target,
        ...(heading && { turn: heading }),
      };
    });
  const card = index.get(path)?.card;
  const dependents = graph.restingOn(path).map((entry) => ({ path: entry.path, title: entry.title }));
  return { sources: relatives(card?.source), dependsOn: relatives(card?.dependsOn), dependents };
}

/** The status to return to, so that restoring never turns an unproven strategy into a proven one. */
export function retire(status: string, to: 'superseded' | 'retracted'): FieldEdit[] {
  const earlier: FieldEdit[] = ['active', 'superseded', 'retracted'].includes(status)
    ? []
    : [[['earlier_status'], status]];
  return [[['status'], to], ...earlier];
}

/**
 * Flags everything that rests on these files, however indirectly. With `areGone`, a card that has no other evidence
 * is retracted, and so is gone for those that cite it. `lostTurns` are single turns, as `path#id`.
 */
export async function spreadDoubt(
  vault: Vault,
  draft: Draft,
  paths: readonly string[],
  areGone: boolean,
  lostTurns: readonly string[] = [],
): Promise<Cascade> {
  const graph = linkGraph(vault);
  const { index } = vault.catalog;
  const gone = new Set([...(areGone ? paths : []), ...lostTurns]);
  const evidenceOf = ({ card, path }: Entry): string[][] =>
    findLinks(card!.source).map(({ target, heading }) => {
      const found = graph.resolve(target, path) ?? '';
      return [found, `${found}#${heading}`];
    });
  const isLost = ([path = '', turn = '']: string[]): boolean => {
    const entry = index.get(path);
    // A source that we may not see could be there still.
    if (!entry) return !vault.layout.gate.excludesAny;
    return gone.has(path) || gone.has(turn) || entry.archived === true || entry.card?.status === 'retracted';
  };

  const causes = new Map<Entry, string>();
  const queue = [...paths, ...lostTurns].map((path) => ({ path, cause: path }));
  for (const { path, cause } of queue) {
    const file = lostTurns.includes(path) ? splitTurn(path).file : path;
    for (const entry of graph.restingOn(file)) {
      const evidence = evidenceOf(entry);
      if (
        paths.includes(entry.path) ||
        isRetired(entry.card!) ||
        (file !== path && !evidence.some(([, turn]) => turn === path))
      )
        continue;
      const losesAll =
        !gone.has(entry.path) &&
        !entry.card!.pinned &&
        evidence.some((link) => link.some((part) => gone.has(part))) &&
        evidence.every(isLost);
      if (losesAll) gone.add(entry.path);
      if (losesAll || !causes.has(entry)) queue.push({ path: entry.path, cause });
      if (!causes.has(entry)) causes.set(entry, splitTurn(cause).file);
    }
  }

  const cascade: Cascade = { flagged: [], retracted: [], unflagged: [] };
  for (const [{ path, card }, cause] of causes) {
    const isRetracted = gone.has(path);
    // A card that the user called wrong must stay so when the cause is cleared.
    const because = [
      ...new Set([
        ...findLinks(card!.reviewBecause).map(({ target }) => `[[${target}]]`),
        graph.linkTo(cause),
      ]),
    ];
    const ownDoubt = isCalledWrong(card!);
    const edits: FieldEdit[] = ownDoubt
      ? []
      : [
          [['needs_review'], true],
          [['review_because'], because],
        ];
    const isEdited = await edit(draft, path, [
      ...edits,
      ...(isRetracted ? retire(card!.status, 'retracted') : []),
    ]);
    cascade[!isEdited ? 'unflagged' : isRetracted ? 'retracted' : 'flagged'].push(path);
  }
  return cascade;
}

/** When a card is confirmed or restored, the doubt that came from it alone is lifted. */
export async function liftDoubt(vault: Vault, draft: Draft, cause: string): Promise<void> {
  const graph = linkGraph(vault);
  for (const { path, card } of vault.catalog.index.all()) {
    if (!card?.reviewBecause || !graph.targets(card.reviewBecause, path).includes(cause)) continue;
    const left = findLinks(card.reviewBecause).flatMap(({ target }) =>
      graph.resolve(target, path) === cause ? [] : `[[${target}]]`,
    );
    const revived: FieldEdit[] =
      card.status === 'retracted' ? [[['status'], card.earlierStatus || 'active']] : [];
    await edit(draft, path, [[['review_because'], left], [['needs_review'], left.length > 0], ...revived]);
  }
}

export function cascadeWords({ flagged, retracted, unflagged }: Cascade): string {
  return [
    flagged.length > 0 && ` Flagged for review: ${flagged.join(', ')}.`,
    retracted.length > 0 && ` Retracted, with no evidence left: ${retracted.join(', ')}.`,
    unflagged.length > 0 &&
      ` These rest on it too, but their fields cannot be edited: ${unflagged.join(', ')}.`,
  ]
    .filter(Boolean)
    .join('');
}

async function edit(draft: Draft, path: string, edits: readonly FieldEdit[]): Promise<boolean> {
  try {
    await draft.setFields(path, edits);
    return true;
  } catch (error) {
    if (error instanceof LemmaError) return false;
    throw error;
  }
}
