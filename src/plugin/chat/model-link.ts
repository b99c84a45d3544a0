/** From the user's choices to something that answers. */
import { Platform } from 'obsidian';
import type { Responder } from '../../../engine/chat/chat';
import { Endpoint, isLoopback, originOf } from '../../../engine/chat/endpoint';
import { ChatError, untilAborted } from '../../../engine/chat/failure';
import type { Agent } from '../../node/agent';
import { network } from './network';
import type { ChatPreferences } from './providers';

const CHECK_MS = 60_000;

export class ModelLink {
  private current: { settings: string; link: Endpoint | Promise<Agent> } | null = null;

  constructor(
    private readonly preferences: ChatPreferences,
    private readonly folder: () => string | undefined,
  ) {}

  /** What the user must still supply. */
  get missing(): 'desktop' | 'settings' | 'key' | null {
    const { isAgent, profile, choices, key } = this.preferences;
    if (isAgent) return Platform.isDesktopApp && this.folder() ? null : 'desktop';
    if (!originOf(profile.baseUrl) || profile.model.trim() === '') return 'settings';
    return choices.provider === 'deepseek' && key === '' ? 'key' : null;
  }

  /** Who would receive the next message, if the user has yet to agree to that. */
  get unapproved(): string | null {
    const { isAgent, profile, choices } = this.preferences;
    const origin = originOf(profile.baseUrl);
    const receiver = isAgent
      ? `${choices.provider}: ${profile.program} ${profile.args}`.trim()
      : origin && !isLoopback(origin)
        ? origin
        : null;
    return receiver && !choices.consents.includes(receiver) ? receiver : null;
  }

  approve(): void {
    const { unapproved, preferences } = this;
    if (unapproved) preferences.choose({ consents: [...preferences.choices.consents, unapproved] });
  }

  async responder(): Promise<Responder> {
    const link = this.link();
    // The tools and their schemas are built at the first message, and not while Obsidian starts.
    return link instanceof Endpoint ? (await import('../../../engine/chat/built-in')).builtIn(link) : link;
  }

  async check(): Promise<void> {
    this.close();
    const checking = new AbortController();
    const { signal } = checking;
    void network.sleep(CHECK_MS, signal).then(() => checking.abort(new ChatError('silent')));
    try {
      await untilAborted((await this.link()).check(signal), signal);
    } finally {
      checking.abort();
    }
  }

  /** Ends any agent that was started. */
  close(): void {
    const link = this.current?.link;
    this.current = null;
    if (link instanceof Promise) void link.then((agent) => agent.close());
  }

  private link(): Endpoint | Promise<Agent> {
    const { profile, key, isAgent, choices } = this.preferences;
    const settings = JSON.stringify([choices.provider, profile, key]);
    if (this.current?.settings === settings) return this.current.link;
    this.close();
    const link = isAgent
      ? import('../../node/agent').then(
          ({ Agent }) =>
            new Agent(
              { ...profile, key, isDsh: choices.provider === 'dsh', folder: this.folder()! },
              network.sleep,
            ),
        )
      : new Endpoint({ ...profile, key }, network);
    this.current = { settings, link };
    return link;
  }
}
