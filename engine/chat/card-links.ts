/** `obsidian://` links for chats outside the sidebar. They name a card by its id, so they outlast restarts and moves. */
import type { Entry } from '../recall/entry';
import type { Vault } from '../vault';
import { pathsIn } from './used-files';

export const LINK_ACTION = 'lemma-memory';
export const LINK_VERDICTS = ['confirm', 'wrong'] as const;

/** To follow a tool's answer. Empty if it names no card. */
export function cardLinks({ catalog, host }: Vault, data: object): string {
  const encoded = (text: string): string =>
    encodeURIComponent(text).replace(/[()]/g, (mark) => (mark === '(' ? '%28' : '%29'));
  const name = host.folder?.split(/[\\/]/).at(-1);
  const lines = [...new Set(pathsIn(data))].flatMap((path) => {
    const id = catalog.index.get(path)?.card?.id;
    return id
      ? `- ${path}: obsidian://${LINK_ACTION}?${name ? `vault=${encoded(name)}&` : ''}card=${encoded(id)}`
      : [];
  });
  if (lines.length === 0) return '';
  return `\nLinks that open these cards. For the user's feedback, add &verdict=confirm or &verdict=wrong.\n${lines.join('\n')}`;
}

export async function linkedCard(vault: Vault, id: string): Promise<Entry | undefined> {
  await vault.refreshMemory();
  const named = vault.catalog.index.all().filter(({ card }) => card?.id === id);
  return named.find(({ archived }) => !archived) ?? named[0];
}
