import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Chat } from '../../../engine/chat/chat';
import { withDollarMaths } from '../../../engine/chat/reply-text';
import { saveAsNote } from '../../../engine/chat/save-as-note';
import { sentText } from '../../../engine/chat/sent-text';
import { usePanel } from '../panel/context';
import { IconButton } from '../panel/icon';
import { strings } from '../strings';

export function ReplyActions({
  chat,
  at,
  mayRegenerate,
}: {
  chat: Chat;
  at: number;
  mayRegenerate: boolean;
}): VNode {
  const { memory } = usePanel();
  const words = strings().chat;
  const { reply, text: question } = chat.exchanges[at]!;
  const [sent, setSent] = useState<string | null>(null);
  const copy = (): Promise<unknown> =>
    memory.act(
      () => navigator.clipboard.writeText(withDollarMaths(reply.text)),
      () => ({ text: words.copied }),
    );
  const insert = (): void => {
    const editor = memory.chat.editor();
    // At the end of a selection, which is often the very text that was asked about.
    if (editor) editor.replaceRange(withDollarMaths(reply.text), editor.getCursor('to'));
    else memory.show({ text: words.noEditor, isError: true });
  };
  const save = (): Promise<unknown> =>
    memory.act(
      (vault) => saveAsNote(vault, question, reply.text),
      (receipt) => ({ text: words.savedAs(receipt.path), receipt }),
    );
  return (
    <>
      <div class="lemma-row">
        {reply.text !== '' && (
          <>
            <IconButton icon="copy" label={words.copy} onClick={() => void copy()} />
            <IconButton icon="text-cursor-input" label={words.insert} onClick={insert} />
            <IconButton icon="file-plus" label={words.saveAsNote} onClick={() => void save()} />
          </>
        )}
        {mayRegenerate && (
          <IconButton icon="refresh-cw" label={words.regenerate} onClick={() => memory.chat.retry()} />
        )}
        {reply.sent && (
          <IconButton
            icon="eye"
            label={words.whatWasSent}
            onClick={() => setSent(sent === null ? sentText(chat, at) : null)}
          />
        )}
      </div>
      {reply.usage && <div class="lemma-usage">{words.usage(reply.usage)}</div>}
      {reply.window && <div class="lemma-usage">{words.window(reply.window.used, reply.window.size)}</div>}
      {sent !== null && <textarea class="lemma-sent" readOnly aria-label={words.whatWasSent} value={sent} />}
    </>
  );
}
