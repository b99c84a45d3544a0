import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  applyFixes,
  dismiss,
  findingsById,
  previewFixes,
  routineAudit,
  safeFixes,
} from '../../engine/audit/act';
import { audit } from '../../engine/audit/audit';
import { CHECK_IDS, stepsOf } from '../../engine/audit/finding';
import { loggedRecall } from '../../engine/audit/query-log';
import { FIX_WORDS } from '../../engine/audit/wording';
import { brief } from '../../engine/briefing/brief';
import { forget } from '../../engine/erasure/forget';
import { stemOf } from '../../engine/files/paths';
import { giveFeedback } from '../../engine/store/feedback';
import { remember } from '../../engine/store/remember';
import { undo } from '../../engine/store/undo';
import { recordUses } from '../../engine/store/uses';
import { DAY_MS } from '../../engine/text/dates';
import { at, CLEAN, FAULTY, KEY, record, withIndex } from '../support/faulty-vault.js';
import { folderWith, lemma, lemmaJson, NOW, open, pathsFor, vaultWith } from '../support/vault.js';

const named = ({ findings }) => findings.map(({ check, path }) => `${check} ${stemOf(path)}`);
const everything = (folder) => Object.values(folder.snapshot(null)).join();

it('finds each planted fault and nothing else, and changes no file', async () => {
  const { folder, vault } = await vaultWith(FAULTY);
  const before = folder.snapshot();
  const result = await audit(vault);
  expect(named(result)).toEqual([
    'secret leak',
    'conflict-copy twin.sync-conflict-20270301-ABC',
    'unreadable-frontmatter unreadable',
    'needs-review wrong',
    'contradiction denial',
    'downstream-review built',
    'unfinished-proof index',
    'notation-clash notation',
    'dependency-cycle egg',
    'skipped-file Scan',
    'control-character garbled',
    'weak weak',
    'harmed harmed',
    'unjustified-upgrade boastful',
    'unjustified-origin forged',
    'duplicate original copy',
    'duplicate twin-2',
    'duplicate method-2',
    'broken-link lost',
    'broken-link moved',
    'broken-link index',
    'missing-file cites',
    'missing-source sourceless',
    'stray-field stray',
    'missing-index-line unlisted',
    'bad-index-line index',
    'promotable earned',
    'oversized long',
    'corroborated backed',
    'unused old',
    'unverified old',
    'old-episode 2026-05-01-walks',
  ]);
  expect([...new Set(result.findings.map(({ check }) => check))]).toEqual(CHECK_IDS);
  expect(result.status).toBe('ok');
  expect(folder.snapshot()).toEqual(before);
  expect(JSON.stringify([result, await previewFixes(vault, [result.findings[0]])])).not.toContain(KEY);
});

it('finds nothing in a sound vault, nor after our own writes', async () => {
  const { vault } = await vaultWith(CLEAN);
  const { path } = await remember(vault, { title: '开集', text: 'Unions of $\\theta$-balls.' }, 'user');
  await giveFeedback(vault, path, 'confirm');
  await giveFeedback(vault, at('own'), 'archive');
  expect(await audit(vault)).toMatchObject({ status: 'ok', findings: [] });
});

it('clears a finding with each fix, and undo returns the same bytes', async () => {
  const { folder, vault } = await vaultWith(FAULTY);
  const before = folder.snapshot();
  const fixable = (await audit(vault)).findings.filter(({ fix }) => fix);
  expect(new Set(fixable.map(({ fix }) => fix.action))).toEqual(new Set(Object.keys(FIX_WORDS)));
  for (const finding of fixable) {
    const preview = await previewFixes(vault, [finding]);
    expect(folder.snapshot()).toEqual(before);
    const { id } = await applyFixes(vault, [finding]);
    const after = folder.snapshot();
    const changed = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
    expect(preview.map(({ path }) => path).sort()).toEqual(changed.sort());
    expect((await audit(vault)).findings.map((left) => left.id)).not.toContain(finding.id);
    await undo(vault, id);
    expect(folder.snapshot()).toEqual(before);
  }
}, 60_000);

