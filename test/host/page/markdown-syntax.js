import MarkdownIt from 'markdown-it';

// Raw HTML passes unsanitised, which is harsher on a plugin than the app is.
const markdown = new MarkdownIt({ html: true, breaks: true, linkify: true });
const escape = markdown.utils.escapeHtml;
const isRemote = (address) => /^(?:[a-z][a-z\d+.-]*:|\/\/)/i.test(address);

const maths = (tex, kind) => `<span class="math math-${kind}">${escape(tex)}</span>`;
const embed = (target) => `<span class="internal-embed" src="${escape(target)}">${escape(target)}</span>`;

function wikilink([, bang, inner]) {
  const [target, ...alias] = inner.split('|');
  if (bang) return embed(target);
  const label = escape(alias.join('|') || target.replace('#', ' > '));
  return `<a class="internal-link" data-href="${escape(target)}" href="${escape(target)}">${label}</a>`;
}

function addInline(name, pattern, toHtml) {
  markdown.inline.ruler.before('link', name, (state, silent) => {
    pattern.lastIndex = state.pos;
    const match = pattern.exec(state.src);
    if (!match || pattern.lastIndex > state.posMax) return false;
    if (!silent) state.push('html_inline', '', 0).content = toHtml(match);
    state.pos += match[0].length;
    return true;
  });
}

addInline('display_maths', /\$\$([^]+?)\$\$/y, ([, tex]) => maths(tex, 'block'));
// No space inside the dollars and no digit after them, which leaves prices alone.
addInline('inline_maths', /\$(?!\s)((?:\\.|[^$\\\n])+?)(?<!\s)\$(?!\d)/y, ([, tex]) => maths(tex, 'inline'));
addInline('wikilink', /(!?)\[\[([^\]\n]+)\]\]/y, wikilink);
addInline('highlight', /==(?!\s)(.+?)==/y, ([, text]) => `<mark>${markdown.renderInline(text)}</mark>`);

/** Claims the lines between `$$` fences, where `=` or `-` would otherwise start a heading or a list. */
function mathsBlock(state, first, end, silent) {
  const line = (index) => state.src.slice(state.bMarks[index] + state.tShift[index], state.eMarks[index]);
  if (!line(first).startsWith('$$') || line(first).includes('$$', 2)) return false;
  let last = first + 1;
  while (last < end && !line(last).includes('$$')) last++;
  if (last === end || !line(last).trimEnd().endsWith('$$')) return false;
  if (silent) return true;
  const tex = state
    .getLines(first, last + 1, state.blkIndent, false)
    .trim()
    .slice(2, -2);
  state.push('html_block', '', 0).content = maths(tex, 'block');
  state.line = last + 1;
  return true;
}

markdown.block.ruler.before('fence', 'maths_block', mathsBlock, { alt: ['paragraph', 'blockquote', 'list'] });

const { rules } = markdown.renderer;
const renderImage = rules.image;

rules.image = (tokens, index, ...rest) => {
  const source = tokens[index].attrGet('src');
  return isRemote(source) ? renderImage(tokens, index, ...rest) : embed(markdown.normalizeLinkText(source));
};

rules.link_open = (tokens, index, options, _env, renderer) => {
  const link = tokens[index];
  const address = link.attrGet('href');
  link.attrSet('class', isRemote(address) ? 'external-link' : 'internal-link');
  link.attrSet('target', '_blank');
  if (!isRemote(address)) link.attrSet('data-href', markdown.normalizeLinkText(address));
  return renderer.renderToken(tokens, index, options);
};

export function markdownToHtml(source) {
  return markdown.render(source);
}
