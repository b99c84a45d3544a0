import { cpSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { brief } from '../../engine/briefing/brief';
import { show } from '../../engine/cards/show';
import { forget, previewForget } from '../../engine/erasure/forget';
import { recall } from '../../engine/recall/recall';
import { makeBackup } from '../../engine/store/backup';
import { correct } from '../../engine/store/correct';
import { giveFeedback } from '../../engine/store/feedback';
import { acceptProposals, rejectProposals } from '../../engine/store/inbox';
import { setPinned } from '../../engine/store/pin';
import { remember } from '../../engine/store/remember';
import { restore } from '../../engine/store/restore';
import { undo } from '../../engine/store/undo';
import { captureRows, episodesOf, talk } from '../support/conversations.js';
import { failingFiles } from '../support/failing-files.js';
import { card, folderWith, lemma, lemmaJson, open, pathsFor, RECORDS, vaultWith } from '../support/vault.js';

const CANARY = 'zqxcanary';
const holders = (folder) =>
  Object.entries(folder.snapshot(/^notes/)).flatMap(([path, bytes]) =>
    (path + bytes).toLowerCase().includes(CANARY) ? path : [],
  );

/** Notes the files whose stamps are checked from now on. */
function statsAsked({ host: { files } }) {
  const [statted, real] = [[], files.statListed.bind(files)];
  files.statListed = (paths) => {
    statted.push(...paths);
    return real(paths);
  };
  return statted;
}

/** A memory in which the canary has reached every place that it can. */
async function lived({ isOld, turn, steps }) {
  const { folder, vault } = await vaultWith({ '.deepseek/cache/dialogue-index.json': CANARY });
  const said = ['Tell me about spectral gaps.', 'They bound mixing.', 'Thanks for that.'];
  said[turn] = `My locker code is ${CANARY}, keep it safe.`;
  const rows = talk('s', '2027-03-01', ...said);
  await captureRows(vault, rows);
  const [episode] = episodesOf(folder);
  const request = {
    title: `Locker ${CANARY}`,
    text: `The locker code is ${CANARY}.`,
    source: [`${episode}#s/${turn + 1}`],
  };
  const ids = [];
  let path = `${RECORDS}/rec-${CANARY}.md`;
  if (isOld) {
    folder.write(
      path,
      card(request.title, request.text, `source: '[[${episode.split('/').at(-1).slice(0, -3)}]]'`),
    );
    folder.write(`${RECORDS}/index.md`, `- [[rec-${CANARY}|${CANARY}]]\n`);
    folder.write(`${RECORDS}/index.md.bak`, `- [[rec-${CANARY}|${CANARY}]]\n`);
  } else ({ path } = await acceptProposals(vault, [(await remember(vault, request, 'model')).proposal]));
  const kept = (await remember(vault, { title: 'Bystander', text: 'A zebra.', related: [path] }, 'user'))
    .path;
  for (const [at, step] of steps.entries()) {
    const change = {
      path,
      expect: (await show(vault, path)).revision,
      text: `Version ${at} of ${CANARY} here.`,
    };
    ids.push(
      (
        await (step === 'user' || step === 'model'
          ? correct(vault, change, step)
          : giveFeedback(vault, path, step))
      ).id,
    );
  }
  await vault.saveIndex(true);
  return {
    folder,
    vault,
    rows,
    request,
    ids,
    kept,
    erase: (by = vault) => forget(by, { paths: [path], erase: true, withSources: true }),
  };
}

const copyOf = (folder) => folderWith({}, folder.root);
const syncBack = (copy, folder) =>
  cpSync(copy.root, folder.root, {
    recursive: true,
    filter: (path) => !/[\\/]log/.test(path.slice(copy.root.length)),
  });

const WAYS_BACK = {
  async recapture({ erase, vault, rows, request, folder }) {
    await erase();
    folder.remove('.deepseek/cache');
    await captureRows(await open(folder), rows);
    await expect(remember(vault, request, 'model')).rejects.toMatchObject({ code: 'erased' });
  },
  async restore({ erase, vault }) {
    const { bytes } = await makeBackup(vault);
    await erase();
    await undo(vault, (await restore(vault, bytes)).id);
    await restore(vault, bytes);
  },
  async undo({ erase, vault, ids }) {
    for (const id of [(await erase()).id, ...ids]) await expect(undo(vault, id)).rejects.toThrow();
  },
  async 'a stale cache'({ erase, folder }) {
    const copy = copyOf(folder);
    await erase();
    cpSync(copy.at('.deepseek/cache'), folder.at('.deepseek/cache'), { recursive: true });
    const reopened = await open(folder);
    await reopened.sweep();
    await reopened.saveIndex();
  },
  async 'a running process'({ erase, folder, vault }) {
    await erase(await open(folder));
    expect(JSON.stringify(await brief(vault, { query: 'locker code' }))).not.toContain(CANARY);
    await vault.saveIndex(true);
  },
  async 'a copy from another device'({ erase, folder, vault }) {
    const copy = copyOf(folder);
    await erase();
    syncBack(copy, folder);
    expect(JSON.stringify(await recall(vault, { query: 'locker code spectral thanks' }))).not.toContain(
      CANARY,
    );
    await vault.sweep();
  },
  async 'the ledger reaching another device'({ erase, folder }) {
    const copy = copyOf(folder);
    const phone = await open(copy, { device: 'phone' });
    await phone.sweep();
    await phone.saveIndex();
    await erase();
    cpSync(folder.at('.deepseek/log'), copy.at('.deepseek/log'), { recursive: true });
    expect([await pathsFor(phone, CANARY), holders(copy)]).toEqual([[], []]);
  },
};

it.each(Object.keys(WAYS_BACK))(
  'leaves no byte of erased content after %s',
  async (way) => {
    const life = fc.record({
      isOld: fc.boolean(),
      turn: fc.nat(2),
      steps: fc.array(fc.constantFrom('user', 'model', 'confirm', 'wrong'), { maxLength: 2 }),
    });
    for (const lifeSoFar of fc.sample(life, { seed: 6, numRuns: 20 })) {
      const memory = await lived(lifeSoFar);
      expect(holders(memory.folder).length).toBeGreaterThan(3);
      await WAYS_BACK[way](memory);
      expect(holders(memory.folder), JSON.stringify(lifeSoFar)).toEqual([]);
      expect(await pathsFor(memory.vault, 'zebra')).toEqual([memory.kept]);
      expect(
        episodesOf(memory.folder)
          .map(memory.folder.read)
          .join()
          .match(/<!-- turn/g),
      ).toHaveLength(2);
    }
  },
  180_000,
);

describe('forgetting', () => {
  const [A, B] = [`${RECORDS}/a.md`, `${RECORDS}/b.md`];
  const secret = `My locker code is ${CANARY}.`;

  it('previews without writing, offers the source turn, and names a note that it will not touch', async () => {
    const { folder, vault } = await vaultWith({ 'notes/n.md': `Today. ${secret}` });
    await captureRows(vault, talk('s', '2027-03-01', 'Hello there.', 'Hi.', secret));
    const { path } = await remember(
      vault,
      { title: 'Locker', text: secret, source: episodesOf(folder) },
      'user',
    );
    const before = folder.snapshot(/cache/);
    expect(await previewForget(vault, { paths: [path], erase: true })).toMatchObject({
      sources: [{ turn: 's/3' }],
      remains: [{ path: 'notes/n.md' }],
    });
    expect(folder.snapshot(/cache/)).toEqual(before);
    expect((await forget(vault, { paths: [path], erase: true })).message).toMatch(
      /notes\/n\.md[^]*Git history, older backups and agents' own logs/,
    );
    await expect(forget(vault, { paths: ['notes/n.md'], erase: true })).rejects.toThrow(/never deleted/);
  });

  it('takes a search or a session, and holds a pinned card', async () => {
    const { folder, vault } = await vaultWith({
      [A]: card('A', secret),
      [B]: card('B', secret),
      'notes/n.md': secret,
    });
    await captureRows(vault, [
      ...talk('s', '2027-03-01', 'Hello there.', secret),
      ...talk('t', '2027-03-01', 'A zebra.'),
    ]);
    await setPinned(vault, B, true);
    const { skipped } = await forget(vault, { query: CANARY, erase: true });
    expect(skipped).toEqual(
      expect.arrayContaining([
        { path: B, reason: 'pinned' },
        { path: 'notes/n.md', reason: 'note' },
      ]),
    );
    expect(holders(folder).filter((path) => !/cache|history/.test(path))).toEqual([B]);
    await forget(vault, { session: 't', erase: true });
    expect([await pathsFor(vault, 'zebra'), (await pathsFor(vault, 'hello')).length]).toEqual([[], 1]);
  });

  it('lets the user say it again, and spares a new card that reuses the name', async () => {
    const { folder, vault } = await vaultWith({ [A]: card('A', secret, 'id: a') });
    await forget(vault, { paths: [A], erase: true });
    const again = await remember(vault, { title: 'A', text: secret }, 'user');
    folder.write(A, card('A', 'Something new about a zebra.', 'id: a'));
    const reopened = await open(folder);
    expect([await pathsFor(reopened, CANARY), await pathsFor(reopened, 'zebra')]).toEqual([
      [again.path],
      [A],
    ]);
  });

  it('spares another card in the same words, and purges a conflict copy', async () => {
    const { folder, vault } = await vaultWith({ [A]: card('A', secret), [B]: card('A', secret) });
    expect((await forget(vault, { paths: [A], erase: true })).remains).toMatchObject([{ path: B }]);
    folder.write(`${RECORDS}/a (Conflicted copy phone 202703).md`, card('A', secret));
    await open(folder);
    expect(Object.keys(folder.snapshot())).toEqual([B]);
  });

  it('brings the ledger back when the whole root is replaced by an older copy', async () => {
    const folder = folderWith({ [A]: card('A', secret), [B]: card('B', 'A zebra.') });
    const [older, home] = [copyOf(folder), { env: { HOME: folderWith().root } }];
    await lemmaJson(folder, ['forget', A, '--erase', '--yes'], home);
    folder.remove('.deepseek');
    await lemmaJson(folder, ['recall', CANARY], home);
    expect(folder.snapshot(/cache/)).toEqual({});
    cpSync(older.root, folder.root, { recursive: true });
    expect((await lemmaJson(folder, ['recall', CANARY], home)).matches).toEqual([]);
    expect([holders(folder), Object.keys(folder.snapshot())]).toEqual([[], [B]]);
    // A device that never heard of the erasure now learns of it from the root.
    cpSync(folder.at('.deepseek/log'), older.at('.deepseek/log'), { recursive: true });
    expect(await pathsFor(await open(older, { device: 'phone' }), CANARY)).toEqual([]);
  });

  it('purges a copy that came back unnoticed just before another erasure', async () => {
    const { folder, vault } = await vaultWith({
      [A]: card('Locker', secret),
      [B]: card('Zebra', 'A zebra.'),
    });
    await forget(vault, { paths: [A], erase: true });
    folder.write(A, card('Locker', secret));
    await forget(vault, { paths: [B], erase: true });
    expect(holders(folder)).toEqual([]);
  });

  it('purges for another device’s erasure that arrives in the middle of its own', async () => {
    const { folder, vault } = await vaultWith({
      [A]: card('Locker', secret),
      [B]: card('Zebra', 'A zebra.'),
    });
    const phone = copyOf(folder);
    await forget(await open(phone, { device: 'phone' }), { paths: [A], erase: true });
    const { files } = vault.host;
    const remove = files.remove.bind(files);
    files.remove = (path) => {
      cpSync(phone.at('.deepseek/log'), folder.at('.deepseek/log'), { recursive: true });
      return remove(path);
    };
    await forget(vault, { paths: [B], erase: true });
    expect(holders(folder)).toEqual([]);
  });

  it('sees a change to a file that it has searched before', async () => {
    const { folder, vault } = await vaultWith({ [B]: card('Zebra', 'A zebra.') });
    const cards = [];
    for (const title of ['First', CANARY])
      cards.push((await remember(vault, { title, text: `About ${title}.` }, 'user')).path);
    await forget(vault, { paths: [cards[0]], erase: true });
    folder.write(B, card('Zebra', `See [[${cards[1]}]].`));
    await vault.sweep();
    await forget(vault, { paths: [cards[1]], erase: true });
    expect([holders(folder), folder.read(B)]).toEqual([[], card('Zebra', 'See (erased).')]);
  });

  it('refuses to erase more than the preview showed, though the change came with no event', async () => {
    const folder = folderWith({ [B]: card('Zebra', 'A zebra.') });
    const vault = await open(folder, { followsChanges: true });
    const { path } = await remember(vault, { title: 'Locker', text: secret }, 'user');
    const request = { paths: [path], erase: true };
    folder.write(B, folder.read(path));
    const erase = async () =>
      forget(vault, { ...request, previewed: (await previewForget(vault, request)).targets });
    const before = folder.snapshot();
    await expect(erase()).rejects.toMatchObject({ code: 'revision_mismatch', path: B });
    expect(folder.snapshot()).toEqual(before);
    await erase();
    expect(holders(folder)).toEqual([]);
  });

  it('finds at a sweep whatever came back with no event, and looks at each card once', async () => {
    const { folder, vault } = await vaultWith({ [B]: card('Zebra', 'A zebra.') });
    const { path } = await remember(vault, { title: CANARY, text: secret }, 'user');
    const old = folder.snapshot(/\/(?:cache|log|\.journal)\/|index\.md/);
    await forget(vault, { paths: [path], erase: true });
    const statted = statsAsked(vault);
    await vault.sweep();
    expect(statted.filter((one) => one === B)).toEqual([B]);

    for (const file of Object.keys(old).filter((one) => one.includes('/history/')))
      folder.write(file, old[file]);
    folder.write(B, card('Zebra', `See [[${path}]].`));
    expect(holders(folder)).toHaveLength(2);
    await vault.sweep();
    expect(holders(folder)).toEqual([]);
  });

  it('goes through the files once, though its own events and queries come in the middle', async () => {
    const { folder, vault } = await vaultWith({
      [A]: card('Locker', secret),
      [B]: card('Zebra', 'A zebra.'),
    });
    await vault.sweep();
    const statted = statsAsked(vault);
    const { files } = vault.host;
    const meanwhile = [];
    for (const name of ['write', 'remove']) {
      const real = files[name].bind(files);
      files[name] = async (path, data) => {
        await real(path, data);
        meanwhile.push(path.endsWith('.md') ? vault.notice([path]) : vault.ensureFresh());
      };
    }
    await forget(vault, { paths: [A], erase: true });
    await Promise.all(meanwhile);
    expect([holders(folder), statted.filter((one) => one === B)]).toEqual([[], [B]]);
  });

  it('says once that it removed an erased line which was typed again elsewhere', async () => {
    const [profile, text] = ['.deepseek/memory/profile.md', `- A zebra.\n- ${secret}\n`];
    const folder = folderWith({ [profile]: text });
    const options = { cwd: folder.root, env: { HOME: folderWith().root } };
    const warnings = async (...args) => (await lemma(args, options)).stderr;
    expect(await warnings('forget', '--query', CANARY, '--erase', '--yes')).toBe('');
    folder.write(profile, text);
    expect(await warnings('recall', 'zebra')).toMatch(/profile\.md and removed.*lemma remember/);
    expect([await warnings('recall', 'zebra'), holders(folder)]).toEqual(['', []]);
  });

  it('hides a copy that it cannot remove', async () => {
    const { folder, vault } = await vaultWith({ [A]: card('A', secret) });
    await forget(vault, { paths: [A], erase: true });
    folder.write(A, card('A', secret));
    const stuck = await open(folder, { files: failingFiles(folder, 1, { crash: true }) });
    expect([await pathsFor(stuck, CANARY), stuck.purgeFailure.code]).toEqual([[], 'write_failed']);
    await expect(show(stuck, A)).rejects.toMatchObject({ code: 'not_found' });
  });
});

describe('a query reaches what recall no longer shows', () => {
  const secret = { title: 'Health', text: `I have ${CANARY} insomnia.`, source: ['notes/n.md'] };
  const WAYS = {
    undone: async (vault) => undo(vault, (await remember(vault, secret, 'user')).id),
    proposed: (vault) => remember(vault, secret, 'model'),
    rejected: async (vault) => rejectProposals(vault, [(await remember(vault, secret, 'model')).proposal]),
    'in the profile': (vault) => remember(vault, { ...secret, type: 'profile' }, 'user'),
    archived: async (vault) => forget(vault, { paths: [(await remember(vault, secret, 'user')).path] }),
    async corrected(vault) {
      const { path, revision } = await remember(vault, secret, 'user');
      await correct(vault, { path, expect: revision, text: 'A horse.' }, 'user');
    },
    async 'restored away'(vault) {
      const { bytes } = await makeBackup(vault);
      await captureRows(vault, talk('s', '2027-03-01', secret.text));
      await restore(vault, bytes);
    },
  };

  it.each(Object.keys(WAYS))('when it was %s', async (way) => {
    const { folder, vault } = await vaultWith({
      'notes/n.md': 'x',
      '.deepseek/memory/profile.md': '- A zebra.\n',
    });
    await WAYS[way](vault);
    expect(holders(folder)).not.toEqual([]);
    await forget(vault, { query: CANARY, erase: true });
    expect([holders(folder), folder.read('.deepseek/memory/profile.md')]).toEqual([[], '- A zebra.\n']);
    expect(await pathsFor(vault, 'horse')).toHaveLength(way === 'corrected' ? 1 : 0);
  });

  it('and the user, but no model, can write it again, and erase it again', async () => {
    const { folder, vault } = await vaultWith({ 'notes/n.md': 'x' });
    for (let round = 0; round < 2; round++) {
      await remember(vault, { ...secret, type: 'profile' }, 'user');
      expect(await pathsFor(await open(folder), CANARY)).toHaveLength(1);
      await forget(vault, { query: CANARY, erase: true });
      expect(holders(folder)).toEqual([]);
    }
    await expect(
      remember(vault, { ...secret, text: `${secret.text} Go slowly.` }, 'model'),
    ).rejects.toMatchObject({ code: 'erased' });
  });
});
