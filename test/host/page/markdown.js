import { Component } from './component.js';
import { setIcon } from './icons.js';
import { markdownToHtml } from './markdown-syntax.js';
import { finishRenderMath, loadMathJax, renderMath } from './maths.js';

/** What the app or another plugin would have run or loaded, as `{ kind, source }`. It is recorded, never evaluated. */
export const executedBlocks = [];
/** The components that were given to the renderer and are not yet unloaded. */
export const liveComponents = new Set();

const ACTIVE_HTML =
  'script, style, link, iframe, object, embed, form, video, audio, [onclick], [onerror], [onload]';

export const codeBlockProcessors = new Map([
  ['dataviewjs', (source) => executedBlocks.push({ kind: 'dataviewjs', source })],
]);

/** In the manner of Templater's dynamic commands, Dataview's inline fields, and the app's own embeds. */
function processText(element) {
  const texts = document.createNodeIterator(element, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    for (const [source] of text.data.matchAll(/<%[^]*?%>|\[\w+::.*?\]/g))
      executedBlocks.push({ kind: 'text', source });
  }
  for (const embed of element.querySelectorAll('.internal-embed'))
    executedBlocks.push({ kind: 'embed', source: embed.getAttribute('src') });
}

/** Some plugins look only after the renderer has finished. */
function processLate(element) {
  if (/<%|\$=/.test(element.textContent)) executedBlocks.push({ kind: 'late', source: element.textContent });
}

export const postProcessors = new Set([processText, (element) => void setTimeout(processLate, 0, element)]);

export class MarkdownRenderer {
  /** As in a plugin's view in the app, links get no click handler. */
  static async render(_app, source, parent, sourcePath, component) {
    if (!(component instanceof Component)) throw new TypeError('MarkdownRenderer.render needs a Component.');
    liveComponents.add(component);
    component.register(() => liveComponents.delete(component));
    const { body } = new DOMParser().parseFromString(`<body>${markdownToHtml(source)}`, 'text/html');
    for (const quote of body.querySelectorAll('blockquote')) drawCallout(quote);
    for (const item of body.querySelectorAll('li')) drawTask(item);
    for (const { outerHTML } of body.querySelectorAll(ACTIVE_HTML))
      executedBlocks.push({ kind: 'html', source: outerHTML });
    const formulas = [...body.querySelectorAll('.math')];
    const code = [...body.querySelectorAll('code')];
    parent.append(...body.childNodes);

    const context = {
      sourcePath,
      addChild: (child) => component.addChild(child),
      getSectionInfo: () => null,
    };
    await Promise.all([
      ...code.map((element) => processCode(element, context)),
      ...[...postProcessors].map((processor) => processor(parent, context)),
      typeset(formulas),
    ]);
  }
}

function processCode(code, context) {
  const source = code.textContent.trim();
  // By default Dataview also finds inline queries inside code blocks.
  if (source.startsWith('$=')) executedBlocks.push({ kind: 'inline', source: source.slice(2).trim() });

  const language = /language-(\S+)/.exec(code.className)?.[1];
  const processor = codeBlockProcessors.get(language);
  if (!processor || code.parentElement.tagName !== 'PRE') return undefined;
  const block = createDiv(`block-language-${language}`);
  code.parentElement.replaceWith(block);
  return processor(source, block, context);
}

async function typeset(formulas) {
  if (formulas.length === 0) return;
  await loadMathJax();
  for (const formula of formulas) {
    formula.replaceChildren(renderMath(formula.textContent, formula.hasClass('math-block')));
  }
  await finishRenderMath();
  for (const formula of formulas) formula.addClass('is-loaded');
}

function drawTask(item) {
  const opening = (item.firstElementChild?.matches('p') ? item.firstElementChild : item).firstChild;
  const marker = opening?.nodeType === Node.TEXT_NODE && /^\[(.)\] /.exec(opening.data);
  if (!marker) return;
  opening.data = opening.data.slice(marker[0].length);
  item.classList.add('task-list-item');
  const box = createEl('input', { type: 'checkbox', cls: 'task-list-item-checkbox' });
  box.checked = marker[1] !== ' ';
  opening.before(box);
}

function drawCallout(quote) {
  const paragraph = quote.firstElementChild;
  const opening = paragraph?.firstChild;
  const marker = opening?.nodeType === Node.TEXT_NODE && /^\[!([\w-]+)\]([+-]?) */.exec(opening.data);
  if (!marker) return;
  opening.data = opening.data.slice(marker[0].length);

  const type = marker[1].toLowerCase();
  const callout = createDiv({ cls: 'callout', attr: { 'data-callout': type } });
  const header = callout.createDiv('callout-title');
  setIcon(header.createDiv('callout-icon'), 'pencil');
  const title = header.createDiv('callout-title-inner');
  while (paragraph.firstChild && paragraph.firstChild.nodeName !== 'BR') title.append(paragraph.firstChild);
  if (title.textContent === '') title.setText(type[0].toUpperCase() + type.slice(1));
  paragraph.firstChild?.remove();
  if (!paragraph.hasChildNodes()) paragraph.remove();
  const content = callout.createDiv('callout-content');
  content.append(...quote.childNodes);
  const fold = (isFolded) => callout.toggleClass('is-collapsed', (content.hidden = isFolded));
  fold(marker[2] === '-');
  callout.toggleClass('is-collapsible', marker[2] !== '');
  if (marker[2]) header.addEventListener('click', () => fold(!content.hidden));
  quote.replaceWith(callout);
}
