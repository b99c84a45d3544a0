import { homedir } from 'node:os';

/** A shell leaves `~` alone in quotes and after `=`, and a settings field has no shell. */
export function expandHome(path: string, home = homedir()): string {
  return path.replace(/^~(?=$|[\\/])/, () => home);
}
