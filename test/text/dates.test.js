import { afterEach, describe, expect, it, vi } from 'vitest';
import { audit } from '../../engine/audit/audit';
import { show } from '../../engine/cards/show';
import { remindOf } from '../../engine/learning/memos';
import { daysOf, windowBetween } from '../../engine/recall/time-window';
import { remember } from '../../engine/store/remember';
import { dayInName, localDay, typedDay } from '../../engine/text/dates';
import { card, lemmaJson, NOW, RECORDS, sampleFolder, vaultWith } from '../support/vault.js';

const MEMO = '.deepseek/inbox/cutoff.md';

describe.each(['Asia/Shanghai', 'America/Los_Angeles'])('in %s', (zone) => {
  afterEach(() => vi.unstubAllEnvs());

  it.each([
    '2026/3/15',
    '2026年3月15日',
    '２０２６－０３－１５',
    '2026–03–15',
    '15 March 2026',
    'Mar 15, 2026',
    'Sunday, March 15th, 2026',
    '20260315',
    '202603151230',
    '15/03/2026',
    '3/15/2026',
    '15.3.2026',
    '2026-03-15T12:00:00+00:00',
    '2026-03-15 20:00 +0800',
    '1773576000',
    '1773576000000',
  ])('a field, a reminder and a filter all take %s', (typed) => {
    vi.stubEnv('TZ', zone);
    expect(typedDay(typed)).toBe('2026-03-15');
    expect(daysOf(windowBetween(typed, typed, NOW))).toEqual({ from: '2026-03-15', to: '2026-03-15' });
  });
});

it('dates a note by its name, but not by any number', () => {
  for (const name of [
    '2026-03-15 Mixing',
    '20260315',
    '202603151230 Mixing',
    '2026_03_15',
    'March 15th, 2026',
  ])
    expect(localDay(dayInName(name)), name).toBe('2026-03-15');
  for (const name of ['1773576000', '9780821847398', '2603.01234', '03-04-2026', 'Exam 2026'])
    expect(dayInName(name), name).toBeNull();
});

it('says of 03/04/2028 that the day or the month could be first, wherever it stands', async () => {
  const [typed, cause] = ['03/04/2028', /day or the month first/];
  const path = `${RECORDS}/a.md`;
  const { vault } = await vaultWith({
    [path]: card('A', 'B.', `valid_from: always\nValid_To: ${typed}`),
    [MEMO]: '# Idea\n',
  });
  expect((await show(vault, path)).problems).toEqual([{ line: 4, message: expect.stringMatching(cause) }]);
  expect((await audit(vault)).findings).toContainEqual(
    expect.objectContaining({ check: 'unreadable-frontmatter', path, line: 4 }),
  );
  await expect(remindOf(vault, MEMO, typed)).rejects.toThrow(cause);
  await expect(remember(vault, { title: 'C', text: 'D.', validTo: typed }, 'user')).rejects.toThrow(cause);
});

it('takes eight digits on the command line for a day, and not for a number of days', async () => {
  expect(await lemmaJson(sampleFolder(), ['ideas', 'remind', MEMO, '29990305'])).toMatchObject({
    day: '2999-03-05',
  });
});
