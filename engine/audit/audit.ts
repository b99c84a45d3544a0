/** The audit: runs every check over the memory. It changes no card, and calls no model. */
import { messageOf } from '../errors';
import { stemOf, within } from '../files/paths';
import { digest } from '../files/text-file';
import type { Skipped } from '../files/walk';
import type { Progress } from '../host';
import { scrub } from '../text/secrets';
import { textKey } from '../text/term-key';
import type { Vault } from '../vault';
import { duplicates } from './checks/duplicates';
import { oldEpisodes } from './checks/episodes';
import { damagedText, secrets, skippedFiles } from './checks/files';
import { indexLines, unfinishedProofs } from './checks/indexes';
import { brokenLinks, dependencyCycles, missingFiles, shakenFoundations } from './checks/links';
import { notationClashes } from './checks/notation';
import { unjustifiedOrigins } from './checks/origin';
import { corroboration, verdicts } from './checks/trust';
import { CHECK_IDS, dismissalOf, SEVERITIES, type Finding, type Spotted } from './finding';
import { enter, readLedger, writeLedger, type Ledger } from './ledger';
import { overviewOf, type Overview } from './overview';
import { fitnessOf, type Fitness } from './query-log';
import { survey, type Survey } from './survey';
import { CHECK_WORDS } from './wording';

export interface AuditResult {
  /** `degraded`: something could not be checked or recorded, and `warnings` says what. */
  status: 'ok' | 'degraded';
  warnings: Skipped[];
  /** Most urgent first. */
  findings: Finding[];
  dismissed: number;
  overview: Overview;
  trend: Ledger['trend'];
  recall: Fitness | null;
}

/** A check yields `undefined` where the window may draw. */
type Check = (memory: Survey) => Iterable<Spotted | undefined> | Promise<Spotted[]>;

const CHECKS: Record<string, Check> = {
  'skipped files': skippedFiles,
  secrets,
  'damaged text': damagedText,
  links: brokenLinks,
  'cited files': missingFiles,
  dependencies: shakenFoundations,
  cycles: dependencyCycles,
  indexes: indexLines,
  proofs: unfinishedProofs,
  notation: notationClashes,
  trust: verdicts,
  origins: unjustifiedOrigins,
  corroboration,
  episodes: oldEpisodes,
  duplicates,
};
const LONGEST_EVIDENCE = 300;
/** Skipped for these reasons, a part of the vault went unchecked. */
const BLIND_SPOTS = ['unreadable', 'exclusions_unreadable', 'too_large'];

function toFinding(vault: Vault, { basis, ...spotted }: Spotted): Finding {
  const { check, path, related = [] } = spotted;
  const portable = (file: string): string =>
    vault.catalog.index.get(file)?.card?.id ?? within(vault.layout.root, file) ?? file;
  const key = digest([check, portable(path), basis ?? spotted.evidence, ...related.map(portable)].join('\n'));
  const evidence = spotted.evidence ? scrub(spotted.evidence).slice(0, LONGEST_EVIDENCE) : undefined;
  const hub = spotted.linkedFrom && `${spotted.linkedFrom} cards link to it`;
  const facts = [evidence, ...related.slice(0, 3), hub].filter(Boolean).join(', ');
  return {
    id: textKey(path + key).toString(36),
    key,
    ...spotted,
    evidence,
    severity: SEVERITIES[check],
    title: vault.catalog.index.get(path)?.title ?? within(vault.layout.root, path) ?? stemOf(path),
    message: spotted.code ? evidence! : `${CHECK_WORDS[check][0]}${facts ? `: ${facts}` : '.'}`,
    isNew: false,
  };
}

export async function audit(vault: Vault, progress?: Progress): Promise<AuditResult> {
  const { host, log, catalog, layout } = vault;
  const memory = await survey(vault, progress);
  const unseen = catalog.skipped.filter(
    ({ code, path }) =>
      code === 'exclusions_unreadable' || (BLIND_SPOTS.includes(code) && within(layout.root, path) !== null),
  );
  const warnings = [...memory.failures, ...unseen];
  const attempt = <T>(code: string, what: string, work: () => Promise<T>): Promise<T | null> =>
    work().catch((error: unknown) => {
      warnings.push({ path: layout.root, code, message: `${what}: ${messageOf(error)}` });
      return null;
    });

  const all = new Map<string, Finding>();
  for (const [name, check] of Object.entries(CHECKS)) {
    await host.breathe();
    await attempt('check_failed', `The check of ${name} could not run`, async () => {
      for (const spotted of await check(memory)) {
        const finding = spotted && toFinding(vault, spotted);
        if (finding && !all.has(finding.id)) all.set(finding.id, finding);
        const pause = host.breathe();
        if (pause) await pause;
      }
    });
  }
  const findings = [...all.values()]
    .filter((finding) => log.about('dismissed', dismissalOf(finding)).length === 0)
    .sort((a, b) => CHECK_IDS.indexOf(a.check) - CHECK_IDS.indexOf(b.check));

  const earlier = await readLedger(vault);
  const ledger = enter(vault, earlier, findings);
  if (JSON.stringify(ledger) !== JSON.stringify(earlier))
    await attempt('not_recorded', 'The findings could not be recorded', () => writeLedger(vault, ledger));
  const recall = await attempt('check_failed', 'The query log could not be emptied', () => fitnessOf(vault));
  await host.breathe();
  return {
    status: warnings.length > 0 ? 'degraded' : 'ok',
    warnings,
    findings,
    dismissed: all.size - findings.length,
    overview: overviewOf(memory, findings),
    trend: ledger.trend,
    recall,
  };
}
