/**
 * The words in which a sticking point arose. A card keeps only their place in a conversation, so that erasing the
 * message erases the quotation. A note may be edited, so its words are copied.
 */
import { asText, field } from '../../cards/field-value';
import { linkGraph } from '../../cards/link-graph';
import { documentOf, existingFile } from '../../cards/look-up';
import { LemmaError } from '../../errors';
import { splitTurn } from '../../files/paths';
import type { Entry } from '../../recall/entry';
import { readTurns, turnText } from '../../sessions/turn-format';
import type { NewMemory } from '../../store/new-card';
import { excerpt } from '../../text/excerpt';
import { findLinks } from '../../text/links';
import { escapedForRegExp } from '../../text/patterns';
import { lineNumber, type Span } from '../../text/scanner';
import type { Vault } from '../../vault';

export interface Quotation {
  text: string;
  path: string;
  line: number;
}

const WIDTH = 240;
const LONGEST = 2000;

function spanOf(words: string, text: string): Span | null {
  const found = new RegExp(words.trim().split(/\s+/).map(escapedForRegExp).join('\\s*'), 'i').exec(text);
  return found && { start: found.index, end: found.index + found[0].length };
}

/** The fields by which a new card will quote `source`. Words that are not there are refused. */
export async function placeQuote(
  vault: Vault,
  source: string,
  quote: string,
): Promise<Pick<NewMemory, 'source' | 'quote' | 'quoteSpan'>> {
  const { file, turn: id } = splitTurn(source);
  const path = await existingFile(vault, file);
  if (!path || quote.trim() === '') return { source: [source] };
  if (quote.length > LONGEST)
    throw new LemmaError('too_large', `The quotation is over the limit of ${LONGEST} characters.`);
  const { text, bodyStart } = await documentOf(vault, path);
  const turns = readTurns(text).sort((a, b) => Number(b.id === id) - Number(a.id === id));
  for (const turn of turns) {
    const span = spanOf(quote, turnText(text, turn));
    if (span) return { source: [`${path}#${turn.id}`], quoteSpan: `${span.start}-${span.end}` };
  }
  const span = turns.length === 0 && spanOf(quote, text.slice(bodyStart));
  if (span) return { source: [source], quote: text.slice(bodyStart + span.start, bodyStart + span.end) };
  throw new LemmaError('not_quoted', `Those words are not in ${path}. Quote them exactly.`, { path });
}

export async function quoteOf(vault: Vault, entry: Entry): Promise<Quotation | null> {
  const { target = '', heading = '' } = findLinks(entry.card!.source)[0] ?? {};
  const path = linkGraph(vault).resolve(target, entry.path);
  if (!path) return null;
  const [{ fields }, { text }] = [await documentOf(vault, entry.path), await documentOf(vault, path)];
  const turns = readTurns(text);
  const turn = turns.find(({ id }) => id === heading);
  if (turn) {
    const [, start, end] = /^(\d+)-(\d+)$/.exec(asText(field(fields, 'quote_span'))) ?? [];
    const said = turnText(text, turn);
    return {
      text: said.slice(Number(start), Number(end)) || excerpt(said, 0, WIDTH),
      path,
      line: lineNumber(text, turn.anchor),
    };
  }
  const quote = turns.length === 0 ? asText(field(fields, 'quote')) : '';
  return quote === '' ? null : { text: quote, path, line: lineNumber(text, spanOf(quote, text)?.start ?? 0) };
}
