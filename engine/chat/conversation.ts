/** A chat that is open: it asks, stops, tries again, and saves as it goes. */
import { randomId } from '../files/text-file';
import type { Vault } from '../vault';
import { newChat, newReply, visibilityOf } from './chat';
import type { Approval, Chat, Exchange, Question, Responder, Sleep, Turn } from './chat';
import { ChatError, failureOf, untilAborted } from './failure';
import { dropTurns, episodesOf, loadChat, saveChat } from './saved-chats';
import { addArchived, addContext, recordCitations } from './turn-context';

/** A model that thinks without streaming can be quiet for minutes. */
const SILENCE_MS = 300_000;

export interface Surroundings {
  sleep: Sleep;
  changed: () => void;
}

export class Conversation {
  /** Oldest first. */
  readonly approvals: (Approval & { answer: (id: string | null) => void })[] = [];
  /** Why the chat is not all on disk, if it is not. */
  saveFailure: unknown = null;
  isBusy = false;
  private running = new AbortController();
  private erasures: string;
  /** The chat's files, as they were when this copy last agreed with them. */
  private agreed: string;
  /** Questions that have been in the episode. One that is no longer there was forgotten. */
  private readonly written: Set<string>;
  /** Renewed whenever the model loses sight of earlier briefings, so that their cards are given again. */
  private epoch = randomId(4);

  constructor(
    private readonly vault: Vault,
    public chat: Chat,
    private readonly around: Surroundings,
  ) {
    this.erasures = vault.erasures.signature;
    this.agreed = this.onDisk;
    this.written = new Set(chat.exchanges.map(({ id }) => id));
  }

  /** The reply is over, and is only being saved. */
  get isFinishing(): boolean {
    return this.isBusy && this.running.signal.aborted;
  }

  /** With `replacing`, that exchange and those after it are taken back first. */
  send(question: Question, responder: Responder | Promise<Responder>, replacing?: Exchange): Promise<void> {
    return this.exclusively(async () => {
      if (replacing) await this.rewind(replacing, false);
      await this.answer({ ...question, id: randomId(6), time: this.nextTime() }, responder);
    });
  }

  /** Answers the last question again. */
  retry(responder: Responder | Promise<Responder>): Promise<void> {
    const last = this.chat.exchanges.at(-1);
    return this.exclusively(async () => {
      if (!last || !(await this.rewind(last, true))) return;
      await this.answer(last, responder);
      const again = this.chat.exchanges.at(-1);
      if (again?.id !== last.id || again.reply.text.trim() !== '' || last.reply.text.trim() === '') return;
      // Nothing came of asking again, so the earlier answer stands.
      const { failure } = again.reply;
      Object.assign(again, {
        reply: { ...last.reply, failure, state: failure ? 'failed' : 'done' },
        isSaved: false,
      });
      await this.save();
    });
  }

  stop(): void {
    this.running.abort();
  }

  async save(): Promise<void> {
    try {
      await this.followForgetting();
      await saveChat(this.vault, this.chat);
      this.agreed = this.onDisk;
      for (const { id } of this.chat.exchanges) this.written.add(id);
      this.saveFailure = null;
    } catch (error) {
      this.saveFailure = error;
    }
    this.around.changed();
  }

  /** What was erased, archived or restored away must leave this copy too, or the next save or request would bring it back. */
  async followForgetting(): Promise<void> {
    const { vault, chat, written } = this;
    if (chat.isTemporary || (this.agreed === this.onDisk && this.erasures === vault.erasures.signature))
      return;
    this.erasures = vault.erasures.signature;
    this.agreed = this.onDisk;
    const stored = await loadChat(vault, chat.id);
    const isIn = (list: Exchange[] = [], { id }: Exchange): boolean => list.some((other) => other.id === id);
    const unsaved = chat.exchanges.filter(
      (exchange) => !exchange.isSaved && (!written.has(exchange.id) || isIn(stored?.exchanges, exchange)),
    );
    if (chat.exchanges.some((exchange) => exchange.reply.state === 'writing' && !isIn(unsaved, exchange)))
      this.stop();
    // Their tool results were read before the erasure, so they are neither shown nor kept for replay.
    for (const { reply } of unsaved)
      if (reply.state !== 'writing')
        Object.assign(reply, { visibility: '', context: '', reasoning: '', steps: [], sent: undefined });
    const kept = stored?.exchanges.filter((exchange) => !isIn(unsaved, exchange)) ?? [];
    Object.assign(chat, { id: (stored ?? newChat()).id, exchanges: [...kept, ...unsaved] });
    this.around.changed();
  }

