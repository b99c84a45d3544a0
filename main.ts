import { Plugin } from 'obsidian';
import { LINK_ACTION } from './engine/chat/card-links';
import { followCardLink } from './src/plugin/chat/link-handler';
import { addCommands } from './src/plugin/commands';
import { CAPTURE_EVERY_MS } from './src/plugin/conversation-saver';
import { MemoryService } from './src/plugin/memory-service';
import { openPanel, PANEL_ICON, PANEL_TYPE, PanelView } from './src/plugin/panel-view';
import { SettingsTab } from './src/plugin/settings-tab';
import { setLanguage, strings } from './src/plugin/strings';
import { watchVault } from './src/plugin/watch';

export default class LemmaMemoryPlugin extends Plugin {
  readonly memory = new MemoryService(this);

  override onload(): void {
    setLanguage('auto');
    this.registerView(PANEL_TYPE, (leaf) => new PanelView(leaf, this.memory));
    this.addRibbonIcon(PANEL_ICON, strings().commands.ribbon, () => void openPanel(this.app));
    this.addSettingTab(new SettingsTab(this, this.memory));
    addCommands(this, this.memory);
    this.registerObsidianProtocolHandler(LINK_ACTION, (link) => void followCardLink(this.memory, link));
    this.registerEvent(this.app.workspace.on('quit', () => this.memory.chat.close()));
    this.app.workspace.onLayoutReady(() => {
      watchVault(this, this.memory);
      this.memory.health.watch(this);
      void this.memory.start();
      this.registerInterval(
        window.setInterval(() => void this.memory.conversations.tick(), CAPTURE_EVERY_MS),
      );
    });
  }

  override onUserEnable(): void {
    void openPanel(this.app);
  }

  override async onExternalSettingsChange(): Promise<void> {
    await this.memory.loadPreferences();
  }

  override onunload(): void {
    this.memory.stop();
  }
}
