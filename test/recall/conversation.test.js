import { expect, it } from 'vitest';
import { recall } from '../../engine/recall/recall';
import { capture } from '../../engine/sessions/capture';
import { vaultWith } from '../support/vault.js';

/** Rows of session, day, speaker and text. A turn's id is its place. */
async function asking(rows) {
  const { vault } = await vaultWith({});
  const lines = rows.map(([session, day, speaker, text], id) =>
    JSON.stringify({ id: String(id), session, date: `${day}T12:00`, speaker, text }),
  );
  const bytes = Buffer.from(lines.join('\n'));
  await capture(vault, [
    { path: 'a.jsonl', size: bytes.length, modified: 0, isNamed: true, read: async () => bytes },
  ]);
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
