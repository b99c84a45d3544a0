const WINDOWS_PATH = /^(?:[a-z]:(?:[\\/]|$)|[\\/]{2}[^\\/])/i;

/** The root and the names below it, or `null` for a relative path. Only Windows paths lose their case. */
function segmentsOf(path: string): string[] | null {
  const plain = path
    .normalize('NFC')
    .replace(/^[\\/]{2}\?[\\/]UNC[\\/]/i, '//')
    .replace(/^[\\/]{2}\?[\\/]|^\/(?=[a-z]:[\\/])/i, '');
  const isWindows = WINDOWS_PATH.test(plain);
  if (!isWindows && !plain.startsWith('/')) return null;
  const segments = [isWindows ? 'windows' : 'posix'];
  for (const name of isWindows ? plain.toLowerCase().split(/[\\/]/) : plain.split('/')) {
    if (name === '..') segments.length = Math.max(1, segments.length - 1);
    else if (name !== '' && name !== '.') segments.push(name);
  }
  return segments;
}

/** Whether a session's working folder is the vault or lies inside it, going by spelling alone. */
export function worksInVault(cwd: string | undefined, vaultFolder: string): boolean {
  const [inner, outer] = [segmentsOf(cwd ?? ''), segmentsOf(vaultFolder)];
  return inner !== null && outer !== null && outer.every((name, index) => name === inner[index]);
}
