import type { VNode } from 'preact';
import { useCallback, useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { readDocument } from '../../../engine/cards/document';
import type { Shown } from '../../../engine/cards/show';
import { imagesIn, withoutImages } from '../../../engine/sessions/images';
import { readTurns } from '../../../engine/sessions/turn-format';
import { lineNumber } from '../../../engine/text/scanner';
import { Markdown, markdownDrawn } from '../markdown/markdown';
import { strings, withSpeakerNamed } from '../strings';
import { usePanel } from './context';
import { SavedImage } from './saved-image';

/** Sections on show at once, so that a conversation of hundreds of turns opens at once. */
const WINDOW = 20;

/** Sections are drawn apart, so that one turn's unclosed formula or fence cannot swallow the next. */
function sectionsOf({ path, kind, head, body, title }: Shown): { text: string; line: number }[] {
  const text = head + body;
  const { headings } = readDocument(path, text);
  const turns = kind === 'episode' ? readTurns(text) : [];
  const titleLine = headings.find(
    (heading) => heading.text === title && text.slice(head.length, heading.start).trim() === '',
  );
  const cuts = turns.length > 0 ? turns.map((turn) => turn.anchor) : headings.map((heading) => heading.start);
  const first = titleLine?.end ?? head.length;
  const starts = [first, ...cuts.filter((cut) => cut > first)];
  let line = lineNumber(text, first);
  return starts
    .map((start, at) => {
      const section = { text: text.slice(start, starts[at + 1]), line };
      line += lineNumber(section.text, Infinity) - 1;
      return section;
    })
    .filter((section) => section.text.replace(/<!--[^]*?-->/g, '').trim() !== '');
}

/** A file's text, opened at `line` if that lies far down. */
export function Body({ shown, line = 0 }: { shown: Shown; line?: number }): VNode {
  const { follow } = usePanel();
  const { card } = strings();
  const sections = useMemo(() => sectionsOf(shown), [shown.revision]);
  const sought = shown.trust ? -1 : sections.findLastIndex((section) => section.line <= line);
  const [range, setRange] = useState({ from: Math.max(0, sought - 3), to: Math.max(0, sought) + WINDOW });
  const soughtElement = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (sought > 0)
      void markdownDrawn().then(() => soughtElement.current?.scrollIntoView({ block: 'start' }));
  }, []);
  const onLink = useCallback((target: string) => follow(target, shown.path), [shown.path]);

  if (sections.length === 0) return <p class="lemma-note">{card.blank}</p>;
  return (
    <>
      {range.from > 0 && (
        <button
          class="lemma-more"
          onClick={() => setRange({ ...range, from: Math.max(0, range.from - WINDOW) })}
        >
          {card.earlier}
        </button>
      )}
      {sections.slice(range.from, range.to).map((section, at) => {
        const isSought = range.from + at === sought && sections.length > 1;
        return (
          <div
            key={section.line}
            class={`lemma-section${isSought ? ' is-sought' : ''}`}
            ref={isSought ? soughtElement : undefined}
          >
            <Markdown
              text={withoutImages(shown.kind === 'episode' ? withSpeakerNamed(section.text) : section.text)}
              onLink={onLink}
            />
            {imagesIn(section.text).map((name) => (
              <SavedImage key={name} name={name} />
            ))}
          </div>
        );
      })}
      {range.to < sections.length && (
        <button class="lemma-more" onClick={() => setRange({ ...range, to: range.to + WINDOW })}>
          {card.later}
        </button>
      )}
    </>
  );
}
