/** The open vault and what the panel, the palette and the settings share about it. Views come and go; this stays. */
import { Notice, type App, type Plugin } from 'obsidian';
import { takeStruck } from '../../engine/erasure/purge-state';
import { repairLinks, type Rename } from '../../engine/store/relink';
import type { Receipt } from '../../engine/store/store';
import { undoReceipt } from '../../engine/learning/study/receipts';
import { Vault } from '../../engine/vault';
import { Activity } from './activity';
import { Announcer } from './announcer';
import { ChatService } from './chat/chat-service';
import { ConversationSaver } from './conversation-saver';
import { Auditor } from './health/auditor';
import { BibImport } from './learn/bib-import';
import { Tutor } from './learn/tutor';
import { createHost } from './obsidian-host';
import type { PanelRequest } from './panel/request';
import { describeError, strings, setLanguage, type LanguageChoice } from './strings';

export interface Preferences {
  language: LanguageChoice;
  /** The first-run step was finished or put off. */
  welcomed: boolean;
}

/** What the last action did, or why it did nothing. */
export interface Report {
  text: string;
  isError?: boolean;
  receipt?: Receipt;
  /** A next step that the user may want. */
  offer?: { label: string; take: () => void };
}

/** An edit in progress, kept here so that closing the panel does not lose it. */
export interface UnsavedEdit {
  revision: string;
  originalHead: string;
  head: string;
  body: string;
}

const PROGRESS_EVERY_MS = 100;
/** Once the panel is in use, a bar that comes and goes would push it about. */
const QUIET_SWEEP_MS = 1000;
const SAVE_AFTER_MS = 20_000;

export class MemoryService extends Announcer {
  preferences: Preferences = { language: 'auto', welcomed: false };
  /** Set once the first sweep is done. */
  vault: Vault | null = null;
  progress: { done: number; total: number } | null = null;
  failure: string | null = null;
  report: Report | null = null;
  /** With the words that it was reported in. */
  lastReceipt: (Receipt & { told: string }) | null = null;
  /** A command's wish for the panel, taken up when the panel next draws. */
  request: PanelRequest | null = null;
  readonly unsavedEdits = new Map<string, UnsavedEdit>();

  readonly activity = new Activity();
  readonly conversations = new ConversationSaver(this);
  readonly health = new Auditor(this);
  readonly bibImport = new BibImport(this);
  readonly chat: ChatService = new ChatService(this);
  readonly tutor: Tutor = new Tutor(this);
  /** Set while the user has paused indexing. */
  pause: { over: Promise<void>; end: () => void } | null = null;

  private opening: Promise<Vault> | null = null;
  private sweeping: Promise<void> | null = null;
  /** Counts what may have touched files outside the index, such as proposals. */
  changes = 0;
  private saveTimer = 0;
  private stopped = false;
  private erasures = '';

  constructor(private readonly plugin: Plugin) {
    super();
  }

  get app(): App {
    return this.plugin.app;
  }

  /** Differs whenever a query could give another answer. */
  get version(): string {
    return `${this.vault?.catalog.version} ${this.vault?.log.version} ${this.changes}`;
  }

  async loadPreferences(): Promise<void> {
    const stored = (await this.plugin.loadData()) as Partial<Preferences> | null;
    this.preferences = { ...this.preferences, ...stored };
    setLanguage(this.preferences.language);
    this.announce();
  }

  async setPreferences(changed: Partial<Preferences>): Promise<void> {
    this.preferences = { ...this.preferences, ...changed };
    setLanguage(this.preferences.language);
    this.announce();
    await this.plugin.saveData(this.preferences);
  }

  async start(): Promise<void> {
    await this.ready().catch(() => undefined); // The panel shows `failure`.
    await this.conversations.tick();
  }

  togglePause(): void {
    let end = (): void => undefined;
    const over = new Promise<void>((resolve) => (end = resolve));
    this.pause?.end();
    this.pause = this.pause ? null : { over, end };
    this.announce();
  }

  stop(): void {
    this.stopped = true;
    this.chat.close();
    this.pause?.end();
    window.clearTimeout(this.saveTimer);
  }

  ready(): Promise<Vault> {
    this.opening ??= this.open().catch((error: unknown) => {
      this.opening = null;
      this.progress = null;
      this.failure = describeError(error);
      this.announce();
      throw error;
    });
    return this.opening;
  }

  /** Looks at every file, for changes that came with no event. */
  sweep(): Promise<void> {
    this.sweeping ??= this.inBackground((vault) => this.sweepWithProgress(vault)).finally(
      () => (this.sweeping = null),
    );
    return this.sweeping;
  }

