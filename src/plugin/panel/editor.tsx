import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Shown } from '../../../engine/cards/show';
import { saveText } from '../../../engine/store/edit';
import type { UnsavedEdit } from '../memory-service';
import { strings } from '../strings';
import { isKey, usePanel } from './context';

interface Props {
  path: string;
  /** The file as it is now; missing if it has gone since the edit began. */
  shown: Shown | undefined;
  onClose: () => void;
}

export function Editor({ path, shown, onClose }: Props): VNode {
  const { memory } = usePanel();
  const { editor, receipts } = strings();
  const [edit, setEdit] = useState<UnsavedEdit>(
    () =>
      memory.unsavedEdits.get(path) ?? {
        revision: shown!.revision,
        originalHead: shown!.head,
        head: shown!.head,
        body: shown!.body,
      },
  );
  const [hasFields] = useState(edit.head.trim() !== '');
  const [wasRefused, setRefused] = useState(false);
  const text = useRef<HTMLTextAreaElement>(null);
  useEffect(() => text.current!.focus(), []);

  const change = (part: Partial<UnsavedEdit>): void => {
    memory.unsavedEdits.set(path, { ...edit, ...part });
    setEdit({ ...edit, ...part });
  };
  const close = (): void => {
    memory.unsavedEdits.delete(path);
    onClose();
  };
  const save = async (revision: string, fields = edit.head): Promise<void> => {
    // Without the line break, the closing fence would run into the text.
    const head = hasFields && /[^\n]$/.test(fields) && edit.body !== '' ? `${fields}\n` : fields;
    const saved = await memory.act(
      (vault) => saveText(vault, path, revision, head + edit.body),
      (receipt) => ({ text: receipts.saved, receipt }),
    );
    if (saved) return close();
    setRefused(true);
    await memory.notice([path]);
  };
  const saveOnShortcut = (event: KeyboardEvent): void => {
    if (!isKey(event, 'Enter') || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    void save(edit.revision);
  };

  const isStale = wasRefused && shown !== undefined && shown.revision !== edit.revision;
  return (
    <div class="lemma-editor" onKeyDown={saveOnShortcut}>
      {!shown && (
        <p class="lemma-note is-error" role="alert">
          {editor.gone}
        </p>
      )}
      {isStale && (
        <div class="lemma-note is-error" role="alert">
          <p>{editor.stale}</p>
          <details>
            <summary>{editor.current}</summary>
            <pre tabIndex={0}>{shown.head + shown.body}</pre>
          </details>
        </div>
      )}
      {hasFields && (
        <details>
          <summary>{editor.fields}</summary>
          <textarea
            class="is-fields"
            rows={10}
            spellcheck={false}
            aria-label={editor.fields}
            value={edit.head}
            onInput={(event) => change({ head: event.currentTarget.value })}
          />
        </details>
      )}
      <textarea
        ref={text}
        aria-label={editor.text}
        value={edit.body}
        onInput={(event) => change({ body: event.currentTarget.value })}
      />
      <div class="lemma-buttons">
        {isStale ? (
          // A verdict given meanwhile is in the fields, and stays unless the user edited those too.
          <button
            class="mod-warning"
            onClick={() =>
              void save(shown.revision, edit.head === edit.originalHead ? shown.head : edit.head)
            }
          >
            {editor.overwrite}
          </button>
        ) : (
          <button class="mod-cta" disabled={!shown} onClick={() => void save(edit.revision)}>
            {editor.save}
          </button>
        )}
        <button onClick={close}>{editor.cancel}</button>
      </div>
    </div>
  );
}
