/** The vault that speed is measured on: the shared vaults, and the document sets as notes. */
import { join } from 'node:path';
import { asNote, fileNameOf, itemsOf, notesIn, questionsOf, SETS, writeNote, type Item } from './data';

const VAULTS = ['mathwiki', 'knowledge-garden-zh', 'tasks-docs'];
const QUERIES_PER_SET = 60;

/** Each with its path as its id. Sentences of one article are joined, as they would be in a note. */
export function largeVault(data: string): Item[] {
  const articles = new Map<string, Item>();
  for (const item of itemsOf(data, 'cmrc2018-sentences')) {
    const id = item.id.split('#')[0]!;
    articles.set(id, { ...item, id, text: (articles.get(id)?.text ?? '') + item.text });
  }
  const documents = [
    ...articles.values(),
    ...['stacks-slogans', 'cranfield'].flatMap((set) => itemsOf(data, set)),
  ];
  return [
    ...VAULTS.flatMap((name) =>
      notesIn(join(data, 'vaults', name)).map((note) => ({ ...note, id: `${name}/${note.id}` })),
    ),
    ...documents.map((item) => ({
      ...item,
      id: `${item.collection}/${fileNameOf(item)}`,
      text: asNote(item),
    })),
  ];
}

export function writeNotes(folder: string, notes: readonly Item[], below = ''): void {
  for (const { id, text } of notes) writeNote(folder, join(below, id), text);
}

export function sentenceQueries(data: string): string[] {
  return SETS.filter((set) => set !== 'locomo').flatMap((set) =>
    questionsOf(data, set)
      .slice(0, QUERIES_PER_SET)
      .map(({ text }) => text),
  );
}
