/** The cards that count: neither archived nor replaced. */
import type { Entry } from '../recall/entry';
import type { Vault } from '../vault';
import { isRetired } from './card';
import type { CardKind } from './layers';

export function isInUse({ card, archived }: Entry): boolean {
  return card !== undefined && !archived && !isRetired(card);
}

export function cardsInUse({ catalog }: Vault, wanted: CardKind): Entry[] {
  return catalog.index.all().filter((entry) => entry.kind === wanted && isInUse(entry));
}
