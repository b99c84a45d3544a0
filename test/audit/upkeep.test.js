import { expect, it } from 'vitest';
import { applyFixes, routineAudit, safeFixes } from '../../engine/audit/act';
import { audit } from '../../engine/audit/audit';
import { stepsOf } from '../../engine/audit/finding';
import { show } from '../../engine/cards/show';
import { forget } from '../../engine/erasure/forget';
import { resume } from '../../engine/sessions/resume';
import { saveText } from '../../engine/store/edit';
import { giveFeedback } from '../../engine/store/feedback';
import { remember } from '../../engine/store/remember';
import { undo } from '../../engine/store/undo';
import { captureRows, EPISODES, episodesOf, talk } from '../support/conversations.js';
import { at, KEY, record, withIndex } from '../support/faulty-vault.js';
import { folderWith, lemmaJson, open, pathsFor, vaultWith } from '../support/vault.js';

const everything = (folder) => Object.values(folder.snapshot(null)).join();
const found = async (vault, check) => (await audit(vault)).findings.filter((one) => one.check === check);
const AUTO = { '.deepseek/capture-policy.md': '---\nfact: auto\n---\n' };

it('masks a secret in the card, its history and the index, and only the receipt brings it back', async () => {
  const folder = folderWith(withIndex({ leak: record('The API key', '', `Use ${KEY} for it.`) }));
  const vault = await open(folder);
  await giveFeedback(vault, at('leak'), 'confirm');
  const edit = await giveFeedback(vault, at('leak'), 'wrong');
  await vault.saveIndex(true);
  const before = folder.snapshot();
  const env = { HOME: folderWith().root };
  const run = (...args) => lemmaJson(folder, args, { env });
  const mask = async () => (await run('audit', '--fix', (await found(vault, 'secret'))[0].id)).receipt;

  const { id } = await mask();
  const [bare, key] = id.split('.');
  for (const hidden of [KEY, KEY.slice(3, 19), key]) expect(everything(folder)).not.toContain(hidden);
  for (const partial of [bare, `${bare}.${'0'.repeat(32)}`])
    expect((await run('undo', partial)).error.code).toBe('masked');
  const undone = await run('undo', id);
  expect(folder.snapshot()).toEqual(before);
  await expect(undo(vault, undone.id)).rejects.toMatchObject({ code: 'bad_request' });

  await mask();
  await undo(vault, edit.id);
  expect(folder.read(at('leak'))).toContain('user-confirmed');
  expect(everything(folder)).not.toContain(KEY);
});

it("reports a model's card that claims to be the user's, without the cache, until it is put right or confirmed", async () => {
  const { folder, vault } = await vaultWith({
    ...AUTO,
    ...withIndex({
      odd: record('An odd origin', 'origin: Lecture'),
      own: record('Typed by hand', 'origin: User'),
    }),
  });
  const { path, revision } = await remember(
    vault,
    { title: 'Gaps', text: 'Gaps give mixing.', source: ['Chains.md'] },
    'model',
  );
  const honest = folder.read(path);
  await saveText(vault, path, revision, honest.replace('origin: agent', 'origin: user'));
  const phone = await open(folder, { device: 'phone' });
  const claims = await found(phone, 'unjustified-origin');
  expect(claims.map((one) => [one.path, one.fix?.action])).toEqual([
    [at('odd'), undefined],
    [path, 'credit-agent'],
  ]);
  const { id } = await applyFixes(phone, [claims[1]]);
  expect(folder.read(path)).toBe(honest);
  await undo(phone, id);
  await giveFeedback(phone, path, 'confirm');
  expect(await found(phone, 'unjustified-origin')).toMatchObject([{ path: at('odd') }]);
});

it('flags a hub before a merge, and leaves it out of the safe fixes', async () => {
  const related = "related: ['[[twin-2]]']";
  const { vault } = await vaultWith(
    withIndex({
      twin: record('Said twice'),
      'twin-2': record('Said twice'),
      one: record('Links to the copy', related),
      two: record('So does this one', related),
    }),
  );
  const result = await audit(vault);
  expect(result.findings).toMatchObject([
    { path: at('twin-2'), message: expect.stringContaining('2 cards link') },
  ]);
  expect(safeFixes(result)).toEqual([]);
});

async function withOldTalk() {
  const { folder, vault } = await vaultWith({ 'Chains.md': '# Chains\n' });
  const old = talk('old', '2026-11-01', 'Why is the lazy walk aperiodic?', 'It may stay put.');
  await captureRows(vault, [...old, ...talk('new', '2027-01-01', 'What is a martingale?', 'A fair game.')]);
  const [path] = episodesOf(folder);
  await remember(
    vault,
    { title: 'Laziness', text: 'Holding removes periods.', source: [`${path}#old/2`] },
    'user',
  );
  const checks = async () => (await audit(vault)).findings.map(({ check }) => check);
  return { folder, vault, old, path, checks, shelved: path.replace(EPISODES, `${EPISODES}/archive`) };
}

it('moves an episode after 90 days only when told to, and not again once that is undone', async () => {
  const { folder, vault, path, shelved } = await withOldTalk();
  const before = folder.snapshot();
  const quiet = await routineAudit(vault);
  expect(quiet.findings).toMatchObject([{ check: 'old-episode', path, severity: 'info' }]);
  expect([stepsOf(quiet.findings), safeFixes(quiet), folder.snapshot()]).toEqual([[], [], before]);
  folder.write('.deepseek/config.md', '---\nautoArchive: true\n---\n');
  const { archived, findings } = await routineAudit(vault);
  expect([archived.count, findings, folder.snapshot()[shelved]]).toEqual([1, [], before[path]]);
  await undo(vault, archived.id);
  expect((await routineAudit(vault)).archived).toBeUndefined();
});

it('still recalls, resumes, cites, continues and erases a moved episode', async () => {
  const { folder, vault, old, path, shelved, checks } = await withOldTalk();
  await applyFixes(vault, await found(vault, 'old-episode'));
  expect((await pathsFor(vault, 'aperiodic'))[0]).toBe(shelved);
  expect(JSON.stringify(await resume(vault, 'lazy walk'))).toContain(shelved);
  expect((await show(vault, path)).path).toBe(shelved);
  const text = `Said in \`${path}\`.`;
  const cited = await remember(vault, { title: 'Staying put', text, source: [`${path}#old/1`] }, 'user');
  expect((await show(vault, cited.path)).lineage.sources).toMatchObject([{ path: shelved }]);
  expect(await checks()).toEqual([]);

  expect((await captureRows(vault, old)).messages).toBe(0);
  const more = talk('old', '2027-03-01', '', '', 'x '.repeat(200_001), 'And the spectrum?').slice(2);
  expect((await captureRows(vault, [...old, ...more])).messages).toBe(2);
  expect(episodesOf(folder)).toContain(path.replace('.md', '-1.md'));
  expect(episodesOf(folder)).not.toContain(path);

  await forget(vault, { paths: [shelved], erase: true });
  expect(everything(folder)).not.toContain('It may stay put');
});
