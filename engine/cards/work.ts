/** The meaning of a source card's fields. */
import { foldName } from '../files/paths';
import { asKeyword, asList, asText, asTexts, field, type Fields, type FieldValue } from './field-value';

export const READINGS = ['unread', 'reading', 'skimmed', 'read'] as const;
export type Reading = (typeof READINGS)[number];
export const ET_AL = 'et al.';

export interface Work {
  /** Its citation key, then any others that it was imported under. */
  keys: string[];
  doi: string;
  /** Without its version. */
  arxiv: string;
  /** Family names. */
  authors: string[];
  year: string;
  venue: string;
  volume: string;
  pages: string;
  reading: Reading;
  /** Link targets, or empty. */
  pdf: string;
  fullText: string;
}

const SPELLINGS: [Reading, RegExp][] = [
  ['reading', /^(?:reading|in-progress|在读)$/],
  ['skimmed', /^(?:skimmed|略读)$/],
  ['read', /^(?:read|done|finished|已读)$/],
];

export function readingOf(value: FieldValue): Reading {
  return SPELLINGS.find(([, spelling]) => spelling.test(asKeyword(value)))?.[0] ?? 'unread';
}

/** Without its resolver or label. DOIs ignore case. */
export function bareDoi(text: string): string {
  return /10\.\d{4,9}\/\S+/.exec(text.replace(/%2f/gi, '/'))?.[0].toLowerCase() ?? '';
}

export function arxivIn(fields: Fields): string {
  const places = ['doi', 'url', 'venue'].map((key) => asText(field(fields, key)));
  const id = /arxiv(?:\.org\/(?:abs|pdf)\/|[.:] ?)(\d{4}\.\d{4,5}|[a-z-]+\/\d{7})/i.exec(places.join('\n'));
  return id?.[1]!.toLowerCase() ?? '';
}

export function namesIn(fields: Fields): string[] {
  return asList(field(fields, 'authors'), /;| and /);
}

export function familyOf(name: string): string {
  return name.split(',')[0]!;
}

/** `key`, `@key` or `[@key]`, in any letter case. */
export function foldKey(typed: string): string {
  return foldName(typed.trim().replace(/^\[@(.*)\]$|^@/, '$1'));
}

export function readWork(fields: Fields): Work {
  const text = (key: string): string => asText(field(fields, key));
  const target = (key: string): string => text(key).replace(/^\[\[(.*?)(?:\|.*)?\]\]$/, '$1');
  return {
    keys: [...asTexts(field(fields, 'citekey')), ...asList(field(fields, 'other_keys'))],
    doi: bareDoi(text('doi')),
    arxiv: arxivIn(fields),
    authors: namesIn(fields).map(familyOf),
    year: text('year'),
    venue: text('venue'),
    volume: text('volume'),
    pages: text('pages'),
    reading: readingOf(field(fields, 'reading')),
    pdf: target('pdf'),
    fullText: target('full_text'),
  };
}

/** "Levin et al. 2009". */
export function byline({ authors, year }: Work): string {
  const names = authors.length > 2 || authors[1] === ET_AL ? `${authors[0]} ${ET_AL}` : authors.join(', ');
  return [names, year].filter(Boolean).join(' ');
}
