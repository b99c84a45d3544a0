// A throwaway plugin with which the host's own test touches each part of it.
import * as obsidian from 'obsidian';

class ProbeView extends obsidian.ItemView {
  getViewType() {
    return 'probe';
  }

  getDisplayText() {
    return 'Probe';
  }

  async onOpen() {
    this.scope = new obsidian.Scope(this.app.scope);
    this.scope.register(['Mod'], 'Enter', () => new obsidian.Notice('Key'));
    new obsidian.SearchComponent(this.contentEl).setPlaceholder('Search');
    const bar = this.contentEl.createDiv('probe-bar');
    bar.createEl('button', { text: 'Save', cls: 'mod-cta' });
    bar.createEl('button', { text: 'Forget', cls: 'mod-warning' });
    bar.createEl('button', { text: 'More' }).addEventListener('click', (event) => this.showMenu(event));
    this.contentEl.createEl('progress', { attr: { value: 0.4 } });
  }

  showMenu(event) {
    const dialog = new obsidian.Modal(this.app).setTitle('Forget this?');
    dialog.onClose = () => new obsidian.Notice('Closed');
    new obsidian.Menu()
      .addItem((item) => item.setTitle('Edit').setIcon('pencil'))
      .addSeparator()
      .addItem((item) =>
        item
          .setTitle('Forget')
          .setIcon('trash-2')
          .setWarning(true)
          .onClick(() => dialog.open()),
      )
      .showAtMouseEvent(event);
  }

  show(text) {
    return obsidian.MarkdownRenderer.render(
      this.app,
      text,
      this.contentEl.createDiv('markdown-rendered'),
      '',
      this,
    );
  }
}

class ProbeSettings extends obsidian.PluginSettingTab {
  rebuilds = 0;

  getSettingDefinitions() {
    const validate = (value) => (value ? undefined : 'Name a folder.');
    const rebuild = () => {
      this.rebuilds++;
      this.update();
    };
    const items = [
      { name: 'Capture', desc: 'Keep new cards.', control: { type: 'toggle', key: 'capture' } },
      {
        name: 'Budget',
        visible: () => this.plugin.settings.capture === true,
        control: { type: 'number', key: 'budget', min: 1 },
      },
      { name: 'Mode', control: { type: 'dropdown', key: 'mode', options: { brief: 'Brief', full: 'Full' } } },
      { name: 'Excluded', control: { type: 'textarea', key: 'excluded' } },
    ];
    return [
      { name: 'Folder', control: { type: 'text', key: 'root', validate } },
      { type: 'group', heading: 'Recall', items },
      { name: 'Rebuild now', action: rebuild },
      {
        name: 'Rebuilds',
        render: (row) => row.addButton((button) => button.setButtonText(`${this.rebuilds}`)),
      },
    ];
  }
}

export default class Probe extends obsidian.Plugin {
  log = [];

  async onload() {
    const { vault, workspace } = this.app;
    const data = await this.loadData();
    this.settings = { ...data };
    this.environment = {
      globals: [typeof process, typeof Buffer],
      desktop: obsidian.Platform.isDesktopApp,
      language: obsidian.getLanguage(),
      data,
    };
    for (const name of ['create', 'modify', 'delete', 'raw']) {
      this.registerEvent(vault.on(name, (file) => this.log.push(`${name} ${file.path ?? file}`)));
    }
    workspace.onLayoutReady(() => this.log.push('ready'));
    this.registerView('probe', (leaf) => new ProbeView(leaf));
    this.addRibbonIcon('brain', 'Open probe', () => this.reveal());
    this.addSettingTab(new ProbeSettings(this.app, this));
    this.addCommand({
      id: 'quote',
      name: 'Quote',
      editorCallback: (editor, { file }) => new obsidian.Notice(`${file.path}: ${editor.getSelection()}`),
    });
    this.addCommand({
      id: 'jump',
      name: 'Jump',
      callback: () =>
        workspace.getLeaf().openFile(vault.getFileByPath('maths/谱.md'), { eState: { line: 2 } }),
    });
  }

  onUserEnable() {
    this.reveal();
  }

  reveal() {
    return this.app.workspace.ensureSideLeaf('probe', 'right', { active: true, reveal: true });
  }
}
