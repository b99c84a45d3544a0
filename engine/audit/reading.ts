/** What the checks need from the text of one file. It is kept between audits, and the text is not. */
import { hooked, readStrategy } from '../cards/card';
import { readDocument, statementOf, type Document } from '../cards/document';
import { asFields, asKeyword, asText, asTexts, field } from '../cards/field-value';
import { readFrontMatter } from '../cards/frontmatter';
import { findReferences, type Reference } from '../sessions/statements/find-references';
import { termsOf } from '../store/likeness';
import { findLinks } from '../text/links';
import { blankRegions, lineNumber, regionAround, type Span } from '../text/scanner';
import { maskSecrets, SECRET_MASK } from '../text/secrets';
import { LINE_END } from '../text/line-ends';

export interface Quote {
  line: number;
  text: string;
}

export interface CardReading {
  /** Whether a field can be set without harm to the rest. */
  isEditable: boolean;
  faultyLine: string;
  strays: Quote[];
  garbled: Quote | undefined;
  links: Quote[];
  related: string;
  cited: (Reference & Quote)[];
  /** From `origin`, or a strategy's `provenance`. */
  origin: string;
  declaredOrigin: string;
  verifiedBy: string;
  bodyLines: number;
  moves: number;
  statement: string;
  /** Equal wherever the normal forms of two statements are, and far cheaper to make. */
  gist: string;
  pattern: string;
  techniques: string[];
  hookTerms: number[];
}

const LINK_FIELDS = ['source', 'related', 'depends_on', 'related_theorems', 'related_notes', 'duplicate_of'];
/** Each key goes with the shape of its value, so that prose such as "uses: compactness" stays. */
const STRAY =
  /^[ \t]*(?:(?:uses|gain|harmed|success_rate): *-?[\d.]+|last_(?:used|wrong|not_applicable): *["']?[\d-]*["']?|duplicate_of: *["']?\[\[.*\]\]["']?|needs_review: *(?:true|false)|verified: *(?:single-source|cross-referenced|user-confirmed)|verified_by: *(?:user|none)|status: *(?:active|superseded|candidate))[ \t]*(?:\r\n?|\n|$)/gm;
/** What is left of `\frac`, `\beta`, `\alpha`, `\vec`, `\theta` or `\rho` after JSON or YAML read it as an escape. */
const GARBLED =
  /[^\P{Cc}\t\r\n][a-z]+|\t(?:heta|imes|ilde|ext\{|frac)|\r(?:ho|ight|angle)(?![a-z])|\rightarrow/u;
/** `k[[x]]` is a ring, typed without dollar signs. */
const POWER_SERIES = /\b[A-Za-z]\[\[[a-zA-Z][,\w ]{0,6}\]\]/g;
export const ATTACHMENT = /\.(?!md$)[a-z][a-z\d]{1,4}$/i;

export const gistOf = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s.。]+/g, '');

function quoteAt(text: string, at: number): Quote {
  const line = lineNumber(text, at);
  return { line, text: text.split(LINE_END, line).at(-1)!.trim() };
}

function straySpans({ text, bodyStart, regions }: Document): Span[] {
  if (bodyStart <= 1) return [];
  // Writers left strays above or below the text. Between its lines, one is part of the text.
  const isProse = (part: string): boolean => /^[ \t]*[^\s#]/m.test(part.replace(STRAY, ''));
  return [...text.slice(bodyStart).matchAll(STRAY)]
    .map((match) => ({ start: bodyStart + match.index, end: bodyStart + match.index + match[0].length }))
    .filter(({ start }) => !regionAround(regions, start))
    .filter(({ start, end }) => !(isProse(text.slice(bodyStart, start)) && isProse(text.slice(end))));
}

export function withoutStrays(document: Document): string {
  return straySpans(document).reduceRight(
    (text, { start, end }) => text.slice(0, start) + text.slice(end),
    document.text,
  );
}

/** The first line with a secret, masked. */
export function findSecret(text: string): Quote | undefined {
  const masked = maskSecrets(text);
  if (masked === text) return undefined;
  let at = 0;
  while (masked[at] === text[at]) at++;
  const before = masked
    .slice(Math.max(0, at - 40), at)
    .split(LINE_END)
    .at(-1)!;
  return { line: lineNumber(text, at), text: before + SECRET_MASK };
}

export function readCardText(path: string, text: string, faultLine: number | undefined): CardReading {
  const document = readDocument(path, text);
  const { fields, bodyStart } = document;
  const strays = straySpans(document);
  const clean = strays.length > 0 ? readDocument(path, withoutStrays(document)) : document;
  const body = clean.text.slice(bodyStart);
  const lineOf = (part: string): number => lineNumber(text, Math.max(0, text.indexOf(part)));

  const linkFields = LINK_FIELDS.map((key) => asText(field(fields, key))).join(' ');
  const links = findLinks(
    body.includes('[[') ? `${linkFields}\n${blankRegions(body).replace(POWER_SERIES, '')}` : linkFields,
  );
  const targets = [...new Set(links.map(({ target }) => target))].filter(Boolean);
  const citing = `${asText(field(fields, 'source'))}\n${body}`;
  const cited = (/\S\.[a-z]/i.test(citing) ? findReferences(citing) : []).filter(
    ({ kind, target }) => kind === 'path' || (kind === 'wikilink' && ATTACHMENT.test(target)),
  );
  const hook = asFields(field(fields, 'hook'));
  const [pattern, techniques] = [asText(field(hook, 'pattern')), asTexts(field(hook, 'techniques'))];
  const statement = statementOf(clean);
  const inText = GARBLED.exec(text);
  const inFields = text.includes('"') ? GARBLED.exec(asText(fields))?.[0] : undefined;
  return {
    isEditable: faultLine === undefined || readFrontMatter(text).faults.length === 0,
    faultyLine: faultLine === undefined ? '' : text.split(LINE_END, faultLine).at(-1)!.trim(),
    strays: strays.map(({ start }) => quoteAt(text, start)),
    garbled: inText
      ? quoteAt(text, inText.index)
      : inFields === undefined
        ? undefined
        : quoteAt(text, Math.max(0, text.indexOf(inFields.slice(1)))),
    links: targets.map((target) => ({ text: target, line: lineOf(`[[${target}`) })),
    related: asText(field(fields, 'related')),
    cited: cited.map((reference) => ({
      ...reference,
      ...quoteAt(text, Math.max(0, text.indexOf(reference.target))),
    })),
    origin: asKeyword(field(fields, 'origin') ?? field(fields, 'provenance')),
    declaredOrigin: asKeyword(field(fields, 'origin')),
    verifiedBy: asKeyword(hooked(fields, 'verified_by')),
    bodyLines: body.match(/^[ \t]*\S/gm)?.length ?? 0,
    moves: field(fields, 'strategies') ? readStrategy(fields).moves.length : 0,
    statement,
    gist: gistOf(statement),
    pattern,
    techniques,
    hookTerms: [...termsOf([pattern, ...techniques].join(' ; ').replace(/[_-]/g, ' '))],
  };
}
