import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { strings } from '../strings';
import { isKey } from './context';
import { onEscape, useReturnFocus } from './focus';

interface Props {
  submit?: string;
  canSubmit: boolean;
  /** Escape then leaves the form open, since a slip must not cost a paragraph. */
  hasWork?: boolean;
  onSubmit: () => Promise<unknown>;
  onCancel: () => void;
  children: ComponentChildren;
}

/** Fields and two buttons. Enter submits from a one-line field, and Ctrl/Cmd+Enter from any. */
export function Form({ submit, canSubmit, hasWork, onSubmit, onCancel, children }: Props): VNode {
  const { editor } = strings();
  const [isBusy, setBusy] = useState(false);
  const form = useRef<HTMLDivElement>(null);
  useReturnFocus(form);
  useLayoutEffect(() => form.current!.querySelector<HTMLElement>('input, textarea')!.focus(), []);
  const send = (): void => {
    if (isBusy || !canSubmit) return;
    setBusy(true);
    void onSubmit().finally(() => setBusy(false));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const submits = event.ctrlKey || event.metaKey || (event.target as Element).matches('input');
    if (!isKey(event, 'Enter') || !submits) return onEscape(() => hasWork || onCancel())(event);
    event.preventDefault();
    send();
  };
  return (
    <div class="lemma-form" ref={form} onKeyDown={onKeyDown}>
      {children}
      <div class="lemma-buttons">
        <button class="mod-cta" disabled={isBusy || !canSubmit} onClick={send}>
          {submit ?? editor.save}
        </button>
        <button onClick={onCancel}>{editor.cancel}</button>
      </div>
    </div>
  );
}
