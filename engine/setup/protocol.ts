/** The instructions that tell an agent how to use the memory, kept in a marked block of the user's own file. */
import protocol from '../../templates/protocol.md';
import { LemmaError } from '../errors';
import { lineEndingOf } from '../files/text-file';
import type { Receipt } from '../store/store';
import { blankRegions } from '../text/scanner';
import type { Vault } from '../vault';

export const PROTOCOL = protocol.trim();
const BEGIN = '<!-- BEGIN LEMMA MEMORY -->';
const END = '<!-- END LEMMA MEMORY -->';

/** With `replaces`, what the files said before is left to history. */
export function writeProtocol(vault: Vault, files: readonly string[], replaces = false): Promise<Receipt> {
  return vault.store.commit('connect', 'user', async (draft) => {
    for (const path of files)
      await draft.write(path, withBlock(path, (replaces ? null : await draft.read(path)) ?? ''));
    return { path: files[0]!, message: `The memory protocol is in ${files.join(' and ')}.` };
  });
}

function withBlock(path: string, text: string): string {
  const eol = lineEndingOf(text);
  const block = `${BEGIN}\n\n${PROTOCOL}\n\n${END}`.replaceAll('\n', eol);
  // A marker quoted in code is the user's text.
  const visible = blankRegions(text, (region) => region.kind !== 'comment');
  const [begins, ends] = [BEGIN, END].map((marker) => visible.split(marker).length - 1);
  const [start, end] = [visible.indexOf(BEGIN), visible.indexOf(END)];
  if (begins === 0 && ends === 0)
    return `${text}${text === '' ? '' : text.endsWith('\n') ? eol : eol + eol}${block}${eol}`;
  if (begins === 1 && ends === 1 && start < end)
    return text.slice(0, start) + block + text.slice(end + END.length);
  throw new LemmaError(
    'unreadable',
    `${path} must have one ${BEGIN} and then one ${END}, or neither. Nothing was changed.`,
    { path },
  );
}
