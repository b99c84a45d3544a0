/** The open chat and its draft. They outlive the panel, so a reply goes on while the sidebar is closed. */
import { MarkdownView, type Editor } from 'obsidian';
import { keepsChats, newChat, type Attachment, type Exchange, type Picture } from '../../../engine/chat/chat';
import { Conversation } from '../../../engine/chat/conversation';
import { loadChat } from '../../../engine/chat/saved-chats';
import { readState, writeState } from '../../../engine/files/device-state';
import type { Move } from '../../../engine/learning/tutor/moves';
import { scrub, SECRET_MASK } from '../../../engine/text/secrets';
import type { Vault } from '../../../engine/vault';
import { Announcer } from '../announcer';
import type { MemoryService } from '../memory-service';
import { strings } from '../strings';
import { ModelLink } from './model-link';
import { network } from './network';
import { ChatPreferences } from './providers';

interface Draft {
  text: string;
  images: Picture[];
  /** The message that this will replace, and the draft that was set aside for it. */
  editing?: { exchange: Exchange; aside: Draft };
}

const REDRAW_MS = 40;
const DRAFT_PAUSE_MS = 1000;
const DRAFT_STATE = 'chat-draft';

export class ChatService extends Announcer {
  readonly preferences = new ChatPreferences(() => this.memory.app);
  readonly link = new ModelLink(this.preferences, () => this.memory.vault?.host.folder);
  conversation: Conversation | null = null;
  draft: Draft = { text: '', images: [] };
  /** Notes that the user took off the message. */
  readonly detached = new Set<string>();
  /** What waits for the user to agree to what leaves the vault. */
  awaitingConsent: (() => void) | null = null;

  private opening: Promise<void> | null = null;
  private turn: Promise<void> = Promise.resolve();
  private redrawTimer = 0;
  private draftTimer = 0;
  private savedDraft = '';
  private isClosed = false;

  constructor(private readonly memory: MemoryService) {
    super();
  }

  override announce(): void {
    window.clearTimeout(this.redrawTimer);
    this.redrawTimer = 0;
    super.announce();
  }

  /** Brings back the chat and the draft that were there when the app closed. */
  restore(): Promise<void> {
    return (this.opening ??= this.showingErrors(async (vault) => {
      const text = (await readState(vault, DRAFT_STATE)).get('text');
      if (typeof text === 'string') this.draft.text ||= this.savedDraft = text;
      await this.open(this.preferences.choices.lastChat).finally(() => this.conversation ?? this.begin());
    }));
  }

  open(id: string): Promise<void> {
    return this.showingErrors(async (vault) => {
      const chat = id === '' || id === this.conversation?.chat.id ? null : await loadChat(vault, id);
      if (chat) this.begin(chat);
    });
  }

  begin(chat = newChat(!keepsChats(this.memory.vault!))): void {
    const { isTemporary, exchanges = [] } = this.conversation?.chat ?? {};
    // What was typed in the course of a temporary chat ends with it.
    const isPrivate = isTemporary === true && exchanges.length > 0;
    this.stop();
    this.draft = isPrivate ? { text: '', images: [] } : (this.draft.editing?.aside ?? this.draft);
    this.awaitingConsent = null;
    this.conversation = new Conversation(this.memory.vault!, chat, {
      sleep: network.sleep,
      changed: () =>
        void (this.isClosed || (this.redrawTimer ||= window.setTimeout(() => this.announce(), REDRAW_MS))),
    });
    if (!chat.isTemporary) this.preferences.choose({ lastChat: chat.id });
    if (isTemporary !== undefined) void this.saveDraft();
    this.announce();
  }

  stop(): void {
    this.conversation?.stop();
    this.link.close();
  }

  /** The app is closing, so the draft cannot wait for a pause in typing. */
  close(): void {
    if (this.draftTimer !== 0) void this.saveDraft();
    this.isClosed = true;
    window.clearTimeout(this.redrawTimer);
    this.stop();
  }

  setDraft(changed: Partial<Draft>): void {
    this.draft = { ...this.draft, ...changed };
    this.announce();
    window.clearTimeout(this.draftTimer);
    this.draftTimer = window.setTimeout(() => void this.saveDraft(), DRAFT_PAUSE_MS);
  }

  edit(exchange: Exchange): void {
    const aside = this.draft.editing?.aside ?? this.draft;
    this.setDraft({ text: exchange.text, images: exchange.images, editing: { exchange, aside } });
  }

