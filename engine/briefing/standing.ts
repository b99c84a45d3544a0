/** The part of a briefing that does not depend on the message. */
import { isCalledWrong, isRetired } from '../cards/card';
import { readDocument, statementOf } from '../cards/document';
import { CARD_FOLDERS, type Kind } from '../cards/layers';
import { readText } from '../files/text-file';
import { newestFirst, type Entry } from '../recall/entry';
import { localDay } from '../text/dates';
import { plainText } from '../text/excerpt';
import type { Vault } from '../vault';
import { defused } from './fence';
import { fitItems, fitText, type Section } from './fit';
import { withLineEnds } from '../text/line-ends';

const MAP_TITLES = 8;
const SHORTEST_LINE = 40;

export function currentEntries({ catalog, host }: Vault): Entry[] {
  const today = localDay(host.now());
  return catalog.index
    .all()
    .filter(
      ({ kind, archived, card }) =>
        kind !== 'note' &&
        !archived &&
        !(card && (isRetired(card) || card.validFrom > today || (card.validTo || today) < today)),
    )
    .sort(newestFirst);
}

function isStanding({ card }: Entry): boolean {
  return (
    card !== undefined &&
    !isCalledWrong(card) &&
    (card.pinned || card.type === 'instruction' || card.type === 'preference')
  );
}

/** A whole file, less its title, comments and the labels that nobody has filled in. */
export async function fileSection(vault: Vault, name: string, kind: Kind, budget: number): Promise<Section> {
  const path = vault.catalog.index.all().find((entry) => entry.kind === kind)?.path;
  const text = path && (await readText(vault.host.files, path).catch(() => null));
  if (!path || !text) return { name, text: '' };
  const body = withLineEnds(text.slice(readDocument(path, text).bodyStart))
    .replace(/<!--(?:(?!<!--)[^])*?-->|^# .*$|^[-*] [^\n]*[：:] *$(?!\n +[-*])|^（暂无）$/gm, '')
    .replace(/^#+ .*\n\s*(?=## |$(?![^]))/gm, '')
    .replace(/^#+ /gm, '### ')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
  const isBlank = body.replace(/^(?:>|#).*$/gm, '').trim() === '' && kind === 'working';
  return fitText(name, isBlank ? '' : defused(body), budget, path);
}

export async function standingSection(
  vault: Vault,
  entries: readonly Entry[],
  budget: number,
): Promise<Section & { shown: Entry[] }> {
  const cards = entries
    .filter(isStanding)
    .sort(
      (a, b) => Number(b.card!.pinned) - Number(a.card!.pinned) || b.card!.importance - a.card!.importance,
    );
  const offered = cards.slice(0, budget / SHORTEST_LINE);
  const lines: string[] = [];
  for (const entry of offered) {
    const { title, path, card } = entry;
    const statement = plainText(statementOf(readDocument(path, (await vault.catalog.textOf(entry)) ?? '')));
    const text = `${statement.startsWith(title) ? '' : `${title}: `}${statement}${card!.boundary && ` Not when: ${card!.boundary}.`}`;
    lines.push(
      `- ${fitText('', defused(text), budget / Math.min(offered.length + 0.5, 4), path).text.replaceAll('\n', ' ')} (${path})`,
    );
  }
  const how = 'Recall "my rules" or "my preferences" for the rest.';
  const section = fitItems(
    'Pinned and standing instructions',
    lines,
    budget,
    how,
    cards.length - offered.length,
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
      if (kind === 'source')
        return `- source (${own.length}): literature, which a card may cite by its key (recall with kind source)`;
      const titles = own
        .slice(0, most)
        .map(
          (entry) =>
            entry.title.slice(0, 80) +
            (entry.card?.needsReview ? (isCalledWrong(entry.card) ? ' [marked wrong]' : ' [in doubt]') : ''),
        );
      const more = own.length > most ? [`${own.length - most} more (recall with kind ${kind})`] : [];
      return defused(`- ${kind} (${own.length}): ${[...titles, ...more].join('; ')}`);
    });
  let most = MAP_TITLES;
  while (most > 0 && linesWith(most).join('\n').length > budget) most--;
  return fitItems('What the memory holds', linesWith(most), budget, 'Recall by kind to list a layer.');
}
