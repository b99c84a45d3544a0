import type { Span } from '../../text/scanner';

/** Ours, the user's own opt-out, and what hosts and editors add to a prompt. */
const ALWAYS_OUT = ['lemma-memory', 'private', 'system-reminder', 'ide_opened_file', 'ide_selection'];

/**
 * Makes a function that removes the named blocks, and those that every format loses. No other tag is
 * touched, since `a<b and c>d` is maths.
 */
export function blockRemover(names: readonly string[] = []): (text: string) => string {
  const tag = new RegExp(`<(/?)(${[...ALWAYS_OUT, ...names].join('|')})(?:\\s[^<>]*)?>`, 'gi');
  return (text) => {
    let kept = '';
    let at = 0;
    for (const { start, end } of blockSpans(text, tag)) {
      if (start > at) kept += text.slice(at, start);
      at = Math.max(at, end);
    }
    return (kept + text.slice(at)).replace(/\r\n?/g, '\n').trim();
  };
}

export const withoutInjected = blockRemover();

function blockSpans(text: string, tag: RegExp): Span[] {
  const spans: Span[] = [];
  const blocks = new Map<string, { open: Span[]; lastClose: number }>();
  for (const match of text.matchAll(tag)) {
    const [start, end] = [match.index, match.index + match[0].length];
    const isMention = text[start - 1] === '`' && text[end] === '`';
    if (isMention || match[0].endsWith('/>')) continue;
    const name = match[2]!.toLowerCase();
    const block = blocks.get(name) ?? { open: [], lastClose: 0 };
    blocks.set(name, block);
    if (!match[1]) block.open.push({ start, end });
    else {
      const opener = block.open.pop();
      if (opener) spans.push({ start: opener.start, end });
      block.lastClose = end;
    }
  }
  for (const { open, lastClose } of blocks.values()) {
    for (const { start, end } of open) {
      // Forgetting to close <private> must not publish the text. Other tags in mid-line are just words.
      const runsToEnd =
        start === 0 || text[start - 1] === '\n' || /^<private>$/i.test(text.slice(start, end));
      if (lastClose > start) spans.push({ start, end: lastClose });
      else if (runsToEnd) spans.push({ start, end: text.length });
    }
  }
  return spans.sort((a, b) => a.start - b.start);
}
