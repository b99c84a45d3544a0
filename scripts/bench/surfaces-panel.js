/** Each feature through the panel and the palette, in Chromium, with real clicks and keys. */
import { Vault } from '../../engine/vault';
import { AdapterFiles } from '../../src/plugin/adapter-files';
import { closeBrowser } from '../../test/host/launch.js';
import { StrictAdapter } from '../../test/host/strict-adapter.js';
import { startModelServer } from '../../test/support/model-server.js';
import { DEVICE, launchWithModel } from './launch';
import { startStopwatch } from './stopwatch';
import { newFact, QUESTIONS } from './surfaces-round';
import { SAMPLE_NOTE } from './surfaces-vault';

const TABS = ['memory', 'chat', 'learn', 'inbox', 'timeline', 'health'];
const SECTIONS = ['review', 'concepts', 'playbook', 'sources', 'ideas', 'notation'];
const tab = (name) => `.lemma-tabs > :nth-child(${TABS.indexOf(name) + 1})`;
const section = (name) => `.lemma-sections > :nth-child(${SECTIONS.indexOf(name) + 1})`;
const icon = (name) => `button:has(.lucide-${name})`;
const SEARCH = '.lemma-search input';
const MESSAGE = '.lemma-composer textarea';
const SUBMIT = '.lemma-form .mod-cta';
const UNDO = '.lemma-report > button:text-is("Undo")';
const [{ query: PROBLEM }] = QUESTIONS;

/** Each timed step takes its name, what to act on, and the selector and text of its answer. */
function stepsOf(host, stopwatch, record) {
  const { page } = host;
  const shown = (selector) => page.locator(selector).filter({ visible: true }).first();
  const timed = async (action, input, [selector, text, not]) =>
    record(action, await stopwatch.time(input, { selector, text, not }));
  return {
    shown,
    /** Off the clock. */
    async go(...selectors) {
      for (const selector of selectors) await shown(selector).click();
      await stopwatch.rest();
    },
    async fill(selector, text) {
      await shown(selector).fill(text);
      await stopwatch.rest();
    },
    async click(action, selector, ...answer) {
      await shown(selector).hover();
      await timed(action, () => page.mouse.down().then(() => page.mouse.up()), answer);
    },
    /** As one input, which asks what the last key of `text` would. */
    async type(action, selector, text, ...answer) {
      await shown(selector).focus();
      await timed(action, () => page.keyboard.insertText(text), answer);
    },
    press: (action, key, ...answer) => timed(action, () => page.keyboard.press(key), answer),
    command: (id, ...answer) =>
      timed(
        `palette ${id}`,
        () => page.evaluate(`dispatchEvent(new Event('command')); host.runCommand('${id}')`),
        answer,
      ),
  };
}

const said = (text) => ['.lemma-report:not(.is-error)', text];

