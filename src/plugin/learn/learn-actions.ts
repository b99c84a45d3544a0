/** What the palette, the editor's menu and the panel all offer. */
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
      const pathOf = (number: number): string => `Anki ${localDay(vault.host.now())}${number > 0 ? ` ${number}` : ''}.txt`;
      let number = 0;
      while (await files.stat(pathOf(number))) number++;
      await files.write(pathOf(number), text);
      return { count, path: pathOf(number) };
    },
    ({ count, path }) => ({ text: strings().review.exported(count, path) }),
  );
}
