/** Whether two entries with different keys and no DOI in common are surely one work. In doubt they are two. */
import { asText, field, type Fields } from '../../cards/field-value';
import { arxivIn, bareDoi, familyOf, namesIn } from '../../cards/work';
import { foldWord } from '../../text/words';

const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth'.split(' ');
const BOOK = /^(?:mv)?(?:book|collection|proceedings)$/;

export const lettersOf = (text: string): string => foldWord(text).replace(/[^\p{L}\p{N}]/gu, '');

/** Without its subtitle. */
export const mainTitle = (title: string): string => lettersOf(title.split(/[:：]/)[0]!);

/** "2", "2nd ed.", "Second" and "第二版" are one edition. */
function editionOf(text: string): string {
  const word = lettersOf(text).replace(/ed(?:ition)?$|[第版]|(\d)(?:st|nd|rd|th)/g, '$1');
  const number = 1 + Math.max(ORDINALS.indexOf(word), [...'一二三四五六七八九'].indexOf(word));
  return number > 0 ? String(number) : word;
}

/** The nine digits that the 10-digit and the 13-digit form share. An entry may list several. */
function isbnsIn(text: string): string[] {
  const found = text.replace(/[-– ]/g, '').matchAll(/(?:978|(979))?(\d{9})[\dX]/gi);
  return [...found].map(([, prefix = '', digits]) => prefix + digits);
}

export type Traits = Record<
  | 'title'
  | 'main'
  | 'type'
  | 'year'
  | 'edition'
  | 'volume'
  | 'number'
  | 'page'
  | 'venue'
  | 'doi'
  | 'arxiv'
  | 'url',
  string
> & { names: string[]; isbns: string[]; isPreprint: boolean };

export function traitsOf(title: string, fields: Fields): Traits {
  const text = (key: string): string => asText(field(fields, key));
  const [doi, arxiv, venue] = [bareDoi(text('doi')), arxivIn(fields), lettersOf(text('venue'))];
  return {
    title: lettersOf(title),
    main: mainTitle(title),
    type: text('entry_type').replace(BOOK, 'book'),
    year: text('year'),
    edition: editionOf(text('edition')),
    volume: lettersOf(text('volume')),
    number: lettersOf(text('number')),
    page: /\d+/.exec(text('pages'))?.[0] ?? '',
    venue,
    doi,
    arxiv,
    url: text('url'),
    names: namesIn(fields),
    isbns: isbnsIn(text('isbn')),
    isPreprint: arxiv !== '' && /^(?:$|arxiv|corr$)/.test(venue) && /^(?:$|10\.48550)/.test(doi),
  };
}

/** "Rudin, W." may be "Rudin, Walter", but "Wang, Li" is not "Wang, Lin". */
function isSameName(a: string, b = ''): boolean {
  const given = (name: string): string => /,\s*(\p{L}+)/u.exec(foldWord(name))?.[1] ?? '';
  const [short, long] = [given(a), given(b)].sort();
  const isAlike = short === long || (/^[a-z]$/.test(short!) && long!.startsWith(short!));
  return lettersOf(a) === lettersOf(b) || (isAlike && lettersOf(familyOf(a)) === lettersOf(familyOf(b)));
}

export function isSameWork(a: Traits, b: Traits): boolean {
  // A preprint may be retitled. Its printed form is cited differently, and stays a card of its own.
  if (a.isPreprint || b.isPreprint) return a.isPreprint === b.isPreprint && a.arxiv === b.arxiv;
  const same = (...keys: (keyof Traits)[]): boolean => keys.every((key) => a[key] === b[key]);
  const agree = (...keys: (keyof Traits)[]): boolean => keys.every((key) => !a[key] || !b[key] || same(key));
  const isBook = a.type === 'book';
  const hasSameAuthors =
    a.names.length === b.names.length && a.names.every((name, at) => isSameName(name, b.names[at]));
  if (!same('type', 'main') || !agree('doi', 'arxiv', 'edition', 'volume', 'number')) return false;
  if (!isBook && !agree('page')) return false;
  if (a.isbns.length > 0 && b.isbns.length > 0) {
    if (!a.isbns.some((isbn) => b.isbns.includes(isbn))) return false;
    // The volumes of a set share its ISBN, and so do the chapters of a book.
    if (isBook) return same('volume') && (same('title') || a.title === a.main || b.title === b.main);
  }
  return (
    hasSameAuthors &&
    a.names.length > 0 &&
    a.year !== '' &&
    same('title', 'year', 'edition', 'volume') &&
    // "Springer" is "Springer Science & Business Media", but a journal's name may hold another's.
    (isBook ? a.venue.includes(b.venue) || b.venue.includes(a.venue) : same('venue')) &&
    (isBook || a.venue !== '' || same('url'))
  );
}
