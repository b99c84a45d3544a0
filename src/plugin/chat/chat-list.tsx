import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { listChats } from '../../../engine/chat/saved-chats';
import { localDay } from '../../../engine/text/dates';
import { LinkButton } from '../markdown/markdown';
import { OneLine } from '../markdown/one-line';
import { useLoaded, usePanel } from '../panel/context';
import { onEscape, useReturnFocus } from '../panel/focus';
import { IconButton } from '../panel/icon';
import { LoadState } from '../panel/load-state';
import { Paged } from '../panel/paged';
import { SearchBox } from '../panel/search-box';
import { strings } from '../strings';

const PAGE = 30;

export function ChatList({ onDone }: { onDone: () => void }): VNode {
  const { memory, vault, open } = usePanel();
  const { list } = strings().chat;
  const [query, setQuery] = useState('');
  const page = useRef<HTMLDivElement>(null);
  useReturnFocus(page);
  const { value: chats, error } = useLoaded(() => listChats(vault, query), [query, memory.version]);
  return (
    <div class="lemma-tab" ref={page} onKeyDown={onEscape(onDone)}>
      <div class="lemma-toolbar">
        <SearchBox query={query} onQuery={setQuery} label={list.search} focusOn />
      </div>
      <div class="lemma-scroll">
        <LoadState value={chats} error={error} />
        {chats?.length === 0 && <p class="lemma-empty">{list.none}</p>}
        <Paged
          first={PAGE}
          items={chats ?? []}
          each={({ id, title, time, snippet, paths }) => (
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
          )}
        />
      </div>
    </div>
  );
}
