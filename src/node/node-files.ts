/** The file port of the desktop plugin and the command line: atomic writes, and one lock across processes. */
import {
  constants,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  type Stats,
} from 'node:fs';
import { mkdir, readFile, rename, rm } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LemmaError, messageOf } from '../../engine/errors';
import { foldName } from '../../engine/files/paths';
import type { FilePort, FileStat, Listing } from '../../engine/files/port';

const LOCK = '.lemma-lock';
/** A holder renews its lock at half this age, so an older one belongs to a process that died. */
const STALE_LOCK_MS = 5000;
const LOCK_RETRIES = { retries: 400, factor: 1.3, minTimeout: 5, maxTimeout: 100, randomize: true };
const LONGEST_BUSY_WAIT_MS = 1000;
/** Node's types admit only the string forms, though it takes the numeric flags too. */
const NO_FOLLOW = {
  flag: (constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK) as unknown as string,
};

export class NodeFiles implements FilePort {
  readonly writesAtomically = true;
  readonly folder: string;

  /** Blocking reads are several times quicker, but would freeze a window while a cloud drive fetches a file. */
  constructor(
    folder: string,
    private readonly reads: 'blocking' | 'background',
  ) {
    this.folder = realpathSync.native(folder);
  }

  list(folder: string): Promise<Listing | null> {
    return unlessMissing(() => {
      const listing: Listing = { files: [], folders: [], links: [] };
      for (const entry of readdirSync(this.resolve(folder), { withFileTypes: true })) {
        if (entry.isFile()) listing.files.push(entry.name);
        else if (entry.isDirectory()) listing.folders.push(entry.name);
        else if (entry.isSymbolicLink()) listing.links.push(entry.name);
      }
      return listing;
    });
  }

  stat(path: string): Promise<FileStat | null> {
    return unlessMissing(() => toStat(lstatSync(this.resolve(path), { throwIfNoEntry: false })));
  }

  statListed(paths: readonly string[]): Promise<(FileStat | null)[]> {
    const stats = paths.map((path) => {
      try {
        return toStat(lstatSync(this.folder + sep + path));
      } catch {
        return null; // The caller then asks `stat`, which gives the reason.
      }
    });
    return Promise.resolve(stats);
  }

  read(path: string): Promise<Uint8Array | null> {
    const read: (file: string, options: typeof NO_FOLLOW) => Uint8Array | Promise<Uint8Array> =
      this.reads === 'blocking' ? readFileSync : readFile;
    return unlessMissing<Uint8Array>(() => read(this.resolveExisting(path), NO_FOLLOW));
  }

  async write(path: string, data: string | Uint8Array): Promise<void> {
    const file = this.resolve(path);
    const { default: writeAtomically } = await import('write-file-atomic');
    await mkdir(dirname(file), { recursive: true });
    const content = typeof data === 'string' ? data : Buffer.from(data.buffer, data.byteOffset, data.length);
    await onceFree(() => writeAtomically(file, content));
  }

  async remove(path: string): Promise<void> {
    await unlessMissing(() => onceFree(() => rm(this.resolve(path))));
  }

  async removeFolder(folder: string): Promise<void> {
    await onceFree(() => rm(this.resolve(folder), { recursive: true, force: true }));
  }

  async moveFolder(from: string, to: string): Promise<void> {
    await mkdir(dirname(this.resolve(to)), { recursive: true });
    await onceFree(() => rename(this.resolve(from), this.resolve(to)));
  }

  async exclusive<T>(work: () => Promise<T>): Promise<T> {
    const release = await this.lock();
    try {
      return await work();
    } finally {
      await release().catch(() => undefined); // A lock that was lost needs no release.
    }
  }

  private async lock(): Promise<() => Promise<void>> {
    const { default: lockfile } = await import('proper-lockfile');
    // If a suspended laptop loses the lock, the journal's last-moment check still refuses a stale write.
    const options = {
      lockfilePath: join(this.folder, LOCK),
      stale: STALE_LOCK_MS,
      onCompromised: () => undefined,
    };
    try {
      return await onceFree(() => lockfile.lock(this.folder, options)).catch((error: unknown) => {
        if (codeOf(error) !== 'ELOCKED') throw error;
        return lockfile.lock(this.folder, { ...options, retries: LOCK_RETRIES });
      });
    } catch (cause) {
      if (codeOf(cause) === 'ELOCKED') {
        throw new LemmaError(
          'locked',
          'Another program is writing to this memory. Try again when it has finished.',
        );
      }
      throw new LemmaError(
        'write_failed',
        `The vault cannot be written: ${messageOf(cause)}. Nothing was changed.`,
        { cause },
      );
    }
  }

  /** One call in place of two, for a file that is expected to be there. */
  private resolveExisting(path: string): string {
    const full = join(this.folder, path);
    try {
      if (realpathSync.native(full) === full) return full;
    } catch {
      // `resolve` tells a missing file from a broken link.
    }
    return this.resolve(path);
  }

  /** The full path, once it is certain that no part of it is a link. */
  private resolve(path: string): string {
    const full = join(this.folder, path);
    for (let existing = full; existing.length > this.folder.length; existing = dirname(existing)) {
      const stats = lstatSync(existing, { throwIfNoEntry: false });
      if (!stats) continue;
      const real = stats.isSymbolicLink() ? '' : realpathSync.native(existing);
      if (real === existing || fold(real) === fold(existing)) break;
      const message = `${path} is reached through a symbolic link, which could lead outside the vault.`;
      throw new LemmaError('outside_vault', message, { path });
    }
    return full;
  }
}

/** macOS and Windows answer with the name as stored, whichever way it was asked for. */
function fold(path: string): string {
  return process.platform === 'linux' ? path : foldName(path);
}

function toStat(stats: Stats | undefined): FileStat | null {
  // The change time catches an edit that keeps the size and resets the modification time.
  return stats?.isFile()
    ? {
        size: stats.size,
        modified: stats.mtimeMs,
        stamp: stats.mtimeMs + stats.ctimeMs + (stats.ino % 65_536),
      }
    : null;
}

function codeOf(error: unknown): string | undefined {
  return (error as { code?: string } | null)?.code;
}

async function unlessMissing<T>(attempt: () => T | Promise<T>): Promise<T | null> {
  try {
    return await attempt();
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'EISDIR'].includes(codeOf(error) ?? '')) return null;
    throw error;
  }
}

/** Windows refuses to replace or remove a file while a reader, an indexer or a virus scanner has it open. */
async function onceFree<T>(attempt: () => Promise<T>): Promise<T> {
  for (let wait = 10; ; wait *= 2) {
    try {
      return await attempt();
    } catch (error) {
      if (wait > LONGEST_BUSY_WAIT_MS || !['EPERM', 'EBUSY'].includes(codeOf(error) ?? '')) throw error;
      await sleep(wait);
    }
  }
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}
