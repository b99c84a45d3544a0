import { afterEach, describe, expect, it, vi } from 'vitest';
import { read, START, textsOf } from '../../support/logs';

const row = (more) => ({ id: 1, session: 's', date: '2023-05-08', speaker: 'user', text: 'Hi', ...more });
const turnsOf = (rows) => read(rows).sessions[0].turns;

describe('a plain transcript', () => {
  it('holds many sessions, each in the order of the file', () => {
    const rows = [row({ session: 2 }), row({ session: 1 }), row({ session: 2, id: 0, date: '2020-01-01' })];
    expect(read(rows).sessions).toMatchObject([
      { id: '2', turns: [{ id: '1' }, { id: '0' }] },
      { id: '1', turns: [{ id: '1' }] },
    ]);
  });

  it('ignores other keys and the case of its own', () => {
    const typed = {
      ID: '1',
      Session: 's',
      ' DATE': '2023-05-08',
      Speaker: 'User',
      Text: 'Hi',
      type: 'session',
    };
    expect(read([typed])).toEqual(read([row()]));
  });

  it('gives roles to known speakers and names to the rest', () => {
    const speakers = ['HUMAN', '用户', '我', 'ＡＩ', ' Assistant:', '助手', 'Caroline'];
    const turns = turnsOf(speakers.map((speaker, id) => row({ speaker, id })));
    expect(turns.map(({ role }) => role).join()).toBe('user,user,user,assistant,assistant,assistant,other');
    expect(turns.at(-1).speaker).toBe('Caroline');
  });

  it('loses no turn to a repeated id, and counts an exact repeat once', () => {
    const turns = turnsOf([
      row(),
      row({ text: 'Other' }),
      row(),
      row({ text: 'Other' }),
      row({ speaker: 'ai' }),
    ]);
    expect(turns.map(({ text }) => text)).toEqual(['Hi', 'Other', 'Hi']);
    expect(new Set(turns.map(({ id }) => id)).size).toBe(3);
  });

  it('needs only speakers and text', () => {
    const rows = [
      { speaker: 'user', text: 'Yes' },
      { speaker: 'user', text: 'Yes' },
    ];
    const [session] = read(rows).sessions;
    expect(session.turns).toMatchObject([{ time: START }, { time: START }]);
    expect(read(rows.slice(0, 1)).sessions).toEqual([{ ...session, turns: session.turns.slice(0, 1) }]);
    expect(read([{ speaker: 'user', text: 'No' }]).sessions[0].id).not.toBe(session.id);
  });

  it.each([
    [{ text: null }, /"text"/],
    [{ speaker: '' }, /"speaker"/],
    [{ date: '03/04/2023' }, /03\/04\/2023.*ambiguous.*year first/],
    ...['2023-02-30', '2023-13-01', '2023-05-08 25:00', 'yesterday', 45054, '2023-05-08 13:56 CST', {}].map(
      (date) => [{ date }, /cannot be read/],
    ),
  ])('names the line and the cause for %j', (fault, message) => {
    const result = read([row(), row({ id: 2, ...fault }), row({ id: 3, text: 'Last' })]);
    expect(result.problems).toEqual([{ line: 2, message: expect.stringMatching(message) }]);
    expect(textsOf(result)).toEqual(['Hi', 'Last']);
  });
});

describe.each(['Asia/Shanghai', 'America/Los_Angeles'])('dates in %s', (zone) => {
  afterEach(() => vi.unstubAllEnvs());
  const timeOf = (date) => {
    vi.stubEnv('TZ', zone);
    return turnsOf([row({ date })])[0].time;
  };

  it.each([
    '2023-05-08T13:56',
    '2023/5/8 13:56',
    '2023.05.08 13:56:00',
    '2023年5月8日 13:56',
    '2023年5月8日 星期一 下午1点56分',
    '２０２３－０５－０８ １３：５６',
    '8 May 2023 13:56',
    'Monday, May 8th, 2023 at 1:56 PM',
    '1:56 pm on 8 May, 2023',
    '20230508T135600',
  ])('%s is local', (date) => {
    expect(timeOf(date)).toBe(new Date(2023, 4, 8, 13, 56).getTime());
  });

  it.each([
    '2023-05-18',
    '2023年5月18日',
    '18-May-2023',
    '18/05/2023',
    '5/18/2023',
    20230518,
    '2023-05-18 12:00 am',
  ])('%s starts the local day', (date) => expect(timeOf(date)).toBe(new Date(2023, 4, 18).getTime()));

  it.each([
    '2023-05-08T13:56:00.000000Z',
    '2023-05-08T21:56+08:00',
    '2023-05-08 08:26:00 -0530',
    '2023-05-08 21:56:00+08',
    'Mon, 08 May 2023 13:56:00 GMT',
    'Mon May 08 2023 21:56:00 GMT+0800 (China Standard Time)',
    1683554160,
    '1683554160',
    1683554160000,
  ])('%s is the same everywhere', (date) => {
    expect(timeOf(date)).toBe(Date.UTC(2023, 4, 8, 13, 56));
  });
});
