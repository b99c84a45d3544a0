import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { reviewQueue } from '../../../engine/learning/review/queue';
import { waitingProposals } from '../../../engine/store/inbox';
import type { Vault } from '../../../engine/vault';
import { ChatTab } from '../chat/chat-tab';
import { OldPluginNotice } from '../chat/old-plugin';
import { HealthTab } from '../health/health-tab';
import { LearnTab, type LearnSection } from '../learn/learn-tab';
import type { MemoryService } from '../memory-service';
import { currentLanguage, describeError, strings } from '../strings';
import { Context, navigation, useLoaded, type Target } from './context';
import { Continue } from './continue';
import { onEscape, useKeptFocus, useReturnFocus } from './focus';
import { ForgetPage } from './forget-page';
import { InboxTab } from './inbox-tab';
import { MemoryTab } from './memory-tab';
import { OnDay } from './past';
import { Reader } from './reader';
import { ReportBar } from './report-bar';
import type { PanelRequest } from './request';
import { Setup } from './setup';
import { TAB_ICONS, Tabs, type Tab } from './tabs';
import { TimelineTab } from './timeline-tab';
import { Working } from './working';
import { useAnnouncements } from './use-announcements';
import { useSettledVersion } from './use-settled-version';

export function Panel({ memory }: { memory: MemoryService }): VNode {
  useAnnouncements(memory);
  const { vault, failure, progress } = memory;
  const { status } = strings();
  const panel = useRef<HTMLDivElement>(null);
  useKeptFocus(panel);
  return (
    <div class="lemma-panel" lang={currentLanguage()} ref={panel}>
      <Working activity={memory.activity} />
      {(progress || !(vault || failure)) && (
        <div class="lemma-progress">
          <span>{progress ? status.indexing(progress.done, progress.total) : status.opening}</span>
          {progress && <progress aria-label={status.opening} value={progress.done} max={progress.total} />}
          {progress && (
            <button onClick={() => memory.togglePause()}>
              {memory.pause ? status.resume : status.pause}
            </button>
          )}
        </div>
      )}
      {failure && (
        <div class="lemma-note is-error" role="alert">
          <p>{failure}</p>
          <button onClick={() => void memory.start()}>{status.retry}</button>
        </div>
      )}
      {Boolean(vault?.purgeFailure) && (
        <p class="lemma-note is-error" role="alert">
          {strings().forgetting.notPurged(describeError(vault!.purgeFailure))}
        </p>
      )}
      {vault && <Pages memory={memory} vault={vault} />}
    </div>
  );
}

function Pages({ memory, vault }: { memory: MemoryService; vault: Vault }): VNode {
  const [trail, setTrail] = useState<Target[]>([]);
  const [tab, setTab] = useState<Tab>('memory');
  const [section, setSection] = useState<LearnSection>('review');
  const body = useRef<HTMLDivElement>(null);
  const [isSetupAsked, setSetupAsked] = useState(false);
  const [asked, setAsked] = useState<PanelRequest | null>(null);
  const reading = trail.at(-1);
  const settled = useSettledVersion(memory);
  const isShown = (...tabs: Tab[]): boolean => !reading && tabs.includes(tab);
  const inbox = useLoaded(
    () => waitingProposals(vault),
    [isShown('inbox', 'chat') ? memory.version : settled],
  );
  const proposals = inbox.value ?? [];
  const reviews = useLoaded(() => reviewQueue(vault), [settled]).value;
  const context = useMemo(
    () => navigation(memory, vault, (target) => setTrail((earlier) => [...earlier, target])),
    [memory, vault],
  );
  useEffect(() => {
    const { request } = memory;
    if (!request) return;
    memory.request = null;
    setTrail(request.read ? [{ path: request.read }] : []);
    setTab(request.tab ?? 'memory');
    if (request.section) setSection(request.section);
    if (request.setUp) setSetupAsked(true);
    setAsked(request);
    // A command brings the keyboard along. What it opens may then take the focus further.
    if (!body.current!.matches(':focus-within')) body.current!.focus({ preventScroll: true });
  });
  /** The last command and the last report stay behind. */
  const moveOn = (): void => {
    setAsked(null);
    memory.show(null);
  };

  // Once opened, the chat keeps its place behind the other tabs. Preact skips an element that it has already drawn.
  const chat = useRef<VNode>(null);
  if (tab === 'chat')
    chat.current = <ChatTab proposals={proposals} asked={asked?.tab === 'chat' ? asked : null} />;

  const memoryTab = useMemo(
    () => (
      <MemoryTab
        asked={asked?.tab ? null : asked}
        top={
          <>
            {(isSetupAsked || !memory.preferences.welcomed) && <Setup onDone={() => setSetupAsked(false)} />}
            {tab === 'memory' && <OldPluginNotice />}
            <Continue />
          </>
        }
      />
    ),
    // While it is shown, it is drawn every time.
    [isShown('memory') ? {} : settled, tab, asked],
  );
  const back = (): void => setTrail(trail.slice(0, -1));
  const moved = (path: string): void =>
    setTrail((earlier) => (earlier.length > 0 ? [...earlier.slice(0, -1), { path }] : earlier));
  return (
    <Context.Provider value={context}>
      {/* Hidden, not unmounted, so that going back finds the same query and scroll position. */}
      <div class="lemma-page" hidden={reading !== undefined}>
        <Tabs
          class="lemma-tabs"
          labels={strings().tabs}
          icons={TAB_ICONS}
          current={tab}
          onChoose={(chosen) => {
            moveOn();
            setTab(chosen);
          }}
          counts={{
            learn: reviews?.due.length,
            inbox: proposals.filter(({ isOld }) => !isOld).length,
            timeline: memory.conversations.unsaved,
            health: memory.health.stepCount,
          }}
        />
        <div class="lemma-tab" role="tabpanel" ref={body} tabIndex={-1} aria-label={strings().tabs[tab]}>
          <div class="lemma-tab" hidden={tab !== 'chat'}>
            {chat.current}
          </div>
          {tab === 'learn' && (
            <LearnTab
              asked={asked}
              current={section}
              onChoose={(chosen) => {
                moveOn();
                setSection(chosen);
              }}
            />
          )}
          {tab === 'inbox' && <InboxTab {...inbox} />}
          {tab === 'timeline' && <TimelineTab />}
          {tab === 'health' && <HealthTab diagnose={asked?.diagnose === true} />}
          <div class="lemma-tab" hidden={tab !== 'memory'}>
            {memoryTab}
          </div>
        </div>
      </div>
      {reading && (
        <Overlay onBack={back}>
          {reading.forget ? (
            <ForgetPage request={reading.forget} onBack={back} onDone={() => setTrail([])} />
          ) : (
            <OnDay asOf={reading.asOf}>
              <Reader
                key={`${trail.length} ${reading.path}`}
                target={reading}
                onBack={back}
                onMoved={moved}
              />
            </OnDay>
          )}
        </Overlay>
      )}
      <ReportBar onUndone={(from, to) => reading?.path === from && from !== to && moved(to)} />
    </Context.Provider>
  );
}

/** The pages that open over the tabs. */
function Overlay({ onBack, children }: { onBack: () => void; children: ComponentChildren }): VNode {
  const overlay = useRef<HTMLDivElement>(null);
  useReturnFocus(overlay);
  return (
    <div class="lemma-page" ref={overlay} onKeyDown={onEscape(onBack)}>
      {children}
    </div>
  );
}
