import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { newChat } from '../../../engine/chat/chat';
import { titleFrom } from '../../../engine/sessions/episode';
import type { Proposal } from '../../../engine/store/inbox';
import { LessonBar } from '../learn/lesson-bar';
import { OneLine } from '../markdown/one-line';
import { usePanel } from '../panel/context';
import { IconButton } from '../panel/icon';
import { LoadState } from '../panel/load-state';
import type { PanelRequest } from '../panel/request';
import { describeError, strings } from '../strings';
import { ChatList } from './chat-list';
import { Composer } from './composer';
import { Consent, Connect } from './connect';
import { OldPluginNotice } from './old-plugin';
import { ApprovalRequest } from './approval';
import { Transcript } from './transcript';
import { useAnnouncements } from '../panel/use-announcements';

export function ChatTab({ proposals, asked }: { proposals: Proposal[]; asked: PanelRequest | null }): VNode {
  const { memory } = usePanel();
  const { chat: service } = memory;
  const { conversation, link, preferences } = service;
  const words = strings().chat;
  const [isListing, setListing] = useState(false);
  const [begun, setBegun] = useState(0);
  useAnnouncements(service);
  useEffect(() => void (asked && setListing(false)), [asked]);
  useEffect(() => void service.restore(), [service]);
  if (!conversation)
    return (
      <div class="lemma-scroll">
        <LoadState />
      </div>
    );

  const { chat, approvals, saveFailure } = conversation;
  const [first] = chat.exchanges;
  const begin = (isTemporary: boolean) => (): void => {
    service.begin(isTemporary ? newChat(true) : undefined);
    setListing(false);
    setBegun(begun + 1);
  };
  return (
    <div class="lemma-tab lemma-chat">
      <div class="lemma-row lemma-chat-bar">
        <span class="lemma-chat-title">
          <OneLine
            text={chat.isTemporary ? words.temporary : first ? titleFrom(first.text) : words.newChat}
          />
        </span>
        <IconButton icon="square-pen" label={words.newChat} onClick={begin(false)} />
        <IconButton icon="ghost" label={words.temporary} onClick={begin(true)} />
        <IconButton
          icon="history"
          label={words.list.title}
          isOn={isListing}
          onClick={() => setListing(!isListing)}
        />
      </div>
      {isListing ? (
        <ChatList onDone={() => setListing(false)} />
      ) : (
        <>
          <Transcript key={chat.id} conversation={conversation} proposals={proposals}>
            {!first && <OldPluginNotice />}
            {!first && !link.missing && !service.awaitingConsent && (
              <p class="lemma-empty">
                {!chat.isTemporary
                  ? words.intro
                  : preferences.isAgent
                    ? words.temporaryAgent
                    : words.temporaryIntro}
              </p>
            )}
            {approvals[0] && <ApprovalRequest approval={approvals[0]} onAnswer={approvals[0].answer} />}
            {saveFailure !== null && (
              <div class="lemma-note is-error" role="alert">
                <p>{words.notSaved(describeError(saveFailure))}</p>
                <button onClick={() => void conversation.save()}>{strings().status.retry}</button>
              </div>
            )}
            {(link.missing !== null || chat.exchanges.at(-1)?.reply.failure?.code === 'bad_key') && (
              <Connect />
            )}
            {service.awaitingConsent && <Consent />}
          </Transcript>
          <LessonBar conversation={conversation} />
          <Composer isBusy={conversation.isBusy && !conversation.isFinishing} focusOn={[asked, begun]} />
        </>
      )}
    </div>
  );
}
