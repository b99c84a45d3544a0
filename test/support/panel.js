import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { afterAll, expect, onTestFinished } from 'vitest';
import { closeBrowser, launchObsidian } from '../host/launch.js';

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
    /** Accessibility faults, and anything wider than the sidebar. */
    async faults() {
      await page.evaluate(
        readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'),
      );
      return page.evaluate(async () => {
        // Colours come from the user's theme, and the tags of a formula from Obsidian.
        const { violations } = await window.axe.run(
          { include: '.lemma-panel', exclude: '.lemma-math' },
          { rules: { 'color-contrast': { enabled: false } } },
        );
        const wide = [...document.querySelectorAll('.lemma-panel, .lemma-scroll')].filter(
          (box) => box.scrollWidth > box.clientWidth,
        );
        return [
          ...violations.map((violation) => violation.id),
          ...wide.map((box) => `${box.className} overflows`),
        ];
      });
    },
  };
}