it('merges a true copy with both sources, and leaves cards that only look alike', async () => {
  const { folder, vault } = await vaultWith(FAULTY);
  await applyFixes(vault, safeFixes(await audit(vault)));
  expect(safeFixes(await audit(vault))).toEqual([]);
  expect(folder.read(at('twin'))).toMatch(/source: .*\[\[Chains\]\].*\[\[Draft\]\]/);
  expect(await pathsFor(vault, 'said twice', { limit: 2 })).not.toContain(at('twin-2'));
  expect(folder.read(at('method-2'))).toBe(FAULTY[at('method-2')]);
  expect(folder.read(at('moved'))).toBe(FAULTY[at('moved')].replace('Chains_', 'Chains'));
});

it('finds the same look-alikes as comparing all pairs', async () => {
  const words = ['alpha', 'beta', 'gamma', 'delta', 'kappa', 'sigma', 'omega', 'zeta'];
  const sets = fc.sample(fc.subarray(words, { minLength: 2 }), { numRuns: 80, seed: 7 });
  const cards = sets.map((set, n) => [`c${n + 10}`, record(`Card ${n}`, `hook:\n  techniques: [${set}]`)]);
  const { vault } = await vaultWith(withIndex(Object.fromEntries(cards)));
  const kept = [];
  const expected = sets.flatMap((set, n) => {
    const isAlike = (other) =>
      set.filter((word) => other.includes(word)).length / new Set([...set, ...other]).size >= 0.7;
    if (kept.some(isAlike)) return `duplicate c${n + 10}`;
    kept.push(set);
    return [];
  });
  expect(named(await audit(vault))).toEqual(expected);
});

it('refuses a fix whose evidence has changed', async () => {
  const { folder, vault } = await vaultWith(FAULTY);
  const merge = (await audit(vault)).findings.find(({ path }) => path === at('twin-2'));
  folder.write(at('twin-2'), record('Said twice', '', 'Now it says more.'));
  await expect(applyFixes(vault, [merge])).rejects.toMatchObject({ code: 'revision_mismatch' });
  await expect(findingsById(vault, [merge.id])).rejects.toMatchObject({ code: 'stale_finding' });
});

it('tells new from known, and keeps a dismissal without the cache until the evidence changes', async () => {
  const { folder, vault } = await vaultWith(withIndex({ lost: record('Lost link', '', 'See [[Nowhere]].') }));
  expect((await audit(vault)).findings).toMatchObject([{ isNew: true }]);
  const later = await audit(await open(folder, { now: () => NOW + DAY_MS }));
  expect(later).toMatchObject({
    findings: [{ isNew: false, firstSeen: '2027-03-10' }],
    trend: [{ count: 1 }, { count: 1 }],
  });
  await dismiss(vault, later.findings);
  folder.remove('.deepseek/cache');
  expect(await audit(await open(folder, { device: 'phone' }))).toMatchObject({ findings: [], dismissed: 1 });
  folder.write(at('lost'), record('Lost link', '', 'See [[Elsewhere]].'));
  expect(named(await audit(vault))).toEqual(['broken-link lost']);
});

it('archives by itself only when told to, only what nothing needs, and only once', async () => {
  const old = (title, fields) => record(title, fields).replace('2027-03-01', '2026-06-01');
  const records = {
    idle: old('Idle for long'),
    pinned: old('Pinned card', 'pinned: true'),
    base: old('A foundation'),
  };
  const { folder, vault } = await vaultWith(
    withIndex({ ...records, top: record('On top of it', "depends_on: ['[[base]]']") }),
  );
  const quiet = await routineAudit(vault);
  expect([quiet.archived, stepsOf(quiet.findings)]).toEqual([undefined, []]);
  folder.write('.deepseek/config.md', '---\nautoArchive: true\n---\n');
  const { archived } = await routineAudit(vault);
  expect(archived).toMatchObject({ count: 1, path: at('idle') });
  await undo(vault, archived.id);
  expect((await routineAudit(vault)).archived).toBeUndefined();
});

