import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { CONFIG_FILE } from '../../../engine/cards/settings';
import { timeline, type Month } from '../../../engine/sessions/timeline';
import { changeSettings } from '../../../engine/setup/settings-edit';
import { parseDay } from '../../../engine/text/dates';
import { LinkButton } from '../markdown/markdown';
import { OneLine } from '../markdown/one-line';
import { currentLanguage, strings } from '../strings';
import { usePanel } from './context';

function dateLabel(day: string, options: Intl.DateTimeFormatOptions): string {
  const time = parseDay(day);
  return time === null
    ? strings().capture.undated
    : new Date(time).toLocaleDateString(currentLanguage(), options);
}

export function TimelineTab(): VNode {
  const { memory, vault } = usePanel();
  const months = useMemo(() => timeline(vault), [memory.version]);
  return (
    <div class="lemma-scroll">
      <CaptureControls />
      {months.length === 0 && <p class="lemma-empty">{strings().capture.empty}</p>}
      {months.map((month, at) => (
        <MonthList key={month.month} month={month} isLatest={at === 0} />
      ))}
    </div>
  );
}

function CaptureControls(): VNode {
  const { memory, vault } = usePanel();
  const { capture, receipts, status } = strings();
  const { unsaved, progress, skipped } = memory.conversations;
  const { sessionCapture } = vault.layout.config;
  useEffect(() => void memory.conversations.tick(), [sessionCapture]);
  const toggle = (): Promise<unknown> =>
    memory.act(
      () => changeSettings(vault, CONFIG_FILE, { sessionCapture: !sessionCapture }),
      () => ({ text: receipts.settings }),
    );
  return (
    <section class="lemma-box lemma-capture" aria-label={capture.automatic}>
      <label class="lemma-choice">
        <input type="checkbox" role="switch" checked={sessionCapture} onChange={() => void toggle()} />
        {capture.automatic}
      </label>
      <div class="lemma-caption">
        {vault.host.folder === undefined ? capture.sourcesOnMobile : capture.sources}
      </div>
      <div class="lemma-bar">
        <span>{progress ? capture.saving(progress.done, progress.total) : capture.unsaved(unsaved)}</span>
        <button disabled={progress !== null} onClick={() => void memory.conversations.saveNow()}>
          {capture.now}
        </button>
      </div>
      {skipped.length > 0 && (
        <details class="lemma-note is-warning">
          <summary>{status.skipped(skipped.length)}</summary>
          {skipped.map((log) => (
            <p>{capture.skipped(log)}</p>
          ))}
        </details>
      )}
    </section>
  );
}

function MonthList({ month, isLatest }: { month: Month; isLatest: boolean }): VNode {
  const { open } = usePanel();
  const { size } = strings().capture;
  const [isOpen, setOpen] = useState(isLatest);
  return (
    <details class="lemma-month" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <strong>{dateLabel(`${month.month}-01`, { year: 'numeric', month: 'long' })}</strong>
        <div class="lemma-caption">
          {size(month.conversations, month.messages)}
          {!isOpen && <OneLine text={` · ${month.subjects.join(' · ')}`} />}
        </div>
      </summary>
      {isOpen &&
        month.days.map(({ day, conversations, messages, episodes }) => (
          <div key={day} class="lemma-day">
            <div class="lemma-caption">{`${dateLabel(day, { weekday: 'short', month: 'short', day: 'numeric' })} · ${size(conversations, messages)}`}</div>
            {episodes.map(({ path, title }) => (
              <div key={path} class="lemma-title">
                <LinkButton open={() => open({ path })}>
                  <OneLine text={title} />
                </LinkButton>
              </div>
            ))}
          </div>
        ))}
    </details>
  );
}
