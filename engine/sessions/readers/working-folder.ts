import { foldName } from '../../files/paths';

const WINDOWS_PATH = /^(?:[a-z]:(?:[\\/]|$)|[\\/]{2}[^\\/])/i;

/** The root and the names below it, or `null` for a relative path. */
function segmentsOf(path: string): string[] | null {
  const plain = path
    .replace(/^[\\/]{2}\?[\\/]UNC[\\/]/i, '//')
    .replace(/^[\\/]{2}\?[\\/]|^\/(?=[a-z]:[\\/])/i, '');
  const isWindows = WINDOWS_PATH.test(plain);
  if (!isWindows && !plain.startsWith('/')) return null;
  const segments = [isWindows ? 'windows' : 'posix'];
  for (const name of plain.split(isWindows ? /[\\/]/ : '/')) {
    if (name === '..') segments.length = Math.max(1, segments.length - 1);
    else if (name !== '' && name !== '.') segments.push(name);
  }
  return segments;
}

/** A session's working folder as a path in the vault, going by spelling alone; `null` if it lies elsewhere. */
export function pathBelow(cwd: string | undefined, vaultFolder: string): string | null {
  const [inner, outer] = [segmentsOf(cwd ?? ''), segmentsOf(vaultFolder)];
  if (inner === null || outer === null) return null;
  const fold = (name = ''): string => (outer[0] === 'windows' ? foldName(name) : name.normalize('NFC'));
  return outer.every((name, at) => fold(name) === fold(inner[at]))
    ? inner.slice(outer.length).join('/')
    : null;
}

export function isFullPath(path: string): boolean {
  return segmentsOf(path) !== null;
}
