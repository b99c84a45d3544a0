import type { FieldValue } from '../cards/field-value';
import { setFields, type FieldEdit } from '../cards/frontmatter-edit';
import type { CONFIG_FILE, POLICY_FILE } from '../cards/settings';
import type { Receipt } from '../store/store';
import type { Vault } from '../vault';

/** Settings live in the vault, so that the plugin, the command line and other devices all follow them. */
export function changeSettings(
  vault: Vault,
  file: typeof CONFIG_FILE | typeof POLICY_FILE,
  values: Record<string, FieldValue>,
): Promise<Receipt> {
  return vault.store.commit('settings', 'user', async (draft) => {
    const path = vault.layout.inRoot(file);
    const edits = Object.entries(values).map(([key, value]): FieldEdit => [[key], value]);
    await draft.write(path, setFields((await draft.read(path)) ?? '', edits, path));
    return { path, message: `Changed ${Object.keys(values).join(', ')} in ${path}.` };
  });
}
