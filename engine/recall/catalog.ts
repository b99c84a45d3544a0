/** Keeps the index true to the files: from the cache at first, then by sweeps and change notices. */
import { isConflictCopy, isMachinery, ROOT_MARKER } from '../cards/layers';
import { LemmaError, messageOf } from '../errors';
import { writeCacheFile } from '../files/device-state';
import { isHiddenName } from '../files/gate';
import { nameOf, within } from '../files/paths';
import type { FileStat } from '../files/port';
import { Queue } from '../files/queue';
import { checkSize, decode } from '../files/text-file';
import type { Skipped, Walk } from '../files/walk';
import { runSteps, type Host, type Progress } from '../host';
import type { Layout } from '../layout';
import { releaseWordCache } from '../text/tokenizer';
import { checksum } from './arrays';
import { describeFile, placeIn, quotesExcluded, type Entry } from './entry';
import { readIndexFile, writeIndexFile } from './index-file';
import { PassageIndex } from './passage-index';
import { withoutLoneReturns } from '../text/line-ends';

/** Below this much change, reading the changed files again at the next start beats writing the cache. */
const SAVE_AFTER_BYTES = 200_000;
const FILES_PER_STEP = 500;
const COST_OF_A_FILE = 2000;

export class Catalog {
  index = new PassageIndex();
  /** Rises with every change, so that a view knows when to look again. */
  version = 0;
  private readonly queue = new Queue();
  private readonly skippedFiles = new Map<string, Skipped>();
  private skippedFolders: Skipped[] = [];
  private loadedRoot: string | null = null;
  private sweptGate: string | null = null;
  private unsaved = 0;

  constructor(
    private readonly host: Host,
    private readonly layout: Layout,
    private readonly erasures: { signature: string; holdsErased: (path: string, text: string) => boolean },
  ) {}

