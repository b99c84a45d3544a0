/** The works that a BibTeX or BibLaTeX file describes. */
import { readingOf, bareDoi, familyOf, ET_AL, type Reading } from '../../cards/work';
import { scrub } from '../../text/secrets';
import { bibEntries, type BadEntry, type BibEntry } from './bib-entries';
import { texNames, texText } from './tex';

export interface Reference {
  line: number;
  key: string;
  title: string;
  abstract: string;
  /** What the user wrote about it in the reference manager. */
  remark: string;
  /** The `file` field, as written. */
  files: string;
  fields: {
    entry_type: string;
    authors: string[];
    year: string;
    venue: string;
    edition: string;
    volume: string;
    number: string;
    pages: string;
    isbn: string;
    doi: string;
    url: string;
    keywords: string[];
    reading: Reading | '';
  };
}

export interface Unread extends Omit<BadEntry, 'reason'> {
  reason: BadEntry['reason'] | 'no-title';
}

const MOST_AUTHORS = 50;
const VENUES = 'journaltitle journal booktitle school institution publisher organization howpublished'.split(
  ' ',
);

/** A URL or DOI is not TeX, though some programs escape it as if it were. */
function verbatim(value = ''): string {
  return scrub(
    value.replace(/\\url|\{?\\textunderscore ?\}?|\\(?=[_%&#~$])|[{}\s]/g, (part) =>
      part.includes('under') ? '_' : '',
    ),
  );
}

function urlOf({ url, eprint, archiveprefix, eprinttype }: BibEntry['fields']): string {
  const isArxiv = eprint && /arxiv/i.test(archiveprefix ?? eprinttype ?? '');
  return verbatim(url || (isArxiv ? `https://arxiv.org/abs/${eprint}` : ''));
}

function toReference({ line, type, key, fields }: BibEntry, parent: BibEntry['fields'] = {}): Reference {
  const inherited: BibEntry['fields'] = {
    ...parent,
    booktitle: parent.booktitle ?? parent.title ?? '',
    ...fields,
  };
  const names = texNames(fields.author || inherited.editor).map((name) => (name === 'others' ? ET_AL : name));
  const authors = names.length > MOST_AUTHORS ? [...names.slice(0, MOST_AUTHORS), ET_AL] : names;
  const title = [texText(fields.title), texText(fields.subtitle)].filter(Boolean).join(': ');
  const year = /\d{4}/.exec(`${inherited.date} ${inherited.year}`)?.[0] ?? texText(inherited.year);
  const url = urlOf(fields);
  const madeKey = (): string =>
    `${familyOf(authors[0] ?? '')}${year}${title.split(' ', 3).join('')}`
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, '');
  return {
    line,
    key: scrub(key).normalize('NFC') || madeKey(),
    title,
    abstract: texText(fields.abstract),
    remark: texText(fields.annotation || fields.annote || fields.comment),
    files: [fields.file, fields.pdf].filter(Boolean).join(';'),
    fields: {
      entry_type: type,
      authors,
      year,
      venue: texText(VENUES.map((name) => inherited[name]).find(Boolean)),
      edition: texText(inherited.edition),
      volume: texText(inherited.volume),
      number: texText(inherited.number),
      pages: texText(fields.pages),
      isbn: texText(inherited.isbn),
      doi: bareDoi(verbatim(fields.doi)) || (/\/\/(?:dx\.)?doi\.org\//.test(url) ? bareDoi(url) : ''),
      url,
      keywords: texText(fields.keywords)
        .split(/[,;，；]/)
        .flatMap((word) => word.trim() || []),
      reading: fields.readstatus ? readingOf(fields.readstatus) : '',
    },
  };
}

export function* readBib(text: string): Generator<void, { references: Reference[]; unread: Unread[] }> {
  const entries: BibEntry[] = [];
  const unread: Unread[] = [];
  for (const entry of bibEntries(text)) {
    if (entry && 'reason' in entry) unread.push(entry);
    else if (entry) entries.push(entry);
    yield;
  }
  const byKey = new Map(entries.map(({ key, fields }) => [key.toLowerCase(), fields]));
  const references: Reference[] = [];
  for (const entry of entries) {
    const parent = entry.fields.crossref?.trim().toLowerCase();
    const reference = toReference(entry, parent ? byKey.get(parent) : undefined);
    if (reference.title === '') unread.push({ line: entry.line, key: entry.key, reason: 'no-title' });
    else references.push(reference);
    yield;
  }
  return { references, unread };
}