  /** A sweep that the user asked for, and so one that says when it is done. */
  async rescan(): Promise<void> {
    this.show(null);
    await this.sweep();
    if (this.vault && !this.report) this.show({ text: strings().status.rescanned });
  }

  notice(paths: readonly string[]): Promise<void> {
    return this.inBackground(async (vault) => {
      await vault.notice(paths);
      await vault.ensureFresh();
    });
  }

  followRenames(renames: readonly Rename[]): Promise<void> {
    return this.inBackground(async (vault) => {
      const receipt = await repairLinks(vault, renames);
      if (receipt) this.show({ text: strings().store.relinked, receipt });
    });
  }

  /** Runs a user's action and shows its outcome. Gives `null` if it was refused or failed. */
  async act<T>(
    action: (vault: Vault) => Promise<T>,
    report: (result: T) => Report | null,
  ): Promise<T | null> {
    try {
      return await this.activity.during(async () => {
        const vault = await this.ready();
        const result = await action(vault);
        await vault.ensureFresh();
        await this.followForgetting(vault);
        this.changes++;
        this.show(report(result));
        return result;
      });
    } catch (error) {
      this.showError(error);
      return null;
    }
  }

  show(report: Report | null): void {
    this.report = report;
    if (report?.receipt) this.lastReceipt = { ...report.receipt, told: report.text };
    this.saveLater();
    this.announce();
  }

  showError(error: unknown): void {
    this.show({ text: describeError(error), isError: true });
  }

  async undo({ id }: Pick<Receipt, 'id'>): Promise<Receipt | null> {
    const { receipts } = strings();
    // From the palette, the change may be long out of sight.
    const unseen = this.lastReceipt?.id === id && this.report?.receipt?.id !== id && this.lastReceipt.told;
    const undone = await this.act(
      (vault) => undoReceipt(vault, id),
      () => ({ text: unseen ? `${receipts.undone} (${unseen})` : receipts.undone }),
    );
    if (undone && this.lastReceipt?.id === id) this.lastReceipt = null;
    return undone;
  }

  private async open(): Promise<Vault> {
    this.failure = null;
    await this.loadPreferences();
    const vault = await Vault.open(
      await createHost(this.app, () => {
        if (this.stopped) throw new Error('Lemma Memory was switched off.');
        return this.pause?.over;
      }),
    );
    await this.sweepWithProgress(vault);
    this.vault = vault;
    this.erasures = vault.erasures.signature;
    this.announce();
    await this.tellOfStruckLines(vault);
    void this.health.restore(vault);
    void this.save();
    return vault;
  }

  private async sweepWithProgress(vault: Vault): Promise<void> {
    let nextUpdate = performance.now() + (this.vault ? QUIET_SWEEP_MS : PROGRESS_EVERY_MS);
    try {
      await vault.sweep((done, total) => {
        if (done === total || performance.now() < nextUpdate) return;
        nextUpdate = performance.now() + PROGRESS_EVERY_MS;
        this.progress = { done, total };
        this.announce();
      });
    } finally {
      this.progress = null;
    }
  }

  private async inBackground(work: (vault: Vault) => Promise<void>): Promise<void> {
    try {
      const vault = await this.ready();
      await work(vault);
      await this.followForgetting(vault);
      await this.tellOfStruckLines(vault);
      this.changes++;
      this.saveLater();
      this.announce();
    } catch (error) {
      if (this.vault && !this.stopped) this.showError(error);
    }
  }

  /** What was forgotten leaves the open chat and the last report too, whether or not they are on screen. */
  private async followForgetting({ erasures: { signature } }: Vault): Promise<void> {
    const { conversation } = this.chat;
    if (conversation?.isBusy === false) await conversation.followForgetting();
    if (signature === this.erasures) return;
    this.erasures = signature;
    if (this.report?.receipt) this.report = null;
    if (this.lastReceipt) this.lastReceipt.told = '';
    this.chat.announce();
  }

  /** The panel may be closed, so this is a notice, and it stays until it is dismissed. */
  private async tellOfStruckLines(vault: Vault): Promise<void> {
    for (const path of await takeStruck(vault)) new Notice(strings().forgetting.struck(path), 0);
  }

  private saveLater(): void {
    window.clearTimeout(this.saveTimer);
    if (!this.stopped) this.saveTimer = window.setTimeout(() => void this.save(), SAVE_AFTER_MS);
  }

  private async save(): Promise<void> {
    try {
      await this.vault?.saveIndex();
    } catch (error) {
      if (this.stopped) return;
      this.report = { text: strings().errors.cache(describeError(error)), isError: true };
      this.announce();
    }
  }
}
