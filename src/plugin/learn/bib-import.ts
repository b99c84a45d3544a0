/** An import and its outcome. They outlast the section, since a large one takes a while. */
import { checkSize } from '../../../engine/files/text-file';
import {
  BIB_LIMIT,
  importBib,
  type Imported,
  type ImportOptions,
} from '../../../engine/learning/literature/import';
import type { Receipt } from '../../../engine/store/store';
import type { MemoryService } from '../memory-service';
import { strings } from '../strings';

export interface BibFile {
  name: string;
  size: number;
  read: () => Promise<ArrayBuffer>;
}

export class BibImport {
  isChoosing = false;
  running: BibFile | null = null;
  /** The share of the cards that is written, once writing has begun. */
  written: number | undefined;
  last: { file: BibFile; result: Receipt & Imported } | null = null;

  constructor(private readonly memory: MemoryService) {}

  get inVault(): BibFile[] {
    const { vault } = this.memory.app;
    return vault
      .getFiles()
      .filter(({ extension }) => extension.toLowerCase() === 'bib')
      .sort((a, b) => b.stat.mtime - a.stat.mtime)
      .map((file) => ({
        name: file.path,
        size: file.stat.size,
        read: () => vault.adapter.readBinary(file.path),
      }));
  }

  choose(isChoosing: boolean): void {
    this.isChoosing = isChoosing;
    this.memory.announce();
  }

  async run(file: BibFile, options?: ImportOptions): Promise<void> {
    if (this.running) return;
    this.running = file;
    this.written = undefined;
    const progress = (done: number, total: number): void => {
      const share = Math.floor((20 * done) / total) / 20;
      if (share === this.written) return;
      this.written = share;
      this.memory.announce();
    };
    this.choose(false);
    const result = await this.memory.act(
      async (vault) => {
        checkSize(file.name, file.size, BIB_LIMIT);
        return importBib(vault, file.name, new Uint8Array(await file.read()), { ...options, progress });
      },
      (receipt) => ({
        text: strings().library.sources.imported(receipt),
        receipt: receipt.added + receipt.updated > 0 ? receipt : undefined,
      }),
    );
    this.running = null;
    this.last = result && { file, result };
    this.memory.announce();
  }

  dismiss(): void {
    this.last = null;
    this.memory.announce();
  }
}
