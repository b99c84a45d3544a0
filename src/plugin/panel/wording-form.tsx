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
  needsTitle?: boolean;
  labels?: Wording;
  submit: string;
  onSubmit: (wording: Wording) => Promise<unknown>;
  onCancel: () => void;
}

/** A title and a text, in the user's own words. */
export function WordingForm({
  start,
  hasTitle = true,
  needsTitle = true,
  labels,
  submit,
  onSubmit,
  onCancel,
}: Props): VNode {
  const { editor, store } = strings();
  const { title: titleLabel, text: textLabel } = labels ?? { title: store.title, text: editor.text };
  const [wording, setWording] = useState(start);
  const [isBusy, setBusy] = useState(false);
  const form = useRef<HTMLDivElement>(null);
  useEffect(() => form.current!.querySelector<HTMLElement>('input, textarea')!.focus(), []);
  const canSend = !isBusy && (!needsTitle || wording.title.trim() !== '') && wording.text.trim() !== '';
  const send = (): void => {
    setBusy(true);
    void onSubmit(wording).finally(() => setBusy(false));
  };
  return (
    <div
      class="lemma-form"
      ref={form}
      onKeyDown={(event) => isKey(event, 'Enter') && (event.ctrlKey || event.metaKey) && canSend && send()}
    >
      {hasTitle && (
        <input
          type="text"
          aria-label={titleLabel}
          placeholder={titleLabel}
          value={wording.title}
          onInput={(event) => setWording({ ...wording, title: event.currentTarget.value })}
        />
      )}
      <textarea
        rows={5}
        aria-label={textLabel}
        placeholder={textLabel}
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
