/** Finds the files under the root that mention a word, history included, without reading each one every time. */
import { isMarkdown, within } from '../files/paths';
import type { FileStat } from '../files/port';
import { textsOf } from '../files/read-ahead';
import { walk } from '../files/walk';
import type { Host } from '../host';
import type { Layout } from '../layout';

/** Files by path, as they were at one look. `null` where the port could not say. */
export type Stamps = ReadonlyMap<string, FileStat | null>;

/** What editors, dsh-math-memory and an interrupted atomic write leave beside a file. */
export const LEFTOVER = /(\.md)(?:\.(?:bak|tmp|damaged|orig|\d+)|~)$/i;

/** A second write within one tick of a file system's clock can keep the stamp, and the coarsest tick is this long. */
const CLOCK_TICK_MS = 2000;
/** Opening a file costs more than searching it, so it is the many small ones that are worth holding. */
const LARGEST_HELD = 16_000;
const MOST_HELD = 16_000_000;

export class RootSearch {
  private readonly held = new Map<string, { stat: FileStat; folded: string }>();
  private heldSize = 0;

  constructor(
    private readonly host: Host,
    private readonly layout: Layout,
  ) {}

  /** Every text file that could hold content, in the root or in one of its folders. */
  async list(folder = ''): Promise<Stamps> {
    const { host, layout } = this;
    const { markdown: paths } = await walk(
      host.files,
      layout.inRoot(folder),
      (path) => !/^(?:cache|log|\.journal)$/.test(within(layout.root, path) ?? ''),
      (name) => isMarkdown(name) || LEFTOVER.test(name),
    );
    const stats = await host.files.statListed(paths);
    return new Map(paths.map((path, at) => [path, stats[at] ?? null]));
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

  private hold(path: string, stat: FileStat | null, text: string | null): string {
    const { host } = this;
    const folded = `${path}\n${text ?? ''}`.toLowerCase();
    this.release([path]);
    const isSettled = text !== null && stat !== null && host.now() - stat.modified > CLOCK_TICK_MS;
    if (isSettled && stat.size <= LARGEST_HELD && this.heldSize < MOST_HELD) {
      this.held.set(path, { stat, folded });
      this.heldSize += stat.size;
    }
    return folded;
  }
}