it('is degraded, and says why, when a card cannot be read or the ledger written', async () => {
  const { vault } = await vaultWith({
    ...CLEAN,
    [at('binary')]: Buffer.from([0xff, 0]),
    '.deepseek/cache': 'a file',
  });
  expect(await audit(vault)).toMatchObject({
    status: 'degraded',
    warnings: [
      { path: at('binary'), code: 'unreadable' },
      { code: 'not_recorded', message: expect.stringContaining('could not be recorded') },
    ],
  });
});

it('tells the model what to doubt, until the card changes', async () => {
  const { folder, vault } = await vaultWith(FAULTY);
  await audit(vault);
  const { text, limit } = await brief(vault);
  expect(text).toContain(`${at('built')}: rests on a card that no longer holds`);
  expect(text.length).toBeLessThan(limit);
  folder.write(at('built'), record('Built anew'));
  await vault.sweep();
  expect((await brief(vault)).text).not.toContain('rests on a card');
});

it('counts uses by week, hubs, and techniques met on separate occasions', async () => {
  const days = ['2027-01-01', '2027-01-03', '2027-02-01'];
  const met = (day) =>
    record(`Met on ${day}`, `related: ['[[hub]]']\nhook:\n  techniques: [coupling]`).replace(
      'Chains',
      `${day}-chat`,
    );
  const { vault } = await vaultWith({
    ...withIndex({
      hub: record('The hub card'),
      ...Object.fromEntries(days.map((day) => [`on-${day}`, met(day)])),
    }),
    ...Object.fromEntries(
      days.map((day) => [`.deepseek/memory/episodes/${day}-chat.md`, '# Chat\n\nWe talked.\n']),
    ),
  });
  await recordUses(vault, [at('hub')], 'chat');
  const { overview } = await audit(vault);
  expect(overview).toMatchObject({
    hubs: [{ path: at('hub') }],
    techniques: [{ name: 'coupling', occasions: 2 }],
  });
  expect(overview.uses.at(-1)).toEqual({ day: '2027-03-10', count: 1 });
});

it('keeps the masked words of repeated misses only, and none when switched off', async () => {
  const { folder, vault } = await vaultWith(CLEAN);
  for (const query of ['formal power series', 'quokka', `wombat ${KEY}`, `Wombat ${KEY}?`])
    await loggedRecall(vault, { query });
  expect((await audit(vault)).recall).toMatchObject({
    queries: 4,
    missShare: 0.75,
    neverFound: [{ query: 'Wombat [secret masked]?', times: 2 }],
  });
  expect(everything(folder)).not.toContain('quokka');
  folder.write('.deepseek/config.md', '---\nqueryLog: false\n---\n');
  await loggedRecall(vault, { query: 'wombat' });
  expect((await audit(vault)).recall).toBeNull();
  expect(everything(folder)).not.toMatch(/wombat/i);
});

it('does not write down a search for what was just erased', async () => {
  const { folder, vault } = await vaultWith(withIndex({ pet: record('My quokka is ill') }));
  await audit(vault);
  await forget(vault, { paths: [at('pet')], erase: true });
  for (let times = 0; times < 3; times++) await loggedRecall(vault, { query: 'quokka' });
  expect(everything(folder)).not.toContain('quokka');
});

it('gives three things to do in the terminal, and fixes, dismisses and undoes there', async () => {
  const folder = folderWith(FAULTY);
  const options = { env: { HOME: folderWith().root } };
  const run = (...args) => lemmaJson(folder, args, options);
  const before = folder.snapshot();
  const { stdout } = await lemma(['audit', '--vault', folder.root], options);
  expect(stdout.match(/^\d+\. /gm)).toHaveLength(3);
  expect((await run('audit', '--fix', '--dry-run')).preview).toContainEqual(
    expect.objectContaining({ path: at('stray') }),
  );
  const { fixed, findings, receipt } = await run('audit', '--fix');
  expect(fixed.filter(({ id }) => findings.some((left) => left.id === id))).toEqual([]);
  expect(await run('audit', '--dismiss', findings[0].id)).toMatchObject({ code: 0, dismissed: 1 });
  expect(await run('audit', '--fix', 'nonsense')).toMatchObject({
    code: 1,
    error: { code: 'stale_finding' },
  });
  await run('undo', receipt.id);
  expect(folder.snapshot()).toEqual(before);
}, 60_000);
