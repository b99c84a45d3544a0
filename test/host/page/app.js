import { CapacitorAdapter } from './adapter.js';
import { Events } from './events.js';
import { Keymap, Scope } from './keymap.js';
import { Vault } from './vault.js';
import { Workspace } from './workspace.js';

/** Resolves links. It parses no notes, so there is no `getFileCache`. */
class MetadataCache extends Events {
  #vault;

  constructor(vault) {
    super();
    this.#vault = vault;
  }

  getFirstLinkpathDest(linkpath, sourcePath) {
    if (linkpath === '') return this.#vault.getFileByPath(sourcePath);
    const endings = [`/${linkpath}`, `/${linkpath}.md`].map((ending) => ending.toLowerCase());
    const matches = this.#vault
      .getFiles()
      .filter((file) => endings.some((ending) => `/${file.path.toLowerCase()}`.endsWith(ending)));
    return matches.sort((a, b) => a.path.length - b.path.length)[0] ?? null;
  }
}

class SecretStorage {
  #secrets = new Map();

  setSecret(id, secret) {
    if (!/^[a-z\d-]+$/.test(id)) throw new Error(`${id} is not a valid secret id.`);
    this.#secrets.set(id, secret);
  }

  getSecret(id) {
    return this.#secrets.get(id) ?? null;
  }

  listSecrets() {
    return [...this.#secrets.keys()];
  }
}

export class App {
  secretStorage = new SecretStorage();
  scope = new Scope();
  keymap = new Keymap(() => this.workspace.activeLeaf?.view?.scope ?? this.scope);
  /** What the plugin registered, for the host and for tests. */
  registered = { commands: new Map(), protocolHandlers: new Map(), cliHandlers: new Map(), settingTab: null };

  constructor({ vaultName, configDir, sidebarWidth }) {
    this.vault = new Vault(new CapacitorAdapter(vaultName), configDir);
    this.metadataCache = new MetadataCache(this.vault);
    this.workspace = new Workspace(this, document.body.createDiv('app-container'), sidebarWidth);
    this.statusBarEl = document.body.createDiv('status-bar');
  }

  isDarkMode() {
    return document.body.hasClass('theme-dark');
  }

  loadLocalStorage(key) {
    return JSON.parse(window.localStorage.getItem(`vault-${key}`));
  }

  saveLocalStorage(key, value) {
    if (value === null || value === undefined) window.localStorage.removeItem(`vault-${key}`);
    else window.localStorage.setItem(`vault-${key}`, JSON.stringify(value));
  }
}
