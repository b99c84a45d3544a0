import { expect, it } from 'vitest';
import { resume } from '../../engine/sessions/resume';
import { resumedText } from '../../engine/sessions/thread-text';
import { timeline } from '../../engine/sessions/timeline';
import { captureRows, talk } from '../support/conversations.js';
import { vaultWith } from '../support/vault.js';

async function studied() {
  const { folder, vault } = await vaultWith({ 'notes/Fubini.md': 'x' });
  await captureRows(vault, [
    ...talk(
      'a',
      '2026-02-27T10:00',
      'Evaluate the double integral in [[Fubini]] and `notes/old.md`, see https://example.org/x.',
      'Swap or substitute?',
      "Let's use Tonelli because the integrand is nonnegative. Don't use polar coordinates.",
      'Fine.',
      "I'll go with the x integral first. I still don't understand the boundary term.",
    ),
    ...talk(
      'b',
      '2026-03-02T10:00',
      '怎么证明紧集是闭的？',
      '用分离性。',
      '我决定用反证法，因为直接证太繁。',
      '好。',
      '证完了，搞定。',
    ),
  ]);
  return { folder, vault };
}

it('quotes and links what was decided, why, and what is open', async () => {
  const { folder, vault } = await studied();
  const { thread } = await resume(vault, 'that integral thing');
  expect(thread).toMatchObject({
    state: 'active',
    task: { turn: 'a/1' },
    decisions: [
      { turn: 'a/3', reason: 'the integrand is nonnegative' },
      { turn: 'a/5', reason: null },
    ],
    constraints: [{ quote: "Don't use polar coordinates." }],
    start: { quote: "I still don't understand the boundary term." },
  });
  expect(thread.references.map(({ state }) => state)).toEqual(['valid', 'gone', 'unknown']);
  for (const { path, line, quote } of [...thread.decisions, ...thread.open])
    expect(folder.read(path).split('\n')[line - 1]).toContain(quote);
});

it('takes the latest conversation when given no words, and invents none for a miss', async () => {
  const { vault } = await studied();
  expect((await resume(vault)).thread).toMatchObject({
    state: 'done',
    open: [],
    decisions: [{ reason: '直接证太繁' }],
  });
  expect(await resume(vault, 'xylophone')).toMatchObject({ status: 'none', thread: null });
});

it.each([
  [
    ["Let's use Fubini.", "Let's use Tonelli instead."],
    [1, null],
  ],
  [
    ["Let's use Fubini.", "I'll go with polar coordinates.", "Let's use Tonelli instead of Fubini."],
    [2, null, null],
  ],
  [
    ["Let's use Fubini.", "I'll go with polar coordinates.", "Let's switch to spherical coordinates."],
    [null, 2, null],
  ],
  [
    ["Let's use Fubini.", "I'll go with polar coordinates.", "Let's use Tonelli instead."],
    [null, null, null],
  ],
  [
    ["Let's use Fubini.", "Let's use Python instead of Julia."],
    [null, null],
  ],
  [["Let's use Tonelli rather than Fubini.", "Don't use Fubini."], [null]],
  [["Let's use the ratio test.", "Don't use the root test.", "Don't use the ratio test."], [2]],
  [
    ["Let's use Fubini.", "Let's use Tonelli instead.", "Let's use Fubini instead of Tonelli."],
    [1, 2, null],
  ],
  [
    ['我决定用反证法。', '还是改用归纳法吧。'],
    [1, null],
  ],
  [
    ['我决定用反证法。', '我们就用极坐标吧。', '不用反证法了，改用归纳法。'],
    [2, null, null],
  ],
  [
    ['我决定用反证法。', '我们就用极坐标吧。'],
    [null, null],
  ],
])('marks what a later choice replaced in %j', async (said, replacers) => {
  const { vault } = await vaultWith({});
  await captureRows(vault, talk('a', '2026-03-02T10:00', ...said.flatMap((text) => [text, 'Fine.'])));
  const resumed = await resume(vault);
  expect(resumed.thread.decisions.map(({ replacedBy }) => replacedBy?.turn ?? null)).toEqual(
    replacers.map((at) => at && `a/${2 * at + 1}`),
  );
  expect(resumedText(resumed).includes('Later replaced by')).toBe(replacers.some(Boolean));
});

it('lists a conversation on each day that it ran, with months that add up', async () => {
  const { vault } = await studied();
  await captureRows(vault, [
    { id: 'late', session: 'a', date: '2026-03-02T23:59', speaker: 'user', text: 'again' },
  ]);
  expect(timeline(vault)).toMatchObject([
    { month: '2026-03', conversations: 2, messages: 6, days: [{ day: '2026-03-02', messages: 6 }] },
    { month: '2026-02', conversations: 1, messages: 5 },
  ]);
});
