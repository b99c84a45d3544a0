/** Whether the prior earns its place: a simulated user judges cards, then asks the same questions and new ones. */
import { recall } from '../../engine/recall/recall';
import { giveFeedback } from '../../engine/store/feedback';
import { recordUses } from '../../engine/store/uses';
import {
  asNote,
  dataFolder,
  fileNameOf,
  itemsOf,
  openFolder,
  questionsOf,
  scratchFolder,
  writeNote,
  type Item,
} from './data';
import { ndcgAt10, percent, printRow } from './measures';

const SET = 'stacks-premises';
const MISTAKE_RATES = [0, 0.2];
/** One card in this many has a faulty twin, which says the same in the same words and is no answer. */
const TWIN_EVERY = 3;
const CARDS_READ = 5;

async function simulateFeedback(data: string): Promise<void> {
  const [items, questions] = [itemsOf(data, SET), questionsOf(data, SET)];
  const [earlier = [], later = []] = [0, 1].map((half) => questions.filter((_, at) => at % 2 === half));
  console.log(`nDCG@10 before and after feedback, with ${SET} as cards.`);
  printRow('Cards', 'Mistaken verdicts', 'Asked again', 'Unseen');
  for (const hasTwins of [false, true]) {
    // Half of the twins sort before their card, so that a tie favours neither.
    const twins = items
      .filter((_, at) => hasTwins && at % TWIN_EVERY === 0)
      .map((item, at): Item => ({ ...item, id: `${at % 2 ? '-' : '_'}${item.id}` }));
    const faulty = new Set(twins.map(({ id }) => id));
    for (const mistakeRate of MISTAKE_RATES) {
      const folder = scratchFolder();
      const ids = new Map<string, string>();
      for (const item of [...items, ...twins]) {
        const path = `.deepseek/memory/records/${fileNameOf(item)}`;
        ids.set(path, item.id);
        writeNote(folder, path, `---\ntype: fact\n---\n\n${asNote(item)}`);
      }
      const vault = await openFolder(folder);
      const ask = async (query: string): Promise<string[]> =>
        (await recall(vault, { query })).matches.map(({ path }) => path);
      const quality = async (asked: typeof questions): Promise<string> => {
        const gains: number[] = [];
        for (const { text, relevant } of asked)
          gains.push(
            ndcgAt10(
              (await ask(text)).map((path) => ids.get(path)!),
              relevant,
            ),
          );
        return percent(gains);
      };

      const [judgedBefore, unseenBefore] = [await quality(earlier), await quality(later)];
      let seed = 1;
      const errs = (): boolean => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff < mistakeRate;
      for (const [session, { text, relevant }] of earlier.entries()) {
        for (const path of (await ask(text)).slice(0, CARDS_READ)) {
          const helps = relevant.includes(ids.get(path)!);
          if (!helps && !faulty.has(ids.get(path)!)) continue;
          const verdict = helps === errs() ? 'wrong' : 'confirm';
          if (verdict === 'confirm') await recordUses(vault, [path], String(session));
          await giveFeedback(vault, path, verdict);
        }
      }
      printRow(
        hasTwins ? 'With faulty twins' : 'As they are',
        `${mistakeRate * 100}%`,
        `${judgedBefore} to ${await quality(earlier)}`,
        `${unseenBefore} to ${await quality(later)}`,
      );
    }
  }
}

await simulateFeedback(dataFolder(process.argv[2]));
