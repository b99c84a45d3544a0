import { setup as installDomHelpers } from 'obsidian-test-mocks/setup';
import '../styles/variables.css';
import '../styles/controls.css';
import '../styles/workspace.css';
import '../styles/overlays.css';
import '../styles/markdown.css';
import { executedBlocks, liveComponents, postProcessors } from './markdown.js';
import { borrowNode } from './node.js';
import { noticeHistory } from './notice.js';
import * as obsidian from './obsidian.js';

let app;
let plugin;
let modules = { obsidian };

function evaluatePlugin(source) {
  const module = { exports: {} };
  const require = (name) => {
    if (!modules[name]) throw new Error(`Cannot require "${name}": mobile has only "obsidian".`);
    return modules[name];
  };
  // In brackets, as Obsidian has it. Without them V8 would scan the whole source twice.
  const text = `window.runPlugin = (function (require, module, exports) {${source}\n});\n//# sourceURL=plugin:main.js`;
  document.head.createEl('script', { text });
  if (!window.runPlugin) throw new Error('main.js does not parse as a CommonJS script.');
  window.runPlugin(require, module, module.exports);
  return module.exports.default ?? module.exports;
}

async function watchVault() {
  const { vault } = app;
  const present = await vault.adapter.watch((changes, external) => {
    for (const change of changes) {
      vault.applyChange(change);
      vault.trigger('raw', change.path);
      if (external && change.path === `${plugin.manifest.dir}/data.json`) plugin.onExternalSettingsChange?.();
    }
  });
  for (const change of present) vault.applyChange(change);
}

/** The other end of what `launchObsidian` returns. */
window.host = {
  async start({ source, styles, manifest, language, theme, device, ...options }) {
    installDomHelpers();
    document.documentElement.lang = language;
    document.head.append(Object.assign(document.createElement('style'), { textContent: styles }));
    app = new obsidian.App(options);
    Object.assign(window.localStorage, device.storage);
    for (const [id, secret] of Object.entries(device.secrets ?? {})) app.secretStorage.setSecret(id, secret);
    Object.assign(window, { app, obsidian, executedBlocks, liveComponents, postProcessors });
    this.setTheme(theme);

    const started = performance.now();
    const PluginClass = evaluatePlugin(source);
    plugin = window.plugin = new PluginClass(app, manifest);
    await plugin.load();
    const onloadMs = performance.now() - started;

    // As at the app's start-up, the Vault API is still empty during `onload`.
    await watchVault();
    app.workspace.finishLayout();
    return onloadMs;
  },

  borrowNode(options) {
    modules = { ...modules, ...borrowNode(options) };
    obsidian.Platform.isDesktopApp = true;
  },

  setTheme(theme) {
    document.body.toggleClass('theme-light', theme === 'light');
    document.body.toggleClass('theme-dark', theme === 'dark');
    app.workspace.trigger('css-change');
  },

  resize({ width, isPhone = false }) {
    document.body.toggleClass(['is-mobile', 'is-phone'], isPhone);
    app.workspace.rightSplit.containerEl.style.width = `${width}px`;
  },

  /** Does not wait for the command, which may itself be waiting for an answer to a dialog. */
  runCommand(id) {
    const { commands } = app.registered;
    const command = commands.get(id) ?? commands.get(`${plugin.manifest.id}:${id}`);
    if (!command) throw new Error(`No command ${id}. There are: ${[...commands.keys()].join(', ')}.`);
    const view = app.workspace.activeEditor;
    const needsEditor = command.editorCallback ?? command.editorCheckCallback;
    const args = needsEditor ? [view?.editor, view] : [];
    const check = command.editorCheckCallback ?? command.checkCallback;
    if ((needsEditor && !view) || (check && !check(true, ...args))) {
      throw new Error(`The command ${id} is not available now.`);
    }
    if (check) check(false, ...args);
    else (command.editorCallback ?? command.callback)(...args);
  },

  deviceState() {
    const { secretStorage } = app;
    const secrets = secretStorage.listSecrets().map((id) => [id, secretStorage.getSecret(id)]);
    return { storage: { ...window.localStorage }, secrets: Object.fromEntries(secrets) };
  },

  openLink(url) {
    const { host: action, searchParams } = new URL(url);
    app.registered.protocolHandlers.get(action)({ ...Object.fromEntries(searchParams), action });
  },

  openSettings() {
    const tab = app.registered.settingTab;
    if (!tab) throw new Error('The plugin added no settings tab.');
    if (!tab.containerEl.isConnected) tab.openInModal();
  },

  async openNote({ path, selection }) {
    if (!app.vault.getFileByPath(path)) throw new Error(`The vault shows no note at ${path}.`);
    await app.workspace.showNote(path, app.workspace.getLeaf(), selection);
  },

  async enableByUser() {
    await plugin.onUserEnable();
  },

  async disable() {
    for (const leaf of [...app.workspace.rightSplit.leaves]) await leaf.detach();
    plugin.unload();
  },

  notices: () => noticeHistory.map((notice) => notice.messageEl.textContent),
  openedFiles: () => app.workspace.opened,
};
