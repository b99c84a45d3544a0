/** The question and the answer that a card makes, with no model. */
import { readStrategy } from '../../cards/card';
import { sectionOf, statementOf } from '../../cards/document';
import { documentOf } from '../../cards/look-up';
import { foldName } from '../../files/paths';
import type { Entry } from '../../recall/entry';
import { plainText } from '../../text/excerpt';
import type { Vault } from '../../vault';
import { quoteOf } from '../concepts/quotes';
import { clozeOf, type Cloze } from './cloze';
import { noteBehind } from './items';
import { readable } from './readable';

export interface Faces {
  question: string;
  answer: string;
  /** The answer is the question with its gaps filled, and takes its place. */
  isCloze: boolean;
  /** The section that the card was made from, if its note no longer has it. */
  lostHeading?: string;
}

export async function facesOf(vault: Vault, entry: Entry): Promise<Faces> {
  const { note = entry, heading = '' } = noteBehind(vault, entry) ?? {};
  const document = await documentOf(vault, note.path);
  if (note !== entry) {
    const section = sectionOf(document, heading);
    const lost = section === null && heading !== '' && { lostHeading: heading };
    return {
      question: entry.title,
      answer: readable(section ?? statementOf(document)),
      isCloze: false,
      ...lost,
    };
  }
  const { title, fields } = document;
  const statement = readable(statementOf(document));
  const cloze = clozeOf(statement);
  if (cloze) {
    const lead = isBetterUnsaid(title, cloze) ? '' : `${title}\n\n`;
    return { question: lead + cloze.question, answer: lead + cloze.answer, isCloze: true };
  }
  const quote = entry.kind === 'sticking-point' ? (await quoteOf(vault, entry))?.text : undefined;
  const moves =
    entry.kind === 'strategy' ? readStrategy(fields).moves.map((move, at) => `${at + 1}. ${move}`) : [];
  return {
    question: quote && quote !== title ? `${title}\n\n${quote.replace(/^/gm, '> ')}` : title,
    answer: [moves.join('\n'), statement].filter(Boolean).join('\n\n'),
    isCloze: false,
  };
}

/** A title that was cut from the passage only repeats it, and one that holds a gap's words gives it away. */
function isBetterUnsaid(title: string, { question, answer, gaps }: Cloze): boolean {
  const bare = (text: string): string => foldName(text).replace(/[^\p{L}\p{N}]+/gu, '');
  return (
    [question, answer].some((side) => bare(plainText(side)).startsWith(bare(title))) ||
    gaps.map(bare).some((gap) => gap !== '' && bare(title).includes(gap))
  );
}
