import type { ComponentChild, VNode } from 'preact';
import { isMath, scanRegions } from '../../../engine/text/scanner';
import { CLOSING_MARK, Formula } from './formula';

/** A title or snippet: plain text with formulas, and with the matched words marked. */
export function OneLine({
  text,
  highlights = [],
}: {
  text: string;
  highlights?: readonly [number, number][];
}): VNode {
  const parts: ComponentChild[] = [];
  const overlapping = (from: number, to: number): [number, number][] =>
    highlights.filter(([start, end]) => start < to && end > from);
  const addProse = (from: number, to: number): void => {
    let at = from;
    for (const [start, end] of overlapping(from, to)) {
      parts.push(
        text.slice(at, Math.max(at, start)),
        <mark>{text.slice(Math.max(at, start), Math.min(to, end))}</mark>,
      );
      at = Math.min(to, end);
    }
    parts.push(text.slice(at, to));
  };
  let at = 0;
  for (const { start, end, inner } of scanRegions(text).filter(isMath)) {
    addProse(at, start);
    const punctuation = CLOSING_MARK.exec(text.charAt(end))?.[0] ?? '';
    const source = text.slice(inner.start, inner.end);
    parts.push(
      <span class="lemma-unbroken">
        <Formula source={source} display={false} marked={overlapping(start, end).length > 0} />
        {punctuation}
      </span>,
    );
    at = end + punctuation.length;
  }
  addProse(at, text.length);
  return <>{parts}</>;
}
