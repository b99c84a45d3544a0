import { cpSync } from 'node:fs';
import fc from 'fast-check';
import matter from 'gray-matter';
import { describe, expect, it } from 'vitest';
import { show } from '../../engine/cards/show';
import { recall } from '../../engine/recall/recall';
import { previewForget } from '../../engine/erasure/forget';
import { saveText } from '../../engine/store/edit';
import { giveFeedback } from '../../engine/store/feedback';
import { undo } from '../../engine/store/undo';
import { recordUses } from '../../engine/store/uses';
import { card, folderWith, open, pathsFor, RECORDS, sampleFolder, vaultWith } from '../support/vault.js';

const [A, B] = [`${RECORDS}/a.md`, `${RECORDS}/b.md`];
const twins = (fields) =>
  vaultWith({ [A]: card('Gap', 'spectral gap', fields), [B]: card('Gap', 'spectral gap') });

describe('verdicts', () => {
  it('lowers a wrong card at once, and a later confirm recovers it', async () => {
    const { folder, vault } = await twins();
    await giveFeedback(vault, A, 'wrong');
    expect(await pathsFor(vault, 'gap')).toEqual([B, A]);
    expect(matter(folder.read(A), {}).data).toMatchObject({
      needs_review: true,
      hook: { harmed: 1, verified: 'single-source' },
    });
    expect(folder.read(A)).toContain('last_wrong: 2027-03-10');
    await giveFeedback(vault, A, 'confirm');
    await giveFeedback(vault, B, 'confirm');
    const [first, second] = (await recall(vault, { query: 'gap' })).matches;
    expect(first.score).toBe(second.score);
    expect(first.score).toBeGreaterThan(1);
  });

  it('halves the rate and drops one level, touching no other line', async () => {
    const { folder, vault } = await twins(
      'title: a: b\nhook:\n  verified: user-confirmed # me\n  verified_by: user\n  success_rate: 0.5',
    );
    const { message } = await giveFeedback(vault, A, 'wrong');
    const fields =
      'title: a: b\nhook:\n  verified: cross-referenced # me\n  verified_by: none\n  success_rate: 0.25\n  harmed: 1\nlast_wrong: 2027-03-10\nneeds_review: true';
    expect(folder.read(A)).toBe(card('Gap', 'spectral gap', fields));
    expect(message).toContain('Line 3');
  });

  it('lowers a card for one question only, and keeps that question out of every file', async () => {
    const { folder, vault } = await twins();
    const receipt = await giveFeedback(vault, A, 'inapplicable', { query: 'Spectral gap of zebras?' });
    expect(await pathsFor(vault, 'spectral gap of zebras')).toEqual([B, A]);
    expect(await pathsFor(vault, 'spectral gap')).toEqual([A, B]);
    expect(JSON.stringify(folder.snapshot(null))).not.toMatch(/zebra/i);
    const undone = await undo(vault, receipt.id);
    expect(await pathsFor(vault, 'spectral gap of zebras')).toEqual([A, B]);
    await undo(vault, undone.id);
    expect(await pathsFor(vault, 'spectral gap of zebras')).toEqual([B, A]);
  });

  it('adds the user’s own phrase to the boundary', async () => {
    const { vault } = await twins('not_applicable_when: "periodic"');
    await giveFeedback(vault, A, 'inapplicable', { when: '无限状态' });
    for (const query of ['periodic gap', '无限状态的 gap'])
      expect((await recall(vault, { query })).excluded).toMatchObject([{ path: A }]);
  });

  it.each(['stale', 'archive'])('takes a card out of recall on %s, until it is restored', async (action) => {
    const { vault } = await twins();
    const { path } = await giveFeedback(vault, A, action);
    expect(await pathsFor(vault, 'gap')).toEqual([B]);
    await giveFeedback(vault, path, 'restore');
    expect(await pathsFor(vault, 'gap')).toEqual([A, B]);
  });

  it('restores an unproven strategy as unproven', async () => {
    const path = '.deepseek/strategy/a.md';
    const { vault } = await vaultWith({ [path]: card('Gap', 'x', 'status: candidate') });
    for (const action of ['stale', 'restore']) await giveFeedback(vault, path, action);
    expect((await show(vault, path)).trust.status).toBe('candidate');
  });

  it('archives beside an earlier card of the same name, and drops only its own index line', async () => {
    const index = '- [[a|Gap]]\n- [[b|Gap]] like [[a]]\n- [[aa]]\n';
    const { folder, vault } = await vaultWith({
      [A]: 'new',
      '.deepseek/archive/records/a.md': 'old',
      [`${RECORDS}/index.md`]: index,
    });
    await giveFeedback(vault, A, 'archive');
    expect(folder.snapshot()).toEqual({
      '.deepseek/archive/records/a.md': 'old',
      '.deepseek/archive/records/a-1.md': 'new',
      [`${RECORDS}/index.md`]: '- [[b|Gap]] like [[a]]\n- [[aa]]\n',
    });
  });

  it.each([
    ['note.md', 'not_a_card'],
    [`${RECORDS}/index.md`, 'not_a_card'],
    [`${RECORDS}/missing.md`, 'not_found'],
    [A, 'malformed_frontmatter'],
    [B, 'unreadable'],
  ])('refuses %s and writes nothing', async (path, code) => {
    const { folder, vault } = await vaultWith({
      'note.md': card('N', 'x'),
      [`${RECORDS}/index.md`]: 'x',
      [A]: '---\na: 1\nx',
      [B]: Buffer.from([0xff, 0xfe]),
    });
    const before = folder.snapshot(null);
    await expect(giveFeedback(vault, path, 'confirm')).rejects.toMatchObject({ code });
    expect(folder.snapshot(null)).toEqual(before);
  });
});

