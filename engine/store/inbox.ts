/** The user's side of proposals: look through them, then accept, edit or reject. */
import { LemmaError } from '../errors';
import { digest, readText } from '../files/text-file';
import { DAY_MS } from '../text/dates';
import { lineDiff } from '../text/lines';
import type { Vault } from '../vault';
import { planCorrection, withStatement } from './correct';
import type { Draft } from './draft';
import { findLike, type Similar } from './likeness';
import { MEMORY_TYPES } from './new-card';
import { planNoteEdit, withEdit } from './note-changes';
import { pendingProposals, requestKey, type Pending } from './proposal';
import type { Request } from './proposal-file';
import { planRemember } from './remember';
import { asOneLine, findLikeLines, isLineKind, standingFile } from './standing-lines';
import type { Outcome, Receipt } from './store';

export type Proposal = Request & {
  id: string;
  at: string;
  repeats: number;
  /** Left undecided for two weeks, so it is folded away. */
  isOld: boolean;
  /** For a change to an existing file. `null` if that file has changed since, and so cannot take it. */
  diff?: string | null;
};

export type Compared = Proposal & { similar?: Similar[] };

const OLD_AFTER_DAYS = 14;

/** Each with the cards that are like it. */
export async function listProposals(vault: Vault): Promise<Compared[]> {
  const proposals = [];
  for (const proposal of await waitingProposals(vault))
    proposals.push({ ...proposal, similar: await similarTo(vault, proposal) });
  return proposals;
}

/** With no search for each, so quick enough to follow every change. */
export async function waitingProposals(vault: Vault): Promise<Proposal[]> {
  await vault.ensureFresh();
  const proposals = new Map<string, Proposal>();
  for (const { id, at, repeats, request } of await pendingProposals(vault)) {
    // Two devices may each hold the same proposal.
    const twin = proposals.get(requestKey(request));
    if (twin) twin.repeats += repeats;
    else {
      const isOld = vault.host.now() - Date.parse(at) > OLD_AFTER_DAYS * DAY_MS;
      proposals.set(requestKey(request), {
        ...request,
        id,
        at,
        repeats,
        isOld,
        ...(request.action !== 'remember' && { diff: await diffOf(vault, request) }),
      });
    }
    await vault.host.breathe();
  }
  return [...proposals.values()];
}

export async function similarTo(vault: Vault, request: Request): Promise<Similar[] | undefined> {
  if (request.action !== 'remember') return undefined;
  await vault.host.breathe();
  const [kind] = MEMORY_TYPES[request.type ?? 'fact'];
  if (!isLineKind(kind)) return (await findLike(vault, kind, request.title, request.text)).similar;
  const path = vault.layout.inRoot(standingFile(kind));
  const file = vault.layout.gate.admits(path)
    ? await readText(vault.host.files, path).catch(() => null)
    : null;
  return findLikeLines(kind, path, file ?? '', asOneLine(request));
}

async function diffOf(
  vault: Vault,
  request: Exclude<Request, { action: 'remember' }>,
): Promise<string | null> {
  const current = vault.layout.gate.admits(request.path)
    ? await readText(vault.host.files, request.path).catch(() => null)
    : null;
  if (current === null || digest(current) !== request.expect) return null;
  const after =
    request.action === 'edit'
      ? withEdit(current, request)
      : withStatement(current, request.path, request.text.trim(), request.title);
  return lineDiff(current, after);
}

/** All or none. `edited` is the user's own wording, for a single proposal. */
export function acceptProposals(
  vault: Vault,
  ids: readonly string[],
  edited: { title?: string; text?: string; supersedes?: string } = {},
): Promise<Receipt> {
  return decide(vault, 'accept', ids, (draft, { request: proposed }) => {
    const request = {
      ...proposed,
      title: edited.title ?? proposed.title,
      text: edited.text ?? proposed.text,
    };
    if (request.action === 'remember')
      return planRemember(
        vault,
        draft,
        { ...request, supersedes: edited.supersedes ?? request.supersedes },
        request.tried?.byUser ? 'user' : 'model',
        true,
      );
    return request.action === 'correct'
      ? planCorrection(vault, draft, request, true)
      : planNoteEdit(vault, draft, request, true);
  });
}

export function rejectProposals(vault: Vault, ids: readonly string[]): Promise<Receipt> {
  return decide(vault, 'reject', ids, async (draft, { request, file }) => {
    await vault.log.append(draft, 'rejected', requestKey(request));
    return { path: file, message: `Rejected "${request.title}".` };
  });
}

function decide(
  vault: Vault,
  action: string,
  ids: readonly string[],
  settle: (draft: Draft, pending: Pending) => Promise<Outcome>,
): Promise<Receipt> {
  return vault.store.commit(action, 'user', async (draft) => {
    const all = await pendingProposals(vault);
    const outcomes: Outcome[] = [];
    for (const id of new Set(ids)) {
      const pending = all.find((candidate) => candidate.id === id.trim().toLowerCase());
      if (!pending)
        throw new LemmaError('not_found', `There is no waiting proposal ${id}.`, { reason: 'no_proposal' });
      if ((await draft.read(pending.file)) === null) continue;
      outcomes.push(await settle(draft, pending));
      for (const twin of all)
        if (requestKey(twin.request) === requestKey(pending.request)) await draft.write(twin.file, null);
    }
    if (!outcomes[0]) throw new LemmaError('bad_request', 'Name at least one proposal.');
    return { path: outcomes[0].path, message: outcomes.map(({ message }) => message).join('\n') };
  });
}
