/** Putting things in review and taking them out. A card itself is never changed by it. */
import { linkGraph } from '../../cards/link-graph';
import { LemmaError } from '../../errors';
import { splitTurn } from '../../files/paths';
import type { Entry } from '../../recall/entry';
import { excerpt, plainText } from '../../recall/snippet';
import { notFound } from '../../store/draft';
import { cleanTitle, type NewMemory } from '../../store/new-card';
import { createCard, existingFile, remember } from '../../store/remember';
import type { Receipt } from '../../store/store';
import { counted } from '../../text/counted';
import { findLinks } from '../../text/links';
import { blankRegions } from '../../text/scanner';
import type { Vault } from '../../vault';
import { keyOf } from '../study/events';
import { receiptOf } from '../study/receipts';
import { studyLog } from '../study/study-log';
import { clozeOf } from './cloze';
import { documentOf, sectionOf } from './faces';
import { findItem } from './grade';
import { isInUse, noteBehind } from './items';

const OPENING_WIDTH = 60;

interface Section {
  note: Entry;
  heading: string;
  title: string;
}

/** A card, a note, `note.md#Heading`, or the theorem list for every note that it links to. */
export async function addToReview(vault: Vault, typed: string): Promise<Receipt> {
  await vault.ensureFresh();
  const { file, turn: heading = '' } = splitTurn(typed);
  const entry = vault.catalog.index.get((await existingFile(vault, file)) ?? '');
  if (!entry) throw notFound(file);
  if (isInUse(entry)) return setInReview(vault, entry, true);
  if (entry.kind === 'theorem-index') return addSections(vault, await theoremsIn(vault, entry), entry.path);
  if (entry.kind !== 'note')
    throw new LemmaError(
      'not_a_card',
      `${entry.path} is not a note or a card in use, so it cannot be reviewed.`,
      { path: entry.path },
    );

  if (heading !== '' && sectionOf(await documentOf(vault, entry.path), heading) === null)
    throw notFound(typed);
  const section = { note: entry, heading, title: [entry.title, heading].filter(Boolean).join(' › ') };
  const known = cardFor(vault, section);
  return known ? setInReview(vault, known, true) : addSections(vault, [section], entry.path);
}

/** A passage with no question is asked by its gaps, or else by its first words. */
export function addPassage(
  vault: Vault,
  { title = '', ...passage }: Pick<NewMemory, 'text' | 'source' | 'topic'> & { title?: string },
): Promise<Receipt> {
  const question =
    title.trim() || openingOf(clozeOf(passage.text)?.question.replaceAll('==', '') ?? passage.text);
  return remember(vault, { ...passage, title: question, type: 'flashcard' }, 'user');
}

function openingOf(text: string): string {
  const plain = plainText(text);
  return excerpt(plain, 0, Math.min(OPENING_WIDTH, Math.ceil(plain.length / 2)));
}

/** Its past reviews are kept, and count again if it is put back. */
export async function dropFromReview(vault: Vault, id: string): Promise<Receipt> {
  await vault.ensureFresh();
  return setInReview(vault, findItem(vault, await studyLog(vault), id).entry, false);
}

function setInReview(vault: Vault, entry: Entry, isIn: boolean): Promise<Receipt> {
  return vault.store.transact(async (draft) => {
    const log = await studyLog(vault);
    const event = await log.append(draft, keyOf(entry.card!), isIn ? 'add' : 'drop');
    const { path } = noteBehind(vault, entry)?.note ?? entry;
    return receiptOf(event, path, `"${entry.title}" is ${isIn ? 'in' : 'out of'} review.`);
  });
}

function cardFor(vault: Vault, { note, heading }: Section): Entry | undefined {
  return linkGraph(vault)
    .restingOn(note.path)
    .find((entry) => isInUse(entry) && noteBehind(vault, entry)?.heading === heading);
}

async function theoremsIn(vault: Vault, list: Entry): Promise<Section[]> {
  const lines = blankRegions(
    (await documentOf(vault, list.path)).text,
    ({ kind }) => kind === 'fence' || kind === 'comment',
  );
  return (lines.match(/^\s*[-*+]\s.*/gm) ?? []).flatMap((line) => {
    const { target = '', heading = '', label = '' } = findLinks(line)[0] ?? {};
    const note = vault.catalog.index.get(linkGraph(vault).resolve(target, list.path) ?? '');
    return note?.kind === 'note' ? { note, heading, title: label || heading || note.title } : [];
  });
}

function addSections(vault: Vault, sections: readonly Section[], path: string): Promise<Receipt> {
  return vault.store.commit('review', 'user', async (draft) => {
    for (const { note, heading, title } of sections.filter((section) => !cardFor(vault, section))) {
      const links = { source: [linkGraph(vault).linkTo(note.path, heading)], related: [], dependsOn: [] };
      await createCard(
        vault,
        draft,
        { type: 'flashcard', title: cleanTitle(title), text: '' },
        links,
        'user',
      );
    }
    const what =
      sections.length === 1 ? `"${sections[0]!.title}" is` : `${counted(sections.length, 'theorem')} are`;
    return { path, message: `${what} in review.` };
  });
}
