import { readNotation } from '../cards/notation';

/** Each symbol with the name that it stands for, less any aside. What was rejected names nothing. */
export function notationPairs(text: string): string[][] {
  return readNotation(text)
    .conventions.filter(({ standing }) => standing !== 'rejected')
    .map(({ symbol, meaning }) => [symbol, meaning.replace(/[;；][^$]*$|[(（][^()（）$]*[)）]/g, '').trim()]);
}
