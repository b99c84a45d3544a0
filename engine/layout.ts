/** Where the memory root is, what its settings say, and so which files may be seen. */
import { DEFAULT_ROOT, isMachinery, otherSpellings, ROOT_MARKER } from './cards/layers';
import { CONFIG_FILE, POLICY_FILE, readConfig, readPolicy, type Config, type Policy } from './cards/settings';
import { readFrontMatter } from './cards/frontmatter';
import { LemmaError, messageOf } from './errors';
import { Gate, isHiddenName, type Exclusions } from './files/gate';
import { isMarkdown, join, nameOf, parentOf, vaultPath, within } from './files/paths';
import type { FilePort } from './files/port';
import { decode, NOTE_SIZE_LIMIT } from './files/text-file';
import { walk, type Skipped, type Walk } from './files/walk';

export class Layout {
  root = DEFAULT_ROOT;
  config: Config = readConfig('');
  policy: Policy = readPolicy('');
  gate = new Gate(DEFAULT_ROOT, { ours: [], obsidian: [], holdNotes: false });
  /** Whether the root holds any memory or settings yet. */
  isSetUp = false;
  hasPolicy = false;
  /** Every Markdown file at the last survey, before the gate. */
  listed: readonly string[] = [];
  /** Changes whenever the gate may admit other files than before. */
  gateVersion = '';
  private rootProblems: Skipped[] = [];
  private settingsProblems: Skipped[] = [];
  private obsidianSettings: string[] = [];
  private settingsStamp = '';
  private spellings = new Map<string, string>();

  constructor(
    private readonly files: FilePort,
    private readonly scope?: readonly string[],
  ) {}

  get problems(): Skipped[] {
    return [...this.rootProblems, ...this.settingsProblems];
  }

  /** Our own folders and files are given as they are spelled on disk: `Config.md` is the settings file too. */
  inRoot(...parts: string[]): string {
    const path = join(...parts);
    if (this.spellings.size === 0) return join(this.root, path);
    let [asked, found] = ['', ''];
    for (const name of path.split('/')) {
      asked = join(asked, name);
      found = this.spellings.get(asked) ?? join(found, name);
    }
    return join(this.root, found);
  }

  /** Lists the whole vault, and finds the root in that listing. */
  async survey(): Promise<Walk> {
    const found = await walk(this.files, '', (folder) => {
      const inRoot = within(this.root, folder);
      return (
        folder === DEFAULT_ROOT || !(isHiddenName(nameOf(folder)) || (inRoot !== null && isMachinery(inRoot)))
      );
    });
    const roots = found.markdown
      .filter((path) => path.endsWith(`/${ROOT_MARKER}`) && within(DEFAULT_ROOT, path) === null)
      .map(parentOf)
      .sort((a, b) => a.split('/').length - b.split('/').length || (a < b ? -1 : 1));
    if (found.markdown.some((path) => within(DEFAULT_ROOT, path) !== null)) roots.push(DEFAULT_ROOT);

    this.root = roots[0] ?? DEFAULT_ROOT;
    this.isSetUp = roots.length > 0;
    this.spellings = otherSpellings(found.markdown.flatMap((path) => within(this.root, path) ?? []));
    this.rootProblems = roots.slice(1).map((path) => ({
      path,
      code: 'two_roots',
      message: `${path} is a second memory folder and is not in use. Move its cards into ${this.root}.`,
    }));
    this.obsidianSettings = found.hiddenFolders.map((folder) => join(folder, 'app.json'));
    await this.recheck();
    const unused = roots.slice(1).filter((other) => within(other, this.root) === null);
    found.markdown = found.markdown.filter((path) => unused.every((other) => within(other, path) === null));
    this.listed = found.markdown;
    return found;
  }

