import {
  debounce,
  Notice,
  PluginSettingTab,
  type Plugin,
  type SettingDefinitionItem,
  type SettingGroupItem,
} from 'obsidian';
import type { FieldValue } from '../../engine/cards/field-value';
import { DEFAULT_ROOT } from '../../engine/cards/layers';
import {
  CONFIG_FILE,
  POLICY_FILE,
  readConfig,
  readPolicy,
  type Config,
  type Policy,
} from '../../engine/cards/settings';
import { moveRoot, VISIBLE_ROOT } from '../../engine/setup/move-root';
import { changeSettings } from '../../engine/setup/settings-edit';
import type { Vault } from '../../engine/vault';
import { ChatSettings } from './chat/chat-settings';
import { showBackups } from './commands';
import type { MemoryService } from './memory-service';
import { currentLanguage, strings, type LanguageChoice } from './strings';

const POLICY_KEYS = Object.keys(readPolicy('')) as (keyof Policy)[];
const TYPING_PAUSE_MS = 800;

/** Only the language and the chat's settings are the plugin's own. The rest is in the vault's files, where the command line reads it too. */
export class SettingsTab extends PluginSettingTab {
  private readonly chat: ChatSettings;
  private readonly saveExclusions = debounce(
    (lines: string) =>
      this.write(CONFIG_FILE, { exclude: lines.split('\n').flatMap((line) => line.trim() || []) }),
    TYPING_PAUSE_MS,
    true,
  );

  constructor(
    plugin: Plugin,
    private readonly memory: MemoryService,
  ) {
    super(plugin.app, plugin);
    this.chat = new ChatSettings(memory.chat, () => this.update());
    let shown = '';
    const redrawIfNeeded = (): void => {
      const state = `${memory.vault?.layout.root} ${currentLanguage()}`;
      if (state !== shown) this.update();
      shown = state;
    };
    plugin.register(memory.subscribe(redrawIfNeeded));
  }

  override getSettingDefinitions(): SettingDefinitionItem[] {
    const { backups, settings, policyModes } = strings();
    const root = this.memory.vault?.layout.root;
    const disabled = root === undefined;
    const isHidden = (root ?? DEFAULT_ROOT) === DEFAULT_ROOT;
    const toggle = (key: keyof typeof settings.switches): SettingGroupItem => ({
      ...settings.switches[key],
      control: { type: 'toggle', key, disabled },
    });
    return [
      { ...settings.language, control: { type: 'dropdown', key: 'language', options: settings.languages } },
      {
        name: isHidden ? settings.moveToVisible : settings.moveToHidden,
        desc: isHidden ? settings.hiddenFolder(VISIBLE_ROOT) : settings.visibleFolder(root ?? ''),
        action: () =>
          void this.change((vault) =>
            moveRoot(vault, isHidden ? VISIBLE_ROOT : DEFAULT_ROOT, currentLanguage()),
          ),
      },
      { name: backups.name, desc: backups.desc, action: () => void showBackups(this.memory) },
      { ...settings.exclude, control: { type: 'textarea', key: 'exclude', disabled } },
      { ...strings().review.limit, control: { type: 'number', key: 'dailyReviews', min: 1, disabled } },
      this.chat.definition(),
      {
        type: 'group',
        heading: settings.captureHeading,
        items: (['sessionCapture', 'captureSubagents'] as const).map(toggle),
      },
      {
        type: 'group',
        heading: settings.briefingHeading,
        items: [
          ...(['enabled', 'dialogueIndex', 'reminders'] as const).map(toggle),
          {
            ...settings.budget,
            control: { type: 'dropdown', key: 'budget', options: settings.budgets, disabled },
          },
        ],
      },
      {
        type: 'group',
        heading: strings().tabs.health,
        items: (['audit', 'autoArchive', 'queryLog'] as const).map(toggle),
      },
      {
        type: 'group',
        heading: settings.policyHeading,
        items: POLICY_KEYS.map((key) => ({
          ...settings.policy[key],
          control: { type: 'dropdown', key, options: policyModes, disabled },
        })),
      },
    ];
  }

  override getControlValue(key: string): unknown {
    if (this.chat.owns(key)) return this.chat.get(key);
    const { config = readConfig(''), policy = readPolicy('') } = this.memory.vault?.layout ?? {};
    if (key === 'language') return this.memory.preferences.language;
    if (key === 'exclude') return config.exclude.join('\n');
    return key in policy ? policy[key as keyof Policy] : config[key as keyof Config];
  }

  override async setControlValue(key: string, value: unknown): Promise<void> {
    if (key === 'language') await this.memory.setPreferences({ language: value as LanguageChoice });
    else if (this.chat.owns(key)) this.chat.set(key, value);
    else if (key === 'exclude') this.saveExclusions(value as string);
    else await this.write(key in readPolicy('') ? POLICY_FILE : CONFIG_FILE, { [key]: value as FieldValue });
  }

  private write(
    file: typeof CONFIG_FILE | typeof POLICY_FILE,
    values: Record<string, FieldValue>,
  ): Promise<void> {
    return this.change((vault) => changeSettings(vault, file, values));
  }

  /** The panel's report is behind the settings window, so a failure is also a notice. */
  private async change(action: (vault: Vault) => Promise<unknown>): Promise<void> {
    await this.memory.act(action, () => ({ text: strings().receipts.settings }));
    if (this.memory.report?.isError) new Notice(this.memory.report.text);
  }
}
