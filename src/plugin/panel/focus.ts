/** The keyboard's place in the panel outlasts the element that it was on. */
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { isKey } from './context';

/** Escape is taken, so that neither an outer part nor Obsidian acts on it too. */
export function onEscape(act: () => void): (event: KeyboardEvent) => void {
  return (event) => {
    if (!isKey(event, 'Escape') || event.defaultPrevented) return;
    event.preventDefault();
    act();
  };
}

/** Not from a tab that was reached by keyboard: the arrow keys must go on moving through the tabs. */
export function takeFocus(element: HTMLElement): void {
  if (!element.doc.activeElement?.matches('[role=tab]:focus-visible')) element.focus({ preventScroll: true });
}

/** When the part closes, the focus goes back to what opened it. */
export function useReturnFocus(part: RefObject<HTMLElement | null>): void {
  const opener = useRef(activeDocument.activeElement as HTMLElement | null).current;
  useLayoutEffect(() => {
    const { doc } = part.current!;
    // The opener may be hidden until the rest of this draw is done.
    return () =>
      queueMicrotask(() => doc.activeElement === doc.body && opener?.focus({ preventScroll: true }));
  }, []);
}

/** From the element outwards: what follows it, and failing that what holds it. */
function standIns(element: Element, panel: Element): (Element | null)[] {
  const { nextElementSibling: next, parentElement: parent } = element;
  if (element === panel || !parent) return [];
  // Never a button, or a second press of Enter would decide something else.
  return [element.matches('.lemma-item') ? next : null, parent, ...standIns(parent, panel)];
}

/** If the focused element goes, as a proposal does when accepted, the nearest thing left takes the focus. */
export function useKeptFocus(holder: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const panel = holder.current!;
    let last: HTMLElement | null = null;
    let nearby: (Element | null)[] = [];
    const note = ({ target }: Event): void => {
      last = target as HTMLElement;
      nearby = standIns(last, panel);
    };
    const isGone = (element: Element): boolean =>
      !element.isConnected || element.matches('[hidden] *, :disabled');
    const recover = (): void => {
      const { activeElement, body } = panel.doc;
      if (!last || !isGone(last) || (activeElement !== body && activeElement !== last)) return;
      const heir = nearby.find((one) => one && !isGone(one) && !one.matches('button, [hidden]')) as
        HTMLElement | undefined;
      if (heir && heir.tabIndex < 0) heir.tabIndex = -1;
      heir?.focus({ preventScroll: true });
    };
    const forgetIfElsewhere = ({ target }: Event): void => {
      if (!panel.contains(target as Node)) last = null;
    };
    // A moment later, so that a form's own return of the focus comes first.
    const changes = new MutationObserver(() => window.setTimeout(recover));
    changes.observe(panel, { subtree: true, childList: true, attributeFilter: ['hidden', 'disabled'] });
    const listening = new AbortController();
    const { signal } = listening;
    panel.addEventListener('focusin', note, { signal });
    for (const type of ['focusin', 'pointerdown'])
      panel.doc.addEventListener(type, forgetIfElsewhere, { signal, capture: true });
    return () => {
      changes.disconnect();
      listening.abort();
    };
  }, []);
}
