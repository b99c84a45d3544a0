/** Writes a new card and its index line. Whether it may be written is for the caller to decide. */
import { isInUse } from '../cards/in-use';
import type { CardKind } from '../cards/layers';
import type { Vault } from '../vault';
import type { Draft } from './draft';
import type { Actor } from './history';
import { addIndexLine, beginIndex } from './index-lines';
import { MEMORY_TYPES, newCardName, newCardText, type CardLinks, type CheckedMemory } from './new-card';

export async function createCard(
  vault: Vault,
  draft: Draft,
  request: CheckedMemory,
  links: CardLinks,
  origin: Actor,
): Promise<string> {
  const kind = MEMORY_TYPES[request.type][0] as CardKind;
  const { id, pathInRoot } = newCardName(kind, request.title);
  const path = await draft.freePath(vault.layout.inRoot(pathInRoot));
  await draft.write(path, newCardText(request.tried?.id ?? id, request, links, origin, draft.now));
  await beginIndex(draft, vault.layout, kind, () =>
    vault.catalog.index.all().filter((entry) => entry.kind === kind && isInUse(entry)),
  );
  await addIndexLine(draft, vault.layout, kind, path, request.title, request.type);
  if (origin === 'model')
    await vault.log.append(draft, 'written-by-model', request.tried?.id ?? id, { once: '' });
  return path;
}
