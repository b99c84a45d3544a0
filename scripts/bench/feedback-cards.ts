/** The cards that the simulated user judges, and that user's verdicts. */
import { textKey } from '../../engine/text/term-key';
import type { Item } from './data';

export interface Deck {
  cards: Item[];
  /** Cards that are wrong, and so answer nothing. */
  faulty: Set<string>;
}

export interface User {
  name: string;
  errs: (card: string, occasion: string) => boolean;
}

const TWIN_EVERY = 3;
const LONE_FAULT_EVERY = 10;
const MISTAKES = 0.2;

/** From 0 to 1, and the same on every run. */
const chance = (...about: string[]): number => (textKey(about.join(' ')) % 1000) / 1000;

export const USERS: User[] = [
  { name: 'None', errs: () => false },
  { name: '20%, slips', errs: (card, occasion) => chance(card, occasion) < MISTAKES },
  { name: '20%, always the same cards', errs: (card) => chance(card) < MISTAKES },
];

/** A statement that has lost a fifth of its words, as if a hypothesis were left out. It may score above the original. */
function faultyTwin(item: Item): Item {
  const words = item.text.split(/(?<=[ \p{sc=Han}])/u);
  const lost = Math.ceil(words.length / 5);
  words.splice(Math.floor(chance(item.id, 'cut') * (words.length - lost)), lost);
  return { ...item, id: `twin-${item.id}`, text: words.join('') };
}

function sound(items: Item[]): Deck {
  return { cards: items.map((item): Item => ({ ...item, form: 'card' })), faulty: new Set() };
}

function partlyFaulty(items: Item[]): Deck {
  const { cards } = sound(items);
  const twins = cards.filter((_, at) => at % TWIN_EVERY === 0).map(faultyTwin);
  const lone = cards.filter((_, at) => at % LONE_FAULT_EVERY === 1);
  return { cards: [...cards, ...twins], faulty: new Set([...twins, ...lone].map(({ id }) => id)) };
}

export const DECKS = [
  { name: 'All sound', of: sound },
  { name: 'Some faulty', of: partlyFaulty },
];
