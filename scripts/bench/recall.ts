/** Quality of recall beside MiniSearch, and the honesty of its status. Usage: [DATA] [SET...] */
import { recall } from '../../engine/recall/recall';
import { askBaseline, baselineOf } from './baseline';
import { collectionsOf, dataFolder, questionsOf, SETS, type Collection, type Question } from './data';
import { FORMS, MIXED } from './mixed';
import { ndcgAt10, percent, printRow, recallAt10 } from './measures';

interface Answer extends Question {
  ours: string[];
  theirs: string[];
  isFound: boolean;
}

/** For each set, those whose questions it cannot answer. */
const UNRELATED: Record<string, string[]> = {
  locomo: ['cranfield', 'stacks-slogans', 'mathwiki'],
  'cmrc2018-sentences': ['locomo', 'mathwiki'],
  'stacks-slogans': ['locomo', 'cranfield'],
  'stacks-premises': ['locomo', 'cranfield'],
  cranfield: ['locomo', 'stacks-slogans'],
  mathwiki: ['locomo', 'cranfield', 'cmrc2018-sentences'],
};
const OFF_TOPIC_SAMPLE = 120;

async function answersOf({ items, questions, vault, idOf }: Collection): Promise<Answer[]> {
  const baseline = baselineOf(items, 'quality');
  const answers: Answer[] = [];
  for (const question of questions) {
    const { matches, status } = await recall(vault, { query: question.text });
    const theirs = askBaseline(baseline, question.text);
    answers.push({ ...question, ours: matches.map(idOf), theirs, isFound: status === 'found' });
  }
  return answers;
}

function scores(answers: readonly Answer[], side: 'ours' | 'theirs'): string {
  const answerable = answers.filter(({ relevant }) => relevant.length > 0);
  return [recallAt10, ndcgAt10]
    .map((measure) => percent(answerable.map((answer) => measure(answer[side], answer.relevant))))
    .join(' / ');
}

/** The share of off-topic queries that are not found: of all, then by the set that they come from. */
async function refusals({ vault, set }: Collection): Promise<string> {
  const bySet = new Map<string, boolean[]>();
  for (const other of UNRELATED[set] ?? []) {
    const [all, refused] = [questionsOf(data, other), new Array<boolean>()];
    bySet.set(other, refused);
    for (const { text } of all.filter((_, at) => at % Math.ceil(all.length / OFF_TOPIC_SAMPLE) === 0))
      refused.push((await recall(vault, { query: text })).status !== 'found');
  }
  const each = [...bySet].map(([other, refused]) => `${other} ${percent(refused)}`);
  return `${percent([...bySet.values()].flat())} (${each.join(', ')})`;
}

const data = dataFolder(process.argv[2]);
const chosen = process.argv.slice(3);
console.log('Scores are Recall@10 / nDCG@10.');
printRow(
  'Set',
  'Lemma',
  'Tuning half',
  'Check half',
  'MiniSearch',
  'Answered: found',
  'Off topic: not found',
);
for (const set of chosen.length > 0 ? chosen : [...SETS, ...Object.keys(MIXED)]) {
  const collections = await (MIXED[set]?.(data) ?? collectionsOf(data, set));
  const answers: Answer[] = [];
  for (const collection of collections) answers.push(...(await answersOf(collection)));
  const halves = [0, 1].map((half) => answers.filter((_, at) => at % 2 === half));
  const answered = answers.filter(({ ours, relevant }) => recallAt10(ours, relevant) > 0);
  printRow(
    set,
    ...[answers, ...halves].map((some) => scores(some, 'ours')),
    scores(answers, 'theirs'),
    percent(answered.map(({ isFound }) => isFound)),
    set in MIXED ? '' : await refusals(collections[0]!),
  );
  for (const form of FORMS) {
    const stored = new Set(collections[0]!.items.flatMap((item) => (item.form === form ? item.id : [])));
    const some = answers.map((one) => ({ ...one, relevant: one.relevant.filter((id) => stored.has(id)) }));
    if (stored.size > 0)
      printRow(`${set}: answers in a ${form}`, scores(some, 'ours'), '', '', scores(some, 'theirs'), '', '');
  }
  for (const kind of set === 'mathwiki' ? new Set(answers.map(({ category }) => category)) : []) {
    const some = answers.filter(({ category }) => category === kind);
    if (some[0]!.relevant.length > 0)
      printRow(`${set}: ${kind}`, scores(some, 'ours'), '', '', scores(some, 'theirs'), '', '');
    else printRow(`${set}: ${kind}`, '', '', '', '', '', percent(some.map(({ isFound }) => !isFound)));
  }
}
