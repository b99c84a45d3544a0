/** Reads the notation file as pairs of a symbol and its meaning. */
import { blankRegions } from '../text/scanner';

const HEADING = /^#{1,6} /;
const REJECTED = /reject|否决|弃用/i;
/** A table row, or a line such as "- $X$: meaning". Formulas are masked first, since they hold bars and colons. */
const PAIR = /^(\s*(?:\||[-*+] )?)([^|:：=—]+)([|:：=—])([^|;；]+)/;

export function notationPairs(body: string): string[][] {
  const lines = body.split('\n');
  const masked = blankRegions(body).split('\n');
  let isRejected = false;
  return lines.flatMap((line, at) => {
    if (HEADING.test(line)) isRejected = REJECTED.test(line);
    const match = PAIR.exec(
      masked[at]!.replace(/ /g, (space, column: number) => (line[column] === ' ' ? space : '_')),
    );
    const isHeader =
      /^[\s|:]*-[-\s|:]*$/.test(lines[at + 1] ?? '') || /^[-\s|:]*$|^\s*(?:[#>]|<!--)/.test(line);
    if (!match || isRejected || isHeader) return [];
    const [whole, lead = '', symbol = ''] = match;
    const end = lead.length + symbol.length;
    const meaning = line.slice(end + 1, whole.length).replace(/[(（][^()（）$]*[)）]/g, '');
    return [[line.slice(lead.length, end).trim(), meaning.trim()]];
  });
}
