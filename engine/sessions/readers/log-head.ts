import { folderInContext } from './codex';
import { asLabel, parseRow } from './rows';
import { decompressLog, isZstd } from './zstd';

/** Quotes inside JSON strings are escaped, so this can only be a real key. */
const CWD_FIELD = /"cwd"\s*:\s*"(?:[^"\\\n]|\\.){0,4096}"/;
const CONTEXT_FIELD = /"text"\s*:\s*"<environment_context>(?:[^"\\\n]|\\.){0,8192}"/;

/** The working folder that the first bytes of an agent's log record. They may end anywhere. */
export function workingFolderIn(head: Uint8Array, name: string): string | undefined {
  const text = new TextDecoder().decode(isZstd(head) ? decompressLog(head, name, []) : head);
  const valueOf = (field: RegExp, key: string): string | undefined =>
    asLabel(parseRow(`{${field.exec(text)?.[0] ?? ''}}`)?.[key]);
  return valueOf(CWD_FIELD, 'cwd') ?? folderInContext(valueOf(CONTEXT_FIELD, 'text') ?? '');
}
