/** Has Obsidian draw the outline of a text, and then puts the content in, out of the reach of other plugins' processors. */
import { Component, MarkdownRenderer, type App } from 'obsidian';
import { strings } from '../strings';
import { codeBlock } from './code-block';
import { Folds } from './folds';
import { CLOSING_MARK, drawFormula } from './formula';
import { linkHandlers } from './link-handlers';
import { outlineOf, SLOT } from './outline';
import { paced } from './pace';
import type { Piece } from './parse';

export type OpenLink = (target: string, heading: string) => void;

export class Drawing {
  /** The newest text's, which is the one shown once it is ready. */
  private latest: Component | null = null;
  private shown: Component | null = null;
  private formulas = new Map<string, HTMLElement[]>();
  private readonly folds: Folds;

  constructor(
    private readonly app: App,
    private readonly holder: HTMLElement,
    private readonly onLink: OpenLink,
  ) {
    this.folds = new Folds(holder);
  }

  /**
   * The earlier text stays until this one is ready, and hands over the formulas that they share.
   * If it `continues` the earlier one, its callouts stay as the user folded them.
   */
  async show(text: string, continues: boolean): Promise<void> {
    if (!continues) this.folds.chosen = new Map();
    const { chosen } = this.folds;
    const component = new Component();
    this.supersede(component);
    // Processors get this element, and it never holds content, so one that comes back to it later finds none.
    const stage = createDiv();
    const pieces = await paced(async () => {
      if (this.latest !== component) return [];
      const { markdown, pieces } = outlineOf(text, chosen);
      component.load();
      // Another plugin's processor may throw. The content is shown all the same.
      await MarkdownRenderer.render(this.app, markdown, stage, '', component).catch(() => undefined);
      return pieces;
    });
    await this.folds.released;
    await paced(async () => {
      if (this.latest !== component) return;
      if (this.folds.chosen !== chosen) return this.show(text, continues);
      this.folds.across(() => {
        this.holder.replaceChildren(...Array.from(stage.childNodes));
        this.fill(pieces);
      });
      this.shown?.unload();
      this.shown = component;
    });
  }

  close(): void {
    this.supersede(null);
    this.shown?.unload();
    this.holder.empty();
  }

  private supersede(next: Component | null): void {
    if (this.latest !== this.shown) this.latest?.unload();
    this.latest = next;
  }

  private fill(pieces: readonly Piece[]): void {
    const { holder, formulas: earlier } = this;
    this.formulas = new Map();
    const unplaced = new Map(pieces.entries());
    const take = (at: number): Node | string => {
      const piece = unplaced.get(at) ?? '';
      unplaced.delete(at);
      return this.nodeOf(piece, earlier);
    };
    const walker = holder.doc.createTreeWalker(holder, NodeFilter.SHOW_TEXT);
    const texts: Text[] = [];
    while (walker.nextNode()) texts.push(walker.currentNode as Text);
    for (const text of texts) {
      const content = createFragment();
      for (const [at, part] of text.data.split(SLOT).entries())
        if (part !== '') content.append(at % 2 === 0 ? part : take(Number(part)));
      text.replaceWith(content);
    }
    // A processor may have taken a slot away.
    for (const at of unplaced.keys()) holder.append(take(at));
    holder.normalize();
    for (const formula of holder.findAll('.lemma-math:not(.is-display)')) tieClosingMark(formula);
    for (const block of holder.findAll('p > pre:only-child')) block.parentElement!.replaceWith(block);
    for (const list of holder.findAll('ol') as HTMLOListElement[])
      list.setCssProps({ '--lemma-digits': String(`${list.start + list.childElementCount - 1}`.length) });
    for (const box of holder.findAll('input'))
      box.setAttrs({ disabled: '', 'aria-label': box.parentElement!.textContent });
  }

  private nodeOf(piece: Piece, earlier: Map<string, HTMLElement[]>): Node | string {
    if (typeof piece === 'string') return piece;
    const labelled = (link: HTMLElement, label: Piece[]): HTMLElement => {
      for (const part of label) link.append(this.nodeOf(part, earlier));
      return link;
    };
    switch (piece.kind) {
      case 'formula':
        return this.formula(piece.source, piece.display, earlier);
      case 'code':
        return createEl('code', { text: piece.text });
      case 'code-block':
        return codeBlock(piece.text, piece.language);
      case 'image':
        return createSpan({ cls: 'lemma-image', text: `${strings().card.image}: ${piece.name}` });
      case 'break':
        return createEl('br');
      case 'web-link': {
        const attr = {
          href: piece.address,
          title: piece.address,
          target: '_blank',
          rel: 'noopener noreferrer',
        };
        return labelled(createEl('a', { cls: 'external-link', attr }), piece.label);
      }
      case 'link': {
        const link = createEl('a', { cls: 'lemma-link', attr: { role: 'link', tabindex: 0 } });
        const { onClick, onKeyDown } = linkHandlers(() => this.onLink(piece.target, piece.heading));
        link.addEventListener('click', onClick);
        link.addEventListener('keydown', onKeyDown);
        return labelled(link, piece.label);
      }
    }
  }

  private formula(source: string, display: boolean, earlier: Map<string, HTMLElement[]>): HTMLElement {
    const key = `${display} ${source}`;
    const kept = earlier.get(key)?.shift();
    const element = kept ?? createSpan(`lemma-math${display ? ' is-display' : ''}`);
    if (!kept) drawFormula(element, source, display, () => this.holder.contains(element));
    if (!this.formulas.get(key)?.push(element)) this.formulas.set(key, [element]);
    return element;
  }
}

function tieClosingMark(formula: HTMLElement): void {
  const next = formula.nextSibling;
  if (!next?.instanceOf(Text) || !CLOSING_MARK.test(next.data)) return;
  const tied = createSpan('lemma-unbroken');
  next.splitText(1);
  formula.replaceWith(tied);
  tied.append(formula, next);
}
