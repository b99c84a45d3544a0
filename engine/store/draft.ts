import { setFields, type FieldEdit } from '../cards/frontmatter-edit';
import { notFound } from '../errors';
import { firstFreePath } from '../files/free-path';
import type { FilePort } from '../files/port';
import { checkSize, readText } from '../files/text-file';
import type { Host, Progress } from '../host';

/** `null` is a file that is not there. */
export interface Change {
  path: string;
  before: string | null;
  after: string | null;
}

/** The history of a restore holds the whole memory twice. */
const LARGEST_FILE = 400 * 1024 * 1024;

/** The files as a write would leave them. Nothing reaches the disk until the store commits it. */
export class Draft {
  /** Fingerprints of erased words that the user is deliberately writing again. */
  readonly allowed = new Set<string>();
  /** With `nothing`, history says when the change happened, and not what it touched. */
  historyKeeps: 'versions' | 'nothing' = 'versions';
  /** Texts that were there before come back whatever their size. */
  putsBack = false;
  /** The plan has itself taken everything erased out of its changes. */
  isScreened = false;
  /** Files whose secrets history must not keep. */
  masks: readonly string[] = [];
  /** Told of the files as they are written. */
  progress: Progress | undefined;
  private readonly touched = new Map<string, Change>();

  constructor(
    private readonly files: FilePort,
    /** The id that the receipt will have. */
    readonly id: string,
    readonly now: number,
  ) {}

  get changes(): Change[] {
    return [...this.touched.values()].filter(({ before, after }) => before !== after);
  }

  async read(path: string): Promise<string | null> {
    return (await this.change(path)).after;
  }

  async require(path: string): Promise<string> {
    const text = await this.read(path);
    if (text === null) throw notFound(path);
    checkSize(path, text.length);
    return text;
  }

  /** `null` removes the file. */
  async write(path: string, text: string | null): Promise<void> {
    (await this.change(path)).after = text;
  }

  async setFields(path: string, edits: readonly FieldEdit[]): Promise<void> {
    await this.write(path, setFields(await this.require(path), edits, path));
  }

  /** The first free path among `name.md`, `name-1.md`, `name-2.md`… */
  freePath(wanted: string): Promise<string> {
    return firstFreePath(
      (clashes) => (clashes === 0 ? wanted : wanted.replace(/\.md$/i, `-${clashes}$&`)),
      async (path) => this.touched.get(path)?.after || this.files.stat(path),
    );
  }

  private async change(path: string): Promise<Change> {
    let change = this.touched.get(path);
    if (!change) {
      const stat = await this.files.stat(path);
      if (stat) checkSize(path, stat.size, LARGEST_FILE);
      const before = stat && (await readText(this.files, path));
      change = { path, before, after: before };
      this.touched.set(path, change);
    }
    return change;
  }
}

/** A draft that is never committed, to show what a change would do. */
export function previewDraft(host: Host): Draft {
  return new Draft(host.files, '', host.now());
}
