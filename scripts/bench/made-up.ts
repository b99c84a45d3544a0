/** Cards, reviews and a bibliography in any number, with the words of the public sets. */
import { groupBy } from '../../engine/group-by';
import { markOf } from '../../engine/learning/review/items';
import { GRADES } from '../../engine/learning/review/schedule';
import { formatEvent, keyOf, STUDY_FOLDER, type StudyEvent } from '../../engine/learning/study/events';
import type { CardKind } from '../../engine/cards/layers';
import {
  MEMORY_TYPES,
  newCardName,
  newCardText,
  type CardLinks,
  type MemoryType,
  type NewMemory,
} from '../../engine/store/new-card';
import { DAY_MS, localDay } from '../../engine/text/dates';
import type { Vault } from '../../engine/vault';
import { itemsOf, writeNote } from './data';

/** Straight to the disk, since thousands of changes through the store would take minutes. Gives its path. */
export function writeCard(
  folder: string,
  request: NewMemory & { type: MemoryType },
  links: Partial<CardLinks> = {},
  daysOld = 800,
): string {
  const { id, pathInRoot } = newCardName(MEMORY_TYPES[request.type][0] as CardKind, request.title);
  const all = { source: [], related: [], dependsOn: [], ...links };
  const path = `.deepseek/${pathInRoot}`;
  writeNote(folder, path, newCardText(id, request, all, 'user', Date.now() - daysOld * DAY_MS));
  return path;
}

export function linkTo(path: string): string {
  return `[[${path.replace(/^\.deepseek\/|\.md$/g, '')}]]`;
}

/** Each rests on an earlier one. */
export function writeConcepts(folder: string, count: number): void {
  const links: string[] = [];
  for (let at = 0; at < count; at++) {
    const dependsOn = links.slice(at >> 1, (at >> 1) + 1);
    links.push(
      linkTo(writeCard(folder, { type: 'concept', title: `Concept ${at}`, text: '' }, { dependsOn })),
    );
  }
}

/** Of the vault's flashcards, on two devices over two years. */
export function writeReviews(vault: Vault, folder: string, count: number): void {
  const cards = vault.catalog.index.all().filter(({ kind }) => kind === 'flashcard');
  const events = Array.from({ length: count }, (_, at): StudyEvent => {
    const entry = cards[at % cards.length]!;
    const time = Math.round(Date.now() - DAY_MS - 730 * DAY_MS * (1 - at / count));
    const action = GRADES[[0, 1, 2, 2, 2, 2, 3][at % 7]!]!;
    return {
      key: keyOf(entry.card!),
      day: localDay(time),
      time,
      action,
      mark: markOf(entry),
      id: at.toString(16).padStart(8, '0'),
    };
  });
  for (const [name, some] of groupBy(events, ({ day, time }) => `${day.slice(0, 7)}-device${time % 2}`))
    writeNote(folder, `.deepseek/${STUDY_FOLDER}/${name}.md`, some.map(formatEvent).join(''));
}

/** Titles and abstracts are Cranfield's. */
export function bibliography(data: string, count: number): string {
  const papers = itemsOf(data, 'cranfield').filter(({ title }) => title);
  const entries = Array.from({ length: count }, (_, at) => {
    const { title, text } = papers[at % papers.length]!;
    return String.raw`@article{paper_${at},
  title = {{${title}} in $L^{${at}}$},
  author = {Nov{\'a}k, Ji{\v{r}}{\'\i} and M{\"u}ller, J. and Author${at % 997}, A.},
  journal = {Journal of {Examples}}, volume = {${at % 90}}, pages = {1--${at}}, year = {${1950 + (at % 70)}},
  doi = {10.5555/${at}},
  abstract = {${text}},
  file = {Full Text PDF:C\:\\Zotero\\storage\\${at}\\paper${at}.pdf:application/pdf},
}
`;
  });
  return entries.join('\n');
}
