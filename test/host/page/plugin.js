import { Component } from './component.js';
import { createIconButton } from './icons.js';
import { codeBlockProcessors } from './markdown.js';

export class Plugin extends Component {
  constructor(app, manifest) {
    super();
    this.app = app;
    this.manifest = manifest;
  }

  onUserEnable() {}

  async loadData() {
    const { adapter } = this.app.vault;
    const path = `${this.manifest.dir}/data.json`;
    return (await adapter.exists(path)) ? JSON.parse(await adapter.read(path)) : null;
  }

  saveData(data) {
    return this.app.vault.adapter.write(`${this.manifest.dir}/data.json`, JSON.stringify(data, null, 2));
  }

  addCommand(command) {
    const full = { ...command, id: `${this.manifest.id}:${command.id}` };
    this.app.registered.commands.set(full.id, full);
    this.register(() => this.removeCommand(command.id));
    return full;
  }

  removeCommand(id) {
    this.app.registered.commands.delete(`${this.manifest.id}:${id}`);
  }

  addRibbonIcon(icon, title, onClick) {
    const { ribbonEl } = this.app.workspace;
    return this.#own(createIconButton(ribbonEl, 'side-dock-ribbon-action', icon, title, onClick));
  }

  addStatusBarItem() {
    return this.#own(this.app.statusBarEl.createDiv('status-bar-item'));
  }

  addSettingTab(tab) {
    this.app.registered.settingTab = tab;
    this.register(() => (this.app.registered.settingTab = null));
    tab.update();
  }

  registerView(type, factory) {
    this.#claim(this.app.workspace.viewFactories, type, factory);
  }

  registerMarkdownCodeBlockProcessor(language, processor) {
    this.#claim(codeBlockProcessors, language, processor);
  }

  registerObsidianProtocolHandler(action, handler) {
    this.#claim(this.app.registered.protocolHandlers, action, handler);
  }

  registerCliHandler(command, _description, _flags, handler) {
    this.#claim(this.app.registered.cliHandlers, command, handler);
  }

  registerHoverLinkSource() {}

  #own(element) {
    this.register(() => element.remove());
    return element;
  }

  #claim(registry, key, value) {
    if (registry.has(key)) throw new Error(`${key} is already registered.`);
    registry.set(key, value);
    this.register(() => registry.delete(key));
  }
}
