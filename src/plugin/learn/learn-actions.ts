/** What the palette, the editor's menu and the panel all offer. */
import { firstFreePath } from '../../../engine/files/free-path';
import { ankiText } from '../../../engine/learning/review/anki';
import { addToReview } from '../../../engine/learning/review/enrol';
import { localDay } from '../../../engine/text/dates';
import type { MemoryService } from '../memory-service';
import { strings } from '../strings';

export function putInReview(memory: MemoryService, path: string): Promise<unknown> {
  return memory.act(
    (vault) => addToReview(vault, path),
    (receipt) => ({ text: strings().review.added, receipt }),
  );
}

/** The file goes in the vault, which is the one place that a phone lets a plugin write. */
export function exportForAnki(memory: MemoryService): Promise<unknown> {
  return memory.act(
    async (vault) => {
      const { text, count } = await ankiText(vault);
      const { files } = vault.host;
      const path = await firstFreePath(
        (clashes) => `Anki ${localDay(vault.host.now())}${clashes === 0 ? '' : ` ${clashes}`}.txt`,
        (wanted) => files.stat(wanted),
      );
      await files.write(path, text);
      return { count, path };
    },
    ({ count, path }) => ({ text: strings().review.exported(count, path) }),
  );
}
