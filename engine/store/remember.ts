/** Adding to the memory. The capture policy is enforced here, whatever a prompt says. */
import { readCard } from '../cards/card';
import { asNumber, asTexts, field } from '../cards/field-value';
import { readFrontMatter } from '../cards/frontmatter';
import type { FieldEdit } from '../cards/frontmatter-edit';
import { linkGraph } from '../cards/link-graph';
import { entryNamed, existingFile, linkTo } from '../cards/look-up';
import { erasedBefore, LemmaError } from '../errors';
import { localDay } from '../text/dates';
import { withoutLines } from '../text/lines';
import type { Vault } from '../vault';
import { createCard } from './create-card';
import type { Draft } from './draft';
import type { Actor } from './history';
import { findLike, type Similar } from './likeness';
import { cascadeWords, retire, spreadDoubt } from './lineage';
import {
  checkNewMemory,
  MEMORY_TYPES,
  oneOrMany,
  type CardLinks,
  type CheckedMemory,
  type NewMemory,
} from './new-card';
import { isProtected, permit, propose } from './proposal';
import {
  asOneLine,
  findLikeLines,
  isLineKind,
  standingFile,
  withLine,
  type LineKind,
} from './standing-lines';
import type { Outcome, Receipt } from './store';

export interface Remembered {
  outcome: 'created' | 'added-evidence' | 'unchanged' | 'proposed';
  /** Cards or lines that this may repeat or contradict. Give one as `supersedes` to replace it. */
  similar: Similar[];
}

export function remember(vault: Vault, request: NewMemory, actor: Actor): Promise<Receipt & Remembered> {
  return vault.store.commit('remember', actor, (draft) =>
    planRemember(vault, draft, request, actor, actor === 'user'),
  );
}

/** `isApproved`: the user is asking, or has accepted the model's proposal. */
export async function planRemember(
  vault: Vault,
  draft: Draft,
  typed: NewMemory,
  origin: Actor,
  isApproved: boolean,
): Promise<Outcome & Remembered> {
  const request = checkNewMemory(typed);
  const { title, text, type } = request;
  const [kind, policyKey] = MEMORY_TYPES[type];
  const mustAsk = !isApproved && permit(vault, policyKey) === 'ask';
  await vault.refreshMemory({ clicked: isApproved && !request.supersedes ? [] : undefined });
  if (origin === 'model' && !request.source?.length && !request.tried) {
    throw new LemmaError(
      'missing_source',
      'Cite the note or saved conversation that this comes from, as `source`. Recall or resume gives their paths.',
    );
  }
  if (!isApproved && vault.erasures.hasWords(title, text)) throw erasedBefore();
  const linksTo = (paths: string[] = []): Promise<string[]> =>
    Promise.all([...new Set(paths)].map((path) => linkTo(vault, path)));
  const links: CardLinks = {
    source: await linksTo(request.source),
    related: await linksTo(request.related),
    dependsOn: await linksTo(request.dependsOn),
  };
  const asProposal = async (similar: Similar[]): Promise<Outcome & Remembered> => ({
    ...(await propose(vault, draft, { action: 'remember', ...request })),
    similar,
  });
  if (isLineKind(kind)) {
    // What the user laid down is not a model's to strike out.
    const isProposal = mustAsk || (!isApproved && request.supersedes !== undefined);
    return isProposal
      ? asProposal((await standingLines(vault, draft, kind, request)).similar)
      : addLine(vault, draft, kind, request, links, isApproved);
  }

  const { same, similar } = await findLike(vault, kind, title, text);
  const old = request.supersedes === undefined ? null : await cardAt(vault, request.supersedes);
  if (same && !old && origin === 'model' && (await newSources(draft, same, links)).length === 0) {
    return {
      path: same,
      outcome: 'unchanged',
      similar,
      message: `This is already remembered, from the same source, in ${same}.`,
    };
  }
  // A model may replace only what the policy would have let it write.
  if (mustAsk || (!isApproved && [same, old].some((path) => path && isProtected(vault, path))))
    return asProposal(similar);

  const path =
    same && same !== old
      ? await addEvidence(draft, same, links, request)
      : await createCard(vault, draft, request, links, origin);
  let message =
    path === same
      ? `This was already remembered, so ${path} gains it as evidence.`
      : `Remembered "${title}" in ${path}.`;
  if (old) {
    const oldText = await draft.require(old);
    const edits: FieldEdit[] = [
      ...retire(readCard(readFrontMatter(oldText).fields, old).status, 'superseded'),
      [['superseded_by'], linkGraph(vault).linkTo(path)],
    ];
    await draft.setFields(old, edits);
    message += ` It supersedes ${old}.${cascadeWords(await spreadDoubt(vault, draft, [old], false))}`;
  }
  return {
    path,
    message,
    outcome: path === same ? 'added-evidence' : 'created',
    similar: similar.filter((card) => card.path !== old),
  };
}