describe('undo', () => {
  it('restores every byte after any run of verdicts', async () => {
    const action = fc.constantFrom('confirm', 'wrong', 'inapplicable', 'stale');
    await fc.assert(
      fc.asyncProperty(
        fc.array(action, { maxLength: 4 }),
        fc.constantFrom('\n', '\r\n'),
        async (actions, eol) => {
          const text =
            `\uFEFF${card('收敛', '```\n## After: x\n```\nno newline', '# note\nverified: single-source')}`.trimEnd();
          const folder = sampleFolder({ [A]: text.replaceAll('\n', eol) });
          const [vault, before, ids] = [await open(folder), folder.snapshot(), []];
          for (const next of [...actions, 'archive']) ids.unshift((await giveFeedback(vault, A, next)).id);
          for (const id of ids) await undo(vault, id);
          expect(folder.snapshot()).toEqual(before);
        },
      ),
      { seed: 4, numRuns: 12 },
    );
  });

  it('keeps a later edit elsewhere, and refuses a second time or over a later verdict', async () => {
    const { folder, vault } = await twins();
    const confirmed = await giveFeedback(vault, A, 'confirm');
    const wrong = await giveFeedback(vault, A, 'wrong');
    folder.write(A, `${folder.read(A)}typed later\n`);
    await expect(undo(vault, confirmed.id)).rejects.toMatchObject({ code: 'undo_conflict' });
    await undo(vault, wrong.id);
    await expect(undo(vault, wrong.id)).rejects.toMatchObject({ code: 'already_undone' });
    await undo(vault, confirmed.id);
    expect(folder.read(A)).toBe(`${card('Gap', 'spectral gap')}typed later\n`);
  });

  it('works after git converts the line endings of history, but not from a damaged entry', async () => {
    const { folder, vault } = await twins();
    const { id } = await giveFeedback(vault, A, 'stale');
    const entry = `.deepseek/history/2027-03/${id}.md`;
    const text = folder.read(entry);
    folder.write(entry, text.replace('spectral', 'other'));
    await expect(undo(vault, id)).rejects.toMatchObject({ code: 'unreadable' });
    folder.write(entry, text.replaceAll('\n', '\r\n'));
    await undo(vault, id);
    expect(folder.read(A)).toBe(card('Gap', 'spectral gap'));
  });
});

