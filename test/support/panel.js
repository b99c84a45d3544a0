import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { afterAll, expect, onTestFinished } from 'vitest';
import { closeBrowser, launchObsidian } from '../host/launch.js';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

afterAll(closeBrowser);

export const soon = (read) => expect.poll(read, { timeout: 10_000 });

/** The built plugin on `folder`, with its panel open. Any page error or outside request fails the test. */
export async function openPanel(folder, options) {
  const host = await launchObsidian({ vault: folder.root, data: { welcomed: true }, ...options });
  onTestFinished(async () => {
    await host.close();
    expect([host.errors, host.requests]).toEqual([[], []]);
  });
  await host.enableByUser();
  const { page } = host;
  await page.waitForSelector('.lemma-search input');
  return {
    ...host,
    search: (query) => page.fill('.lemma-search input', query),
    paths: () => page.$$eval('.lemma-item', (items) => items.map((item) => item.dataset.path)),
    row: (path) => page.locator(`.lemma-item[data-path="${path}"]`),
    press: (name, within = page) => within.getByRole('button', { name, exact: true }).click(),
    choose: (name) => page.locator('.menu-item', { hasText: name }).click(),
    report: () => page.locator('.lemma-report').textContent(),
    overflows: () => page.evaluate(overflows),
    /** Accessibility faults, and anything wider than its place. */
    async faults() {
      if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE);
      const violations = await page.evaluate(async () => {
        // Colours come from the user's theme, and the tags of a formula from Obsidian.
        const { violations } = await window.axe.run(
          { include: '.lemma-panel', exclude: '.lemma-math' },
          { rules: { 'color-contrast': { enabled: false } }, resultTypes: ['violations'] },
        );
        return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
      });
      return [...violations, ...(await page.evaluate(overflows))];
    },
  };
}

function overflows() {
  return [
    ...document.querySelectorAll(
      '.lemma-panel, .lemma-panel :is(.lemma-scroll, .lemma-item, [role=tablist], button)',
    ),
  ]
    .filter((box) => box.scrollWidth > box.clientWidth)
    .map((box) => `${box.className} overflows: ${box.textContent.slice(0, 40)}`);
}
