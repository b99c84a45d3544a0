/** Times the review queue with 5,000 items and 100,000 past reviews, made on two devices over two years. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { groupBy } from '../../engine/group-by';
import { understanding } from '../../engine/learning/concepts/understanding';
import { askReview, gradeReview } from '../../engine/learning/review/grade';
import { markOf } from '../../engine/learning/review/items';
import { reviewQueue } from '../../engine/learning/review/queue';
import { GRADES } from '../../engine/learning/review/schedule';
import { formatEvent, keyOf, STUDY_FOLDER, type StudyEvent } from '../../engine/learning/study/events';
import { newCardName, newCardText } from '../../engine/store/new-card';
import { DAY_MS, localDay } from '../../engine/text/dates';
import type { Vault } from '../../engine/vault';
import { bin } from '../../package.json';
import { openVault } from '../../src/cli/open-vault';
import { itemsOf, writeNote } from './data';
import { millisecondsOf, printRow, quantile } from './measures';

const ITEMS = 5000;
const CONCEPTS = 250;
const REVIEWS = 100_000;
const SAMPLES = 20;
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'lemma-bench-')));
const folder = join(scratch, 'vault');
process.env.HOME = process.env.USERPROFILE = scratch;

/** Each concept rests on an earlier one, and each flashcard belongs to a concept. */
function writeCards(): void {
  const concepts: string[] = [];
  const write = (
    type: 'concept' | 'flashcard',
    title: string,
    text: string,
    topic?: string,
    dependsOn: string[] = [],
  ): string => {
    const { id, pathInRoot } = newCardName(type, title);
    const links = { source: [], related: [], dependsOn };
    writeNote(
      folder,
      `.deepseek/${pathInRoot}`,
      newCardText(id, { type, title, text, topic }, links, 'user', Date.now() - 800 * DAY_MS),
    );
    return `[[${pathInRoot.slice(0, -3)}]]`;
  };
  for (let at = 0; at < CONCEPTS; at++)
    concepts.push(write('concept', `Concept ${at}`, '', undefined, concepts.slice(at >> 1, (at >> 1) + 1)));
  const statements = itemsOf(process.argv[2] ?? '../shared/data', 'stacks-premises');
  for (let at = 0; at < ITEMS; at++) {
    const { title, text } = statements[at % statements.length]!;
    write('flashcard', `${title} ${at}`, text, `Concept ${at % CONCEPTS}`);
  }
}

function writeReviews(vault: Vault): void {
  const cards = vault.catalog.index.all().filter(({ kind }) => kind === 'flashcard');
  const events = Array.from({ length: REVIEWS }, (_, at): StudyEvent => {
    const entry = cards[at % cards.length]!;
    const time = Math.round(Date.now() - DAY_MS - 730 * DAY_MS * (1 - at / REVIEWS));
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

async function opened(): Promise<Vault> {
  const vault = await openVault(folder);
  await vault.sweep();
  return vault;
}

async function time<T>(
  label: string,
  runs: number,
  prepare: () => Promise<T>,
  work: (prepared: T) => unknown,
): Promise<void> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const prepared = await prepare();
    times.push(await millisecondsOf(() => work(prepared)));
  }
  printRow(label, quantile(times, 0.5).toFixed(0), quantile(times, 0.95).toFixed(0));
}

try {
  writeCards();
  const vault = await opened();
  await vault.saveIndex();
  writeReviews(vault);
  const firstDue = async (): Promise<string> => (await reviewQueue(vault)).due[0]!.id;
  printRow('Step', 'Median, ms', 'p95, ms');
  await time('Open the queue with no cache', 1, opened, reviewQueue);
  await time('Open the queue, first after a start', SAMPLES, opened, reviewQueue);
  await time('Open the queue again', SAMPLES, firstDue, () => reviewQueue(vault));
  await time('Grade, and have the next question', SAMPLES, firstDue, async (id) => {
    await gradeReview(vault, id, 'good');
    await askReview(vault, await firstDue());
  });
  await time(
    'Open the queue, first after a start, with those grades not in the cache',
    SAMPLES,
    opened,
    reviewQueue,
  );
  await time('The map of concepts', SAMPLES, firstDue, () => understanding(vault));
  await time('`lemma review --json`, the whole process', 5, firstDue, () =>
    execFileSync(process.execPath, [bin.lemma, 'review', '--json', '--vault', folder]),
  );
  const { total, due, overLimit } = await reviewQueue(vault);
  console.log(`${total} items, ${due.length + overLimit} due.`);
} finally {
  rmSync(scratch, { recursive: true });
}