it('saves an edit in the file’s own line endings, and refuses a stale one', async () => {
  const { folder, vault } = await vaultWith({ [A]: '\uFEFFone\r\ntwo\nthree\r\n' });
  const { revision } = await show(vault, A);
  await saveText(vault, A, revision, 'one\ntwo\n3\n');
  await expect(saveText(vault, A, revision, 'lost')).rejects.toMatchObject({ code: 'revision_mismatch' });
  expect(folder.read(A)).toBe('\uFEFFone\r\ntwo\n3\r\n');
});

it('keeps the feedback that two devices gave apart, and writes nothing on opening after the sync', async () => {
  const { folder, vault } = await twins();
  const other = folderWith({}, folder.root);
  const phone = await open(other, { device: 'phone' });
  const scoresFor = async (on) => {
    const scores = [];
    for (const query of ['spectral', 'gap', 'spectral gap'])
      scores.push((await recall(on, { query })).matches.find(({ path }) => path === A).score);
    return scores;
  };
  const before = await scoresFor(vault);
  await giveFeedback(vault, A, 'inapplicable', { query: 'spectral' });
  await giveFeedback(phone, A, 'inapplicable', { query: 'gap' });
  await giveFeedback(phone, B, 'wrong');
  // The phone's files win wherever both have one.
  cpSync(other.root, folder.root, { recursive: true });
  const synced = folder.snapshot(/\/cache\//);
  const reopened = await open(folder);
  const after = await scoresFor(reopened);
  expect(after.map((score, at) => score < before[at] / 2)).toEqual([true, true, false]);
  expect((await show(reopened, B)).trust.needsReview).toBe(true);
  expect(folder.snapshot(/\/cache\//)).toEqual(synced);
});

describe('uses', () => {
  const usesOf = async (folder) => (await show(await open(folder), A)).trust.uses;

  it('count once a session, over all devices, and never from listing or browsing', async () => {
    const folder = folderWith({ [A]: card('Gap', 'x', 'hook:\n  uses: 2') });
    const [laptop, phone] = [await open(folder), await open(folder, { device: 'phone' })];
    await recall(laptop, { query: 'gap' });
    for (const [vault, session] of [
      [laptop, 's1'],
      [laptop, 's1'],
      [phone, 's2'],
    ])
      await recordUses(vault, [A], session);
    folder.write(
      '.deepseek/log/copy (Conflicted copy).md',
      `${folder.read('.deepseek/log/2027-03-phone.md')}- {"id": "to`,
    );
    expect(await usesOf(folder)).toBe(4);
    expect(folder.read(A)).toBe(card('Gap', 'x', 'hook:\n  uses: 2'));
  });

  it('include those that dsh-math-memory left in its cache, even once the cache is gone', async () => {
    const { folder, vault } = await twins('hook:\n  uses: 2');
    folder.write(
      '.deepseek/cache/retrieval-stats.json',
      JSON.stringify({ [A]: { uses: 3 }, __meta__: { calls: 9 } }),
    );
    expect(await usesOf(folder)).toBe(5);
    await giveFeedback(vault, B, 'confirm');
    expect(await usesOf(folder)).toBe(5);
    folder.remove('.deepseek/cache');
    expect(await usesOf(folder)).toBe(5);
  });
});

it('on a host that follows changes, still sees a new dependent card and a pin that came with no event', async () => {
  const [base, other] = [`${RECORDS}/base.md`, `${RECORDS}/other.md`];
  const folder = folderWith({ [base]: card('Base', 'A claim.'), [other]: card('Other', 'Another.') });
  const vault = await open(folder, { followsChanges: true });
  await vault.sweep();
  folder.write(`${RECORDS}/later.md`, card('Later', 'It follows.', "depends_on: ['[[base]]']"));
  folder.write(other, card('Other', 'Another.', 'pinned: true'));
  expect((await giveFeedback(vault, base, 'wrong')).flagged).toEqual([`${RECORDS}/later.md`]);
  expect((await previewForget(vault, { paths: [other] })).skipped).toMatchObject([{ reason: 'pinned' }]);
});
