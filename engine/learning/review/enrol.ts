/** Putting things in review and taking them out. A card itself is never changed by it. */
import { sectionOf } from '../../cards/document';
import { isInUse } from '../../cards/in-use';
import { linkGraph } from '../../cards/link-graph';
import { documentOf, entryNamed } from '../../cards/look-up';
import { LemmaError, notFound } from '../../errors';
import { splitTurn } from '../../files/paths';
import type { Entry } from '../../recall/entry';
import { createCard } from '../../store/create-card';
import { cleanTitle, type NewMemory } from '../../store/new-card';
import { remember } from '../../store/remember';
import type { Receipt } from '../../store/store';
import { counted } from '../../text/counted';
import { excerpt, plainText } from '../../text/excerpt';
import { findLinks } from '../../text/links';
import { blankRegions, isFenceOrComment, regionAround, scanRegions } from '../../text/scanner';
import { rewrite } from '../../text/scanner';
import { scrub } from '../../text/secrets';
import type { Vault } from '../../vault';
import { keyOf } from '../study/events';
import { receiptOf } from '../study/receipts';
import { studyLog } from '../study/study-log';
import { clozeOf } from './cloze';
import { findItem } from './grade';
import { noteBehind } from './items';

const OPENING_WIDTH = 60;

interface Section {
  note: Entry;
  heading: string;
  title: string;
  /** For a listed theorem that has no note: what its line says. */
  text?: string;
}

/** A card, a note, `note.md#Heading`, or the theorem list for every theorem in it. */
export async function addToReview(vault: Vault, typed: string): Promise<Receipt> {
  await vault.ensureFresh();
  const { file, turn: heading = '' } = splitTurn(typed);
  const entry = await entryNamed(vault, file);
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
export async function addPassage(
  vault: Vault,
  { title = '', ...passage }: Pick<NewMemory, 'text' | 'source' | 'topic'> & { title?: string },
): Promise<Receipt> {
  const cloze = clozeOf(passage.text);
  const question =
    title.trim() ||
    (cloze
      ? excerpt(
          rewrite(cloze.question, (prose) => prose.replaceAll('==', '')),
          0,
          OPENING_WIDTH,
        )
      : openingOf(passage.text));
  // A leading heading would be taken for the card's title.
  return remember(
    vault,
    { ...passage, title: question, text: passage.text.replace(/^\s*# /, '## '), type: 'flashcard' },
    'user',
  );
}

/** At most half of the passage, and never part of a word or a formula. */
function openingOf(text: string): string {
  const plain = plainText(text);
  const half = Math.min(OPENING_WIDTH, plain.length >> 1);
  const cut = regionAround(scanRegions(plain), half)?.start ?? half;
  const opening = plain
    .slice(0, cut)
    .replace(/\w/.test(plain.charAt(cut)) ? /\w+$/ : /[\ud800-\udbff]$/, '')
    .trim();
  if (opening === '') throw new LemmaError('no_question', 'Give a question, or mark a gap as ==this==.');
  return `${opening}…`;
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

function cardFor(vault: Vault, { note, heading, title, text }: Section): Entry | undefined {
  return linkGraph(vault)
    .restingOn(note.path)
    .find(
      (entry) =>
        isInUse(entry) && (text ? entry.title === title : noteBehind(vault, entry)?.heading === heading),
    );
}

async function theoremsIn(vault: Vault, list: Entry): Promise<Section[]> {
  const lines = blankRegions((await documentOf(vault, list.path)).text, isFenceOrComment);
  return (lines.match(/^\s*[-*+]\s.*/gm) ?? []).flatMap((line) => {
    const { target = '', heading = '', label = '' } = findLinks(line)[0] ?? {};
    const note = vault.catalog.index.get(linkGraph(vault).resolve(target, list.path) ?? '');
    if (note?.kind === 'note') return { note, heading, title: label || heading || note.title };
    // The fields after the link are a subject, then keywords, a status or the statement.
    const text = line
      .split(' · ')
      .slice(2)
      .filter((part) => !/^(?:关键词|状态|keywords|status)\s*[:：]/i.test(part))
      .join('\n\n')
      .trim();
    return !note && target && text ? { note: list, heading: '', title: label || target, text } : [];
  });
}

function addSections(vault: Vault, sections: readonly Section[], path: string): Promise<Receipt> {
  return vault.store.commit('review', 'user', async (draft) => {
    if (sections.length === 0)
      throw new LemmaError('no_theorems', `No line of ${path} links to a note or states a theorem.`, {
        path,
      });
    for (const { note, heading, title, text = '' } of sections.filter(
      (section) => !cardFor(vault, section),
    )) {
      const links = { source: [linkGraph(vault).linkTo(note.path, heading)], related: [], dependsOn: [] };
      await createCard(
        vault,
        draft,
        { type: 'flashcard', title: cleanTitle(title), text: scrub(text) },
        links,
        'user',
      );
    }
    const what =
      sections.length === 1 ? `"${sections[0]!.title}" is` : `${counted(sections.length, 'theorem')} are`;
    return { path, message: `${what} in review.` };
  });
}
