import { Notice, type SettingDefinitionItem, type SettingGroupItem } from 'obsidian';
import { failureOf } from '../../../engine/chat/failure';
import { strings } from '../strings';
import type { ChatService } from './chat-service';
import type { Profile, Provider } from './providers';

const PREFIX = 'chat.';

/** The chat's group in the settings tab. */
export class ChatSettings {
  constructor(
    private readonly chat: ChatService,
    private readonly redraw: () => void,
  ) {}

  owns(key: string): boolean {
    return key.startsWith(PREFIX);
  }

  definition(): SettingDefinitionItem {
    const { settings, providers, testConnection } = strings().chat;
    const { isAgent, choices } = this.chat.preferences;
    const text = (name: Exclude<keyof Profile, 'secret' | 'contextTokens'>): SettingGroupItem => ({
      ...settings[name],
      control: { type: 'text', key: PREFIX + name },
    });
    const secret: SettingGroupItem = {
      ...settings.secret,
      control: { type: 'secret', key: `${PREFIX}secret` },
    };
    const contextTokens: SettingGroupItem = {
      ...settings.contextTokens,
      control: { type: 'number', key: `${PREFIX}contextTokens`, min: 8000, defaultValue: 32_000 },
    };
    const forAgent = [
      text('program'),
      text('args'),
      text('node'),
      ...(choices.provider === 'dsh' ? [secret] : []),
    ];
    return {
      type: 'group',
      heading: settings.heading,
      items: [
        { ...settings.provider, control: { type: 'dropdown', key: `${PREFIX}provider`, options: providers } },
        ...(isAgent ? forAgent : [text('baseUrl'), text('model'), secret, contextTokens]),
        { name: testConnection, desc: settings.testHint, action: () => void this.test() },
        { ...settings.sendsWithModifier, control: { type: 'toggle', key: `${PREFIX}sendsWithModifier` } },
      ],
    };
  }

  get(key: string): unknown {
    const { choices, profile } = this.chat.preferences;
    return ({ ...choices, ...profile } as Record<string, unknown>)[key.slice(PREFIX.length)];
  }

  set(key: string, value: unknown): void {
    const { preferences } = this.chat;
    const name = key.slice(PREFIX.length);
    if (name === 'provider') {
      preferences.choose({ provider: value as Provider });
      this.chat.stop();
      this.redraw();
    } else if (name === 'sendsWithModifier') preferences.choose({ sendsWithModifier: value === true });
    else preferences.changeProfile({ [name]: value ?? '' });
    // A question about one receiver must not be taken as consent to another.
    this.chat.consent(false);
  }

  private async test(): Promise<void> {
    const waiting = new Notice(strings().chat.testing, 0);
    const { text } = await testConnection(this.chat);
    waiting.hide();
    new Notice(text);
  }
}

export async function testConnection({
  link,
  preferences,
  conversation,
}: ChatService): Promise<{ text: string; isError: boolean }> {
  const words = strings().chat;
  if (conversation?.isBusy) return { text: words.busy, isError: true };
  if (link.missing) return { text: words.missing[link.missing], isError: true };
  if (preferences.isAgent && link.unapproved) return { text: words.consent.first, isError: true };
  try {
    await link.check();
    return { text: words.ready, isError: false };
  } catch (error) {
    const { code, detail } = failureOf(error);
    return { text: `${words.failures[code]} ${detail}`.trim(), isError: true };
  }
}
