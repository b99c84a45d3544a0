import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { strings } from '../strings';
import { isKey } from './context';

export interface Wording {
  title: string;
  text: string;
}

interface Props {
  start: Wording;
  hasTitle?: boolean;
  submit: string;
  onSubmit: (wording: Wording) => Promise<unknown>;
  onCancel: () => void;
}

/** A title and a text, in the user's own words. */
export function WordingForm({ start, hasTitle = true, submit, onSubmit, onCancel }: Props): VNode {
  const { editor, store } = strings();
  const [wording, setWording] = useState(start);
  const [isBusy, setBusy] = useState(false);
  const form = useRef<HTMLDivElement>(null);
  useEffect(() => form.current!.querySelector<HTMLElement>('input, textarea')!.focus(), []);
  const canSend = !isBusy && wording.title.trim() !== '' && wording.text.trim() !== '';
  const send = (): void => {
    setBusy(true);
    void onSubmit(wording).finally(() => setBusy(false));
  };
  return (
    <div
      class="lemma-when"
      ref={form}
      onKeyDown={(event) => isKey(event, 'Enter') && (event.ctrlKey || event.metaKey) && canSend && send()}
    >
      {hasTitle && (
        <input
          type="text"
          aria-label={store.title}
          placeholder={store.title}
          value={wording.title}
          onInput={(event) => setWording({ ...wording, title: event.currentTarget.value })}
        />
      )}
      <textarea
        rows={5}
        aria-label={editor.text}
        placeholder={editor.text}
        value={wording.text}
        onInput={(event) => setWording({ ...wording, text: event.currentTarget.value })}
      />
      <div class="lemma-buttons">
        <button class="mod-cta" disabled={!canSend} onClick={send}>
          {submit}
        </button>
        <button onClick={onCancel}>{editor.cancel}</button>
      </div>
    </div>
  );
}
