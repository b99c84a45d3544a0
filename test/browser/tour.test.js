import { expect, it } from 'vitest';
import { modelServer } from '../support/chat.js';
import { studyAWeek } from '../support/student.js';
import { firstVisit, laterVisit, openForTour, SIZES } from '../support/tour.js';
import { folderWith } from '../support/vault.js';

/** Latin words in the panel's text and labels, less formulas, file contents and paths. */
function latinWords() {
  const panel = document.querySelector('.lemma-panel').cloneNode(true);
  for (const quoted of panel.querySelectorAll('.lemma-math, .lemma-diff, textarea *')) quoted.remove();
  const labels = [...panel.querySelectorAll('*')].flatMap((element) =>
    ['aria-label', 'placeholder'].map((name) => element.getAttribute(name)),
  );
  for (const element of panel.querySelectorAll('*')) element.append(' ');
  return (
    [panel.textContent, ...labels]
      .join(' ')
      .replace(/\.deepseek\S*|\\[a-z]+/g, '')
      .match(/[a-z]{3,}/gi) ?? []
  );
}

const NAMES =
  /^(?:API|Anki|bib|BibTeX|Copilot|DeepSeek|flash|Git|Google|JabRef|Markdown|Obsidian|Sync|Token|UTF|Zotero)$/i;

async function faultsOn(stops, panel, language) {
  const faults = [];
  for await (const stop of stops) {
    const note = (where, found) => faults.push(...found.map((fault) => `${stop}, ${where}: ${fault}`));
    for (const size of SIZES) {
      await panel.resize(size);
      note(`${size.width} px`, await panel.overflows());
    }
    note('axe', await panel.faults());
    if (language === 'zh')
      note(
        'English',
        (await panel.page.evaluate(latinWords)).filter((word) => !NAMES.test(word)),
      );
    await panel.screenshot(`tour-${language}-${stop.replaceAll(' ', '-')}`);
  }
  return faults;
}

it.each([
  ['en', 'light'],
  ['zh', 'dark'],
])('has a sound empty state in every tab and section, in %s', async (language, theme) => {
  const panel = await openForTour(folderWith(), await modelServer(), {
    language,
    theme,
    hasKey: false,
    data: null,
  });
  expect(await faultsOn(firstVisit(panel), panel, language)).toEqual([]);
});

it.each([
  ['en', 'dark', true],
  ['zh', 'light', false],
])(
  'is sound in every tab and section after a week of study, in %s',
  { timeout: 180_000 },
  async (language, theme, hasTouch) => {
    const model = await modelServer();
    const panel = await openForTour(await studyAWeek(folderWith()), model, { language, theme, hasTouch });
    expect(await faultsOn(laterVisit(panel, model), panel, language)).toEqual([]);
  },
);