  get skipped(): Skipped[] {
    const all = [...this.layout.problems, ...this.skippedFolders, ...this.skippedFiles.values()];
    return all.sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  /** Checks every file once, and reads those that changed. */
  sweep(progress?: Progress, surveyed?: Walk): Promise<void> {
    return this.queue.run(async () => {
      const found = surveyed ?? (await this.layout.survey());
      const { gate, gateVersion, root } = this.layout;
      if (this.loadedRoot !== root) await this.load();
      const skippedBefore = JSON.stringify(this.skipped);

      const paths: string[] = [];
      const stats: (FileStat | null)[] = [];
      for (let at = 0; at < found.markdown.length; at += FILES_PER_STEP) {
        await this.host.breathe();
        const some = found.markdown.slice(at, at + FILES_PER_STEP).filter((path) => this.wants(path));
        paths.push(...some);
        stats.push(...(await this.host.files.statListed(some)));
      }
      const changed: number[] = [];
      let known = 0;
      paths.forEach((path, at) => {
        const [entry, stat] = [this.index.get(path), stats[at]];
        if (entry) known++;
        if (!entry || entry.stamp !== stat?.stamp || entry.size !== stat.size) changed.push(at);
      });
      if (known < this.index.all().length) {
        const present = new Set(paths);
        for (const { path } of this.index.all()) if (!present.has(path)) this.drop(path);
      }

      this.skippedFiles.clear();
      const isVisible = ({ path }: { path: string }): boolean => gate.admits(path) || gate.admitsFolder(path);
      const links = found.links
        .filter((path) => path === root || !isHiddenName(nameOf(path)))
        .map(skippedLink);
      this.skippedFolders = [...found.unreadable, ...links].filter(isVisible);
      for (const [done, at] of changed.entries()) {
        progress?.(done, changed.length);
        await this.read(paths[at]!, () => stats[at] ?? this.host.files.stat(paths[at]!));
        await this.host.breathe();
      }
      progress?.(changed.length, changed.length);
      releaseWordCache();
      if (JSON.stringify(this.skipped) !== skippedBefore) this.version++;
      this.sweptGate = gateVersion;
    });
  }

  /** Whether a sweep has run since the exclusions last changed. */
  get isSwept(): boolean {
    return this.sweptGate === this.layout.gateVersion;
  }

  /** Reads these files again. Before the first sweep there is nothing to keep up. */
  async update(paths: readonly string[]): Promise<void> {
    await this.queue.run(async () => {
      if (this.loadedRoot === null) return;
      for (const path of paths) {
        if (this.wants(path)) await this.read(path, () => this.host.files.stat(path));
        else this.drop(path);
        await this.host.breathe();
      }
    });
  }

  /** The entry's text, or `null` if the file is no longer what was indexed. */
  async textOf(entry: Entry): Promise<string | null> {
    const text = await this.exactTextOf(entry);
    return text && withoutLoneReturns(text);
  }

  /** With its line ends as saved, which its revision depends on. */
  async exactTextOf(entry: Entry): Promise<string | null> {
    const bytes = await this.host.files.read(entry.path).catch(() => null);
    return bytes && checksum(bytes) === entry.checksum ? decode(bytes, entry.path) : null;
  }

  /** Settles the index and writes the cache, if enough has changed or anything was removed. */
  save(always = false): Promise<void> {
    return this.queue.run(async () => {
      if ((this.unsaved < SAVE_AFTER_BYTES && !always) || this.loadedRoot !== this.layout.root) return;
      const packed = await runSteps(this.host, this.index.pack());
      this.index = new PassageIndex(packed);
      // Every entry is now a copy, which nothing worked out from the old ones would know.
      this.version++;
      const { host, layout } = this;
      const bytes = await runSteps(host, writeIndexFile(packed, this.cacheOwner));
      await writeCacheFile({ host, layout }, this.cachePath, bytes);
      this.unsaved = 0;
    });
  }

  /** The cache file was removed, so the next save must write it. */
  lostCache(): void {
    this.unsaved += SAVE_AFTER_BYTES;
  }

  get cachePath(): string {
    return this.layout.inRoot('cache', `index-${this.host.device}.bin`);
  }

  private get cacheOwner(): string {
    return `${this.host.device} ${this.layout.root} ${this.erasures.signature}`;
  }

  private async load(): Promise<void> {
    const bytes = await this.host.files.read(this.cachePath).catch(() => null);
    const packed = bytes && (await runSteps(this.host, readIndexFile(bytes, this.cacheOwner)));
    this.index = new PassageIndex(packed ?? undefined);
    this.unsaved = packed ? 0 : SAVE_AFTER_BYTES;
    this.loadedRoot = this.layout.root;
    this.version++;
  }

  private wants(path: string): boolean {
    const { gate, root } = this.layout;
    const inRoot = within(root, path);
    if (path.endsWith(ROOT_MARKER) || (inRoot !== null && isMachinery(inRoot))) return false;
    const known = inRoot === null ? undefined : this.index.get(path);
    if (known && quotesExcluded(gate, known)) return false;
    return gate.admits(path) && placeIn(root, path) !== null;
  }

  private drop(path: string): void {
    if (!this.index.remove(path)) return;
    // The cache must not keep the title and words of a file that was deleted or excluded.
    this.unsaved += SAVE_AFTER_BYTES;
    this.version++;
  }

  private async read(path: string, statOf: () => FileStat | Promise<FileStat | null>): Promise<void> {
    const { root } = this.layout;
    if (this.skippedFiles.delete(path)) this.version++;
    try {
      const stat = await statOf();
      if (stat) checkSize(path, stat.size);
      const bytes = stat && (await this.host.files.read(path));
      if (!stat || !bytes) return this.drop(path);
      if (within(root, path) !== null && isConflictCopy(path)) {
        const message = `${path} is a sync conflict copy. Merge it into the original, then delete it.`;
        return void this.skippedFiles.set(path, { path, code: 'conflict_copy', message });
      }

      const mayHoldErased = this.erasures.signature !== '' && within(root, path) !== null;
      if (mayHoldErased && this.erasures.holdsErased(path, decode(bytes, path))) return this.drop(path);

      const known = this.index.get(path);
      const fingerprint = { size: stat.size, stamp: stat.stamp, checksum: checksum(bytes) };
      this.unsaved += COST_OF_A_FILE;
      if (known?.checksum === fingerprint.checksum) return void Object.assign(known, fingerprint);
      const text = withoutLoneReturns(decode(bytes, path));
      const { description, passages } = describeFile(root, path, text, placeIn(root, path)!);
      if (quotesExcluded(this.layout.gate, description)) return this.drop(path);
      this.index.put(Object.assign(description, fingerprint), passages);
      this.unsaved += bytes.length;
      this.version++;
    } catch (error) {
      this.drop(path);
      const known = error instanceof LemmaError;
      const message = known ? error.message : `${path} cannot be read: ${messageOf(error)}`;
      this.skippedFiles.set(path, { path, code: known ? error.code : 'unreadable', message });
    }
  }
}

function skippedLink(path: string): Skipped {
  const message = `${path} is a symbolic link, which could lead outside the vault, so it is not followed.`;
  return { path, code: 'outside_vault', message };
}
