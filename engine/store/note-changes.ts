/** A model's changes to the user's own notes. They can be undone, and never reach memory, settings or agent instructions. */
import { ROOT_MARKER } from '../cards/layers';
import { changedMeanwhile, LemmaError } from '../errors';
import { isAgentProtocol } from '../files/gate';
import { foldName, isPortable, nameOf, parentOf, within } from '../files/paths';
import { checkSize, digest, encode, lineEndingOf } from '../files/text-file';
import { keepingLineEndings } from '../text/lines';
import type { Vault } from '../vault';
import type { Draft } from './draft';
import { propose } from './proposal';
import type { Outcome, Receipt } from './store';
import { withLineEnds } from '../text/line-ends';

export interface NoteEdit {
  path: string;
  expect: string;
  /** The one stretch to replace. Without it, `text` is the whole note. */
  oldText?: string;
  text: string;
}

const WRITE_LIMIT = 1024 * 1024;

async function writableNote({ layout }: Vault, typed: string, text: string): Promise<string> {
  const path = await layout.admit(typed);
  checkSize(path, encode(text).length, WRITE_LIMIT);
  const name = foldName(nameOf(path));
  if (
    within(foldName(layout.root), foldName(path)) !== null ||
    isAgentProtocol(name) ||
    name === ROOT_MARKER
  ) {
    throw new LemmaError(
      'read_only',
      `${path} is memory or an agent's instructions, which note tools do not write.`,
      { path },
    );
  }
  if (text.includes('\0')) throw new LemmaError('bad_request', 'A note cannot hold a null character.');
  return path;
}

export function createNote(vault: Vault, typed: string, content: string): Promise<Receipt> {
  return vault.store.commit('create', 'model', async (draft) => {
    const path = await writableNote(vault, typed, content);
    if (!isPortable(path))
      throw new LemmaError('bad_request', `${path} is not a name that every device accepts.`);
    const siblings = (await vault.host.files.list(parentOf(path)))?.files ?? [];
    if (siblings.some((name) => foldName(name) === foldName(nameOf(path)))) {
      throw new LemmaError('exists', `${path} exists already. Choose another name, or edit it.`, { path });
    }
    await draft.write(path, content);
    return { path, message: `Created ${path}.` };
  });
}

export function editNote(
  vault: Vault,
  edit: NoteEdit,
  mayEdit: boolean,
): Promise<Receipt & { outcome: string }> {
  return vault.store.commit('edit', 'model', (draft) => planNoteEdit(vault, draft, edit, mayEdit));
}

export async function planNoteEdit(
  vault: Vault,
  draft: Draft,
  edit: NoteEdit,
  mayEdit: boolean,
): Promise<Outcome & { outcome: string }> {
  const path = await writableNote(vault, edit.path, edit.text);
  const before = await draft.require(path);
  if (digest(before) !== edit.expect) throw changedMeanwhile(path);
  const after = withEdit(before, edit);
  if (!mayEdit) return propose(vault, draft, { action: 'edit', ...edit, path, title: nameOf(path) });
  await draft.write(path, after);
  return { path, outcome: 'edited', message: `Edited ${path}.` };
}

export function withEdit(note: string, { path, oldText, text }: NoteEdit): string {
  if (oldText === undefined) return keepingLineEndings(note, text);
  const inNote = (typed: string): string => withLineEnds(typed, lineEndingOf(note));
  const parts = oldText === '' ? [] : note.split(note.includes(oldText) ? oldText : inNote(oldText));
  if (parts.length === 2) return parts.join(inNote(text));
  throw new LemmaError(
    'bad_request',
    `The old text must occur exactly once in ${path}, and occurs ${Math.max(0, parts.length - 1)} times.`,
    { path },
  );
}
