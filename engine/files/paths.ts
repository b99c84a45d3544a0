import { LemmaError } from '../errors';

export function join(...parts: string[]): string {
  return parts.filter(Boolean).join('/');
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function stemOf(path: string): string {
  return nameOf(path).replace(/\.md$/i, '');
}

export function isMarkdown(path: string): boolean {
  return path.slice(-3).toLowerCase() === '.md';
}

/** The rest of `path` below `folder`, or `null` when it lies elsewhere. */
export function within(folder: string, path: string): string | null {
  return path.startsWith(folder) && path[folder.length] === '/' ? path.slice(folder.length + 1) : null;
}

/** File systems differ on case and Unicode form, so names that people type are compared without either. */
export function foldName(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

/** A path as a person typed it, made canonical. Anything that could leave the vault is refused. */
export function vaultPath(typed: string): string {
  const slashed = typed.replaceAll('\\', '/');
  const parts = slashed.split('/').filter((part) => part !== '' && part !== '.');
  if (/^(?:\/|[a-z]:\/)/i.test(slashed) || parts.includes('..') || typed.includes('\0')) {
    throw new LemmaError('outside_vault', `${typed} is not inside the vault. Give a path relative to it.`, {
      path: typed,
    });
  }
  if (parts.length === 0) throw new LemmaError('bad_request', 'The path is empty.');
  return parts.join('/');
}

/** Whether Windows, which forbids the most, takes every part of the path. */
export function isPortable(path: string): boolean {
  return !/[<>:"|?*\p{Cc}]|[. ](?:\/|$)|(?:^|\/)(?:con|prn|aux|nul|com\d|lpt\d)(?:[./]|$)/iu.test(path);
}

/** `episode.md#ID` names one turn of a conversation. */
export function splitTurn(reference: string): { file: string; turn: string | undefined } {
  const [, file = reference, turn] = /^(.*?\.md)#([^]+)$/i.exec(reference) ?? [];
  return { file, turn };
}
