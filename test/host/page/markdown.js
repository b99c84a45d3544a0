import { Component } from './component.js';
import { setIcon } from './icons.js';
import { markdownToHtml } from './markdown-syntax.js';
import { finishRenderMath, loadMathJax, renderMath } from './maths.js';

/** Code that Dataview would have run, as `{ kind, source }`. It is recorded, never evaluated. */
export const executedBlocks = [];

export const codeBlockProcessors = new Map([
  ['dataviewjs', (source) => executedBlocks.push({ kind: 'dataviewjs', source })],
]);

export class MarkdownRenderer {
  /** As in a plugin's view in the app, links get no click handler. */
  static async render(_app, source, parent, sourcePath, component) {
    if (!(component instanceof Component)) throw new TypeError('MarkdownRenderer.render needs a Component.');
    const { body } = new DOMParser().parseFromString(`<body>${markdownToHtml(source)}`, 'text/html');
    for (const quote of body.querySelectorAll('blockquote')) drawCallout(quote);
    const formulas = [...body.querySelectorAll('.math')];
    const code = [...body.querySelectorAll('code')];
    parent.append(...body.childNodes);

    const context = {
      sourcePath,
      addChild: (child) => component.addChild(child),
      getSectionInfo: () => null,
    };
    await Promise.all([...code.map((element) => processCode(element, context)), typeset(formulas)]);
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

function drawCallout(quote) {
  const paragraph = quote.firstElementChild;
  const opening = paragraph?.firstChild;
  const marker = opening?.nodeType === Node.TEXT_NODE && /^\[!([\w-]+)\][+-]?\s*/.exec(opening.data);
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
  callout.createDiv('callout-content').append(...quote.childNodes);
  quote.replaceWith(callout);
}
