import * as controls from './controls.js';
import { setTooltip } from './icons.js';

export class Setting {
  components = [];
  errorEl = null;

  constructor(parent) {
    this.settingEl = parent.createDiv('setting-item');
    this.infoEl = this.settingEl.createDiv('setting-item-info');
    this.nameEl = this.infoEl.createDiv('setting-item-name');
    this.descEl = this.infoEl.createDiv('setting-item-description');
    this.controlEl = this.settingEl.createDiv('setting-item-control');
  }

  setName(name) {
    this.nameEl.replaceChildren(name);
    return this;
  }

  setDesc(description) {
    this.descEl.replaceChildren(description);
    return this;
  }

  setClass(cls) {
    this.settingEl.addClass(cls);
    return this;
  }

  setHeading() {
    return this.setClass('setting-item-heading');
  }

  setTooltip(text) {
    setTooltip(this.nameEl, text);
    return this;
  }

  setDisabled(disabled) {
    this.settingEl.toggleClass('is-disabled', disabled);
    for (const component of this.components) component.setDisabled(disabled);
    return this;
  }

  setErrorMessage(text) {
    this.errorEl?.remove();
    this.errorEl = text ? this.settingEl.createDiv({ cls: 'setting-item-error', text }) : null;
    this.settingEl.toggleClass('is-invalid', Boolean(text));
    return this;
  }

  addButton(build) {
    return this.#add(controls.ButtonComponent, build);
  }

  addExtraButton(build) {
    return this.#add(controls.ExtraButtonComponent, build);
  }

  addToggle(build) {
    return this.#add(controls.ToggleComponent, build);
  }

  addText(build) {
    return this.#add(controls.TextComponent, build);
  }

  addSearch(build) {
    return this.#add(controls.SearchComponent, build);
  }

  addTextArea(build) {
    return this.#add(controls.TextAreaComponent, build);
  }

  addDropdown(build) {
    return this.#add(controls.DropdownComponent, build);
  }

  #add(Kind, build) {
    const component = new Kind(this.controlEl);
    this.components.push(component);
    build(component);
    return this;
  }
}

export class SettingGroup {
  constructor(parent) {
    this.groupEl = parent.createDiv('setting-group');
    this.listEl = this.groupEl.createDiv('setting-items');
  }

  setHeading(text) {
    this.groupEl.prepend(new Setting(this.groupEl).setName(text).setHeading().settingEl);
    return this;
  }

  addClass(...classes) {
    this.groupEl.addClass(...classes);
    return this;
  }

  addSetting(build) {
    build(new Setting(this.listEl));
    return this;
  }
}
