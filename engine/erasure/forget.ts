/** Forgetting: archiving, which can be undone, or erasing, which cannot. The preview is the same plan, unwritten. */
import { LemmaError } from '../errors';
import { placeIn } from '../recall/entry';
import { archive } from '../store/archive';
import { previewDraft, type Draft } from '../store/draft';
import { cascadeWords, spreadDoubt, type Cascade } from '../store/lineage';
import type { Outcome, Receipt } from '../store/store';
import type { Vault } from '../vault';
import { echoesOf } from './echoes';
import { planErasure, versionsOf, type Version } from './erase';
import type { Cleaned } from './erasures';
import { isWholeFile, keyOfTarget, select, type Selection, type Spared, type Target } from './targets';

export interface ForgetRequest extends Selection {
  erase?: boolean;
  /** Also erase the turns that the cards came from. */
  withSources?: boolean;
  /** The targets that the user saw in a preview. If there are others by now, nothing is forgotten. */
  previewed?: readonly Target[];
}

export interface Forgetting extends Cascade {
  erase: boolean;
  targets: Target[];
  skipped: Spared[];
  /** Turns that the erased cards came from, and that stay unless they are asked for. */
  sources: Target[];
  /** Other places that hold the same words. The user's notes are never deleted. */
  remains: Target[];
}

const OUT_OF_REACH = "Git history, older backups and agents' own logs are out of reach.";

export async function previewForget(
  vault: Vault,
  request: ForgetRequest,
): Promise<Outcome & Forgetting & { preview: true }> {
  const { result } = await plan(vault, previewDraft(vault.host), request, true);
  return { ...result, preview: true };
}

export async function forget(vault: Vault, request: ForgetRequest): Promise<Receipt & Forgetting> {
  let cleaned: Cleaned | undefined;
  const receipt = await vault.store.commit(request.erase ? 'erase' : 'archive', 'user', async (draft) => {
    const planned = await plan(vault, draft, request, false);
    cleaned = planned.cleaned;
    return planned.result;
  });
  if (request.erase) await vault.purge(cleaned);
  return receipt;
}

async function plan(
  vault: Vault,
  draft: Draft,
  request: ForgetRequest,
  isPreview: boolean,
): Promise<{ result: Outcome & Forgetting; cleaned?: Cleaned }> {
  const { root } = vault.layout;
  const erase = request.erase === true;
  if (erase) draft.historyKeeps = 'nothing';
  // A preview may trust change events: the erasure checks every file, and holds to what was previewed.
  const listed = erase && !isPreview ? await vault.rootSearch.list() : undefined;
  const files = listed ?? (erase ? await vault.rootSearch.list('history') : undefined);
  await vault.refreshMemory({
    listed,
    clicked: listed || request.query || request.session ? undefined : request.paths,
  });
  const { targets, skipped } = await select(vault, draft, request, erase);
  const versionsFor = async (list: Target[]): Promise<Map<string, Version[]> | undefined> =>
    files && versionsOf(vault, draft, [...new Set(list.map(({ path }) => path))], files);
  let versions = await versionsFor(targets);
  const echoes = versions ? await echoesOf(vault, draft, targets, versions) : { sources: [], remains: [] };
  if (request.withSources && echoes.sources.length > 0) {
    targets.push(...echoes.sources.splice(0));
    versions = await versionsFor(targets);
  }
  const seen = new Set((request.previewed ?? targets).map(keyOfTarget));
  const unseen = targets.find((target) => !seen.has(keyOfTarget(target)));
  if (unseen) {
    const message = `${unseen.path} was not in the preview, so nothing was forgotten. Check the list again.`;
    throw new LemmaError('revision_mismatch', message, { path: unseen.path, reason: 'not_previewed' });
  }

  const wholeFiles = targets.filter(isWholeFile).map(({ path }) => path);
  const turns = targets.flatMap(({ path, turn }) => (turn === undefined ? [] : `${path}#${turn}`));
  const cascade = await spreadDoubt(vault, draft, wholeFiles, true, turns);
  const archived: string[] = [];
  for (const { path } of erase ? [] : targets)
    archived.push(await archive(draft, vault.layout, placeIn(root, path)!.kind, path));
  const cleaned =
    listed && versions && targets.length > 0
      ? await planErasure(vault, draft, targets, versions, listed)
      : undefined;

  const forgetting: Forgetting = { erase, targets, skipped, ...cascade, ...echoes };
  return {
    result: {
      ...forgetting,
      path: archived[0] ?? targets[0]?.path ?? skipped[0]?.path ?? '',
      message: inWords(forgetting, isPreview),
    },
    cleaned,
  };
}

function inWords(forgetting: Forgetting, isPreview: boolean): string {
  const { erase, targets, skipped, sources, remains } = forgetting;
  const places = (list: Target[]): string =>
    [
      ...new Set(
        list.map(({ path, turn, line, earlier }) =>
          turn ? `${path}#${turn}` : `${line ? 'lines of ' : earlier ? 'earlier text of ' : ''}${path}`,
        ),
      ),
    ].join(', ');
  const verb = isPreview
    ? `This would ${erase ? 'erase for good' : 'archive'}`
    : erase
      ? 'Erased'
      : 'Archived';
  return [
    targets.length > 0 ? `${verb}: ${places(targets)}.` : 'There is nothing to forget.',
    cascadeWords(forgetting).trim(),
    ...skipped.map(
      ({ path, reason }) =>
        `Skipped ${path}: ${reason === 'pinned' ? 'it is pinned' : 'your own notes are never deleted'}.`,
    ),
    sources.length > 0 && `It came from ${places(sources)}, which can be erased too.`,
    remains.length > 0 &&
      `The same words also stand in ${places(remains)}. Those stay, and your own notes are never deleted.`,
    erase && targets.length > 0 && OUT_OF_REACH,
  ]
    .filter(Boolean)
    .join('\n');
}
