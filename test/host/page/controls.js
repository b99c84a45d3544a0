import { setIcon, setTooltip } from './icons.js';

class Control {
  disabled = false;

  constructor(element) {
    this.element = element;
  }

  setDisabled(disabled) {
    this.disabled = this.element.disabled = disabled;
    this.element.toggleClass('is-disabled', disabled);
    return this;
  }

  setTooltip(text) {
    setTooltip(this.element, text);
    return this;
  }
}

class Clickable extends Control {
  #onClick;

  constructor(element) {
    super(element);
    element.addEventListener('click', (event) => this.disabled || this.#onClick?.(event));
  }

  onClick(callback) {
    this.#onClick = callback;
    return this;
  }

  setIcon(icon) {
    setIcon(this.element, icon);
    return this;
  }
}

export class ButtonComponent extends Clickable {
  constructor(parent) {
    super(parent.createEl('button'));
    this.buttonEl = this.element;
  }

  setButtonText(text) {
    this.buttonEl.setText(text);
    return this;
  }

  setClass(cls) {
    this.buttonEl.addClass(cls);
    return this;
  }

  setCta() {
    return this.setClass('mod-cta');
  }

  setWarning() {
    return this.setClass('mod-warning');
  }

  setDestructive() {
    return this.setClass('mod-destructive');
  }
}

export class ExtraButtonComponent extends Clickable {
  constructor(parent) {
    super(parent.createDiv('clickable-icon extra-setting-button'));
    this.extraSettingsEl = this.element;
  }
}

class Field extends Control {
  #onChange;

  constructor(element, eventName) {
    super(element);
    element.addEventListener(eventName, () => this.#onChange?.(this.getValue()));
  }

  getValue() {
    return this.element.value;
  }

  setValue(value) {
    this.element.value = value;
    return this;
  }

  setPlaceholder(text) {
    this.element.placeholder = text;
    return this;
  }

  onChange(callback) {
    this.#onChange = callback;
    return this;
  }
}

export class TextComponent extends Field {
  constructor(parent) {
    super(parent.createEl('input', { type: 'text' }), 'input');
    this.inputEl = this.element;
  }
}

export class SearchComponent extends Field {
  constructor(parent) {
    super(parent.createDiv('search-input-container').createEl('input', { type: 'search' }), 'input');
    this.inputEl = this.element;
  }
}

export class TextAreaComponent extends Field {
  constructor(parent) {
    super(parent.createEl('textarea'), 'input');
    this.inputEl = this.element;
  }
}

export class DropdownComponent extends Field {
  constructor(parent) {
    super(parent.createEl('select', 'dropdown'), 'change');
    this.selectEl = this.element;
  }

  addOption(value, text) {
    this.selectEl.createEl('option', { value, text });
    return this;
  }

  addOptions(options) {
    for (const [value, text] of Object.entries(options)) this.addOption(value, text);
    return this;
  }
}

export class ToggleComponent extends Field {
  constructor(parent) {
    super(parent.createEl('label', 'checkbox-container').createEl('input', { type: 'checkbox' }), 'change');
    this.toggleEl = this.element.parentElement;
    this.element.addEventListener('change', () => this.setValue(this.getValue()));
  }

  getValue() {
    return this.element.checked;
  }

  setValue(value) {
    this.element.checked = value;
    this.toggleEl.toggleClass('is-enabled', Boolean(value));
    return this;
  }
}
