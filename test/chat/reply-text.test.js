import fc from 'fast-check';
import { expect, it } from 'vitest';
import { cardLinks, linkedCard } from '../../engine/chat/card-links';
import { mentionAt, suggestMentions } from '../../engine/chat/mentions';
import { splitBlocks, withDollarMaths } from '../../engine/chat/reply-text';
import { card, RECORDS, vaultWith } from '../support/vault.js';

it('gives dollar delimiters, and leaves code and row spacing alone', () => {
  expect(withDollarMaths('\\( x \\) 且 \\[a\\\\[2pt]b\\] `\\(y\\)`\n```\n\\[z\\]\n```')).toBe(
    '$x$ 且 $$a\\\\[2pt]b$$ `\\(y\\)`\n```\n\\[z\\]\n```',
  );
});

it('cuts between blocks, and never inside a formula, a fence or a list item', () => {
  const blocks = ['$$a\n\nb$$\n\n', '```\nc\n\nd\n```\n\n', '1. e\n\n   f\n\n', 'It costs $5.'];
  expect(splitBlocks(blocks.join(''), true)).toEqual({ blocks, open: '' });
});

it.each(['$$\\frac{a_1', '\\[ a *b*', '\\(x', '$x_1 +'])('holds back %s until it closes', (open) => {
  expect(splitBlocks(`So $y$ is ${open}`, true)).toEqual({ blocks: ['So $y$ is '], open });
  expect(splitBlocks(open, false).open).toBe('');
});

it('loses no character in splitting', () => {
  const pieces = fc.array(fc.constantFrom('$', '$$', '\\[', '\\]', '\n', '\n\n', '```', 'a', ' ', '中'));
  fc.assert(
    fc.property(pieces, fc.boolean(), (parts, isGrowing) => {
      const { blocks, open } = splitBlocks(parts.join(''), isGrowing);
      expect(blocks.join('') + open).toBe(parts.join(''));
    }),
    { seed: 5 },
  );
});

it('suggests notes after @, inside Chinese and through a typo, but not for an address', async () => {
  const { vault } = await vaultWith({ '一致收敛.md': 'a', 'Markov chains.md': 'b' });
  await vault.ensureFresh();
  const suggested = (text) =>
    suggestMentions(vault, mentionAt(text, text.length).typed).map(({ path }) => path);
  expect([suggested('看看@收敛'), suggested('see @markof')]).toEqual([['一致收敛.md'], ['Markov chains.md']]);
  expect(mentionAt('a@b.org', 7)).toBeNull();
});

it('links to a card by its id, which outlasts a rename', async () => {
  const text = card('Gap', 'Text.', 'id: rec-gap');
  const { folder, vault } = await vaultWith({ [`${RECORDS}/a.md`]: text });
  await vault.ensureFresh();
  const [link] = /obsidian:\S+/.exec(cardLinks(vault, { matches: [{ path: `${RECORDS}/a.md` }] }));
  folder.remove(`${RECORDS}/a.md`);
  folder.write(`${RECORDS}/b.md`, text);
  expect((await linkedCard(vault, new URL(link).searchParams.get('card'))).path).toBe(`${RECORDS}/b.md`);
});
