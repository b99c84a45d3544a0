import fc from 'fast-check';
import { expect, it } from 'vitest';
import { recall } from '../../engine/recall/recall';
import { capture } from '../../engine/sessions/capture';
import { card, RECORDS, vaultWith } from '../support/vault.js';

/** Rows of session, day, speaker and text. A turn's id is its place. */
async function vaultOfChats(rows, files = {}) {
  const { vault } = await vaultWith(files);
  const lines = rows.map(([session, day, speaker, text], id) =>
    JSON.stringify({ id: String(id), session, date: `${day}T12:00`, speaker, text }),
  );
  const bytes = Buffer.from(lines.join('\n'));
  await capture(vault, [
    { path: 'a.jsonl', size: bytes.length, modified: 0, isNamed: true, read: async () => bytes },
  ]);
  return vault;
}

async function asking(rows) {
  const vault = await vaultOfChats(rows);
  return async (query) => {
    const { matches, time } = await recall(vault, { query, kinds: ['episode'] });
    return { turns: matches.flatMap(({ turn }) => turn ?? []), time };
  };
}

it('finds an answer by the words of its question', async () => {
  const ask = await asking([
    ['a', '2027-01-05', 'Ada', 'Hello again.'],
    ['a', '2027-01-05', 'Ben', 'Which textbook are you reading?'],
    ['a', '2027-01-05', 'Ada', 'The green one by Rudin.'],
  ]);
  expect((await ask('Which textbook is Ada reading?')).turns[0]).toBe('2');
});

it('favours the time named, then the days after it, and says when the best lies outside', async () => {
  const ask = await asking([
    ['before', '2026-12-20', 'Ada', 'The seminar on knots.'],
    ['inside', '2027-01-20', 'Ada', 'The seminar on braids.'],
    ['after', '2027-02-03', 'Ada', 'The seminar on links.'],
  ]);
  expect(await ask('seminar in January 2027')).toMatchObject({
    turns: ['1', '2', '0'],
    time: { widened: false },
  });
  expect(await ask('knots in January')).toMatchObject({ turns: ['0'], time: { widened: true } });
});

it('takes a month with no year for an earlier year’s too', async () => {
  const ask = await asking([
    ['a', '2024-02-10', 'Ada', 'The seminar on knots.'],
    ['b', '2024-06-10', 'Ada', 'The seminar on braids.'],
  ]);
  expect((await ask('seminar in June')).turns).toEqual(['1', '0']);
});

it('ranks a turn that lacks the word below every note and card that has it', async () => {
  const text = fc.record({ mentions: fc.nat(3), padding: fc.integer({ min: 1, max: 150 }) });
  const written = ({ mentions, padding }) => `I see ${'zebra '.repeat(mentions)}${'grass '.repeat(padding)}`;
  const texts = fc.array(text, { minLength: 2, maxLength: 6 });
  let compared = 0;
  await fc.assert(
    fc.asyncProperty(texts, texts, async (said, kept) => {
      const files = kept.map((one, at) =>
        at % 2 ? [`${at}.md`, written(one)] : [`${RECORDS}/${at}.md`, card('Plain', written(one))],
      );
      const rows = said.map((one, at) => ['a', '2027-01-05', at % 2 ? 'assistant' : 'user', written(one)]);
      const vault = await vaultOfChats(rows, Object.fromEntries(files));
      const { matches } = await recall(vault, { query: 'zebra', limit: 20 });
      const borrower = matches.findIndex(({ turn }) => said[turn]?.mentions === 0);
      if (borrower < 0) return;
      compared++;
      expect(matches.slice(borrower).filter(({ kind }) => kind === 'note' || kind === 'record')).toEqual([]);
    }),
    { seed: 6, numRuns: 15 },
  );
  expect(compared).toBeGreaterThan(4);
});

it('does not let a conversation that dwells on a subject crowd out the card that is about it', async () => {
  const talk = 'I tried the coupling again on my walk, and we saw that it needs some care near the corners.';
  const vault = await vaultOfChats(
    Array.from({ length: 12 }, (_, at) => [
      'a',
      '2027-01-05',
      at % 2 ? 'assistant' : 'user',
      `${talk} ${at}`,
    ]),
    { [`${RECORDS}/a.md`]: card('Coupling of chains', 'A coupling runs two copies until they meet.') },
  );
  expect((await recall(vault, { query: 'coupling' })).matches[0].kind).toBe('record');
});
