import { readFrontMatter } from '../cards/frontmatter';
import { malformed } from '../cards/frontmatter-edit';
import { isMachinery } from '../cards/layers';
import { changedMeanwhile, LemmaError } from '../errors';
import { within } from '../files/paths';
import { digest } from '../files/text-file';
import { keepingLineEndings } from '../text/lines';
import type { Vault } from '../vault';
import type { Receipt } from './store';

/** Saves the user's edit of a whole memory file, unless the file has moved on from the revision they saw. */
export function saveText(vault: Vault, typedPath: string, expect: string, edited: string): Promise<Receipt> {
  const { layout } = vault;
  return vault.store.commit('edit', 'user', async (draft) => {
    const path = await layout.admit(typedPath);
    const inRoot = within(layout.root, path);
    if (inRoot === null || isMachinery(inRoot)) {
      throw new LemmaError('read_only', `${path} is not memory that can be edited here.`, { path });
    }
    const text = await draft.require(path);
    if (digest(text) !== expect) throw changedMeanwhile(path);
    const saved = keepingLineEndings(text, edited);
    const [fault] = readFrontMatter(saved).faults;
    if (fault && readFrontMatter(text).faults.length === 0) throw malformed(path, fault);
    await vault.erasures.allow(draft, path, saved);
    await draft.write(path, saved);
    return { path, message: `Saved ${path}.` };
  });
}
