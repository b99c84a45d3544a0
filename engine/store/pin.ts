import { readDocument } from '../cards/document';
import { isCardKind } from '../cards/layers';
import { LemmaError } from '../errors';
import { placeIn } from '../recall/entry';
import type { Vault } from '../vault';
import type { Receipt } from './store';

/** A pinned card is in every briefing, and is held when forgetting. */
export function setPinned(vault: Vault, typedPath: string, pinned: boolean): Promise<Receipt> {
  return vault.store.commit(pinned ? 'pin' : 'unpin', 'user', async (draft) => {
    const path = await vault.layout.admit(typedPath);
    const text = await draft.require(path);
    if (!isCardKind(placeIn(vault.layout.root, path)?.kind ?? 'note'))
      throw new LemmaError('not_a_card', `${path} is not a memory card.`, { path });
    await draft.setFields(path, [[['pinned'], pinned]]);
    return {
      path,
      message: `"${readDocument(path, text).title}" is ${pinned ? 'pinned' : 'no longer pinned'}.`,
    };
  });
}
