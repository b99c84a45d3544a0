/** Whether the files that a conversation cited are still there. Only a concrete path that fails to resolve is gone. */
import { linkGraph } from '../cards/link-graph';
import { isMarkdown, join, nameOf, vaultPath, within } from '../files/paths';
import type { Vault } from '../vault';
import type { Reference } from './statements/find-references';

export interface CheckedReference {
  target: string;
  state: 'valid' | 'gone' | 'unknown';
  path?: string;
}

/** `folder` is where the session ran, and `text` the message that cited it. */
export async function checkReference(
  vault: Vault,
  { target, kind }: Reference,
  folder: string,
  text: string,
): Promise<CheckedReference> {
  const { layout, host } = vault;
  const unknown: CheckedReference = { target, state: 'unknown' };
  if (kind === 'uncheckable' || target.startsWith('~')) return unknown;
  const slashed = target.replaceAll('\\', '/');
  const inVault = host.folder === undefined ? null : within(host.folder.replaceAll('\\', '/'), slashed);
  const hasExtension = /\.[a-z][a-z\d]{0,4}$/i.test(slashed);
  const spelled = kind === 'wikilink' && !hasExtension ? `${slashed}.md` : (inVault ?? slashed);
  try {
    for (const path of new Set([vaultPath(spelled), vaultPath(join(folder, spelled))])) {
      if (!(isMarkdown(path) ? layout.gate.admits(path) : layout.gate.admitsFolder(path))) return unknown;
      if ((await host.files.stat(path)) ?? (await host.files.list(path)))
        return { target, state: 'valid', path };
    }
  } catch {
    return unknown; // It lies outside the vault, where we do not look.
  }
  const isBareName = nameOf(spelled) === spelled;
  const note = kind === 'wikilink' || isBareName ? linkGraph(vault).resolve(spelled, '') : null;
  if (note)
    return (await host.files.stat(note)) ? { target, state: 'valid', path: note } : { target, state: 'gone' };
  // A bare name may be an attachment or an excluded note in any folder, and Chinese prose runs into a bare path.
  const couldBeElsewhere = isBareName && (!isMarkdown(spelled) || layout.gate.excludesAny);
  const isUnbounded =
    kind === 'path' &&
    /^\p{sc=Han}/u.test(target) &&
    !text.includes(`\`${target}`) &&
    !text.includes(`](${target}`);
  return couldBeElsewhere || isUnbounded ? unknown : { target, state: 'gone' };
}
