/** The ways to reach a model, and this device's choices among them. Secrets and program paths do not travel, so neither do these. */
import type { App } from 'obsidian';

export interface Profile {
  baseUrl: string;
  model: string;
  /** The name of a secret in Obsidian's storage, never the key. */
  secret: string;
  contextTokens: number;
  /** For an agent. */
  program: string;
  args: string;
  node: string;
}

const BLANK: Profile = {
  baseUrl: '',
  model: '',
  secret: '',
  contextTokens: 32_000,
  program: '',
  args: '',
  node: '',
};

const PRESETS = {
  deepseek: { baseUrl: 'https://api.deepseek.com', model: 'deepseek-flash', contextTokens: 1_000_000 },
  ollama: { baseUrl: 'http://localhost:11434/v1', contextTokens: 16_000 },
  custom: {},
  dsh: { program: 'dsh', args: '--profile acp' },
  claude: { program: 'claude-agent-acp' },
  codex: { program: 'codex-acp' },
  gemini: { program: 'gemini', args: '--acp' },
} satisfies Record<string, Partial<Profile>>;
export type Provider = keyof typeof PRESETS;

interface Choices {
  provider: Provider;
  /** One for each provider, so that a key never follows a switch to another address. */
  profiles: Partial<Record<Provider, Partial<Profile>>>;
  sendsWithModifier: boolean;
  /** Addresses and agents that the user has agreed to send to. */
  consents: string[];
  lastChat: string;
  knowsOfOldPlugin: boolean;
}

const STORAGE_KEY = 'lemma-memory-chat';

export class ChatPreferences {
  constructor(private readonly app: () => App) {}

  get choices(): Choices {
    return {
      provider: 'deepseek',
      profiles: {},
      sendsWithModifier: false,
      consents: [],
      lastChat: '',
      knowsOfOldPlugin: false,
      ...(this.app().loadLocalStorage(STORAGE_KEY) as Partial<Choices> | null),
    };
  }

  get profile(): Profile {
    const { provider, profiles } = this.choices;
    return { ...BLANK, ...PRESETS[provider], ...profiles[provider] };
  }

  get isAgent(): boolean {
    return 'program' in PRESETS[this.choices.provider];
  }

  get key(): string {
    const { secret } = this.profile;
    return (secret && this.app().secretStorage.getSecret(secret)?.trim()) || '';
  }

  choose(changed: Partial<Choices>): void {
    this.app().saveLocalStorage(STORAGE_KEY, { ...this.choices, ...changed });
  }

  changeProfile(changed: Partial<Profile>): void {
    const { provider, profiles } = this.choices;
    this.choose({ profiles: { ...profiles, [provider]: { ...profiles[provider], ...changed } } });
  }

  storeKey(key: string): void {
    const secret = `lemma-memory-${this.choices.provider}`;
    this.app().secretStorage.setSecret(secret, key.trim());
    this.changeProfile({ secret });
  }
}
