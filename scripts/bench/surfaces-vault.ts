/** The sample vault after some use: every feature has something to show, and in the large one a great deal. */
import { appendFileSync, cpSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isStudyKind } from '../../engine/cards/layers';
import { stemOf } from '../../engine/files/paths';
import { encode } from '../../engine/files/text-file';
import { importBib } from '../../engine/learning/literature/import';
import { giveFeedback } from '../../engine/store/feedback';
import { MEMORY_TYPES, type MemoryType } from '../../engine/store/new-card';
import { remember } from '../../engine/store/remember';
import { openVault } from '../../src/cli/open-vault';
import { asNote, captureTurns, fileNameOf, itemsOf, writeNote } from './data';
import { largeVault, writeNotes } from './large-vault';
import { bibliography, linkTo, writeCard, writeConcepts, writeReviews } from './made-up';

export const SAMPLE_NOTE = 'Probability/Markov chains.md';
const NOTES = 20_000;
/** Of the large vault. The small one has a hundredth of each. */
const CARDS = { fact: 2000, flashcard: 1200, theorem: 400, strategy: 200, template: 200, memo: 300 };
const OTHERS = { concepts: 200, sources: 500, turns: 3000, reviews: 20_000, verdicts: 200, symbols: 200 };
const PROPOSALS = { small: 2, large: 20 };

export type Size = keyof typeof PROPOSALS;

export async function makeVault(folder: string, data: string, size: Size): Promise<void> {
  const scaled = (count: number): number => (size === 'large' ? count : count / 100);
  const statements = itemsOf(data, 'stacks-premises');
  const notes = size === 'large' ? largeVault(data) : [];
  for (const item of size === 'large' ? statements.slice(0, NOTES - notes.length) : [])
    notes.push({ ...item, id: `premises/${fileNameOf(item)}`, text: asNote(item) });
  const cited = [SAMPLE_NOTE, ...notes.map(({ id }) => id).filter((id) => id.startsWith('stacks'))];

  cpSync('scripts/sample', folder, { recursive: true });
  writeConcepts(folder, scaled(OTHERS.concepts));
  const paths: string[] = [];
  for (const [type, count] of Object.entries(CARDS) as [MemoryType, number][]) {
    for (const end = paths.length + scaled(count); paths.length < end;) {
      const at = paths.length;
      const { title, text } = statements[at % statements.length]!;
      const request = {
        type,
        title: `${title} ${at}`,
        text,
        topic: `Concept ${at % scaled(OTHERS.concepts)}`,
      };
      const links = {
        source: [linkTo(cited[at % cited.length]!)],
        dependsOn: at % 10 === 9 ? [linkTo(paths[at - 1]!)] : [],
      };
      const path = writeCard(folder, request, links, 1 + (at % 700));
      paths.push(path);
      if (!isStudyKind(MEMORY_TYPES[type][0]))
        appendFileSync(join(folder, dirname(path), 'index.md'), `- [[${stemOf(path)}|${request.title}]]\n`);
    }
  }
  const symbols = Array.from(
    { length: scaled(OTHERS.symbols) },
    (_, at) => `- $S_{${at}}$: scheme number ${at}\n`,
  );
  writeNote(folder, '.deepseek/memory/notation.md', `# Notation\n\n${symbols.join('')}`);

  const vault = await openVault(folder);
  await importBib(vault, 'library.bib', encode(bibliography(data, scaled(OTHERS.sources))));
  await captureTurns(vault, itemsOf(data, 'locomo').slice(0, scaled(OTHERS.turns)));
  for (let at = 0; at < scaled(OTHERS.verdicts); at++)
    await giveFeedback(vault, paths[at * 7]!, at % 5 === 4 ? 'wrong' : 'confirm');
  writeReviews(vault, folder, scaled(OTHERS.reviews));
  for (const { title, text } of itemsOf(data, 'stacks-slogans').slice(0, PROPOSALS[size]))
    await remember(vault, { title: title!, text, source: [SAMPLE_NOTE] }, 'model');
  writeNotes(folder, notes);
  await vault.sweep();
  await vault.saveIndex();
}
