import { Component } from './component.js';
import { setIcon } from './icons.js';
import { Scope } from './keymap.js';

export class MenuItem {
  dom = createDiv('menu-item tappable');
  #iconEl = this.dom.createDiv('menu-item-icon');
  #titleEl = this.dom.createDiv('menu-item-title');
  #onClick;

  constructor(menu) {
    this.dom.addEventListener('click', (event) => {
      if (this.dom.matches('.is-disabled, .is-label')) return;
      menu.hide();
      this.#onClick?.(event);
    });
  }

  setTitle(title) {
    this.#titleEl.replaceChildren(title);
    return this;
  }

  setIcon(icon) {
    if (icon) setIcon(this.#iconEl, icon);
    else this.#iconEl.empty();
    return this;
  }

  setChecked(checked) {
    this.dom.querySelector('.menu-item-icon.mod-checked')?.remove();
    if (checked) setIcon(this.dom.createDiv('menu-item-icon mod-checked'), 'check');
    return this.#mark('mod-checked', checked);
  }

  setDisabled(disabled) {
    return this.#mark('is-disabled', disabled);
  }

  setWarning(warning) {
    return this.#mark('is-warning', warning);
  }

  setIsLabel(label) {
    return this.#mark('is-label', label);
  }

  setSection(section) {
    this.dom.dataset.section = section;
    return this;
  }

  onClick(callback) {
    this.#onClick = callback;
    return this;
  }

  #mark(cls, on) {
    this.dom.toggleClass(cls, Boolean(on));
    return this;
  }
}

export class Menu extends Component {
  dom = createDiv('menu');
  #onHide = [];

  addItem(build) {
    const item = new MenuItem(this);
    this.dom.append(item.dom);
    build(item);
    return this;
  }

  addSeparator() {
    this.dom.createDiv('menu-separator');
    return this;
  }

  setNoIcon() {
    this.dom.addClass('mod-no-icon');
    return this;
  }

  setUseNativeMenu() {
    return this;
  }

  setParentElement() {
    return this;
  }

  showAtMouseEvent(event) {
    return this.showAtPosition({ x: event.clientX, y: event.clientY });
  }

  showAtPosition({ x, y, left }) {
    document.body.append(this.dom);
    const { width, height } = this.dom.getBoundingClientRect();
    this.dom.style.left = `${Math.max(0, left || x + width > innerWidth ? x - width : x)}px`;
    this.dom.style.top = `${Math.max(0, y + height > innerHeight ? y - height : y)}px`;
    this.load();
    return this;
  }

  onload() {
    const scope = new Scope();
    const bind = (key, act) =>
      scope.register([], key, () => {
        act();
        return false;
      });
    bind('Escape', () => this.hide());
    bind('ArrowDown', () => this.#select(1));
    bind('ArrowUp', () => this.#select(-1));
    bind('Enter', () => this.dom.querySelector('.selected')?.click());
    window.app.keymap.pushScope(scope);
    this.register(() => window.app.keymap.popScope(scope));
    const hideIfOutside = (event) => this.dom.contains(event.target) || this.hide();
    this.registerDomEvent(window, 'pointerdown', hideIfOutside, true);
  }

  onunload() {
    this.dom.remove();
    for (const callback of this.#onHide) callback();
  }

  hide() {
    this.unload();
    return this;
  }

  close() {
    this.hide();
  }

  onHide(callback) {
    this.#onHide.push(callback);
  }

  #select(step) {
    const items = [...this.dom.querySelectorAll('.menu-item:not(.is-disabled, .is-label)')];
    const current = items.findIndex((item) => item.hasClass('selected'));
    items[current]?.removeClass('selected');
    items.at(current < 0 ? Math.min(0, step) : (current + step) % items.length)?.addClass('selected');
  }
}
