import type { Vault } from '../vault';

/** Counts a model's reading or citing of cards, once a session. Listing and browsing never call this. */
export async function recordUses(vault: Vault, paths: readonly string[], session: string): Promise<void> {
  await vault.ensureFresh();
  const ids = new Set(paths.flatMap((path) => vault.catalog.index.get(path)?.card?.id ?? []));
  if (ids.size === 0) return;
  await vault.store.transact(async (draft) => {
    for (const id of ids) await vault.log.append(draft, 'used', id, { once: session });
  });
}
