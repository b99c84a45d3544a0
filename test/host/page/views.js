import { Component } from './component.js';
import { createIconButton } from './icons.js';
import { MarkdownRenderer } from './markdown.js';

export class View extends Component {
  icon = 'file';
  navigation = false;
  scope = null;

  constructor(leaf) {
    super();
    this.leaf = leaf;
    this.app = leaf.app;
    // The app too asks for the type here, before a subclass has set its fields.
    this.containerEl = createDiv({
      cls: 'workspace-leaf-content',
      attr: { 'data-type': this.getViewType() },
    });
  }

  async onOpen() {}

  async onClose() {}

  onResize() {}

  getIcon() {
    return this.icon;
  }

  getState() {
    return {};
  }

  async setState() {}
}

export class ItemView extends View {
  #actionsEl = this.containerEl.createDiv('view-header').createDiv('view-actions');
  contentEl = this.containerEl.createDiv('view-content');

  /** Sidebars hide the header, so these cannot be clicked there. */
  addAction(icon, title, onClick) {
    return createIconButton(this.#actionsEl, 'view-action', icon, title, onClick);
  }
}

/** Shows a note. Tests set `editor.selection`; the cursor is at its end, or else at the end of the note. */
export class MarkdownView extends ItemView {
  file = null;
  data = '';
  editor = {
    selection: '',
    getSelection: () => this.editor.selection,
    somethingSelected: () => this.editor.selection !== '',
    getValue: () => this.data,
    getCursor: () => {
      const { selection } = this.editor;
      const end = selection ? this.data.indexOf(selection) + selection.length : this.data.length;
      const lines = this.data.slice(0, end).split('\n');
      return { line: lines.length - 1, ch: lines.at(-1).length };
    },
    replaceRange: (text, from, to = from) => {
      const offset = ({ line, ch }) =>
        this.data.split('\n', line).reduce((sum, { length }) => sum + length + 1, ch);
      this.data = this.data.slice(0, offset(from)) + text + this.data.slice(offset(to));
      this.app.vault.adapter.write(this.file.path, this.data).catch(reportError);
    },
  };

  getViewType() {
    return 'markdown';
  }

  getDisplayText() {
    return this.file?.basename ?? '';
  }

  getState() {
    return { file: this.file?.path };
  }

  async setState({ file }) {
    this.file = this.app.vault.getFileByPath(file);
    this.data = await this.app.vault.read(this.file);
    this.contentEl.empty();
    const preview = this.contentEl.createDiv('markdown-preview-view markdown-rendered');
    preview.createDiv({ cls: 'inline-title', text: this.file.basename });
    const body = this.data.replace(/^---\r?\n[\s\S]*?\n---\r?\n/, '');
    await MarkdownRenderer.render(this.app, body, preview, file, this);
  }
}
