import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ACTIVE, hostileMarkdown } from '../support/hostile-markdown.js';
import { openPanel, soon } from '../support/panel.js';
import { card, folderWith, RECORDS } from '../support/vault.js';

const RICH = String.raw`A **bold _nested_ claim**, a ==marked $x^2$ term==, ~~an error~~, **（加粗）** 和un*believ*able.
Next line: https://example.invalid/a_b_c and [[Limits|a limit]].

> [!theorem] Bound for \(n > 1\)
> $$\sum_{k=1}^n k \le n^2$$

> [!proof]-
> By induction.

| Name | Value |
| :-- | --: |
| $|x|$ | ${'`a`'} |

3. Third
   - Inner
4. Fourth

- [x] Done
- [ ] To do

~~~js
const half = (n) => n / 2; // <b>
~~~`;

async function read(body, { before, ...options } = {}) {
  const folder = folderWith({ [`${RECORDS}/a.md`]: card('Card', body), 'Limits.md': 'Text.' });
  const panel = await openPanel(folder, options);
  if (before) await panel.page.evaluate(before);
  await panel.page.click('.lemma-title a');
  const shown = panel.page.locator('.lemma-reader .lemma-markdown');
  return { ...panel, folder, shown, texts: (selector) => shown.locator(selector).allTextContents() };
}

it('has Obsidian draw emphasis, callouts, tables, lists and coloured code', async () => {
  const { page, shown, texts, ...panel } = await read(RICH);
  await soon(() => texts('pre .token.keyword')).toEqual(['const']);
  await soon(() => shown.locator('mjx-container').count()).toBe(4);
  expect(await shown.locator('p').first().innerText()).toMatch(
    /^A bold nested claim, a marked [^]* term, an error, （加粗） 和unbelievable\.\nNext line: \S+ and a limit\.$/,
  );
  expect(await texts('strong, em, s')).toEqual([
    'bold nested claim',
    'nested',
    'an error',
    '（加粗）',
    'believ',
  ]);
  expect(await texts('.callout-title')).toEqual([
    expect.stringContaining('Bound for'),
    expect.stringContaining('Proof'),
  ]);
  for (const selector of [
    'mark .lemma-math',
    '[data-callout=theorem] .callout-content .is-display',
    'td[style*=right] code',
    'td .lemma-math',
    'ol[start="3"] > li > ul > li',
    'input:checked:disabled',
    'a.external-link[href="https://example.invalid/a_b_c"]',
    ':scope > pre',
  ])
    expect(await shown.locator(selector).count(), selector).toBe(1);
  expect(await texts('pre')).toEqual(['const half = (n) => n / 2; // <b>\n']);
  expect(await shown.getByText('By induction.').isVisible()).toBe(false);
  await shown.getByText('Proof').click();
  await shown.getByText('By induction.').waitFor();
  expect(await panel.faults()).toEqual([]);
  await panel.screenshot('markdown');
  const loaded = () => page.evaluate(() => window.liveComponents.size);
  const before = await loaded();
  await shown.getByText('a limit').press('Enter');
  await soon(panel.openedFiles).toMatchObject([{ path: 'Limits.md' }]);
  const withNote = await loaded();
  await panel.press('Back');
  expect([before, await loaded()]).toEqual([1, withNote - 1]);
});

it('lets no processor fire and nothing load, whatever the text', async () => {
  const { page, folder, shown, requests } = await read('Start.');
  const fired = () =>
    page.evaluate(() => window.executedBlocks.length).then((count) => count + requests.length);
  const samples = [...ACTIVE, ...fc.sample(hostileMarkdown, { seed: 2, numRuns: 64 })];
  for (const [at, sample] of samples.entries()) {
    // A file with a null byte is not read as text.
    folder.write(`${RECORDS}/a.md`, card('Card', `Sample ${at}.\n\n${sample.replaceAll('\0', '')}`));
    await page.evaluate(() => window.plugin.memory.sweep());
    await shown.getByText(`Sample ${at}.`).waitFor();
    expect(await fired(), sample).toBe(0);
    const drawn = await shown.evaluateAll((all) => ({
      active: all.flatMap((one) => [...one.querySelectorAll('[src], [onclick], [href]:not([href^=http])')])
        .length,
      text: all.map((one) => one.textContent).join(''),
    }));
    expect([drawn.active, !sample.includes('zq') && drawn.text.includes('zq')], sample).toEqual([0, false]);
  }

  // The same texts do fire when the renderer is given them as they are.
  for (const sample of ACTIVE) {
    const before = await fired();
    await page.evaluate(
      (text) => window.obsidian.MarkdownRenderer.render(window.app, text, createDiv(), '', window.plugin),
      sample,
    );
    await soon(fired).toBeGreaterThan(before);
  }
  await page.waitForLoadState('networkidle');
  requests.length = 0;
}, 180_000);

it.each([
  ['throws', () => void window.postProcessors.add(() => Promise.reject(new Error('Broken')))],
  [
    'takes a block away',
    () => void window.postProcessors.add((element) => element.querySelector('ul').remove()),
  ],
])('shows all the content when a processor %s', async (_, before) => {
  const { shown } = await read('First.\n\n- Second.', { before });
  await soon(() => shown.textContent()).toMatch(/First\.\s*Second\./);
});
