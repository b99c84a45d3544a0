import { parseLinktext } from 'obsidian-test-mocks/obsidian';
import { Events, isolated } from './events.js';
import { setIcon, setTooltip } from './icons.js';
import { TFile } from './vault.js';
import { MarkdownView } from './views.js';

export class WorkspaceLeaf extends Events {
  view = null;
  isDeferred = false;
  #split;
  #resizes = new ResizeObserver(() => this.view?.onResize());

  constructor(app, split) {
    super();
    this.app = app;
    this.#split = split;
    this.tabHeaderEl = split.tabsEl.createDiv('workspace-tab-header');
    this.containerEl = split.containerEl.createDiv('workspace-leaf');
    this.tabHeaderEl.addEventListener('click', () => app.workspace.setActiveLeaf(this));
    this.containerEl.addEventListener('pointerdown', () => app.workspace.setActiveLeaf(this), true);
    this.containerEl.addEventListener('focusin', () => app.workspace.setActiveLeaf(this));
    this.#resizes.observe(this.containerEl);
    split.leaves.push(this);
  }

  getRoot() {
    return this.#split;
  }

  async loadIfDeferred() {}

  getViewState() {
    return { type: this.view?.getViewType() ?? 'empty', state: this.view?.getState() };
  }

  async setViewState({ type, state, active }) {
    const isNew = this.view?.getViewType() !== type;
    if (isNew) await this.#openView(type);
    if (isNew || state) await this.view.setState(state ?? {}, { history: false });
    setIcon(this.tabHeaderEl, this.view.getIcon());
    setTooltip(this.tabHeaderEl, this.view.getDisplayText());
    if (active) this.app.workspace.setActiveLeaf(this);
    this.app.workspace.trigger('layout-change');
  }

  async openFile(file, { eState } = {}) {
    if (!(file instanceof TFile))
      throw new TypeError('openFile takes a TFile, which hidden files never have.');
    this.app.workspace.opened.push({ path: file.path, line: eState?.line ?? null });
    await this.app.workspace.showNote(file.path, this);
  }

  async detach() {
    this.#split.leaves.remove(this);
    this.#resizes.disconnect();
    this.tabHeaderEl.remove();
    this.containerEl.remove();
    this.#split.show(this.#split.leaves.at(-1));
    if (this.app.workspace.activeLeaf === this) this.app.workspace.activeLeaf = null;
    await this.#closeView();
    this.app.workspace.trigger('layout-change');
  }

  async #openView(type) {
    const create = this.app.workspace.viewFactories.get(type);
    if (!create) throw new Error(`No view is registered for the type ${type}.`);
    if (this.view) await this.#closeView();
    this.view = create(this);
    this.containerEl.append(this.view.containerEl);
    if (this.#split.leaves.length === 1) this.#split.show(this);
    this.view.load();
    await this.view.onOpen();
  }

  async #closeView() {
    const { view } = this;
    this.view = null;
    view?.containerEl.remove();
    view?.unload();
    await view?.onClose();
  }
}

/** A row of tabs, of which one shows. */
class Split {
  leaves = [];

  constructor(parent, cls) {
    this.containerEl = parent.createDiv(`workspace-split ${cls}`);
    this.tabsEl = this.containerEl.createDiv('workspace-tab-header-container');
  }

  get collapsed() {
    return this.containerEl.hasClass('is-sidedock-collapsed');
  }

  collapse() {
    this.containerEl.addClass('is-sidedock-collapsed');
  }

  expand() {
    this.containerEl.removeClass('is-sidedock-collapsed');
  }

  show(shown) {
    for (const leaf of this.leaves) {
      leaf.containerEl.toggleClass('is-shown', leaf === shown);
      leaf.tabHeaderEl.toggleClass('is-active', leaf === shown);
    }
  }
}

/** A ribbon, one centre pane and a right sidebar, which stays collapsed until something reveals it. */
export class Workspace extends Events {
  layoutReady = false;
  activeLeaf = null;
  activeEditor = null;
  viewFactories = new Map([['markdown', (leaf) => new MarkdownView(leaf)]]);
  opened = [];
  #app;
  #whenReady = [];

  constructor(app, parent, sidebarWidth) {
    super();
    this.#app = app;
    this.containerEl = parent.createDiv('workspace');
    this.ribbonEl = this.containerEl.createDiv('workspace-ribbon side-dock-ribbon mod-left');
    this.rootSplit = new Split(this.containerEl, 'mod-root');
    this.rightSplit = new Split(this.containerEl, 'mod-sidedock mod-right-split');
    this.rightSplit.containerEl.style.width = `${sidebarWidth}px`;
    this.rightSplit.collapse();
  }

  onLayoutReady(callback) {
    if (this.layoutReady) callback();
    else this.#whenReady.push(callback);
  }

  getLeaf() {
    return this.rootSplit.leaves[0] ?? new WorkspaceLeaf(this.#app, this.rootSplit);
  }

  getRightLeaf() {
    return new WorkspaceLeaf(this.#app, this.rightSplit);
  }

  getLeavesOfType(type) {
    const leaves = [...this.rootSplit.leaves, ...this.rightSplit.leaves];
    return leaves.filter((leaf) => leaf.view?.getViewType() === type);
  }

  async ensureSideLeaf(type, side, { active = false, reveal = true, state } = {}) {
    if (side !== 'right') throw new Error('This host has only a right sidebar.');
    const leaf = this.getLeavesOfType(type)[0] ?? this.getRightLeaf();
    // A new view opens before it is revealed, so it cannot rely on having a size in `onOpen`.
    await leaf.setViewState({ type, state, active });
    if (reveal || active) await this.revealLeaf(leaf);
    return leaf;
  }

  async revealLeaf(leaf) {
    leaf.getRoot().expand();
    leaf.getRoot().show(leaf);
  }

  setActiveLeaf(leaf) {
    leaf.getRoot().show(leaf);
    if (this.activeLeaf === leaf) return;
    this.activeLeaf = leaf;
    this.trigger('active-leaf-change', leaf);
  }

  getActiveViewOfType(type) {
    return this.activeLeaf?.view instanceof type ? this.activeLeaf.view : null;
  }

  getActiveFile() {
    return this.activeEditor?.file ?? null;
  }

  requestSaveLayout() {}

  async openLinkText(linktext, sourcePath, _newLeaf, openState) {
    const { path } = parseLinktext(linktext);
    // As in the app, following a link to nothing creates the note.
    const file =
      this.#app.metadataCache.getFirstLinkpathDest(path, sourcePath) ??
      (await this.#app.vault.create(path.endsWith('.md') ? path : `${path}.md`, ''));
    await this.getLeaf().openFile(file, openState);
  }

  /** Host only. */
  async showNote(path, leaf, selection = '') {
    await leaf.setViewState({ type: 'markdown', state: { file: path } });
    leaf.view.editor.selection = selection;
    this.activeEditor = leaf.view;
    this.setActiveLeaf(leaf);
    this.trigger('file-open', leaf.view.file);
  }

  /** Host only. */
  finishLayout() {
    this.layoutReady = true;
    for (const callback of this.#whenReady.splice(0)) isolated(callback);
  }
}
