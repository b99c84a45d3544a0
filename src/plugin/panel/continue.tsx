import type { VNode } from 'preact';
import { partsOf, resume } from '../../../engine/sessions/resume';
import { threadOf, type Quote, type Thread } from '../../../engine/sessions/thread';
import { localDay } from '../../../engine/text/dates';
import { plainText } from '../../../engine/text/excerpt';
import { LinkButton } from '../markdown/markdown';
import { OneLine } from '../markdown/one-line';
import { strings } from '../strings';
import { useLoaded, usePanel } from './context';

const MOST = 5;

/** Where the latest conversation stands. */
export function Continue(): VNode | null {
  const { memory, vault, open } = usePanel();
  const words = strings().thread;
  const thread = useLoaded(() => resume(vault), [memory.version]).value?.thread;
  if (!thread) return null;
  const day = thread.updated && localDay(Date.parse(thread.updated));
  return (
    <section class="lemma-box lemma-continue" aria-label={words.continue}>
      <div class="lemma-caption">
        {[words.continue, day, thread.state !== 'active' && words.states[thread.state]]
          .filter(Boolean)
          .join(' · ')}
      </div>
      <h2 class="lemma-title">
        <LinkButton open={() => open({ path: thread.path, line: thread.start?.line })}>
          <OneLine text={thread.title} />
        </LinkButton>
      </h2>
      {thread.start && thread.state === 'active' && (
        <p>
          <Quotation quote={thread.start} />
        </p>
      )}
      <ThreadDetails thread={thread} />
    </section>
  );
}

/** The same details for any one conversation. */
export function ThreadOf({ path }: { path: string }): VNode | null {
  const { memory, vault } = usePanel();
  const { value: thread } = useLoaded(async () => {
    const entry = vault.catalog.index.get(path);
    return entry && !entry.archived ? threadOf(vault, partsOf(vault, entry)) : undefined;
  }, [path, memory.version]);
  return thread ? <ThreadDetails thread={thread} /> : null;
}

function Quotation({ quote: { quote, path, line } }: { quote: Quote }): VNode {
  const { open } = usePanel();
  return (
    <LinkButton open={() => open({ path, line })}>
      <OneLine text={plainText(quote)} />
    </LinkButton>
  );
}

function ThreadDetails({ thread }: { thread: Thread }): VNode {
  const { open } = usePanel();
  const words = strings().thread;
  const quoted = (quotes: Quote[]): VNode[] => quotes.map((quote) => <Quotation quote={quote} />);
  const groups: [string, VNode[]][] = [
    [words.task, quoted(thread.task ? [thread.task] : [])],
    [
      words.decided,
      thread.decisions.map((decision) => (
        <>
          <Quotation quote={decision} />
          <div class="lemma-caption">
            <OneLine text={decision.reason ? words.why(plainText(decision.reason)) : words.noReason} />
          </div>
          {decision.replacedBy && (
            <div class="lemma-facts">
              <span class="is-warning">{words.replaced}</span>
            </div>
          )}
        </>
      )),
    ],
    [words.constraints, quoted(thread.constraints)],
    [words.outcomes, quoted(thread.outcomes)],
    [words.open, quoted(thread.open)],
    [
      words.cited,
      thread.references.map(({ target, state, path }) => (
        <span class="lemma-facts">
          {path?.endsWith('.md') ? <LinkButton open={() => open({ path })}>{target}</LinkButton> : target}
          <span class={state === 'gone' ? 'is-bad' : state === 'valid' ? 'is-good' : ''}>
            {words.references[state]}
          </span>
        </span>
      )),
    ],
  ];
  const standing = thread.decisions.filter(({ replacedBy }) => !replacedBy).length;
  const gone = thread.references.filter(({ state }) => state === 'gone').length;
  return (
    <details class="lemma-thread">
      <summary>{words.summary(standing, thread.open.length, gone)}</summary>
      <dl class="lemma-details">
        {groups.map(
          ([label, items]) =>
            items.length > 0 && (
              <div key={label}>
                <dt>{items.length > MOST ? `${label} (${words.latest(MOST, items.length)})` : label}</dt>
                {items.slice(-MOST).map((item) => (
                  <dd>{item}</dd>
                ))}
              </div>
            ),
        )}
      </dl>
    </details>
  );
}
