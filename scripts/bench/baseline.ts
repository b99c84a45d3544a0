/** MiniSearch at its best: our stemming and stop words, and Chinese characters and pairs spelled in ASCII. */
import MiniSearch, { type Options } from 'minisearch';
import { foldWord, isStopWord, stemWord } from '../../engine/text/words';
import type { Item } from './data';

const RUN = /(\p{sc=Han}+)|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu;
const stems = new Map<string, string>();

/** Three ASCII characters for one, or the radix tree's root would have thousands of children. */
function spelled(character: string): string {
  const code = character.codePointAt(0)!;
  return String.fromCharCode(33 + (code & 31), 48 + ((code >> 5) & 63), 48 + ((code >> 11) & 63));
}

function termsOf(text: string, withCharacters: boolean): string[] {
  const terms: string[] = [];
  for (const [run, han] of text.matchAll(RUN)) {
    if (han) {
      const characters = [...han].map(spelled);
      if (withCharacters || characters.length === 1) terms.push(...characters);
      for (let at = 1; at < characters.length; at++) terms.push(characters[at - 1]! + characters[at]!);
      continue;
    }
    if (!stems.has(run)) stems.set(run, isStopWord(foldWord(run)) ? '' : stemWord(foldWord(run)));
    if (stems.get(run)) terms.push(stems.get(run)!);
  }
  return terms;
}

/** Single characters beside the pairs make it more accurate and slower, so each benchmark gives it its better form. */
export function baselineOptions(aim: 'quality' | 'speed'): Options<Item> {
  const tokenize = (text: string): string[] => termsOf(text, aim === 'quality');
  return { fields: ['title', 'text', 'speaker'], tokenize, processTerm: (term) => term };
}

export function baselineOf(items: readonly Item[], aim: 'quality' | 'speed'): MiniSearch<Item> {
  const index = new MiniSearch(baselineOptions(aim));
  index.addAll(items);
  stems.clear();
  return index;
}

export function askBaseline(index: MiniSearch<Item>, query: string): string[] {
  return index
    .search(query)
    .slice(0, 10)
    .map(({ id }) => id as string);
}
