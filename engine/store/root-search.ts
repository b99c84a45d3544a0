/** Finds the files under the root that mention a word, history included, without reading each one every time. */
import { isMarkdown, within } from '../files/paths';
import type { FileStat } from '../files/port';
import { statsOf, textsOf } from '../files/read-ahead';
import { walk } from '../files/walk';
import type { Host } from '../host';
import type { Layout } from '../layout';

/** The index does not keep the time. */
export type Stamp = Omit<FileStat, 'modified'> & Partial<FileStat>;
/** Files by path, as they were at one look. `null` where the port could not say. */
export type Stamps = ReadonlyMap<string, Stamp | null>;

/** What editors, dsh-math-memory and an interrupted atomic write leave beside a file. */
export const LEFTOVER = /(\.md)(?:\.(?:bak|tmp|damaged|orig|\d+)|~)$/i;

/** A second write within one tick of a file system's clock can keep the stamp, and the coarsest tick is this long. */
const CLOCK_TICK_MS = 2000;
/** Opening a file costs more than searching it, so large files must leave most of the room to the many small ones. */
const SMALL_FILE = 16_000;
const MOST_HELD = 16_000_000;
const MOST_HELD_FOR_LARGE = MOST_HELD / 4;

export class RootSearch {
  private readonly held = new Map<string, { stat: Stamp; folded: string }>();
  private heldSize = 0;

  constructor(
    private readonly host: Host,
    private readonly layout: Layout,
  ) {}

  /** Every text file that could hold content, in the root or in one of its folders. The `known` were just looked at. */
  async list(folder = '', known?: { get(path: string): Stamp | undefined }): Promise<Stamps> {
    const { host, layout } = this;
    const { markdown: paths } = await walk(
      host.files,
      layout.inRoot(folder),
      (path) => !/^(?:cache|log|\.journal)$/.test(within(layout.root, path) ?? ''),
      (name) => isMarkdown(name) || LEFTOVER.test(name),
    );
    const stamps = new Map(paths.map((path) => [path, known?.get(path) ?? null]));
    const unknown = paths.filter((path) => !stamps.get(path));
    for (const [at, stat] of (await statsOf(host, unknown)).entries()) stamps.set(unknown[at]!, stat);
    return stamps;
  }

  /** Those whose path or text has one of the words, in any letter case. */
  async mentioning(files: Stamps, words: Iterable<string>): Promise<string[]> {
    const wanted = [...new Set([...words].map((word) => word.toLowerCase()))];
    const found = new Set<string>();
    const look = (path: string, folded: string): unknown =>
      wanted.some((word) => folded.includes(word)) && found.add(path);
    const unread: string[] = [];
    for (const [path, stat] of files) {
      const known = this.held.get(path);
      if (known && known.stat.stamp === stat?.stamp && known.stat.size === stat.size)
        look(path, known.folded);
      else unread.push(path);
    }
    for await (const [path, text] of textsOf(this.host, unread))
      look(path, this.hold(path, files.get(path)!, text));
    return [...files.keys()].filter((path) => found.has(path));
  }

  release(paths: Iterable<string> = this.held.keys()): void {
    for (const path of paths) {
      this.heldSize -= this.held.get(path)?.stat.size ?? 0;
      this.held.delete(path);
    }
  }

  private hold(path: string, stat: Stamp | null, text: string | null): string {
    const { host } = this;
    const folded = `${path}\n${text ?? ''}`.toLowerCase();
    this.release([path]);
    const isSettled =
      text !== null && stat?.modified !== undefined && host.now() - stat.modified > CLOCK_TICK_MS;
    if (
      isSettled &&
      this.heldSize + stat.size < (stat.size <= SMALL_FILE ? MOST_HELD : MOST_HELD_FOR_LARGE)
    ) {
      this.held.set(path, { stat, folded });
      this.heldSize += stat.size;
    }
    return folded;
  }
}
