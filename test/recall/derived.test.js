/** What is worked out from the index, and kept between changes, must equal what a fresh look gives. */
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { LinkGraph, linkGraph } from '../../engine/cards/link-graph';
import { suggestMentions } from '../../engine/chat/mentions';
import { forget } from '../../engine/erasure/forget';
import { changeConcept, recordSign } from '../../engine/learning/concepts/record';
import { understanding } from '../../engine/learning/concepts/understanding';
import { remember } from '../../engine/store/remember';
import { card, RECORDS, vaultWith } from '../support/vault.js';

it('keeps a concept’s flashcards when the cache is saved', async () => {
  const { vault } = await vaultWith({});
  await changeConcept(vault, { concept: 'Compactness' }, 'user');
  await remember(vault, { type: 'flashcard', title: 'Is it?', text: 'Yes.', topic: 'Compactness' }, 'user');
  expect((await understanding(vault)).concepts[0].inReview).toBe(1);
  await vault.saveIndex(true);
  expect((await understanding(vault)).concepts[0].inReview).toBe(1);
});

it('marks a concept whose card came with no event, and makes no second one', async () => {
  const { folder, vault } = await vaultWith({ [`${RECORDS}/a.md`]: card('A', 'Text.') });
  await vault.ensureFresh();
  const path = '.deepseek/learning/concepts/compact.md';
  folder.write(path, card('Compactness', ''));
  expect((await recordSign(vault, 'Compactness', 'seemed-sure', 'user')).path).toBe(path);
});

it('follows links through any run of edits, removals and saves', async () => {
  const paths = [
    `${RECORDS}/a.md`,
    `${RECORDS}/b.md`,
    '.deepseek/strategy/A.md',
    '.deepseek/memory/sources/s.md',
  ];
  const targets = ['a', 'B', 'strategy/a', 'key', 's'];
  const step = fc.tuple(fc.constantFrom(...paths), fc.option(fc.constantFrom(...targets)), fc.boolean());
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 10 }), async (steps) => {
      const { folder, vault } = await vaultWith({ [paths[0]]: card('A', 'Text.') });
      await vault.ensureFresh();
      for (const [path, target, saves] of steps) {
        folder.write(path, card('T', 'Text.', `citekey: key\ndepends_on: ['[[${target}]]']`));
        if (target === null) folder.remove(path);
        await vault.notice([path]);
        if (saves) await vault.saveIndex(true);
        const entries = vault.catalog.index.all();
        const [kept, fresh] = [linkGraph(vault), new LinkGraph('.deepseek', entries)];
        for (const name of targets) expect(kept.resolve(name, path)).toBe(fresh.resolve(name, path));
        for (const one of paths)
          expect(kept.restingOn(one)).toEqual(
            entries.filter((entry) => fresh.targets(entry.card.dependsOn, entry.path).includes(one)),
          );
      }
    }),
    { seed: 9, numRuns: 15 },
  );
});

it('suggests a note by its present names, in any order and with a slip in a word', async () => {
  const { folder, vault } = await vaultWith({ 'a.md': '# Markov chains', 'b.md': '# Markov kernels' });
  await vault.ensureFresh();
  const suggested = (typed) => suggestMentions(vault, typed).map(({ path }) => path);
  expect(['markov', 'chians markof', '(', 'martingales'].map(suggested)).toEqual([
    ['a.md', 'b.md'],
    ['a.md'],
    [],
    [],
  ]);
  folder.write('a.md', '# Martingales');
  await vault.notice(['a.md']);
  expect(['markov', 'martingales'].map(suggested)).toEqual([['b.md'], ['a.md']]);
});

it('purges a file that was put back between our own write and its event', async () => {
  const { folder, vault } = await vaultWith({});
  const index = `${RECORDS}/index.md`;
  const { path } = await remember(
    vault,
    { title: 'Zanzibar trip', text: 'I fly out in the spring.' },
    'user',
  );
  const stale = folder.read(index);
  await forget(vault, { paths: [path], erase: true });
  await remember(vault, { title: 'Other', text: 'Something else entirely.' }, 'user');
  folder.write(index, stale);
  await vault.notice([index]);
  expect(folder.read(index)).not.toMatch(/zanzibar/i);
});
