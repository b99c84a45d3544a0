/** The part of a briefing that does not depend on the message. */
import { isRetired } from '../cards/card';
import { readDocument } from '../cards/document';
import { CARD_FOLDERS, type Kind } from '../cards/layers';
import { readText } from '../files/text-file';
import type { Entry } from '../recall/entry';
import type { Vault } from '../vault';
import { defused } from './fence';
import { fitItems, fitText, type Section } from './fit';

const MAP_TITLES = 8;

export function currentEntries({ catalog }: Vault): Entry[] {
  return catalog.index
    .all()
    .filter(({ kind, archived, card }) => kind !== 'note' && !archived && !(card && isRetired(card)))
    .sort((a, b) => (b.time ?? 0) - (a.time ?? 0) || (a.path < b.path ? -1 : 1));
}

export function isStanding({ card }: Entry): boolean {
  return (
    card !== undefined &&
    !card.needsReview &&
    (card.pinned || card.type === 'instruction' || card.type === 'preference')
  );
}

/** A whole file, less its title, comments and the labels that nobody has filled in. */
export async function fileSection(vault: Vault, name: string, kind: Kind, budget: number): Promise<Section> {
  const path = vault.catalog.index.all().find((entry) => entry.kind === kind)?.path;
  const text = path && (await readText(vault.host.files, path).catch(() => null));
  if (!path || !text) return { name, text: '' };
  const body = text
    .slice(readDocument(path, text).bodyStart)
    .replaceAll('\r\n', '\n')
    .replace(/<!--[^]*?-->|^# .*$|^[-*] [^\n]*[：:] *$(?!\n +[-*])|^（暂无）$/gm, '')
    .replace(/^#+ .*\n\s*(?=## |$(?![^]))/gm, '')
    .replace(/^#+ /gm, '### ')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
  const isBlank = body.replace(/^(?:>|#).*$/gm, '').trim() === '' && kind === 'working';
  return fitText(name, isBlank ? '' : defused(body), budget, path);
}

export function standingSection(entries: readonly Entry[], budget: number): Section & { shown: Entry[] } {
  const cards = entries
    .filter(isStanding)
    .sort(
      (a, b) => Number(b.card!.pinned) - Number(a.card!.pinned) || b.card!.importance - a.card!.importance,
    );
  const lines = cards.map(({ title, summary = '', path, card }) => {
    const boundary = card!.boundary && ` Not when: ${card!.boundary}.`;
    return defused(
      `- ${summary.startsWith(title) ? summary : `${title}${summary && `: ${summary}`}`}${boundary} (${path})`,
    );
  });
  const section = fitItems(
    'Pinned and standing instructions',
    lines,
    budget,
    'Recall "my rules" or "my preferences" for the rest.',
  );
  return { ...section, shown: cards.slice(0, section.shown) };
}

/** How much each layer holds, with its newest titles. */
export function mapSection(entries: readonly Entry[], withConversations: boolean, budget: number): Section {
  const layers = [
    ...Object.keys(CARD_FOLDERS),
    'topic-index',
    'theorem-index',
    ...(withConversations ? ['episode'] : []),
  ]
    .map((kind) => ({ kind, own: entries.filter((entry) => entry.kind === kind && entry.count > 0) }))
    .filter(({ own }) => own.length > 0);
  const linesWith = (most: number): string[] =>
    layers.map(({ kind, own }) => {
      if (kind.endsWith('-index')) return `- ${kind}: ${own[0]!.path}`;
      const titles = own
        .slice(0, most)
        .map((entry) => entry.title.slice(0, 80) + (entry.card?.needsReview ? ' [marked wrong]' : ''));
      const more = own.length > most ? [`${own.length - most} more (recall with kind ${kind})`] : [];
      return defused(`- ${kind} (${own.length}): ${[...titles, ...more].join('; ')}`);
    });
  let most = MAP_TITLES;
  while (most > 0 && linesWith(most).join('\n').length > budget) most--;
  return fitItems('What the memory holds', linesWith(most), budget, 'Recall by kind to list a layer.');
}
