import type { VNode } from 'preact';
import { useCallback, useEffect, useMemo, useState } from 'preact/hooks';
import { splitBlocks } from '../../../engine/chat/reply-text';
import { Markdown } from '../markdown/markdown';
import { usePanel } from '../panel/context';

/** Blocks added in one frame, so that a long reply that arrives whole does not hold up typing. */
const BLOCKS_A_FRAME = 6;

/** A block whose text is unchanged keeps its elements, so each formula is typeset once. */
export function ReplyBody({ text, isGrowing = false }: { text: string; isGrowing?: boolean }): VNode {
  const { follow } = usePanel();
  const onLink = useCallback((target: string) => follow(target, ''), [follow]);
  const { blocks, open } = useMemo(() => splitBlocks(text, isGrowing), [text, isGrowing]);
  const [drawn, setDrawn] = useState(BLOCKS_A_FRAME);
  useEffect(() => {
    if (drawn < blocks.length) setDrawn(drawn + BLOCKS_A_FRAME);
  }, [drawn, blocks.length]);
  return (
    <div class="lemma-reply-body">
      {blocks.slice(0, drawn).map((block, at) => (
        <Markdown key={at} text={block} onLink={onLink} grows />
      ))}
      {open !== '' && <span class="lemma-open-formula">{open}</span>}
    </div>
  );
}
