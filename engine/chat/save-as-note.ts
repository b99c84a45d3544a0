import { titleFrom } from '../sessions/episode';
import type { Receipt } from '../store/store';
import type { Vault } from '../vault';
import { withDollarMaths } from './reply-text';
import { isPortable } from '../files/paths';

/** At the top of the vault, named after the question. It never overwrites. */
export function saveAsNote(vault: Vault, question: string, answer: string): Promise<Receipt> {
  const name = titleFrom(question)
    .replace(/[\s\\/<>:"|?*#^[\]$.…]+/g, ' ')
    .trim();
  return vault.store.commit('create', 'user', async (draft) => {
    const path = await draft.freePath(
      `${/^(?:agents|claude|)$/i.test(name) || !isPortable(name) ? `Chat ${name}`.trim() : name}.md`,
    );
    await draft.write(path, `${withDollarMaths(answer).trim()}\n`);
    return { path, message: `Created ${path}.` };
  });
}
