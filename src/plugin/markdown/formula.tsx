import { finishRenderMath, loadMathJax, renderMath } from 'obsidian';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Commands that link, load, restyle, or redefine macros for the rest of the app. */
const ACTIVE_COMMAND =
  /\\(?:href|url|require|includegraphics|style|class|cssId|data|html[A-Z]\w*|mmlToken|setOptions|(?:re)?new(?:command|environment)|[gex]?def|let|DeclareMathOperator)(?![a-zA-Z])|url\s*\(|\\(?:bbox|unicode)\s*\[[^\]]*[:;\\]/;

/** Typesetting lets the window draw after this long, so a page full of formulas is never one long task. */
const SLICE_MS = 8;

let slice: { spent: number; over: Promise<void> } | null = null;
let loading: Promise<void> | undefined;
let isFinishing = false;

async function typeset(
  holder: HTMLElement,
  source: string,
  display: boolean,
  isWanted: () => boolean,
): Promise<void> {
  await (loading ??= loadMathJax());
  while (slice && slice.spent > SLICE_MS) await slice.over;
  if (!isWanted()) return;
  slice ??= { spent: 0, over: new Promise((end) => window.setTimeout(() => end(void (slice = null)))) };
  const start = performance.now();
  holder.replaceChildren(renderMath(source, display));
  slice.spent += performance.now() - start;
  if (isFinishing) return;
  // One stylesheet update serves all the formulas of a draw.
  isFinishing = true;
  await Promise.resolve();
  isFinishing = false;
  await finishRenderMath();
}

export function Formula({
  source,
  display,
  marked,
}: {
  source: string;
  display: boolean;
  marked?: boolean;
}): VNode {
  const holder = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const element = holder.current!;
    let isWanted = true;
    element.textContent = source;
    // What cannot or may not be typeset stays readable as its source.
    if (!ACTIVE_COMMAND.test(source))
      typeset(element, source, display, () => isWanted).catch(() => undefined);
    return () => {
      isWanted = false;
    };
  }, [source, display]);
  return (
    <span ref={holder} class={`lemma-math${display ? ' is-display' : ''}${marked ? ' is-match' : ''}`} />
  );
}
