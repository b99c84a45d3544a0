import type { ComponentChild, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { usePanel } from '../panel/context';
import { Drawing, type OpenLink } from './drawing';
import { linkHandlers } from './link-handlers';

const underWay = new Set<Promise<void>>();

interface Props {
  text: string;
  onLink: OpenLink;
  /** A new text is more of the same one, as when a reply streams in. */
  grows?: boolean;
}

/** Untrusted Markdown, drawn by Obsidian. Nothing in it runs or loads. */
export function Markdown({ text, onLink, grows = false }: Props): VNode {
  const { app } = usePanel().memory;
  const holder = useRef<HTMLDivElement>(null);
  const drawing = useRef<Drawing>(null);
  const open = useRef(onLink);
  open.current = onLink;
  useLayoutEffect(() => {
    drawing.current = new Drawing(app, holder.current!, (target, heading) => open.current(target, heading));
    return () => drawing.current!.close();
  }, []);
  useLayoutEffect(() => {
    const showing = drawing.current!.show(text, grows).finally(() => underWay.delete(showing));
    underWay.add(showing);
  }, [text]);
  return <div ref={holder} class="lemma-markdown markdown-rendered" />;
}

/** Settles when all mounted Markdown has its text, for a caller that needs its place on the page. */
export async function markdownDrawn(): Promise<void> {
  await Promise.allSettled(underWay);
}

/** An anchor, since a button cannot wrap across lines with the text around it. */
export function LinkButton({ open, children }: { open: () => void; children: ComponentChild }): VNode {
  return (
    <a class="lemma-link" role="link" tabIndex={0} {...linkHandlers(open)}>
      {children}
    </a>
  );
}
