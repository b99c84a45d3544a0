/** Everything in review, as the tab-separated text that Anki imports. Importing again updates the same notes. */
import MarkdownIt from 'markdown-it';
import { linksAsText } from '../../text/links';
import { formulaOf, isMath, rewrite } from '../../text/scanner';
import type { Vault } from '../../vault';
import { studyLog } from '../study/study-log';
import { facesOf } from './faces';
import { itemsInReview } from './items';

const HEADER = [
  'separator:tab',
  'html:true',
  'notetype:Basic',
  'deck:Lemma Memory',
  'guid column:1',
  'tags column:4',
];
const CALLOUT = /^((?:> ?)+)\[!([\w-]+)\][+-]?(.*)/gm;
const FORMULA = /\uE000(\d+)\uE001/g;

export async function ankiText(vault: Vault): Promise<{ text: string; count: number }> {
  await vault.ensureFresh();
  const markdown = new MarkdownIt({ breaks: true }).disable('image');
  const { items } = itemsInReview(vault, await studyLog(vault));
  const rows = HEADER.map((line) => `#${line}`);
  for (const { entry, key } of items) {
    const { question, answer } = await facesOf(vault, entry);
    const tags = ['lemma', entry.kind, entry.card!.topic, ...(entry.tags ?? [])]
      .filter(Boolean)
      .map((tag) => tag.replace(/\s+/g, '_'));
    const fields = [`lemma-${key}`, ankiHtml(markdown, question), ankiHtml(markdown, answer), tags.join(' ')];
    rows.push(fields.map((field) => `"${field.replaceAll('"', '""')}"`).join('\t'));
    await vault.host.breathe();
  }
  return { text: `${rows.join('\n')}\n`, count: items.length };
}

/** Anki's MathJax knows only `\(` and `\[`, and Markdown must not touch what is between them. */
function ankiHtml(markdown: InstanceType<typeof MarkdownIt>, source: string): string {
  const text = source
    .replace(/[\uE000-\uE002]/g, '')
    .replace(CALLOUT, (_, lead: string, type: string, title: string) => `${lead}**${title.trim() || type}**`);
  const formulas: string[] = [];
  const held = rewrite(
    text,
    (prose) => linksAsText(prose),
    (part, region) => {
      if (!isMath(region)) return region.kind === 'comment' ? '' : part.replaceAll('=', '\uE002');
      const tex = markdown.utils.escapeHtml(
        formulaOf(text, region)
          .trim()
          .replace(/\s*\n\s*/g, ' '),
      );
      return `\uE000${formulas.push(region.kind === 'math' ? `\\(${tex}\\)` : `\\[${tex}\\]`) - 1}\uE001`;
    },
  );
  return (
    markdown
      .render(held)
      .trim()
      .replace(/==(?=\S)(.*?\S)==/gs, '<mark>$1</mark>')
      .replaceAll('\uE002', '=')
      .replace(FORMULA, (_, at: string) => formulas[Number(at)]!)
      // Anki plays this tag.
      .replaceAll('[sound:', '&#91;sound:')
  );
}
