import { Modal } from './modal.js';
import { Setting, SettingGroup } from './setting.js';

const ADDERS = {
  toggle: 'addToggle',
  dropdown: 'addDropdown',
  text: 'addText',
  textarea: 'addTextArea',
  number: 'addText',
  secret: 'addDropdown',
  file: 'addText',
  folder: 'addText',
};

const evaluate = (flag, fallback) => (typeof flag === 'function' ? flag() : (flag ?? fallback));

export class PluginSettingTab {
  containerEl = createDiv('vertical-tab-content');
  settingItems = [];
  #refreshers = [];
  #cleanups = [];

  constructor(app, plugin) {
    this.app = app;
    this.plugin = plugin;
  }

  getSettingDefinitions() {
    return [];
  }

  getControlValue(key) {
    return this.plugin.settings[key];
  }

  async setControlValue(key, value) {
    this.plugin.settings[key] = value;
    await this.plugin.saveData(this.plugin.settings);
  }

  /** Opening the tab does not ask for the definitions again; only this does. */
  update() {
    this.settingItems = this.getSettingDefinitions();
    if (this.containerEl.isConnected) this.#draw();
  }

  refreshDomState() {
    for (const refresh of this.#refreshers) refresh();
  }

  display() {}

  hide() {}

  /** Host only. */
  openInModal() {
    const modal = new Modal(this.app).setTitle(this.plugin.manifest.name);
    modal.modalEl.addClass('mod-settings');
    modal.contentEl.append(this.containerEl);
    modal.setCloseCallback(() => {
      this.hide();
      this.#clear();
    });
    modal.open();
    this.#draw();
  }

  #clear() {
    for (const cleanup of this.#cleanups.splice(0)) cleanup();
    this.#refreshers = [];
    this.containerEl.empty();
  }

  #draw() {
    this.#clear();
    if (this.settingItems.length === 0) this.display();
    let ungrouped = null;
    for (const item of this.settingItems) {
      if (item.type === 'group') {
        ungrouped = null;
        this.#drawGroup(item);
      } else {
        this.#drawRow(item, (ungrouped ??= new SettingGroup(this.containerEl)));
      }
    }
    this.refreshDomState();
  }

  #drawGroup({ heading, cls, items = [], visible }) {
    const group = new SettingGroup(this.containerEl);
    if (heading) group.setHeading(heading);
    if (cls) group.addClass(...cls.split(' '));
    this.#refreshers.push(() => group.groupEl.toggle(evaluate(visible, true)));
    for (const item of items) this.#drawRow(item, group);
  }

  #drawRow(row, group) {
    if (row.type) throw new Error(`This host cannot draw a settings ${row.type}.`);
    const index = group.listEl.childElementCount;
    const setting = new Setting(group.listEl).setName(row.name);
    if (row.desc) setting.setDesc(typeof row.desc === 'string' ? row.desc : row.desc.cloneNode(true));
    const isDisabled = () => evaluate((row.control ?? row).disabled, false);
    this.#refreshers.push(() => {
      setting.settingEl.toggle(evaluate(row.visible, true));
      if (!row.render) setting.setDisabled(isDisabled());
    });

    if (row.control) this.#drawControl(row.control, setting);
    if (row.action) {
      const { settingEl } = setting.setClass('mod-action');
      settingEl.addEventListener('click', () => isDisabled() || row.action(settingEl, index));
    }
    const cleanup = row.render?.(setting, group);
    if (typeof cleanup === 'function') this.#cleanups.push(cleanup);
  }

  #drawControl(control, setting) {
    const { type, key, defaultValue } = control;
    if (!ADDERS[type]) throw new Error(`This host cannot draw a ${type} control.`);
    setting[ADDERS[type]]((field) => {
      if (type === 'dropdown') field.addOptions(control.options);
      if (type === 'secret')
        for (const id of ['', ...this.app.secretStorage.listSecrets()]) field.addOptions({ [id]: id });
      if (type === 'number') field.element.type = 'number';
      for (const name of ['placeholder', 'rows', 'min', 'max', 'step']) {
        if (control[name] !== undefined) field.element.setAttribute(name, control[name]);
      }
      const accepts = async (value) => {
        const problem = field.element.validationMessage || (await control.validate?.(value));
        setting.setErrorMessage(problem);
        return !problem;
      };

      const stored = this.getControlValue(key) ?? defaultValue;
      field.setValue(stored ?? '');
      if (stored !== undefined) accepts(stored).catch(reportError);
      field.onChange(async (entered) => {
        const value = type !== 'number' ? entered : entered === '' ? (defaultValue ?? 0) : Number(entered);
        if (!(await accepts(value))) return;
        await this.setControlValue(key, value);
        this.refreshDomState();
      });
    });
  }
}
