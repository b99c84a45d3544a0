/** Vaults in which turns compete with notes and cards, as they do in use. */
import { join } from 'node:path';
import {
  collectionOf,
  collectionsOf,
  itemsOf,
  notesIn,
  questionsOf,
  type Collection,
  type Form,
  type Item,
} from './data';

export const FORMS: Form[] = ['note', 'card', 'turn'];
const TURNS_PER_CHAT = 10;

/** The premises in runs of ten, stored in rotation as notes, cards and a chat. Each form holds a third of the answers. */
async function mixedPremises(data: string): Promise<Collection[]> {
  const set = 'stacks-premises';
  const items = itemsOf(data, set).map((item, at): Item => {
    const run = Math.floor(at / TURNS_PER_CHAT);
    const form = FORMS[run % FORMS.length]!;
    if (form !== 'turn') return { ...item, form };
    const [speaker, text] = [at % 2 === 0 ? 'user' : 'assistant', `${item.title}. ${item.text}`];
    return { ...item, form, title: '', text, speaker, session: `chat-${run}`, date: '2024-01-01T12:00' };
  });
  return [await collectionOf(set, items, questionsOf(data, set))];
}

/** Each long chat beside two real vaults, whose notes share its everyday words. */
function chatsAmongNotes(data: string): Promise<Collection[]> {
  const notes = ['mathwiki', 'tasks-docs'].flatMap((name) => notesIn(join(data, 'vaults', name)));
  return collectionsOf(data, 'locomo', notes);
}

export const MIXED: Record<string, (data: string) => Promise<Collection[]>> = {
  'mixed-premises': mixedPremises,
  'mixed-locomo': chatsAmongNotes,
};
