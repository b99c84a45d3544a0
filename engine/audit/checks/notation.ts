/** One symbol with two meanings, or two symbols for one meaning, among the notation in force. */
import { NOTATION_FILE, readNotation } from '../../cards/notation';
import { clashesIn } from '../../learning/notation-clashes';
import { type Spotted } from '../finding';
import type { Survey } from '../survey';

export function* notationClashes({ texts, vault }: Survey): Generator<Spotted> {
  const path = vault.layout.inRoot(NOTATION_FILE);
  for (const group of clashesIn(readNotation(texts.get(path) ?? '').conventions)) {
    const evidence = group.map(({ symbol, meaning }) => `${symbol}: ${meaning}`).join('; ');
    yield { check: 'notation-clash', path, line: group[1]!.line, evidence };
  }
}
