/** Whether the prior earns its place: a simulated user judges cards, then asks the same questions and new ones. */
import type { Match } from '../../engine/recall/match';
import { recall } from '../../engine/recall/recall';
import { giveFeedback } from '../../engine/store/feedback';
import { recordUses } from '../../engine/store/uses';
import { collectionOf, dataFolder, itemsOf, questionsOf, type Question } from './data';
import { decksOf, USERS, type Deck, type User } from './feedback-cards';
import { change, ndcgAt10, percent, printRow } from './measures';

const SET = 'stacks-premises';
const CARDS_READ = 5;
const ROUNDS = 3;

async function simulate({ name, cards, faulty }: Deck, user: User, labelled: Question[]): Promise<void> {
  const questions = labelled.map((one) => ({
    ...one,
    relevant: one.relevant.filter((id) => !faulty.has(id)),
  }));
  const [judged = [], unseen = []] = [0, 1].map((half) => questions.filter((_, at) => at % 2 === half));
  const { vault, idOf } = await collectionOf(SET, cards, questions);
  const ask = async (query: string): Promise<Match[]> => (await recall(vault, { query })).matches;
  const quality = async (asked: Question[]): Promise<number[]> => {
    const gains: number[] = [];
    for (const { text, relevant } of asked)
      if (relevant.length > 0) gains.push(ndcgAt10((await ask(text)).map(idOf), relevant));
    return gains;
  };

  const before = [await quality(judged), await quality(unseen)] as const;
  const changes: [string[], string[]] = [[], []];
  for (let round = 1; round <= ROUNDS; round++) {
    for (const [at, { text, relevant }] of judged.entries()) {
      const occasion = `${round} ${at}`;
      for (const match of (await ask(text)).slice(0, CARDS_READ)) {
        const id = idOf(match);
        const helps = relevant.includes(id);
        if (!helps && !faulty.has(id)) continue;
        const verdict = helps === user.errs(id, occasion) ? 'wrong' : 'confirm';
        if (verdict === 'confirm') await recordUses(vault, [match.path], occasion);
        const changesNothing =
          verdict === 'confirm' && match.verified === 'user-confirmed' && !match.needsReview;
        if (!changesNothing) await giveFeedback(vault, match.path, verdict);
      }
    }
    if (round !== 1 && round !== ROUNDS) continue;
    changes[0].push(change(before[0], await quality(judged)));
    changes[1].push(change(before[1], await quality(unseen)));
  }
  printRow(name, user.name, before.map(percent).join('; '), ...changes.flat());
}

const data = dataFolder(process.argv[2]);
console.log(`Change in nDCG@10 after rounds of feedback, with ${SET} as cards.`);
const columns = ['Asked again', 'Never asked'].flatMap((name) => [`${name}, 1`, `${name}, ${ROUNDS}`]);
printRow('Cards', 'Mistaken verdicts', 'Before', ...columns);
for (const deck of decksOf(itemsOf(data, SET)))
  for (const user of USERS) await simulate(deck, user, questionsOf(data, SET));