  /** Cheap enough to run before every query. */
  async recheck(): Promise<void> {
    const paths = [this.inRoot(CONFIG_FILE), this.inRoot(POLICY_FILE), ...this.obsidianSettings];
    const stats = await Promise.all(paths.map((path) => this.files.stat(path).catch(() => 'unreadable')));
    const stamp = JSON.stringify([paths, stats]);
    if (stamp === this.settingsStamp) return;

    const problems: Skipped[] = [];
    const exclusions: Exclusions = { ours: [], obsidian: [], holdNotes: false, scope: this.scope };
    const load = async (path: string, list: string | null, use: (text: string) => void): Promise<void> => {
      let bytes: Uint8Array | null = null;
      try {
        const size = (await this.files.stat(path))?.size ?? 0;
        if (size > NOTE_SIZE_LIMIT)
          throw new Error(`it is over the limit of ${NOTE_SIZE_LIMIT / 2 ** 20} MB`);
        bytes = await this.files.read(path);
        use(bytes ? decode(bytes, path) : '');
      } catch (error) {
        const visible = new TextDecoder().decode(bytes?.filter((byte) => byte !== 0));
        const hides =
          list !== null && (bytes ? new RegExp(list, 'i').test(visible) : !(error instanceof LemmaError));
        exclusions.holdNotes ||= hides;
        const effect = hides
          ? 'It may exclude folders, so no notes are searched until it is fixed'
          : 'It is ignored';
        const message = `${path} cannot be read (${messageOf(error)}). ${effect}.`;
        problems.push({ path, code: hides ? 'exclusions_unreadable' : 'unreadable', message });
      }
    };

    let [config, policy] = [readConfig(''), readPolicy('')];
    await load(paths[0]!, 'exclude', (text) => {
      config = readConfig(text);
      const [fault] = readFrontMatter(text).faults;
      if (
        config.exclude.length === 0 &&
        /^\uFEFF?exclude\s*[:：]\s*(?!\[\s*\]|#|-{3}|\w+:|['"]{2})\S/im.test(text)
      ) {
        throw new Error('"exclude" must be between the two --- lines at the top');
      }
      if (fault && /^[ \t]*exclude/im.test(text)) throw new Error(`line ${fault.line}: ${fault.message}`);
      checkClosed(text);
    });
    await load(paths[1]!, null, (text) => {
      policy = readPolicy(text);
      checkClosed(text);
    });
    for (const path of this.obsidianSettings) {
      await load(path, 'userI', (text) => exclusions.obsidian.push(...ignoreFilters(text)));
    }
    exclusions.ours = config.exclude;
    this.config = config;
    this.policy = policy;
    this.hasPolicy = stats[1] !== null;
    this.gate = new Gate(this.root, exclusions);
    this.gateVersion = JSON.stringify([this.root, exclusions]);
    this.settingsProblems = problems;
    this.settingsStamp = stamp;
  }

  /** The canonical form of a path that a person or a model gave, if they may see that file. */
  async admit(typed: string): Promise<string> {
    await this.recheck();
    const given = vaultPath(typed);
    const path = this.asListed(isMarkdown(given) ? given : `${given}.md`);
    if (this.gate.admits(path)) return path;
    throw new LemmaError('excluded', `${path} is hidden or excluded, so Lemma Memory does not read it.`, {
      path,
    });
  }

  /** People type é as one character, and a name that came from a Mac may hold it as two. */
  private asListed(path: string): string {
    const [composed, decomposed] = [path.normalize('NFC'), path.normalize('NFD')];
    if (composed === decomposed || this.listed.includes(path)) return path;
    return this.listed.find((listed) => listed.normalize('NFC') === composed) ?? path;
  }
}

/** Settings in a block with no end would fall back to their defaults unseen. */
function checkClosed(text: string): void {
  const { block, faults } = readFrontMatter(text);
  if (!block && faults[0]) throw new Error(`line ${faults[0].line}: ${faults[0].message}`);
}

function ignoreFilters(json: string): string[] {
  const filters = (JSON.parse(json.trim() || '{}') as { userIgnoreFilters?: unknown } | null)
    ?.userIgnoreFilters;
  return Array.isArray(filters) ? filters.filter((filter) => typeof filter === 'string') : [];
}
