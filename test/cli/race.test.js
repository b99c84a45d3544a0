import { expect, it } from 'vitest';
import { connect } from '../support/mcp.js';
import { lemmaJson, RECORDS, sampleFolder } from '../support/vault.js';

const GAP = `${RECORDS}/rec-spectral-gap.md`;

it('has exactly one winner in each of 50 rounds of 4 processes correcting one revision', async () => {
  const folder = sampleFolder({ '.deepseek/capture-policy.md': '---\nfact: auto\n---\n' });
  const racers = await Promise.all([0, 1, 2, 3].map(() => connect(folder)));
  let { revision } = await lemmaJson(folder, ['show', GAP]);
  for (let round = 0; round < 50; round++) {
    const results = await Promise.all(
      racers.map(({ call }, at) =>
        call('memory_correct', { path: GAP, revision, text: `Round ${round} by ${at}.` }),
      ),
    );
    expect(results.map(({ outcome, error }) => outcome ?? error.code).sort()).toEqual([
      'corrected',
      ...Array(3).fill('revision_mismatch'),
    ]);
    const winner = results.findIndex(({ outcome }) => outcome);
    expect(folder.read(GAP)).toContain(`Round ${round} by ${winner}.`);
    ({ revision } = results[winner]);
  }
}, 300_000);
