/** "Tutor me": from a concept, a note or a selection to a chat that is a lesson. */
import { documentOf } from '../../cards/look-up';
import { keepsChats, newChat, type Chat } from '../../chat/chat';
import { LemmaError } from '../../errors';
import type { Vault } from '../../vault';
import { conceptIndex } from '../concepts/concept-index';
import { changeConcept, ensureConcept } from '../concepts/record';
import { beginLesson } from './lesson';

export type Subject = { concept: string } | { note: string };

/** A note is about the concept that cites it, or else the one that its title names. */
export async function conceptOfNote(
  vault: Vault,
  typed: string,
): Promise<{ name: string; path: string; isCited: boolean }> {
  const path = await vault.layout.admit(typed);
  await vault.ensureFresh();
  const { title } = await documentOf(vault, path);
  const index = conceptIndex(vault);
  const citing = index.all.find(({ cards }) => cards.some((card) => index.sourcesOf(card).includes(path)));
  return { path, name: citing?.name ?? title, isCited: citing !== undefined };
}

export async function startLesson(vault: Vault, subject: Subject): Promise<{ chat: Chat; name: string }> {
  if (!keepsChats(vault))
    throw new LemmaError(
      'memory_off',
      'A lesson is kept with its chat, and chats are not being saved. Switch memory on in the settings.',
    );
  const { key, name } = await conceptFor(vault, subject);
  const chat = newChat();
  await beginLesson(vault, chat.id, key);
  return { chat, name };
}

async function conceptFor(vault: Vault, subject: Subject): Promise<{ key: string; name: string }> {
  if ('concept' in subject) return ensureConcept(vault, subject.concept, 'user');
  const { name, path, isCited } = await conceptOfNote(vault, subject.note);
  return isCited
    ? ensureConcept(vault, name, 'user')
    : changeConcept(vault, { concept: name, notes: [path] }, 'user');
}