async function cardAt(vault: Vault, typed: string): Promise<string> {
  const entry = await entryNamed(vault, typed);
  if (entry?.card) return entry.path;
  throw new LemmaError('not_a_card', `${typed} is not a card, so it cannot be superseded.`, { path: typed });
}

async function newSources(draft: Draft, path: string, links: CardLinks): Promise<string[]> {
  const { source } = readCard(readFrontMatter(await draft.require(path)).fields, path);
  return links.source.filter((link) => !source.includes(link));
}

async function addEvidence(
  draft: Draft,
  path: string,
  links: CardLinks,
  { importance }: NewMemory,
): Promise<string> {
  const text = await draft.require(path);
  const { fields } = readFrontMatter(text);
  const edits: FieldEdit[] = [
    [['evidence'], (asNumber(field(fields, 'evidence')) ?? 1) + 1],
    [['updated'], localDay(draft.now)],
  ];
  for (const [key, added] of [
    ['source', links.source],
    ['related', links.related],
    ['depends_on', links.dependsOn],
  ] as const) {
    const all = [...new Set([...asTexts(field(fields, key)), ...added])];
    if (added.length > 0) edits.push([[key], key === 'source' ? oneOrMany(all) : all]);
  }
  if (importance !== undefined) edits.push([['importance'], importance]);
  await draft.setFields(path, edits);
  return path;
}

async function standingLines(
  vault: Vault,
  draft: Draft,
  kind: LineKind,
  request: CheckedMemory,
): Promise<{ path: string; before: string; similar: Similar[] }> {
  const path = vault.layout.inRoot(standingFile(kind));
  const before = (await draft.read(path)) ?? `# ${kind === 'profile' ? 'Profile' : 'Notation'}\n`;
  if (request.supersedes !== undefined && (await existingFile(vault, request.supersedes)) !== path)
    throw new LemmaError('bad_request', `A line can supersede only the lines like it in ${path}.`);
  return { path, before, similar: findLikeLines(kind, path, before, asOneLine(request)) };
}

async function addLine(
  vault: Vault,
  draft: Draft,
  kind: LineKind,
  request: CheckedMemory,
  links: CardLinks,
  isApproved: boolean,
): Promise<Outcome & Remembered> {
  const { path, before, similar } = await standingLines(vault, draft, kind, request);
  const replaced = request.supersedes === undefined ? [] : similar.splice(0);
  const kept = withoutLines(before, (line) => replaced.some(({ text }) => text === line.trim()));
  const after = withLine(kept, asOneLine(request), links.source);
  if (after === before) return { path, outcome: 'unchanged', similar, message: `${path} already says this.` };
  if (isApproved) await vault.erasures.allow(draft, path, after);
  else if (vault.erasures.holdsErased(path, after)) throw erasedBefore();
  await draft.write(path, after);
  const replacing = replaced.map(({ title }) => ` It replaces "${title}".`).join('');
  return { path, outcome: 'created', similar, message: `Added "${request.title}" to ${path}.${replacing}` };
}