  private get onDisk(): string {
    return episodesOf(this.vault, this.chat.id)
      .map(({ checksum }) => checksum)
      .join();
  }

  private async exclusively(work: () => Promise<void>): Promise<void> {
    if (this.isBusy) return;
    this.isBusy = true;
    this.running = new AbortController();
    try {
      await work();
    } finally {
      this.isBusy = false;
      this.around.changed();
    }
  }

  private async rewind({ id }: Exchange, keepsQuestion: boolean): Promise<boolean> {
    const { exchanges } = this.chat;
    const at = exchanges.findIndex((exchange) => exchange.id === id);
    if (at < 0) return false;
    const ids = exchanges.slice(at).flatMap((exchange) => [exchange.id, exchange.reply.id]);
    const wasAgreed = this.agreed === this.onDisk;
    await dropTurns(this.vault, this.chat, ids.slice(keepsQuestion ? 1 : 0));
    if (wasAgreed) this.agreed = this.onDisk;
    exchanges.length = at;
    this.epoch = randomId(4);
    return true;
  }

  /** Turns are put in order by time, so it must rise even if this device's clock is behind another's. */
  private nextTime(): number {
    return Math.max(this.vault.host.now(), (this.chat.exchanges.at(-1)?.reply.time ?? 0) + 1);
  }

  private async answer(
    question: Omit<Exchange, 'reply' | 'isSaved'>,
    responder: Responder | Promise<Responder>,
  ): Promise<void> {
    const { vault, chat, running } = this;
    const { signal } = running;
    const reply = newReply(question.time + 1, 'writing');
    const exchange: Exchange = { ...question, reply, isSaved: false };
    chat.exchanges.push(exchange);
    let signsOfLife = 0;
    const changed = (): void => {
      signsOfLife++;
      this.around.changed();
    };
    const ask: Turn['ask'] = (approval) => this.ask(approval, signal, changed);
    const turn: Turn = { vault, chat, exchange, reply, system: '', signal, changed, ask };
    const watch = async (): Promise<void> => {
      while (!signal.aborted) {
        const seen = signsOfLife;
        await this.around.sleep(SILENCE_MS, signal);
        if (seen === signsOfLife && this.approvals.length === 0) running.abort(new ChatError('silent'));
      }
    };
    await this.save();
    void watch();
    try {
      await untilAborted(this.respond(turn, responder), signal);
      if (reply.text.trim() === '') throw new ChatError('empty');
      reply.state = 'done';
    } catch (error) {
      const isStopped = signal.aborted && !(signal.reason instanceof ChatError);
      reply.state = isStopped ? 'stopped' : 'failed';
      if (!isStopped) reply.failure = failureOf(error);
    }
    running.abort();
    for (const run of reply.tools) if (run.state === 'running') run.state = 'failed';
    // A reply must not fail because its uses could not be counted.
    await recordCitations(turn).catch(() => undefined);
    await this.save();
  }

  private async respond(turn: Turn, loading: Responder | Promise<Responder>): Promise<void> {
    const responder = await loading;
    const { vault, chat, reply, signal } = turn;
    // Files under a dot folder change with no event.
    await vault.sweep();
    await this.followForgetting();
    signal.throwIfAborted();
    reply.visibility = visibilityOf(vault);
    const [earlier, last] = [chat.exchanges.at(-3)?.reply, chat.exchanges.at(-2)?.reply];
    const hasArchived = (last?.sent?.from ?? 0) !== (earlier?.sent?.from ?? 0);
    if (last?.visibility !== reply.visibility || last.state !== 'done' || hasArchived)
      this.epoch = randomId(4);
    await addContext(turn, this.epoch);
    const archived = responder.windowStart?.(turn) ?? 0;
    if (archived > 0) await addArchived(turn, archived);
    signal.throwIfAborted();
    await responder.respond(turn);
  }

  private ask(approval: Approval, signal: AbortSignal, changed: () => void): Promise<string | null> {
    if (signal.aborted) return Promise.resolve(null);
    return new Promise((resolve) => {
      const waiting = {
        ...approval,
        answer: (id: string | null): void => {
          const at = this.approvals.indexOf(waiting);
          if (at >= 0) this.approvals.splice(at, 1);
          resolve(id);
          changed();
        },
      };
      signal.addEventListener('abort', () => waiting.answer(null), { once: true });
      this.approvals.push(waiting);
      changed();
    });
  }
}
