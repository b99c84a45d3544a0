import { Keymap as StaticKeymap } from 'obsidian-test-mocks/obsidian';

const MODIFIERS = ['Ctrl', 'Meta', 'Alt', 'Shift'];

export class Scope {
  #handlers = new Set();
  #parent;

  constructor(parent) {
    this.#parent = parent;
  }

  register(modifiers, key, listener) {
    const handler = { modifiers: modifiers?.map((name) => (name === 'Mod' ? 'Ctrl' : name)), key, listener };
    this.#handlers.add(handler);
    return handler;
  }

  unregister(handler) {
    this.#handlers.delete(handler);
  }

  /** Host only. Returns `false` when a handler claims the key. */
  handleKey(event) {
    const held = MODIFIERS.filter((name) => Keymap.isModifier(event, name));
    for (const { modifiers, key, listener } of this.#handlers) {
      if (key !== null && key.toLowerCase() !== event.key.toLowerCase()) continue;
      if (modifiers && MODIFIERS.some((name) => modifiers.includes(name) !== held.includes(name))) continue;
      return listener(event, { modifiers: held.join(','), key: event.key, vkey: event.key });
    }
    return this.#parent?.handleKey(event);
  }
}

export class Keymap {
  static isModEvent = StaticKeymap.isModEvent;
  static isModifier = StaticKeymap.isModifier;
  #pushed = [];

  /** Keys reach the top scope before any element sees them, as in the app. */
  constructor(baseScope) {
    const dispatch = (event) => {
      if ((this.#pushed.at(-1) ?? baseScope()).handleKey(event) !== false) return;
      event.preventDefault();
      event.stopPropagation();
    };
    window.addEventListener('keydown', dispatch, true);
  }

  pushScope(scope) {
    this.#pushed.push(scope);
  }

  popScope(scope) {
    this.#pushed.remove(scope);
  }
}