  endEditing(): void {
    this.setDraft({ text: '', images: [], editing: undefined, ...this.draft.editing?.aside });
  }

  /** The open note or its selection, unless it is excluded or was taken off. */
  activeNote(): Attachment | null {
    const { app, vault } = this.memory;
    const path = app.workspace.getActiveFile()?.path;
    if (!path || this.detached.has(path) || !vault?.layout.gate.admits(path)) return null;
    return { path, selection: this.editor()?.getSelection().trim() || undefined };
  }

  /** That of the open note. It is not the active editor while the sidebar has the focus. */
  editor(): Editor | undefined {
    const { workspace } = this.memory.app;
    const views = workspace
      .getLeavesOfType('markdown')
      .flatMap(({ view }) => (view instanceof MarkdownView ? view : []));
    const file = workspace.getActiveFile();
    return [workspace.activeEditor, ...views].find((view) => file && view?.file === file)?.editor;
  }

  send(): void {
    if (this.draft.text.trim() === '' && this.draft.images.length === 0) return;
    this.withConsent(async (conversation) => {
      const { draft } = this;
      const { text, images, editing } = draft;
      if (text.trim() === '' && images.length === 0) return;
      const attachments =
        editing?.exchange.attachments.filter(({ path }) => !this.detached.has(path)) ??
        [this.activeNote() ?? []].flat();
      this.endEditing();
      void this.saveDraft();
      try {
        await conversation.send(
          { text: this.withoutKey(text.trim()), images, attachments },
          this.link.responder(),
          editing?.exchange,
        );
      } catch (error) {
        this.setDraft(draft);
        throw error;
      }
    });
  }

  /** Sends a message of the plugin's own wording, and leaves the draft alone. */
  say(text: string, move?: Move): void {
    this.withConsent((conversation) =>
      conversation.send(
        { text: this.withoutKey(text), images: [], attachments: [], move },
        this.link.responder(),
      ),
    );
  }

  retry(): void {
    this.withConsent((conversation) => conversation.retry(this.link.responder()));
  }

  consent(isGiven: boolean): void {
    const waiting = this.awaitingConsent;
    this.awaitingConsent = null;
    if (isGiven) {
      this.link.approve();
      waiting?.();
    }
    this.announce();
  }

  private withConsent(work: (conversation: Conversation) => Promise<void>): void {
    const { conversation, link } = this;
    if (!conversation || link.missing) return;
    if (conversation.isFinishing)
      return void this.turn.then(
        () => conversation === this.conversation && !conversation.isBusy && this.withConsent(work),
      );
    if (conversation.isBusy) return this.memory.show({ text: strings().chat.busy });
    if (this.memory.report?.text === strings().chat.busy) this.memory.show(null);
    if (link.unapproved) {
      this.awaitingConsent = () => this.withConsent(work);
      return this.announce();
    }
    void this.showingErrors(async () => {
      const turn = work(conversation);
      this.turn = turn.catch(() => undefined);
      await turn;
      // Forgetting a chat gives what is left of it a new id.
      if (conversation === this.conversation && !conversation.chat.isTemporary)
        this.preferences.choose({ lastChat: conversation.chat.id });
      await this.memory.notice([]); // The other tabs and the index's cache follow the new turns.
    });
  }

  /** A gateway's key has no known shape, but we know the key itself. A very short one is a placeholder. */
  private withoutKey(text: string): string {
    const { key } = this.preferences;
    return key.length >= 12 ? text.replaceAll(key, SECRET_MASK) : text;
  }

  private async saveDraft(): Promise<void> {
    const { vault } = this.memory;
    window.clearTimeout(this.draftTimer);
    this.draftTimer = 0;
    if (!vault || !this.conversation) return;
    const typed = [this.draft.editing?.aside.text, this.draft.text].filter(Boolean).join('\n\n');
    const text = this.conversation.chat.isTemporary ? '' : this.withoutKey(typed);
    if (text === this.savedDraft) return;
    this.savedDraft = text;
    // The draft is still on screen, and a vault that cannot be written is reported when the message is saved.
    await writeState(vault, DRAFT_STATE, new Map([['text', scrub(text)]])).catch(() => undefined);
  }

  private async showingErrors(work: (vault: Vault) => Promise<void>): Promise<void> {
    try {
      await work(this.memory.vault ?? (await this.memory.ready()));
    } catch (error) {
      this.memory.showError(error);
    }
  }
}
