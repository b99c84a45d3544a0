/** Callouts that fold. Obsidian's answer only to a click, and each new drawing starts them afresh. */
const FOLDABLE = '.callout.is-collapsible > .callout-title';

export class Folds {
  /** Whether the user left it open, by its number among the callouts that fold. A click makes a new map. */
  chosen: ReadonlyMap<number, boolean> = new Map();
  /** A title that is replaced between the press and the release would lose the click. */
  released: Promise<unknown> | undefined;

  constructor(private readonly holder: HTMLElement) {}

  /** Runs `redraw`, and takes over the titles that it draws. */
  across(redraw: () => void): void {
    const { holder } = this;
    const focused = holder.findAll(FOLDABLE).indexOf(holder.doc.activeElement as HTMLElement);
    redraw();
    for (const [at, title] of holder.findAll(FOLDABLE).entries()) {
      this.takeOver(title, at);
      if (at === focused) title.focus({ preventScroll: true });
    }
  }

  private takeOver(title: HTMLElement, at: number): void {
    const isOpen = (): boolean => !title.parentElement!.hasClass('is-collapsed');
    title.setAttrs({ role: 'button', tabindex: 0, 'aria-expanded': isOpen() });
    // Obsidian's own listener has folded it by now.
    title.addEventListener('click', () => {
      this.chosen = new Map(this.chosen).set(at, isOpen());
      title.setAttr('aria-expanded', isOpen());
    });
    title.addEventListener('keydown', (event) => {
      if (event.target !== title || (event.key !== 'Enter' && event.key !== ' ')) return;
      event.preventDefault();
      title.click();
    });
    title.addEventListener('pointerdown', ({ button }) => {
      if (button !== 0) return;
      const press = new AbortController();
      this.released = new Promise((resolve) => {
        const end = (): void => {
          press.abort();
          window.setTimeout(resolve); // The click comes after the release.
        };
        for (const type of ['pointerup', 'pointercancel'])
          title.doc.addEventListener(type, end, { signal: press.signal });
      });
    });
  }
}
