/** The file port on a phone or tablet, where Obsidian's adapter is the only way to the disk. */
import type { DataAdapter } from 'obsidian';
import { nameOf, parentOf } from '../../engine/files/paths';
import type { FilePort, FileStat, Listing } from '../../engine/files/port';
import { Queue } from '../../engine/files/queue';

/** Bytes cross to the disk as Base64, and a whole index at once would freeze the screen. */
const PIECE = 128 * 1024;

interface Times {
  size: number;
  mtime: number;
}

export class AdapterFiles implements FilePort {
  /** The adapter's rename cannot replace a file. The journal and history make up for it. */
  readonly writesAtomically = false;
  private readonly writers = new Queue();

  /** `knownStat` answers from Obsidian's own list of files, which saves a call across the bridge. */
  constructor(
    private readonly adapter: DataAdapter,
    private readonly knownStat: (path: string) => Times | undefined,
  ) {}

  async list(folder: string): Promise<Listing | null> {
    try {
      const { files, folders } = await this.adapter.list(folder || '/');
      return { files: files.map(nameOf), folders: folders.map(nameOf), links: [] };
    } catch (error) {
      if ((await this.adapter.stat(folder || '/'))?.type === 'folder') throw error;
      return null;
    }
  }

  async stat(path: string): Promise<FileStat | null> {
    const stat = await this.adapter.stat(path);
    return stat?.type === 'file' ? toStat(stat) : null;
  }

  statListed(paths: readonly string[]): Promise<(FileStat | null)[]> {
    return Promise.all(
      paths.map(async (path) => {
        const known = this.knownStat(path);
        return known ? toStat(known) : this.stat(path).catch(() => null);
      }),
    );
  }

  async read(path: string): Promise<Uint8Array | null> {
    try {
      return new Uint8Array(await this.adapter.readBinary(path));
    } catch (error) {
      if (await this.stat(path)) throw error;
      return null;
    }
  }

  async write(path: string, data: string | Uint8Array): Promise<void> {
    await this.makeFolder(parentOf(path));
    if (typeof data === 'string') return this.adapter.write(path, data);
    const piece = (start: number): ArrayBuffer => new Uint8Array(data.subarray(start, start + PIECE)).buffer;
    await this.adapter.writeBinary(path, piece(0));
    for (let start = PIECE; start < data.length; start += PIECE)
      await this.adapter.appendBinary(path, piece(start));
  }

  async remove(path: string): Promise<void> {
    if (await this.stat(path)) await this.adapter.remove(path);
  }

  async removeFolder(folder: string): Promise<void> {
    if (await this.adapter.exists(folder)) await this.adapter.rmdir(folder, true);
  }

  async moveFolder(from: string, to: string): Promise<void> {
    await this.makeFolder(parentOf(to));
    await this.adapter.rename(from, to);
  }

  exclusive<T>(work: () => Promise<T>): Promise<T> {
    return this.writers.run(work);
  }

  private async makeFolder(folder: string): Promise<void> {
    if (folder === '' || (await this.adapter.exists(folder))) return;
    await this.makeFolder(parentOf(folder));
    await this.adapter.mkdir(folder).catch(async (error: unknown) => {
      // The cache is written outside the lock, so two writers can race to make the root.
      if (!(await this.adapter.exists(folder))) throw error;
    });
  }
}

function toStat({ size, mtime }: Times): FileStat {
  return { size, modified: mtime, stamp: mtime };
}
