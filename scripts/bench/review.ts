/** Times the review queue with 5,000 items and 100,000 past reviews, made on two devices over two years. */
import { understanding } from '../../engine/learning/concepts/understanding';
import { askReview, gradeReview } from '../../engine/learning/review/grade';
import { reviewQueue } from '../../engine/learning/review/queue';
import type { Vault } from '../../engine/vault';
import { openVault } from '../../src/cli/open-vault';
import { dataFolder, itemsOf, leaveHome, scratchFolder } from './data';
import { writeCard, writeConcepts, writeReviews } from './made-up';
import { lemma, printTimesHead, time } from './timing';

const ITEMS = 5000;
const CONCEPTS = 250;
const REVIEWS = 100_000;
const SAMPLES = 20;
const folder = scratchFolder();

async function opened(): Promise<Vault> {
  const vault = await openVault(folder);
  await vault.sweep();
  return vault;
}

leaveHome();
writeConcepts(folder, CONCEPTS);
const statements = itemsOf(dataFolder(process.argv[2]), 'stacks-premises');
for (let at = 0; at < ITEMS; at++) {
  const { title, text } = statements[at % statements.length]!;
  writeCard(folder, { type: 'flashcard', title: `${title} ${at}`, text, topic: `Concept ${at % CONCEPTS}` });
}
const vault = await opened();
await vault.saveIndex();
writeReviews(vault, folder, REVIEWS);

const firstDue = async (): Promise<string> => (await reviewQueue(vault)).due[0]!.id;
const gradeAndAsk = async (id: string): Promise<void> => {
  await gradeReview(vault, id, 'good');
  await askReview(vault, await firstDue());
};
printTimesHead();
await time('Open the queue with no cache', 1, reviewQueue, opened);
await time('Open the queue, first after a start', SAMPLES, reviewQueue, opened);
await time('Open the queue again', SAMPLES, () => reviewQueue(vault), firstDue);
await time('Grade, and have the next question', SAMPLES, gradeAndAsk, firstDue);
await time(
  'Open the queue, first after a start, with those grades not in the cache',
  SAMPLES,
  reviewQueue,
  opened,
);
await time('The map of concepts', SAMPLES, () => understanding(vault), firstDue);
await time('`lemma review --json`, the whole process', 5, () => lemma(folder, 'review', '--json'));
const { total, due, overLimit } = await reviewQueue(vault);
console.log(`${total} items, ${due.length + overLimit} due.`);
