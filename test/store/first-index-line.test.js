import { expect, it } from 'vitest';
import { audit } from '../../engine/audit/audit';
import { remember } from '../../engine/store/remember';
import { undo } from '../../engine/store/undo';
import { card, RECORDS, vaultWith } from '../support/vault.js';

it('lists the cards that were there when it begins an index, and undo takes all of it back', async () => {
  const { folder, vault } = await vaultWith({
    [`${RECORDS}/rec-old.md`]: card('An older card', 'It was here first.'),
  });
  const before = folder.snapshot();
  const { id } = await remember(vault, { title: 'A newer card', text: 'Something else.' }, 'user');
  expect((await audit(vault)).findings.filter(({ check }) => check.includes('index'))).toEqual([]);
  await undo(vault, id);
  expect(folder.snapshot()).toEqual(before);
});
