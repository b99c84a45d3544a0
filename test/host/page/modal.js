import { ButtonComponent } from './controls.js';
import { setIcon } from './icons.js';
import { Scope } from './keymap.js';

export class Modal {
  scope = new Scope();
  containerEl = createDiv('modal-container mod-dim');
  #onClosed;
  #focusedBefore;

  constructor(app) {
    this.app = app;
    const backdrop = this.containerEl.createDiv('modal-bg');
    this.modalEl = this.containerEl.createDiv('modal');
    const closeButton = this.modalEl.createDiv('modal-close-button clickable-icon');
    setIcon(closeButton, 'x');
    this.titleEl = this.modalEl.createDiv('modal-header').createDiv('modal-title');
    this.contentEl = this.modalEl.createDiv('modal-content');
    for (const element of [backdrop, closeButton]) element.addEventListener('click', () => this.close());
    this.scope.register([], 'Escape', () => {
      this.close();
      return false;
    });
  }

  open() {
    if (this.containerEl.isConnected) return;
    this.#focusedBefore = document.activeElement;
    this.#focusedBefore?.blur();
    this.app.keymap.pushScope(this.scope);
    document.body.append(this.containerEl);
    this.onOpen();
    if (this.modalEl.contains(document.activeElement)) return;
    this.modalEl.querySelector('input, textarea, select, button')?.focus();
  }

  close() {
    if (!this.containerEl.isConnected) return;
    this.app.keymap.popScope(this.scope);
    this.containerEl.remove();
    this.onClose();
    this.#onClosed?.();
    this.#focusedBefore?.focus();
  }

  onOpen() {}

  onClose() {}

  setTitle(title) {
    this.titleEl.setText(title);
    return this;
  }

  setContent(content) {
    this.contentEl.replaceChildren(content);
    return this;
  }

  setCloseCallback(callback) {
    this.#onClosed = callback;
    return this;
  }
}

class ConfirmationButton extends ButtonComponent {
  #handler;

  constructor(modal) {
    super(modal.buttonContainerEl);
    super.onClick(async (event) => {
      if (!(await this.#handler?.(event))) modal.close();
    });
  }

  /** The dialog stays open if the handler returns something truthy. */
  onClick(handler) {
    this.#handler = handler;
    return this;
  }

  setInitialFocus() {
    queueMicrotask(() => this.buttonEl.focus());
    return this;
  }

  setSecondary() {
    return this.setClass('mod-secondary');
  }

  setCancel() {
    return this.setClass('mod-cancel');
  }
}

export class ConfirmationModal extends Modal {
  buttonContainerEl = this.modalEl.createDiv('modal-button-container');

  addClass(cls) {
    this.modalEl.addClass(cls);
    return this;
  }

  addButton(build) {
    build(new ConfirmationButton(this));
    return this;
  }

  addCancelButton(text = 'Cancel') {
    return this.addButton((button) => button.setButtonText(text).setCancel());
  }
}