const FEATURES = {
  async recall({ type, fill, command }, { number, host }) {
    const { query, finds } = QUESTIONS[number % QUESTIONS.length];
    await type('recall: the first key', SEARCH, 'mcs'[number % 3], '.lemma-list-bar', 'match');
    await fill(SEARCH, '');
    await type('recall', SEARCH, query, `.lemma-item[data-path*="${finds}"] mark`);
    await fill(SEARCH, '');
    await host.openNote(SAMPLE_NOTE, query);
    await command('recall-selection', `.lemma-item[data-path*="${finds}"] mark`);
  },
  async browse({ click, fill, go }) {
    // A new query takes the list back to its first page.
    for (const query of ['markov', '']) await fill(SEARCH, query);
    await click('browse: more', '.lemma-more', '.lemma-scroll > .lemma-item:nth-of-type(21)');
    await go(tab('timeline'));
    await click('browse', tab('memory'), '.lemma-item');
  },
  async show({ click, go }) {
    await click(
      'show',
      '.lemma-item:has([data-kind=record]) .lemma-title a',
      '.lemma-reader .lemma-markdown p',
    );
    await click(
      'show: history',
      '.lemma-reader summary:has-text("History")',
      '.lemma-reader details[open] > :not(summary, .lemma-loading)',
    );
    await go(icon('arrow-left'));
  },
  async resume({ click, go }) {
    await click('resume', '.lemma-continue .lemma-title a', '.lemma-reader .lemma-markdown p');
    await go(icon('arrow-left'));
  },
  timeline: ({ click }) => click('timeline', tab('timeline'), '.lemma-day'),
  async strategy({ click, type, fill, go, command }, { host }) {
    await go(tab('learn'), section('review'));
    await click('strategy: all', section('playbook'), '.lemma-strategy');
    await type('strategy', '.lemma-problem textarea', PROBLEM, '.lemma-strategy .is-right');
    await click('attempt', '.lemma-strategy .is-right', ...said('Recorded'));
    await go(UNDO, tab('memory'));
    await host.openNote(SAMPLE_NOTE, PROBLEM);
    await command('suggest-approach', '.lemma-strategy .is-right');
    await fill('.lemma-problem textarea', '');
  },
  async audit({ click, go, command }) {
    await click('audit', tab('health'), '.lemma-verdict');
    await go(tab('memory'));
    await command('audit', '.lemma-verdict');
  },
  async review({ click, press, go, command, shown }) {
    const question = '.lemma-review-question:has(p)';
    await command('review', question);
    await go(tab('memory'));
    await click('review', tab('learn'), question);
    const asked = await shown(question).textContent();
    await press('review: the answer', 'Space', '.lemma-review-answer p');
    await press('review: grade', '3', question, '', asked);
    await go(UNDO);
  },
  async concepts({ click, go }) {
    await go(tab('learn'), section('review'));
    await click('concepts', section('concepts'), '.lemma-chip');
    await click('concepts: mark', '.lemma-concept button:text-is("I understand")', ...said('Noted'));
    await go(UNDO);
  },
  async sources({ click, type, go }) {
    await go(tab('learn'), section('review'));
    await click('sources', section('sources'), '.lemma-citekey');
    await type(
      'sources: filter',
      SEARCH,
      'paper_3 author3',
      '.lemma-item:first-of-type .lemma-citekey',
      'paper_3',
    );
  },
  async ideas({ click, go }) {
    await go(tab('learn'), section('review'));
    await click('ideas', section('ideas'), '.lemma-item[data-path*="/inbox/"]');
    await click('ideas: move', '.lemma-item .lemma-actions button', '.lemma-report:not(.is-error)');
    await go(UNDO);
  },
  async notation({ click, go, fill }) {
    await go(tab('learn'), section('review'));
    await click('notation', section('notation'), '.lemma-convention mjx-container');
    await go(icon('plus'));
    await fill('.lemma-form input:first-of-type', '\\Xi');
    await fill('.lemma-form input:last-of-type', 'a stack');
    await click('notation: add', SUBMIT, '.lemma-report:not(.is-error)');
    await go(UNDO);
  },
  async proposals({ click, go }) {
    await click('proposals', tab('inbox'), '.lemma-proposal');
    await click('proposals: accept', '.lemma-proposal .mod-cta:enabled', ...said('Accepted'));
    await go(UNDO);
  },
  async chat({ click, type, fill, command, go }) {
    await command('chat', MESSAGE);
    await go(tab('memory'));
    await click('chat: open', tab('chat'), MESSAGE);
    await type('chat: a key', MESSAGE, 'W', '.lemma-composer .mod-cta:enabled');
    for (const [action, typed] of [
      ['chat: @', '@'],
      ['chat: @name', '@markov chains'],
      ['chat: @name, misspelt', '@markof chains'],
    ]) {
      await fill(MESSAGE, '');
      await type(action, MESSAGE, typed, '.lemma-mentions', typed === '@' ? '' : 'Markov chains');
    }
    await fill(MESSAGE, '');
  },
  async brief({ click, press, fill, go }, { model }) {
    await go(tab('chat'), icon('square-pen'));
    await fill(MESSAGE, PROBLEM);
    model.says('Try a coupling.');
    await press('brief, and a scripted reply', 'Enter', '.lemma-reply .lemma-markdown p', 'Try a coupling.');
    if (!JSON.stringify(model.requests.at(-1)).includes('rec-spectral-gap'))
      throw new Error('No briefing was sent.');
    await click('chat: earlier chats', icon('history'), '.lemma-saved-chat');
  },
  async backup({ click, command, go, shown }, { host }) {
    await command('backups', '.lemma-backups .mod-cta');
    await click('backup', '.lemma-backups .mod-cta', '.lemma-backups', 'Backed up');
    await shown('.lemma-backups').press('Escape');
    await host.page.evaluate(
      `app.vault.adapter.rmdir(app.vault.getFiles().find((file) => file.extension === 'zip').parent.path, true)`,
    );
    await go();
  },
  async card({ click, fill, go, command }, { host }) {
    const { title, text } = newFact();
    const menuItem = (name) => `.menu-item:has(.lucide-${name})`;
    await host.openNote(SAMPLE_NOTE, text);
    await command('remember-selection', '.lemma-form textarea');
    await fill('.lemma-form input', title);
    await click('remember', SUBMIT, ...said('Remembered'));
    await fill(SEARCH, text);
    const isRight = (value) => [`.lemma-item:first-of-type:has(.is-right[aria-pressed=${value}])`, title];
    await click('feedback', '.is-right', ...isRight(true));
    await click('undo', UNDO, ...isRight(false));
    await go('.is-right');
    await command('undo', ...isRight(false));
    await go('.lemma-item .lemma-title a', icon('pencil'));
    await fill('.lemma-editor > textarea', `# ${title}\n\n${text} Twice.\n`);
    await click('correct', '.lemma-editor .mod-cta', '.lemma-reader .lemma-markdown p', 'Twice');
    await go(icon('ellipsis'));
    await click('forget', menuItem('archive'), '.lemma-reader .lemma-facts', 'Archived');
    await go(icon('ellipsis'));
    await click('erase: preview', menuItem('trash-2'), '.lemma-forget dd', title);
    await click('erase', '.lemma-forget .mod-warning', ...said('Erased'));
  },
};

