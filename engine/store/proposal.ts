/** The model proposes; the policy and the user decide. A proposal stays out of recall until it is accepted. */
import { isVouchedFor, type Card } from '../cards/card';
import { isStudyKind, type Kind } from '../cards/layers';
import type { Policy } from '../cards/settings';
import { LemmaError } from '../errors';
import { isMarkdown, stemOf } from '../files/paths';
import { textsOf } from '../files/read-ahead';
import type { Vault } from '../vault';
import type { Draft } from './draft';
import { normalStatement } from './likeness';
import { MEMORY_TYPES } from './new-card';
import {
  PROPOSAL_FOLDER,
  readProposal,
  writeProposal,
  type Request,
  type StoredProposal,
} from './proposal-file';
import type { Outcome } from './store';

export interface Pending extends StoredProposal {
  id: string;
  file: string;
}

/** What the policy lets a model do. `off` is refused here. */
export function permit({ layout }: Vault, key: keyof Policy): 'auto' | 'ask' {
  const mode = layout.policy[key];
  if (mode !== 'off') return mode;
  throw new LemmaError(
    'policy_off',
    `The user's capture policy has "${key}: off", so nothing of this kind is remembered.`,
  );
}

/** `null` for the working notes, which are the model's own scratch space. */
export function policyOf(kind: Kind, card: Card | undefined): keyof Policy | null {
  if (kind === 'record' && card?.type === 'preference') return 'preference';
  if (kind === 'source') return 'fact';
  return Object.values(MEMORY_TYPES).find(([layer]) => layer === kind)?.[1] ?? null;
}

/** Whether a model needs the user's consent to change this card. */
export function isProtected({ catalog, layout }: Vault, path: string): boolean {
  const { kind = 'note', card } = catalog.index.get(path) ?? {};
  const key = policyOf(kind, card);
  return isStudyKind(kind) || isVouchedFor(card) || (key !== null && layout.policy[key] !== 'auto');
}

/** The same for a repeat of a request. */
export function requestKey(request: Request): string {
  if (request.action === 'remember' && request.tried) return `move ${request.tried.id}`;
  const subject =
    request.action === 'remember'
      ? `${request.type} ${request.supersedes} ${normalStatement(request.title)}`
      : `${request.path} ${request.expect}`;
  return `${request.action} ${subject} ${request.action === 'edit' ? request.oldText + request.text : normalStatement(request.text)}`;
}

export async function pendingProposals(vault: Vault): Promise<Pending[]> {
  const { host, layout, erasures } = vault;
  const names = (await host.files.list(layout.inRoot(PROPOSAL_FOLDER)))?.files.filter(isMarkdown) ?? [];
  const pending: Pending[] = [];
  const files = names.map((name) => layout.inRoot(PROPOSAL_FOLDER, name));
  for await (const [file, text] of textsOf(host, files)) {
    const stored = erasures.holdsErased(file, text ?? '') ? null : readProposal(text ?? '');
    if (stored) pending.push({ ...stored, id: stemOf(file), file });
  }
  return pending.sort((a, b) => b.at.localeCompare(a.at) || a.id.localeCompare(b.id));
}

export async function propose(
  vault: Vault,
  draft: Draft,
  request: Request,
): Promise<Outcome & { outcome: 'proposed'; proposal: string }> {
  const key = requestKey(request);
  if (vault.log.about('rejected', key).length > 0)
    throw new LemmaError('rejected', 'The user has rejected this before. Do not propose it again.');
  const earlier = (await pendingProposals(vault)).find((pending) => requestKey(pending.request) === key);
  const merged =
    request.action === 'remember' && earlier?.request.action === 'remember'
      ? {
          ...earlier.request,
          ...request,
          source: [...new Set([...(earlier.request.source ?? []), ...(request.source ?? [])])],
        }
      : request;
  const path = earlier?.file ?? vault.layout.inRoot(PROPOSAL_FOLDER, `${draft.id}.md`);
  await draft.write(
    path,
    writeProposal({
      request: merged,
      at: new Date(draft.now).toISOString(),
      repeats: (earlier?.repeats ?? 0) + 1,
    }),
  );
  const message = `Proposed "${request.title}". Nothing changes until the user accepts it, in the inbox or with lemma proposals.`;
  return { path, outcome: 'proposed', proposal: stemOf(path), message };
}
