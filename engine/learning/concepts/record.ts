/** Writing to a concept: its card, its prerequisites, and signs of how well it is understood. */
import { isVouchedFor, readCard } from '../../cards/card';
import { asTexts, field } from '../../cards/field-value';
import { readFrontMatter } from '../../cards/frontmatter';
import type { FieldEdit } from '../../cards/frontmatter-edit';
import { linkGraph } from '../../cards/link-graph';
import { linkTo } from '../../cards/look-up';
import { badInput, erasedBefore, LemmaError } from '../../errors';
import { within } from '../../files/paths';
import { createCard } from '../../store/create-card';
import type { Draft } from '../../store/draft';
import type { Actor } from '../../store/history';
import { cleanTitle } from '../../store/new-card';
import { permit } from '../../store/proposal';
import type { Receipt } from '../../store/store';
import type { Vault } from '../../vault';
import { keyOf } from '../study/events';
import { SIGNS, type SignAction } from '../study/progress';
import { receiptOf } from '../study/receipts';
import { studyLog } from '../study/study-log';
import { conceptIndex } from './concept-index';
import { conceptKey } from '../../glossary/concept-names';

export interface ConceptChange {
  /** A name, or the path of its card. */
  concept: string;
  /** The names of prerequisites to add, and to take away. */
  needs?: readonly string[];
  without?: readonly string[];
  /** Notes that explain it. */
  notes?: readonly string[];
}

const MOST_PREREQUISITES = 30;

function nameOf(vault: Vault, typed: string): string {
  const index = conceptIndex(vault);
  const name = cleanTitle(typed);
  return (index.of(vault.catalog.index.get(name)) ?? index.named(name))?.name ?? name;
}

function checkMayWrite(vault: Vault, actor: Actor, path?: string): void {
  const card = vault.catalog.index.get(path ?? '')?.card;
  if (actor === 'user' || (permit(vault, 'structure') === 'auto' && !isVouchedFor(card))) return;
  throw new LemmaError(
    'policy_off',
    'The user decides on changes to this concept. Suggest it to them instead.',
  );
}

/** The path of the concept's card, which is made if there is none. */
async function cardFor(vault: Vault, draft: Draft, name: string, actor: Actor): Promise<string> {
  const known = conceptIndex(vault).named(name)?.cards[0];
  if (known) return known.path;
  checkMayWrite(vault, actor);
  if (actor === 'model' && vault.erasures.hasWords(name, '')) throw erasedBefore();
  const key = conceptKey(name);
  // A note of the same name is where the learner has explained it.
  const note = vault.catalog.index
    .all()
    .find(
      ({ kind, title, aliases = [] }) =>
        kind === 'note' && [title, ...aliases].some((one) => one.toLowerCase() === name.toLowerCase()),
    );
  if (key === '') throw badInput('no_concept', 'A concept needs a name.');
  const links = { source: note ? [linkGraph(vault).linkTo(note.path)] : [], related: [], dependsOn: [] };
  return createCard(vault, draft, { type: 'concept', title: name, text: '' }, links, actor);
}

/** Only these cards say which concepts there are. */
const refreshConcepts = (vault: Vault): Promise<unknown> =>
  vault.refreshMemory({ kinds: ['concept', 'sticking-point'] });

/** `key` names the concept in the study log. */
type Changed = Receipt & { key: string; name: string };

/** Makes the concept and its prerequisites where they are new. */
export async function changeConcept(vault: Vault, change: ConceptChange, actor: Actor): Promise<Changed> {
  await refreshConcepts(vault);
  return commitChange(vault, change, actor);
}

function commitChange(vault: Vault, change: ConceptChange, actor: Actor): Promise<Changed> {
  return vault.store.commit('concept', actor, async (draft) => {
    const [index, graph] = [conceptIndex(vault), linkGraph(vault)];
    const { needs = [], without = [], notes = [] } = change;
    if (needs.length > MOST_PREREQUISITES)
      throw new LemmaError('too_large', `Give at most ${MOST_PREREQUISITES} prerequisites.`);
    const name = nameOf(vault, change.concept);
    const path = await cardFor(vault, draft, name, actor);
    const added: string[] = [];
    for (const [key, need] of new Map(
      needs.map((typed) => nameOf(vault, typed)).map((one) => [conceptKey(one), one]),
    )) {
      const under = index.named(need);
      if (key === conceptKey(name) || (under && index.allUnder(under).some((one) => one.name === name)))
        throw new LemmaError('cycle', `"${need}" rests on "${name}", so it cannot also come before it.`, {
          path: need,
        });
      added.push(graph.linkTo(await cardFor(vault, draft, need, actor)));
    }
    const dropped = without.flatMap(
      (typed) => index.named(nameOf(vault, typed))?.cards.map((card) => card.path) ?? [],
    );
    const sources = await Promise.all(notes.map((note) => linkTo(vault, note)));

    const text = await draft.require(path);
    const { fields } = readFrontMatter(text);
    const merged = (key: string, more: string[]): FieldEdit[] => {
      const before = asTexts(field(fields, key));
      const after = [...new Set([...before, ...more])].filter(
        (link) => !graph.targets(link, path).some((target) => dropped.includes(target ?? '')),
      );
      return after.join() === before.join() ? [] : [[[key], after]];
    };
    const edits = [...merged('depends_on', added), ...merged('source', sources)];
    if (edits.length > 0) checkMayWrite(vault, actor, path);
    await draft.setFields(path, edits);
    return {
      path,
      name,
      key: keyOf(readCard(fields, within(vault.layout.root, path)!)),
      message: `The concept "${name}" is in ${path}.`,
    };
  });
}

/** The concept's card as it is, or newly made. */
export async function ensureConcept(
  vault: Vault,
  typed: string,
  actor: Actor,
): Promise<{ key: string; name: string; path: string }> {
  await refreshConcepts(vault);
  const concept = conceptIndex(vault).named(nameOf(vault, typed));
  const card = concept?.cards[0];
  return card
    ? { key: keyOf(card.card!), name: concept.name, path: card.path }
    : commitChange(vault, { concept: typed }, actor);
}

/** The learner's own word is theirs alone to give. Nothing that a model records can make a concept solid. */
export async function recordSign(
  vault: Vault,
  concept: string,
  sign: SignAction,
  actor: Actor,
): Promise<Receipt> {
  if (actor === 'model') {
    if (SIGNS[sign][0] === 'word') throw new LemmaError('bad_request', 'Only the learner can say that.');
    permit(vault, 'fact');
  }
  const { key, name, path } = await ensureConcept(vault, concept, actor);
  return vault.store.transact(async (draft) =>
    receiptOf(
      await (await studyLog(vault)).append(draft, key, sign),
      path,
      `Noted for "${name}": ${sign.replace('-', ' ')}.`,
    ),
  );
}
