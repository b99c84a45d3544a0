import { escapedForRegExp } from '../text/patterns';
import { foldName, isMarkdown, nameOf, within } from './paths';

export interface Exclusions {
  /** From `exclude` in config.md: folders, files or globs. */
  ours: string[];
  /** Obsidian's "Excluded files": prefixes or /regular expressions/. */
  obsidian: string[];
  /** Set when a list exists but cannot be read. Showing what it might hide would be a leak. */
  holdNotes: boolean;
  /** The only folders whose notes may be seen. */
  scope?: readonly string[];
}

export function isHiddenName(name: string): boolean {
  return name[0] === '.' || name === 'node_modules';
}

/** The one decision on which files may reach an index, a tool or a prompt. */
export class Gate {
  private readonly ours: RegExp[];
  private readonly obsidian: RegExp[];

  constructor(
    private readonly root: string,
    private readonly exclusions: Exclusions,
  ) {
    this.ours = exclusions.ours.flatMap(readings).flatMap(globPattern);
    this.obsidian = exclusions.obsidian.flatMap(obsidianPattern);
  }

  get excludesAny(): boolean {
    return (
      this.exclusions.holdNotes ||
      this.exclusions.scope !== undefined ||
      this.ours.length + this.obsidian.length > 0
    );
  }

  admits(path: string): boolean {
    const inRoot = within(this.root, path);
    if (!isMarkdown(path) || /(?:^|\/)(?:\.|node_modules\/)/.test(inRoot ?? path)) return false;
    if (inRoot === null && this.exclusions.holdNotes) return false;
    if (!this.excludesAny) return true;
    const { scope } = this.exclusions;
    const isInScope =
      inRoot === null
        ? scope?.some((folder) => within(foldName(folder), foldName(path)) !== null)
        : !/(?:^|\/)episodes\//i.test(inRoot);
    if (scope && !isInScope) return false;
    const composed = path.normalize('NFC');
    const hides = (pattern: RegExp): boolean => pattern.test(composed);
    return !this.ours.some(hides) && (inRoot !== null || !this.obsidian.some(hides));
  }

  /** Whether a note in this folder would be admitted. */
  admitsFolder(folder: string): boolean {
    return this.admits(`${folder}/_.md`);
  }
}

/** Instructions for agents are not something the user learned. */
export function isAgentProtocol(path: string): boolean {
  return path === nameOf(path) && ['agents.md', 'claude.md'].includes(foldName(path));
}

function escapePattern(text: string): string {
  return escapedForRegExp(text.normalize('NFC'));
}

/** `私人，日记` may be one name or two. Both readings are excluded. */
function readings(typed: string): string[] {
  return [...new Set([typed, ...typed.split(/[,，、;；]/).map((part) => part.replace(/[“”‘’"]/g, ''))])];
}

/** As in .gitignore, a bare name matches at any depth. */
function globPattern(typed: string): RegExp[] {
  const path = typed
    .trim()
    .replace(/^\[\[|\]\]$/g, '')
    .replaceAll('\\', '/')
    .replace(/\/+$/, '');
  const glob = path.replace(/^\.?\/+/, '');
  if (glob === '') return [];
  const body = escapePattern(glob).replace(/\\\*\\\*\/?|\\\*/g, (stars) =>
    stars === '\\*' ? '[^/]*' : '.*',
  );
  return [new RegExp(`${path.includes('/') ? '^' : '(?:^|/)'}${body}(?:/|\\.md$|$)`, 'i')];
}

function obsidianPattern(typed: string): RegExp[] {
  const filter = typed.trim();
  if (filter === '') return [];
  if (!/^\/.+\/$/.test(filter)) return [new RegExp(`^${escapePattern(filter)}`, 'i')];
  try {
    return [new RegExp(filter.slice(1, -1), 'i')];
  } catch {
    return []; // Obsidian also ignores a pattern that does not compile.
  }
}
