/** What each file under the memory root is, by its place. */
import { nameOf, parentOf } from '../files/paths';

export const DEFAULT_ROOT = '.deepseek';
/** Marks a visible folder as the memory root. It is Markdown so that every sync tool carries it. */
export const ROOT_MARKER = '_lemma-root.md';

export const CARD_FOLDERS = {
  record: 'memory/records',
  template: 'memory/templates',
  strategy: 'strategy',
  memo: 'inbox',
  source: 'memory/sources',
  topic: 'memory/topics',
  theorem: 'memory/theorems',
  concept: 'learning/concepts',
  'sticking-point': 'learning/sticking-points',
  flashcard: 'learning/flashcards',
} as const;
export const EPISODE_FOLDER = 'memory/episodes';

export type CardKind = keyof typeof CARD_FOLDERS;
const INDEX_KINDS = ['topic-index', 'theorem-index', 'episode-index'] as const;
export const KINDS = [
  'note',
  ...(Object.keys(CARD_FOLDERS) as CardKind[]),
  'episode',
  'profile',
  'notation',
  'working',
  'memory',
  ...INDEX_KINDS,
] as const;
export type Kind = (typeof KINDS)[number];

export interface Place {
  kind: Kind;
  archived: boolean;
}

const SINGLE_FILES = new Map<string, Kind>([
  ['memory/profile.md', 'profile'],
  ['memory/notation.md', 'notation'],
  ['working.md', 'working'],
  ['memory/topics/index.md', 'topic-index'],
  ['memory/theorems/index.md', 'theorem-index'],
  ['memory/episodes/index.md', 'episode-index'],
]);
const FOLDERS = Object.entries({ ...CARD_FOLDERS, episode: EPISODE_FOLDER }).map(([kind, folder]) => ({
  kind: kind as Kind,
  folder: `${folder}/`,
  shelf: `archive/${nameOf(folder)}/`,
}));
/** Folders that the engine keeps for itself. */
const MACHINERY = /^(?:cache|history|log|proposals)(?:\/|$)/i;

export function isMachinery(pathInRoot: string): boolean {
  return MACHINERY.test(pathInRoot);
}

/** `null` for settings, guides, machinery and the indexes that only repeat card titles. */
export function placeOf(pathInRoot: string): Place | null {
  const path = pathInRoot.toLowerCase();
  const single = SINGLE_FILES.get(path);
  if (single) return { kind: single, archived: false };
  const name = nameOf(path);
  if (name === 'index.md' || name[0] === '_' || isMachinery(path)) return null;
  if (path === 'config.md' || path === 'capture-policy.md') return null;

  const archived = path.startsWith('archive/');
  for (const { kind, folder, shelf } of FOLDERS) {
    if (path.startsWith(archived ? shelf : folder)) {
      // Episodes move to their own archive folder by age alone, and stay findable there.
      const shelved = kind !== 'episode' && path.includes('/archive/');
      return { kind, archived: archived || shelved };
    }
  }
  return { kind: 'memory', archived };
}

const OWN_FILES = new Set([
  'index.md',
  'config.md',
  'capture-policy.md',
  ...[...SINGLE_FILES.keys()].map(nameOf),
]);

/** The folders and our own files that are on disk only in another letter case, by their path in lower case. */
export function otherSpellings(pathsInRoot: readonly string[]): Map<string, string> {
  const present = new Set<string>();
  for (const path of pathsInRoot) {
    let own = OWN_FILES.has(nameOf(path).toLowerCase()) ? path : parentOf(path);
    for (; own !== '' && !present.has(own); own = parentOf(own)) present.add(own);
  }
  return new Map(
    [...present].flatMap((path) => (present.has(path.toLowerCase()) ? [] : [[path.toLowerCase(), path]])),
  );
}

export function isCardKind(kind: Kind): kind is CardKind {
  return kind in CARD_FOLDERS;
}

/** The cards that carry evidence of what the learner understands. */
export function isStudyKind(kind: Kind): boolean {
  return kind === 'concept' || kind === 'sticking-point' || kind === 'flashcard';
}

/** A card that asserts something, and so can be right or wrong. The others are free in form and carry no trust. */
export function isClaimKind(kind: Kind): boolean {
  return ['record', 'template', 'strategy', 'theorem'].includes(kind);
}

export function isIndexKind(kind: Kind): boolean {
  return kind.endsWith('-index');
}

/** As Obsidian Sync, Dropbox, Nextcloud and Syncthing name them. */
export function isConflictCopy(path: string): boolean {
  return /\([^/]*(?:conflicted copy|冲突副本)[^/]*\)[^/]*$|\.sync-conflict-[^/]*$/i.test(path);
}
