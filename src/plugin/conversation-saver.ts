/** Capture in the plugin: on request, and every minute while the switch is on. */
import { capture, changedLogs, type CaptureResult } from '../../engine/sessions/capture';
import { copilotLogs, type LogSource, type SkippedLog } from '../../engine/sessions/log-source';
import type { Vault } from '../../engine/vault';
import type { MemoryService } from './memory-service';
import { strings } from './strings';

export const CAPTURE_EVERY_MS = 60_000;

export class ConversationSaver {
  /** Logs that have changed since they were last saved. Counting opens none of them. */
  unsaved = 0;
  skipped: SkippedLog[] = [];
  progress: { done: number; total: number } | null = null;
  private running: Promise<CaptureResult> | null = null;

  constructor(private readonly memory: MemoryService) {}

  async saveNow(): Promise<void> {
    const { captured, nothing } = strings().capture;
    await this.memory.act(
      (vault) => this.save(vault),
      ({ sessions, messages }) => ({ text: messages > 0 ? captured(messages, sessions) : nothing }),
    );
  }

  /** Saves if the switch is on, and otherwise only counts. */
  async tick(): Promise<void> {
    const { vault } = this.memory;
    if (!vault) return;
    try {
      await vault.layout.recheck();
      const { enabled, sessionCapture } = vault.layout.config;
      if (enabled && sessionCapture) await this.save(vault);
      else this.unsaved = (await changedLogs(vault, (await this.logs(vault)).certain)).length;
      this.memory.announce();
    } catch (error) {
      this.memory.showError(error);
    }
  }

  private save(vault: Vault): Promise<CaptureResult> {
    const run = async (): Promise<CaptureResult> => {
      const { all, skipped } = await this.logs(vault);
      const progress = (done: number, total: number): void => {
        this.progress = { done, total };
        if (done % 10 === 0) this.memory.announce();
      };
      const result = await capture(vault, all, { progress });
      this.skipped = [...skipped, ...result.skipped];
      this.unsaved = 0;
      return result;
    };
    this.running ??= run().finally(() => (this.running = this.progress = null));
    return this.running;
  }

  async logs(vault: Vault): Promise<{ all: LogSource[]; certain: LogSource[]; skipped: SkippedLog[] }> {
    const notes = this.memory.app.vault.getMarkdownFiles().map((file) => file.path);
    const saved = await copilotLogs(vault, notes);
    const { folder } = vault.host;
    const { logs, skipped } =
      folder === undefined
        ? { logs: [], skipped: [] }
        : (await import('../node/log-sources')).agentLogs(folder);
    return { all: [...logs, ...saved], certain: [...logs.filter((log) => log.isCertain), ...saved], skipped };
  }
}
