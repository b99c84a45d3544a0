import { finishRenderMath, loadMathJax, renderMath } from 'obsidian';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { paced } from './pace';

/** Commands that link, load, restyle, or redefine macros for the rest of the app. */
const ACTIVE_COMMAND =
  /\\(?:href|url|require|includegraphics|style|class|cssId|data|html[A-Z]\w*|mmlToken|setOptions|(?:re)?new(?:command|environment)|[gex]?def|let|DeclareMathOperator)(?![a-zA-Z])|url\s*\(|\\(?:bbox|unicode)\s*\[[^\]]*[:;\\]/;

/** After a formula, such a mark is tied to it, so that it does not start a line of its own. */
export const CLOSING_MARK = /^[，。、；：！？）,.;:)]/;

let loading: Promise<void> | undefined;
let isFinishing = false;

/** What cannot or may not be typeset stays readable as its source. */
export function drawFormula(
  holder: HTMLElement,
  source: string,
  display: boolean,
  isWanted: () => boolean,
): void {
  holder.textContent = source;
  if (ACTIVE_COMMAND.test(source)) return;
  const typeset = async (): Promise<void> => {
    if (!isWanted()) return;
    holder.replaceChildren(renderMath(source, display));
    if (isFinishing) return;
    // One stylesheet update serves all the formulas of a slice.
    isFinishing = true;
    await Promise.resolve();
    isFinishing = false;
    await finishRenderMath();
  };
  (loading ??= loadMathJax()).then(() => paced(typeset)).catch(() => undefined);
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
    let isWanted = true;
    drawFormula(holder.current!, source, display, () => isWanted);
    return () => {
      isWanted = false;
    };
  }, [source, display]);
  return (
    <span ref={holder} class={`lemma-math${display ? ' is-display' : ''}${marked ? ' is-match' : ''}`} />
  );
}
