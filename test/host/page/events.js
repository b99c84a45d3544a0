export class Events {
  #refs = new Set();

  on(name, callback, context) {
    const ref = { emitter: this, name, callback, context };
    this.#refs.add(ref);
    return ref;
  }

  off(name, callback) {
    for (const ref of this.#refs) if (ref.name === name && ref.callback === callback) this.offref(ref);
  }

  offref(ref) {
    this.#refs.delete(ref);
  }

  trigger(name, ...args) {
    for (const ref of [...this.#refs]) {
      if (ref.name === name) isolated(() => ref.callback.apply(ref.context, args));
    }
  }
}

/** A listener that throws fails the test through `errors`, and does not stop the others. */
export function isolated(callback) {
  try {
    callback();
  } catch (error) {
    reportError(error);
  }
}
