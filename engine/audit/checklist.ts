/** The last audit, for the model: which memories to doubt. Tidying is the user's business, and is left out. */
import { defused } from '../briefing/fence';
import { fitItems, type Section } from '../briefing/fit';
import type { Vault } from '../vault';
import { dismissalOf, type CheckId } from './finding';
import { readLedger } from './ledger';

const NAME = 'Check before relying on these';
const MOST_CHARACTERS = 1200;
/** The heading, and the fence around the briefing. */
const FRAME = 150;

const CAUTIONS: Partial<Record<CheckId, string>> = {
  'needs-review': 'marked wrong or in doubt',
  contradiction: 'another card says the opposite',
  'downstream-review': 'rests on a card that no longer holds',
  'unfinished-proof': 'lists as proved a theorem whose note is unfinished',
  'notation-clash': 'has clashing notation; ask which is meant',
  'dependency-cycle': 'its support is circular',
  weak: 'has often been wrong',
  harmed: 'was once wrong',
  'unjustified-upgrade': 'the user has not confirmed it, whatever it says',
  'unjustified-origin': 'may not be the words of the user, whatever it says',
  'missing-file': 'cites a file that is gone',
};

/** `room` is what the rest of the briefing has left. A file that has changed since the audit is passed over. */
export async function checklistSection(vault: Vault, room: number): Promise<Section> {
  const { open } = vault.layout.config.audit ? await readLedger(vault) : { open: [] };
  const lines = open
    .filter((item) => {
      const entry = vault.catalog.index.get(item.path);
      const isCurrent = entry !== undefined && entry.checksum === item.checksum;
      return (
        CAUTIONS[item.check] && isCurrent && vault.log.about('dismissed', dismissalOf(item)).length === 0
      );
    })
    .map(({ path, check }) => defused(`- ${path}: ${CAUTIONS[check]}`));
  const budget = Math.max(0, Math.min(MOST_CHARACTERS, room - FRAME));
  const section = fitItems(NAME, [...new Set(lines)], budget, 'See lemma audit.');
  return section.text.length > budget ? { ...section, text: '' } : section;
}
