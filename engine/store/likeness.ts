/** Whether the memory already says this, or something close to it. Code only points; the caller decides. */
import { readDocument, statementOf } from '../cards/document';
import { cardsInUse } from '../cards/in-use';
import type { CardKind } from '../cards/layers';
import { dice } from '../dice';
import { readAhead } from '../files/read-ahead';
import { digest } from '../files/text-file';
import type { Entry } from '../recall/entry';
import { search } from '../recall/search';
import { rewrite } from '../text/scanner';
import { CHARACTER, tokenize, WORD_PAIR } from '../text/tokenizer';
import type { Vault } from '../vault';

export interface Similar {
  path: string;
  title: string;
  text: string;
  revision: string;
  relation: 'near-duplicate' | 'possible-contradiction';
}

export const ALIKE = 0.5;
export const NEGATION = /\b(?:not|no|never|cannot)\b|n['’]t\b|[不非没无未]/gi;
/** A capital that stands alone may be a symbol. Visiting only the capitals is far quicker than every word. */
function lowerWords(prose: string): string {
  return prose.replace(/[\p{Lu}\p{Lt}]\p{L}*/gu, (rest, at: number) =>
    /\p{L}{2}$/u.test(prose.slice(Math.max(0, at - 2), at) + rest) ? rest.toLowerCase() : rest,
  );
}

/** Spacing, width, case and a final stop do not change a statement. Superscripts do, and so does case in a formula. */
export function normalStatement(text: string): string {
  return rewrite(
    text.normalize('NFC').replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize('NFKC')),
    lowerWords,
  )
    .replace(/\s+/g, '')
    .replace(/[.。]+$/, '');
}

export function termsOf(text: string, withCharacters = text.length < 20): Set<number> {
  const terms = new Set<number>();
  tokenize(
    text,
    (key, kind) => void (kind !== WORD_PAIR && (kind !== CHARACTER || withCharacters) && terms.add(key)),
  );
  return terms;
}

/** Tests whether a text itself holds this share of `words`. Ranking also counts neighbouring turns and translations. */
export function shareTest(words: string, share: number): (text: string) => boolean {
  const wanted = termsOf(words);
  return (text) => {
    const present = new Set<number>();
    tokenize(text, (key) => void (wanted.has(key) && present.add(key)));
    return wanted.size > 0 && present.size >= share * wanted.size;
  };
}

export const likenessOf = (a: string, b: string): number => dice(termsOf(a), termsOf(b));

export function relationOf(a: string, b: string): Similar['relation'] {
  const stance = (words: string): string =>
    `${(words.match(NEGATION)?.length ?? 0) % 2} ${words.match(/\d+/g)?.join() ?? ''}`;
  return stance(a) === stance(b) ? 'near-duplicate' : 'possible-contradiction';
}

export async function findLike(
  vault: Vault,
  kind: CardKind,
  title: string,
  text: string,
): Promise<{ same: string | null; similar: Similar[] }> {
  const found = await search(vault, {
    text: `${title}\n${text}`.slice(0, 2000),
    offset: 0,
    limit: 10,
    accepts: (entry) => entry.kind === kind,
  });
  const sameTitle = cardsInUse(vault, kind).filter((entry) => entry.title === title);
  const entries = new Set(
    [...found.hits, ...found.excluded.map(({ hit }) => hit)].map((hit) => hit.entry).concat(sameTitle),
  );
  const similar: Similar[] = [];
  let same: string | null = null;
  const read = (entry: Entry): Promise<string | null> => vault.catalog.exactTextOf(entry);
  for await (const [entry, reading] of readAhead(vault.host, [...entries], read)) {
    const file = (await reading) ?? '';
    const statement = statementOf(readDocument(entry.path, file));
    const [known, isSameTitle] = [
      termsOf(`${entry.title}\n${statement}`),
      normalStatement(entry.title) === normalStatement(title),
    ];
    // Under another title, "It is on 3 June" may be about something else.
    const titleAddsNothing = isSameTitle || [...termsOf(title)].every((key) => known.has(key));
    const isSameText = normalStatement(statement) === normalStatement(text);
    if (isSameText && titleAddsNothing) same ??= entry.path;
    else if (
      isSameTitle ||
      Math.max(dice(known, termsOf(`${title}\n${text}`)), likenessOf(statement, text)) >= ALIKE
    ) {
      const relation = isSameTitle ? 'possible-contradiction' : relationOf(statement, text);
      similar.push({
        path: entry.path,
        title: entry.title,
        text: statement.slice(0, 500),
        revision: digest(file),
        relation,
      });
    }
  }
  return { same, similar: similar.slice(0, 5) };
}
