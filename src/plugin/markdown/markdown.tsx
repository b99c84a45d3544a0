/**
 * Shows recalled Markdown as inert text. Obsidian's own renderer would run other plugins' code blocks and load
 * remote images, so this one builds its elements from parser tokens: no HTML, no embeds, no processors.
 */
import MarkdownIt, { type Token } from 'markdown-it';
import { h, type ComponentChild, type VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { findLinks } from '../../../engine/text/links';
import { isMath, rewrite } from '../../../engine/text/scanner';
import { strings } from '../strings';
import { Formula } from './formula';

type OpenLink = (target: string, heading: string) => void;

/** Private-use characters stand in for formulas and wikilinks, which the parser would take apart. */
const PLACEHOLDER = /\uE000(\d+)\uE001/g;
let parser: InstanceType<typeof MarkdownIt> | undefined;

export function Markdown({ text, onLink }: { text: string; onLink: OpenLink }): VNode {
  const content = useMemo(() => toElements(text, onLink), [text, onLink]);
  return <div class="lemma-markdown markdown-rendered">{content}</div>;
}

function toElements(text: string, onLink: OpenLink): ComponentChild[] {
  const held: { source: string; element: ComponentChild }[] = [];
  const hold = (source: string, element: ComponentChild): string =>
    `\uE000${held.push({ source, element }) - 1}\uE001`;
  const safe = text.replace(/[\uE000\uE001]/g, '');
  const prepared = rewrite(
    safe,
    (prose) =>
      prose
        .replace(/^`{3,}.*$/gm, '')
        .replace(/(> ?)\[!([^\]\n]+)\][+-]? ?([^\n]*)/g, (_, quote: string, type: string, title: string) =>
          title.trim()
            ? `${quote}${hold('', <span class="lemma-callout">{type}</span>)} ${title}`
            : `${quote}**${type}**`,
        )
        .replace(/!?\[\[[^[\]\n]+\]\]/g, (source) =>
          hold(source, <Wikilink source={source} onLink={onLink} />),
        ),
    (source, region) => {
      if (!isMath(region)) return region.kind === 'comment' ? '' : source;
      const formula = safe.slice(region.inner.start, region.inner.end).replace(/\n[ \t]*>+/g, '\n');
      return hold(source, <Formula source={formula} display={region.kind === 'display-math'} />);
    },
  );
  const elements = (content: string): ComponentChild[] =>
    content.split(PLACEHOLDER).map((part, at) => (at % 2 === 0 ? part : held[Number(part)]?.element));
  const verbatim = (content: string): string =>
    content.replace(PLACEHOLDER, (_, at: string) => held[Number(at)]?.source ?? '');

  const leaf = (token: Token): ComponentChild => {
    if (token.type === 'inline') return build(token.children ?? []);
    if (token.type === 'code_inline') return <code>{verbatim(token.content)}</code>;
    if (token.tag === 'code')
      return (
        <pre tabIndex={0}>
          <code>{verbatim(token.content)}</code>
        </pre>
      );
    if (token.tag === 'br' || token.tag === 'hr') return h(token.tag, null);
    if (token.tag === 'img')
      return (
        <span class="lemma-image">{`${strings().card.image}: ${verbatim(token.content) || token.attrGet('src')}`}</span>
      );
    return elements(token.content);
  };
  const branch = (token: Token, children: ComponentChild[]): ComponentChild => {
    if (token.hidden) return children;
    if (token.tag === 'ol') return <ol start={Number(token.attrGet('start') ?? 1)}>{children}</ol>;
    if (token.tag !== 'a') return h(token.tag, null, children);
    const href = String(token.attrGet('href') ?? '');
    if (/^https?:/i.test(href))
      return (
        <a class="external-link" href={href} title={href} target="_blank" rel="noopener noreferrer">
          {children}
        </a>
      );
    if (/^[a-z][\w+.-]*:/i.test(href)) return children;
    const [target = '', heading = ''] = parser!.normalizeLinkText(href).split('#');
    return <LinkButton open={() => onLink(target, heading)}>{children}</LinkButton>;
  };
  const build = (tokens: Token[]): ComponentChild[] => {
    const stack: { token?: Token; children: ComponentChild[] }[] = [{ children: [] }];
    for (const token of tokens) {
      if (token.nesting === 1) stack.push({ token, children: [] });
      else {
        const closed = token.nesting === -1 ? stack.pop() : undefined;
        stack.at(-1)!.children.push(closed ? branch(closed.token!, closed.children) : leaf(token));
      }
    }
    return stack[0]!.children;
  };
  parser ??= new MarkdownIt({ html: false });
  return build(parser.parse(prepared, {}));
}

function Wikilink({ source, onLink }: { source: string; onLink: OpenLink }): VNode {
  const [link] = findLinks(source);
  if (!link) return <>{source}</>;
  return (
    <LinkButton open={() => onLink(link.target, link.heading)}>
      {link.label || link.target || link.heading}
    </LinkButton>
  );
}

/** An anchor, since a button cannot wrap across lines with the text around it. */
export function LinkButton({ open, children }: { open: () => void; children: ComponentChild }): VNode {
  const follow = (event: Event): void => {
    event.preventDefault();
    event.stopPropagation();
    open();
  };
  return (
    <a
      class="lemma-link"
      role="link"
      tabIndex={0}
      onClick={follow}
      onKeyDown={(event) => event.key === 'Enter' && follow(event)}
    >
      {children}
    </a>
  );
}
