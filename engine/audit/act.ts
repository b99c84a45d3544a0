/** Acting on findings: preview, fix, dismiss, and the one fix that can be automatic. */
import { changedMeanwhile, LemmaError, messageOf } from '../errors';
import { stemOf } from '../files/paths';
import type { Progress } from '../host';
import { previewDraft, type Draft } from '../store/draft';
import { maskHistory, replaceIndexCaches } from '../store/masking';
import type { Receipt } from '../store/store';
import { counted } from '../text/counted';
import { lineDiff } from '../text/lines';
import { maskSecrets, SECRET_MASK } from '../text/secrets';
import type { Vault } from '../vault';
import { audit, type AuditResult } from './audit';
import { dismissalOf, type Finding } from './finding';
import { byFixOrder, planFix } from './plan-fix';

export interface Preview {
  path: string;
  change: 'edited' | 'added' | 'removed';
  diff: string;
}

const MOST_NAMED = 10;

export const safeFixes = ({ findings }: AuditResult): Finding[] => findings.filter(({ fix }) => fix?.safe);

/** An id holds only while its evidence does, so looking it up afresh refuses a stale request. */
export async function findingsById(vault: Vault, ids: readonly string[]): Promise<Finding[]> {
  const current = new Map((await audit(vault)).findings.map((finding) => [finding.id, finding]));
  return [...new Set(ids)].map((id) => {
    const finding = current.get(id);
    if (finding) return finding;
    throw new LemmaError(
      'stale_finding',
      `There is no finding ${id}. Its file may have changed: audit again.`,
    );
  });
}

async function planAll(vault: Vault, draft: Draft, findings: readonly Finding[]): Promise<void> {
  for (const { id, path, fix, related = [] } of findings) {
    if (!fix)
      throw new LemmaError('bad_request', `Finding ${id} has no automatic fix. Edit ${path}.`, { path });
    for (const file of [path, ...related]) {
      const entry = vault.catalog.index.get(file);
      if (entry?.card && (await vault.catalog.textOf(entry)) === null) throw changedMeanwhile(file);
    }
  }
  for (const { path, fix } of [...findings].sort((a, b) => byFixOrder(a.fix!, b.fix!))) {
    await planFix(vault, draft, path, fix!);
    await vault.host.breathe();
  }
}

export async function previewFixes(vault: Vault, findings: readonly Finding[]): Promise<Preview[]> {
  const draft = previewDraft(vault.host);
  await planAll(vault, draft, findings);
  return draft.changes
    .filter(({ path }) => path.endsWith('.md'))
    .map(({ path, before, after }) => {
      if (before === null || after === null)
        return { path, change: before === null ? 'added' : 'removed', diff: '' };
      // The preview shows no secret, but must still show that one is being masked.
      const isMasking = maskSecrets(before) !== before && maskSecrets(after) === after;
      const shown = maskSecrets(before).replaceAll(SECRET_MASK, isMasking ? '••••••••' : SECRET_MASK);
      return { path, change: 'edited', diff: lineDiff(shown, maskSecrets(after)) };
    });
}

/** One change, so that one undo takes back all of it. */
export async function applyFixes(vault: Vault, findings: readonly Finding[]): Promise<Receipt> {
  const leaks = findings.flatMap(({ fix, path }) => (fix?.action === 'mask' ? path : []));
  let key = '';
  const receipt = await vault.store.commit(leaks.length > 0 ? 'mask' : 'fix', 'user', async (draft) => {
    await planAll(vault, draft, findings);
    if (leaks.length > 0) key = await maskHistory(vault, draft, leaks);
    return { path: findings[0]!.path, message: `Fixed ${counted(findings.length, 'finding')}.` };
  });
  if (key === '') return receipt;
  await replaceIndexCaches(vault);
  return { ...receipt, id: `${receipt.id}.${key}` };
}

export function dismiss(vault: Vault, findings: readonly Finding[]): Promise<Receipt> {
  return vault.store.commit('dismiss', 'user', async (draft) => {
    for (const finding of findings) await vault.log.append(draft, 'dismissed', dismissalOf(finding));
    return {
      path: findings[0]!.path,
      message: `Dismissed ${counted(findings.length, 'finding')}, until the evidence changes.`,
    };
  });
}

/** The audit, and then `autoArchive` if it is on. What the user brought back is not archived again. */
export async function routineAudit(
  vault: Vault,
  progress?: Progress,
): Promise<AuditResult & { archived?: Receipt & { count: number } }> {
  const result = await audit(vault, progress);
  if (!vault.layout.config.autoArchive) return result;
  const markOf = ({ path }: Finding): string =>
    `auto-archive ${vault.catalog.index.get(path)!.card?.id ?? stemOf(path)}`;
  const keptTwins = new Set(result.findings.flatMap(({ fix }) => (fix?.action === 'merge' ? fix.into : [])));
  const due = result.findings.filter(
    (finding) =>
      (finding.check === 'unused' || finding.check === 'old-episode') &&
      finding.fix &&
      !keptTwins.has(finding.path) &&
      vault.log.about('dismissed', markOf(finding)).length === 0,
  );
  if (due.length === 0) return result;
  try {
    const archived = await vault.store.commit('archive', 'user', async (draft) => {
      for (const finding of due) await vault.log.append(draft, 'dismissed', markOf(finding), { once: '' });
      await planAll(vault, draft, due);
      const message = `Archived, as unused for 90 days: ${due
        .slice(0, MOST_NAMED)
        .map(({ path }) => path)
        .join(', ')}${due.length > MOST_NAMED ? ` and ${due.length - MOST_NAMED} more` : ''}.`;
      return { path: due[0]!.path, message, count: due.length };
    });
    return { ...(await audit(vault)), archived };
  } catch (error) {
    return {
      ...result,
      status: 'degraded',
      warnings: [
        ...result.warnings,
        {
          path: vault.layout.root,
          code: 'not_archived',
          message: `Nothing was archived: ${messageOf(error)}`,
        },
      ],
    };
  }
}
