/** The audit in the plugin: on request, and once a day while the user is away. */
import { debounce, type Plugin } from 'obsidian';
import { applyFixes, routineAudit, safeFixes } from '../../../engine/audit/act';
import { audit, type AuditResult } from '../../../engine/audit/audit';
import { stepsOf } from '../../../engine/audit/finding';
import { knownStepCount } from '../../../engine/audit/ledger';
import { logQuery, timedRecall } from '../../../engine/audit/query-log';
import { Queue } from '../../../engine/files/queue';
import type { RecallRequest, RecallResult } from '../../../engine/recall/recall';
import { localDay } from '../../../engine/text/dates';
import type { Vault } from '../../../engine/vault';
import type { MemoryService } from '../memory-service';
import { strings } from '../strings';

const IDLE_MS = 60_000;
/** A query that stands this long is the question, and not a keystroke on the way to it. */
const SETTLED_MS = 2000;

export class Auditor {
  /** Things to do at the last audit. */
  stepCount = 0;
  private readonly queue = new Queue();
  private lastInput = Date.now();
  private routineDay = '';
  private loggedQuery = '';
  private readonly logWhenSettled = debounce(
    (vault: Vault, result: RecallResult, ms: number) => {
      if (result.query !== this.loggedQuery) void logQuery(vault, result, ms);
      this.loggedQuery = result.query;
    },
    SETTLED_MS,
    true,
  );

  constructor(private readonly memory: MemoryService) {}

  watch(plugin: Plugin): void {
    for (const type of ['keydown', 'pointerdown'] as const)
      plugin.registerDomEvent(activeDocument, type, () => (this.lastInput = Date.now()), true);
    plugin.registerInterval(window.setInterval(() => void this.runIfDue(), IDLE_MS));
    plugin.register(() => this.logWhenSettled.cancel());
  }

  /** The badge as the last audit on this device left it. */
  restore(vault: Vault): Promise<void> {
    return this.queue.run(async () => {
      this.stepCount = await knownStepCount(vault);
      this.memory.announce();
    });
  }

  async fixSafely(): Promise<void> {
    const { health } = strings();
    await this.memory.act(
      async (vault) => {
        const findings = safeFixes(await this.check(vault));
        return findings.length > 0
          ? { count: findings.length, receipt: await applyFixes(vault, findings) }
          : null;
      },
      (done) =>
        done ? { text: health.fixed(done.count), receipt: done.receipt } : { text: health.nothingSafe },
    );
  }

  check(vault: Vault): Promise<AuditResult> {
    return this.queue.run(async () => this.counted(await audit(vault)));
  }

  async recallAsTyped(vault: Vault, request: RecallRequest): Promise<RecallResult> {
    const [result, ms] = await timedRecall(vault, request);
    this.logWhenSettled(vault, result, ms);
    return result;
  }

  private async runIfDue(): Promise<void> {
    const { vault, pause } = this.memory;
    const today = localDay(Date.now());
    if (!vault?.layout.isSetUp || pause || this.routineDay === today || Date.now() - this.lastInput < IDLE_MS)
      return;
    const { enabled, audit: isOn } = vault.layout.config;
    if (!enabled || !isOn) return;
    this.routineDay = today;
    try {
      const { archived } = await this.queue.run(async () => this.counted(await routineAudit(vault)));
      if (archived) this.memory.show({ text: strings().health.archived(archived.count), receipt: archived });
    } catch (error) {
      this.memory.showError(error);
    }
  }

  private counted<T extends AuditResult>(result: T): T {
    this.stepCount = stepsOf(result.findings).length;
    this.memory.announce();
    return result;
  }
}
