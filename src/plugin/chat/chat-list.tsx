import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { listChats } from '../../../engine/chat/saved-chats';
import { localDay } from '../../../engine/text/dates';
import { LinkButton } from '../markdown/markdown';
import { OneLine } from '../markdown/one-line';
import { isKey, useLoaded, usePanel } from '../panel/context';
import { IconButton } from '../panel/icon';
import { strings } from '../strings';

const PAGE = 30;

export function ChatList({ onDone }: { onDone: () => void }): VNode {
  const { memory, vault, open } = usePanel();
  const { list } = strings().chat;
  const [query, setQuery] = useState('');
  const [shown, setShown] = useState(PAGE);
  const { value: chats, error } = useLoaded(() => listChats(vault, query), [query, memory.version]);
  return (
    <>
      <div class="lemma-toolbar">
        <input
          type="text"
          aria-label={list.search}
          placeholder={list.search}
          onInput={(event) => setQuery(event.currentTarget.value)}
          onKeyDown={(event) => isKey(event, 'Escape') && onDone()}
        />
      </div>
      <div class="lemma-scroll">
        {error && <p class="lemma-note is-error">{error}</p>}
        {chats?.length === 0 && <p class="lemma-note">{list.none}</p>}
        {chats?.slice(0, shown).map(({ id, title, time, snippet, paths }) => (
          <article key={id} class="lemma-item lemma-saved-chat">
            <h2 class="lemma-title">
              <LinkButton open={() => void memory.chat.open(id).then(onDone)}>
                <OneLine text={title} />
              </LinkButton>
            </h2>
            {snippet && <OneLine text={snippet} />}
            <div class="lemma-row">
              <span>{localDay(time)}</span>
              <IconButton
                icon="trash-2"
                label={list.forget}
                onClick={() => open({ path: paths[0]!, forget: { paths, erase: true } })}
              />
            </div>
          </article>
        ))}
        {chats && chats.length > shown && (
          <button class="lemma-more" onClick={() => setShown(shown + PAGE)}>
            {strings().search.more(chats.length - shown)}
          </button>
        )}
      </div>
    </>
  );
}