/** The cache that the page would make, without a trip across the bridge for each file. */
async function indexAhead(folder) {
  const files = new AdapterFiles(new StrictAdapter(folder), () => undefined);
  const vault = await Vault.open({ files, device: DEVICE, now: Date.now, breathe: () => undefined });
  await vault.sweep();
  await vault.saveIndex();
}

export async function panel(vault) {
  await indexAhead(vault);
  const model = await startModelServer();
  const host = await launchWithModel(vault, model);
  const { page } = host;
  const stopwatch = await startStopwatch(page);
  await page.evaluate('plugin.memory.ready().then(() => undefined)');
  // Loading the maths engine is the app's work, and is done once.
  await page.evaluate('obsidian.loadMathJax()');
  await host.enableByUser();
  await page.waitForSelector(SEARCH);

  const fromTheStart = (feature) => async (round) => {
    await page.evaluate(
      `plugin.memory.show(null); plugin.memory.request = { query: '' }; plugin.memory.announce()`,
    );
    await stopwatch.rest();
    await feature(stepsOf(host, stopwatch, round.record), { ...round, host, model });
    if (host.errors.length > 0) throw new Error(host.errors.splice(0).join('\n'));
  };
  return {
    features: Object.fromEntries(Object.entries(FEATURES).map(([name, run]) => [name, fromTheStart(run)])),
    async close() {
      await host.close();
      model.close();
      await closeBrowser();
    },
  };
}
