import { ItemView } from 'obsidian';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { linkGraph } from '../../../engine/cards/link-graph';
import { mentionAt, suggestMentions } from '../../../engine/chat/mentions';
import { stemOf } from '../../../engine/files/paths';
import { IMAGE_SIZE_LIMIT, imageName } from '../../../engine/sessions/images';
import { isKey, usePanel } from '../panel/context';
import { takeFocus } from '../panel/focus';
import { Icon, IconButton } from '../panel/icon';
import { strings } from '../strings';
import { Thumbnail } from './picture';

interface Props {
  isBusy: boolean;
  /** The box takes the focus whenever one of these changes. */
  focusOn: unknown[];
}

export function Composer({ isBusy, focusOn }: Props): VNode {
  const { memory, vault } = usePanel();
  const { chat } = memory;
  const { text, images, editing } = chat.draft;
  const words = strings().chat;
  const input = useRef<HTMLTextAreaElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const [mention, setMention] = useState<ReturnType<typeof mentionAt>>(null);
  const [chosen, setChosen] = useState(0);
  const suggestions = useMemo(() => (mention ? suggestMentions(vault, mention.typed) : []), [mention]);
  const { sendsWithModifier } = chat.preferences.choices;
  useEffect(() => {
    const { workspace } = memory.app;
    const opened = workspace.on('file-open', () => chat.announce());
    return () => workspace.offref(opened);
  }, []);
  useLayoutEffect(() => void (focusOn.some(Boolean) && takeFocus(input.current!)), focusOn);
  useLayoutEffect(() => void (editing && input.current!.focus()), [editing]);
  useLayoutEffect(() => {
    if (!isBusy) return;
    // Heard on the document, since a button that goes away when pressed leaves the focus on no element.
    const box = input.current!;
    const stopOnEscape = (event: KeyboardEvent): void => {
      const { target, defaultPrevented } = event;
      const view = memory.app.workspace.getActiveViewOfType(ItemView)?.containerEl;
      const isInChat = view?.contains(box) && (target === box.doc.body || view.contains(target as Node));
      if (!isKey(event, 'Escape') || defaultPrevented || !isInChat || !box.isShown()) return;
      event.preventDefault();
      chat.conversation?.stop();
    };
    box.doc.addEventListener('keydown', stopOnEscape);
    return () => box.doc.removeEventListener('keydown', stopOnEscape);
  }, [isBusy]);

  const onInput = (): void => {
    const { value, selectionStart } = input.current!;
    chat.setDraft({ text: value });
    setMention(mentionAt(value, selectionStart));
    setChosen(0);
  };
  const complete = (path: string): void => {
    const { start, typed } = mention!;
    input.current!.setRangeText(`${linkGraph(vault).linkTo(path)} `, start, start + typed.length + 1, 'end');
    input.current!.focus();
    onInput();
  };
  const send = (): void => {
    setMention(null);
    chat.send();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { length } = suggestions;
    const hasModifier = event.ctrlKey || event.metaKey;
    if (length > 0 && isKey(event, 'ArrowDown')) setChosen((chosen + 1) % length);
    else if (length > 0 && isKey(event, 'ArrowUp')) setChosen((chosen + length - 1) % length);
    else if (length > 0 && (isKey(event, 'Tab') || isKey(event, 'Enter')))
      complete(suggestions[chosen]!.path);
    else if (length > 0 && isKey(event, 'Escape')) setMention(null);
    else if (editing && isKey(event, 'Escape')) chat.endEditing();
    else if (isKey(event, 'Enter') && !event.shiftKey && (hasModifier || !sendsWithModifier)) send();
    else return;
    event.preventDefault();
  };
  const addImages = async (files: FileList | null | undefined): Promise<void> => {
    for (const file of [...(files ?? [])]) {
      const bytes = new Uint8Array(file.size <= IMAGE_SIZE_LIMIT ? await file.arrayBuffer() : []);
      if (imageName(bytes))
        chat.setDraft({ images: [...chat.draft.images, { bytes, mediaType: file.type }] });
      else memory.show({ text: words.notAnImage(file.name), isError: true });
    }
  };

  const note = editing ? null : chat.activeNote();
  const detach = (): void => {
    chat.detached.add(note!.path);
    chat.announce();
  };
  return (
    <div class={`lemma-composer${memory.report ? ' is-above-report' : ''}`}>
      {suggestions.length > 0 && (
        <div class="lemma-mentions" role="listbox" aria-label={words.mentions}>
          {suggestions.map(({ path, title }, at) => (
            <div
              key={path}
              role="option"
              aria-selected={at === chosen}
              title={path}
              onClick={() => complete(path)}
            >
              {title}
            </div>
          ))}
        </div>
      )}
      {editing && (
        <div class="lemma-row">
          <span>{words.editing}</span>
          <IconButton icon="x" label={strings().editor.cancel} onClick={() => chat.endEditing()} />
        </div>
      )}
      {note && (
        <div class="lemma-row lemma-attached">
          <Icon name="file-text" />
          <span>{note.selection ? words.selectionIn(stemOf(note.path)) : stemOf(note.path)}</span>
          <IconButton icon="x" label={words.detach} onClick={detach} />
        </div>
      )}
      {images.map((picture) => (
        <div class="lemma-row">
          <Thumbnail picture={picture} />
          <IconButton
            icon="x"
            label={words.detach}
            onClick={() => chat.setDraft({ images: images.filter((other) => other !== picture) })}
          />
        </div>
      ))}
      <textarea
        ref={input}
        rows={2}
        value={text}
        aria-label={words.message}
        placeholder={sendsWithModifier ? words.placeholderModifier : words.placeholder}
        onInput={onInput}
        onKeyDown={onKeyDown}
        onFocus={() => chat.announce()}
        onPaste={(event) =>
          event.clipboardData?.getData('text/plain') || void addImages(event.clipboardData?.files)
        }
      />
      <div class="lemma-row">
        <input
          ref={picker}
          type="file"
          accept="image/png,image/jpeg,image/gif,image/webp"
          multiple
          hidden
          onChange={() => void addImages(picker.current!.files).then(() => (picker.current!.value = ''))}
        />
        <IconButton icon="image" label={words.addImage} onClick={() => picker.current!.click()} />
        <span>{chat.preferences.profile.model || words.providers[chat.preferences.choices.provider]}</span>
        {isBusy ? (
          <button onClick={(event) => event.detail <= 1 && chat.conversation?.stop()}>{words.stop}</button>
        ) : (
          <button
            class="mod-cta"
            disabled={chat.link.missing !== null || (text.trim() === '' && images.length === 0)}
            onClick={send}
          >
            {words.send}
          </button>
        )}
      </div>
    </div>
  );
}
