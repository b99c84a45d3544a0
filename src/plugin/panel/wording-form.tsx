import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { strings } from '../strings';
import { Form } from './form';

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

/** A form closes with its tab, and what was typed in it is there when it is opened again. */
const unfinished = new Map<string, Wording>();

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
  const key = JSON.stringify([submit, titleLabel, textLabel, start]);
  const [wording, show] = useState(unfinished.get(key) ?? start);
  const setWording = (typed: Wording): void => {
    unfinished.set(key, typed);
    show(typed);
  };
  const finish = <T,>(end: () => T): T => {
    unfinished.delete(key);
    return end();
  };
  return (
    <Form
      submit={submit}
      canSubmit={(!needsTitle || wording.title.trim() !== '') && wording.text.trim() !== ''}
      hasWork={wording.text !== start.text}
      onSubmit={() => finish(() => onSubmit(wording))}
      onCancel={() => finish(onCancel)}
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
    </Form>
  );
}
