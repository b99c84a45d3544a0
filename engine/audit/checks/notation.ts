/** One symbol with two meanings, or two symbols for one meaning, among the notation in force. */
import { normalStatement } from '../../store/likeness';
import { blankRegions } from '../../text/scanner';
import { type Spotted } from '../finding';
import { groupBy } from '../../group-by';
import type { Survey } from '../survey';

interface Convention {
  line: number;
  symbol: string;
  meaning: string;
}

const NOT_IN_FORCE = /候选|否决|历史|candidate|rejected|history|revision/i;
const SYMBOL = String.raw`(\$[^$]+\$|\x60[^\x60]+\x60)`;
const TABLE_ROW = new RegExp(String.raw`^\s*\|\s*(?:${SYMBOL}|([^|]+?))\s*\|((?:\$[^$]*\$|[^|$])+)`);
const LIST_ITEM = new RegExp(
  String.raw`^\s*[-*+]\s+(?:[^$\x60:：]*[:：]\s*)?${SYMBOL}\s*(?:[:：=—–-]|表示|是|means|denotes|is|stands for)\s*(.+)`,
);
const RULE = /^\s*\|[\s:|-]+$/;

function conventionsOf(text: string): Convention[] {
  const lines = blankRegions(text, ({ kind }) => kind === 'fence' || kind === 'comment').split('\n');
  let isInForce = true;
  return lines.flatMap((line, at) => {
    if (/^#{1,2} /.test(line)) isInForce = !NOT_IN_FORCE.test(line);
    if (!isInForce || RULE.test(line) || RULE.test(lines[at + 1] ?? '')) return [];
    const [symbol, said] = (TABLE_ROW.exec(line) ?? LIST_ITEM.exec(line))?.slice(1).filter(Boolean) ?? [];
    const meaning = said?.replace(/\s*\(\[\[.*\]\]\)\s*$/, '').trim();
    return symbol && meaning ? { line: at + 1, symbol, meaning } : [];
  });
}

export function* notationClashes({ texts, vault }: Survey): Generator<Spotted> {
  const path = vault.layout.inRoot('memory/notation.md');
  const conventions = conventionsOf(texts.get(path) ?? '');
  const symbolOf = ({ symbol }: Convention): string => symbol.replace(/[\s$`{}]/g, '');
  const meaningOf = ({ meaning }: Convention): string => normalStatement(meaning);
  for (const [same, differing] of [
    [symbolOf, meaningOf],
    [meaningOf, symbolOf],
  ] as const) {
    for (const group of groupBy(conventions, same).values()) {
      if (new Set(group.map(differing)).size < 2) continue;
      const evidence = group.map(({ symbol, meaning }) => `${symbol}: ${meaning}`).join('; ');
      yield { check: 'notation-clash', path, line: group[1]!.line, evidence };
    }
  }
}
