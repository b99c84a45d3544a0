import { afterEach, describe, expect, it, vi } from 'vitest';
import { recall } from '../../engine/recall/recall';
import { daysOf, findTimePhrase, windowBetween } from '../../engine/recall/time-window';
import { captureRows, talk } from '../support/conversations.js';
import { card, RECORDS, vaultWith } from '../support/vault.js';

afterEach(() => vi.unstubAllEnvs());

describe.each(['Asia/Shanghai', 'America/New_York'])('in %s, on Wednesday 17 March 2027', (zone) => {
  const now = () => (vi.stubEnv('TZ', zone), new Date(2027, 2, 17, 0, 30).getTime());

  it.each([
    ['last week', '2027-03-08', '2027-03-14'],
    ['上周', '2027-03-08', '2027-03-14'],
    ['上週', '2027-03-08', '2027-03-14'],
    ['上周三', '2027-03-10', '2027-03-10'],
    ['yesterday', '2027-03-16', '2027-03-16'],
    ['三天前', '2027-03-14', '2027-03-14'],
    ['上个月', '2027-02-01', '2027-02-28'],
    ['in March', '2027-03-01', '2027-03-31'],
    ['in April', '2026-04-01', '2026-04-30'],
    ['去年十二月', '2026-12-01', '2026-12-31'],
    ['on 8 May, 2023', '2023-05-08', '2023-05-08'],
    ['the past two weeks', '2027-03-03', '2027-03-17'],
  ])('reads %s', (phrase, from, to) =>
    expect(daysOf(findTimePhrase(`gap ${phrase}`, now()).window)).toEqual({ from, to }),
  );

  it.each(['1/2 of it', '有一点不懂', 'it may converge', '圆上周期函数', '$2027-3-1$'])(
    'finds no time in %s',
    (query) => {
      expect(findTimePhrase(query, now())).toBeNull();
    },
  );

  it('includes both ends, in either order, and refuses an ambiguous date', () => {
    expect(daysOf(windowBetween('2026年3月', '2026/1/5', now()))).toEqual({
      from: '2026-01-05',
      to: '2026-03-31',
    });
    expect(() => windowBetween('03/04/2026', undefined, now())).toThrow(/day or the month first/);
  });
});

async function studied() {
  const { vault } = await vaultWith({
    [`${RECORDS}/a.md`]: card('Examples first', 'Show one before the theory.').replace('fact', 'preference'),
  });
  await captureRows(vault, talk('old', '2027-01-12T23:50', 'spectral gap of the cube'), {
    event: 'Midterm revision',
  });
  await captureRows(vault, talk('new', '2027-03-03T00:10', 'spectral gap of the cycle'), {
    event: 'week 3 homework',
  });
  await captureRows(vault, talk('other', '2027-02-01', '我喜欢构造性的证明'), {
    event: 'midterm  revisions!',
  });
  return async (request) => {
    const result = await recall(vault, request);
    return { ...result, turns: result.matches.map((match) => match.turn ?? match.title) };
  };
}

it('follows a time in the query, and says when it had to widen', async () => {
  const ask = await studied();
  const lastWeek = await ask({ query: 'spectral gap last week' });
  expect([lastWeek.turns[0], lastWeek.time.widened]).toEqual(['new/1', false]);
  for (const query of ['上周我们聊了什么', '上週我們討論了什麼'])
    expect(await ask({ query })).toMatchObject({ turns: ['new/1'] });
  expect(await ask({ query: 'cube yesterday' })).toMatchObject({ turns: ['old/1'], time: { widened: true } });
});

it('keeps to explicit ends, and blames the time for a miss', async () => {
  const ask = await studied();
  expect((await ask({ from: '2027-01-12', to: '2027-02' })).turns).toEqual(['old/1', 'other/1']);
  expect(await ask({ query: 'cube', from: '2027-01-13' })).toMatchObject({
    status: 'none',
    miss: { cause: 'time' },
  });
  expect((await ask({ query: 'xylophone', from: '2027-01-13' })).miss.cause).toBe('words');
});

it('merges near-duplicate event labels, and offers candidates instead of guessing', async () => {
  const ask = await studied();
  expect((await ask({ event: 'MIDTERM revision' })).turns).toEqual(['old/1', 'other/1']);
  expect((await ask({ query: 'cycle', event: 'midterm revision' })).miss.cause).toBe('event');
  expect(await ask({ event: 'week 4 homework' })).toMatchObject({
    turns: [],
    miss: { cause: 'event', candidates: ['week 3 homework'] },
  });
});

it.each(['my preferences', '我的喜好'])('answers %s by category', async (query) => {
  const { status, turns } = await (await studied())({ query });
  expect([status, turns.sort()]).toEqual(['found', ['Examples first', 'other/1']]);
});

it('keeps to a relative time while the best match lies in it', async () => {
  expect((await (await studied())({ query: 'spectral gap last week' })).turns).toEqual(['new/1']);
});
