/** Whether the prior earns its place: a simulated user judges cards, then asks the same questions and new ones. */
import type { Match } from '../../engine/recall/match';
import { recall } from '../../engine/recall/recall';
import { giveFeedback } from '../../engine/store/feedback';
import { recordUses } from '../../engine/store/uses';
import { collectionOf, dataFolder, DOCUMENT_SETS, itemsOf, questionsOf, type Question } from './data';
import { DECKS, USERS, type Deck, type User } from './feedback-cards';
import { change, ndcgAt10, printRow } from './measures';

/** So that no set outweighs the others together. */
const MOST_QUESTIONS = 360;
const CARDS_READ = 5;
const ROUNDS = 3;

/** nDCG@10 by question, at the start and after each round. */
interface Course {
  askedAgain: number[][];
  neverAsked: number[][];
}

async function simulate(
  set: string,
  { cards, faulty }: Deck,
  user: User,
  labelled: Question[],
): Promise<Course> {
  const questions = labelled.map((one) => ({
    ...one,
    relevant: one.relevant.filter((id) => !faulty.has(id)),
  }));
  const [judged = [], unseen = []] = [0, 1].map((half) => questions.filter((_, at) => at % 2 === half));
  const { vault, idOf } = await collectionOf(set, cards, questions);
  // Nothing else writes here, so a verdict need not check every card.
  vault.host.followsChanges = true;
  const ask = async (query: string): Promise<Match[]> => (await recall(vault, { query })).matches;
  const quality = async (asked: Question[]): Promise<number[]> => {
    const gains: number[] = [];
    for (const { text, relevant } of asked)
      if (relevant.length > 0) gains.push(ndcgAt10((await ask(text)).map(idOf), relevant));
    return gains;
  };

  const course = { askedAgain: [await quality(judged)], neverAsked: [await quality(unseen)] };
  for (let round = 1; round <= ROUNDS; round++) {
    for (const [at, { text, relevant }] of judged.entries()) {
      const occasion = `${round} ${at}`;
      for (const match of (await ask(text)).slice(0, CARDS_READ)) {
        const id = idOf(match);
        const helps = relevant.includes(id);
        if (!helps && !faulty.has(id)) continue;
        // The assistant uses a card before the user judges it, so a faulty one earns uses too.
        await recordUses(vault, [match.path], occasion);
        const verdict = helps === user.errs(id, occasion) ? 'wrong' : 'confirm';
        const changesNothing =
          verdict === 'confirm' && match.verified === 'user-confirmed' && !match.needsReview;
        if (!changesNothing) await giveFeedback(vault, match.path, verdict);
      }
    }
    course.askedAgain.push(await quality(judged));
    course.neverAsked.push(await quality(unseen));
  }
  return course;
}

function changesIn(courses: Course[]): string[] {
  return (['askedAgain', 'neverAsked'] as const).flatMap((half) => {
    const after = (round: number): number[] => courses.flatMap((course) => course[half][round]!);
    return [1, ROUNDS].map((round) => change(after(0), after(round)));
  });
}

const data = dataFolder(process.argv[2]);
console.log('Change in nDCG@10 after rounds of feedback, with documents as cards.');
const columns = ['Asked again', 'Never asked'].flatMap((name) => [`${name}, 1`, `${name}, ${ROUNDS}`]);
printRow('Cards', 'Mistaken verdicts', 'Set', ...columns);
for (const { name, of } of DECKS) {
  for (const user of USERS) {
    const courses: Course[] = [];
    for (const set of DOCUMENT_SETS) {
      const questions = questionsOf(data, set).slice(0, MOST_QUESTIONS);
      courses.push(await simulate(set, of(itemsOf(data, set)), user, questions));
      printRow(name, user.name, set, ...changesIn(courses.slice(-1)));
    }
    printRow(name, user.name, 'All', ...changesIn(courses));
  }
}
