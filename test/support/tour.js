import { KEY } from './chat.js';
import { calls } from './model-server.js';
import { openPanel } from './panel.js';
import { NOTE } from './student.js';

export const SIZES = [{ width: 330, isPhone: true }, { width: 700 }, { width: 400 }, { width: 300 }];
const TABS = ['memory', 'chat', 'learn', 'inbox', 'timeline', 'health'];
const SECTIONS = ['review', 'concepts', 'playbook', 'sources', 'ideas', 'notation'];

/** The panel, its chat pointed at `model`, and ways about it that hold in either language. */
export async function openForTour(folder, model, { hasKey = true, ...options } = {}) {
  const chat = { profiles: { deepseek: { baseUrl: model.origin, secret: 'key' } } };
  const panel = await openPanel(folder, {
    servers: [model.origin],
    device: {
      storage: { 'vault-lemma-memory-chat': JSON.stringify(chat) },
      secrets: hasKey ? { key: KEY } : {},
    },
    ...options,
  });
  const shown = (selector) =>
    panel.page.locator(`.lemma-panel ${selector}`).filter({ visible: true }).first();
  const use = (selector) => shown(selector)[options.hasTouch ? 'tap' : 'click']();
  return {
    ...panel,
    shown,
    use,
    tab: (name) => use(`.lemma-tabs > :nth-child(${TABS.indexOf(name) + 1})`),
    section: (name) => use(`.lemma-sections > :nth-child(${SECTIONS.indexOf(name) + 1})`),
    icon: (name) => use(`button:has(.lucide-${name})`),
    /** Waits for `selector`, and for all that is being loaded. */
    async see(selector) {
      await shown(selector).waitFor();
      await shown('.lemma-loading').waitFor({ state: 'detached' });
    },
  };
}

/** Yields the name of each stop of a first visit, once it is on screen. */
export async function* firstVisit({ tab, section, see }) {
  await see('.lemma-prompt');
  yield 'empty memory';
  await tab('chat');
  await see('.lemma-connect');
  yield 'empty chat';
  await tab('learn');
  for (const name of SECTIONS) {
    await section(name);
    await see('.lemma-empty');
    yield `empty ${name}`;
  }
  for (const name of ['inbox', 'timeline', 'health']) {
    await tab(name);
    await see(name === 'health' ? '.lemma-verdict' : '.lemma-empty');
    yield `empty ${name}`;
  }
}

/** The same for a vault that `studyAWeek` has filled. */
export async function* laterVisit(panel, model, question = '交换极限与积分') {
  const { page, tab, section, see, use, icon, shown } = panel;
  const escape = () => page.keyboard.press('Escape');
  await panel.openNote(NOTE);
  await see('.lemma-continue');
  await use('.lemma-thread summary');
  yield 'memory';
  await icon('plus');
  await icon('sliders-horizontal');
  yield 'new memory';
  await icon('sliders-horizontal');
  await use('.lemma-form button:not(.mod-cta)');
  await panel.search(question);
  await see('.lemma-snippet mark');
  yield 'recall';
  await use('.lemma-item:has([data-kind=record]) .lemma-title a');
  await use('.lemma-reader .lemma-fold summary');
  await see('.lemma-reader .lemma-markdown p');
  yield 'reader';
  await icon('pencil');
  yield 'editor';
  await use('.lemma-editor .lemma-buttons button:not(.mod-cta)');
  await icon('ellipsis');
  await page.locator('.menu-item:has(.lucide-trash-2)').click();
  await see('.lemma-forget .lemma-details');
  yield 'erase';
  await escape();
  await escape();

  await tab('chat');
  model.says(
    calls('note_read', { path: '没有这篇.md' }),
    calls('note_recall', { query: question }, { reasoning: '先查一下。' }),
    calls('note_create', { path: '控制函数.md', content: '先找可积的控制函数。' }),
    '先找控制函数，见 [[一致收敛]]：\n\n$$\\int f_n \\to \\int f$$',
    { status: 402, error: '余额不足' },
  );
  const ask = async (text) => {
    await shown('.lemma-composer textarea').fill(text);
    await page.keyboard.press('Enter');
  };
  await ask(question);
  await see('.lemma-approval');
  yield 'approval';
  await use('.lemma-approval button');
  await see('.lemma-used a');
  yield 'chat';
  await ask('为什么？');
  await see('.lemma-reply .is-error button');
  yield 'failed reply';
  await icon('history');
  await see('.lemma-saved-chat');
  yield 'earlier chats';

  await tab('learn');
  await use('.lemma-grades button');
  await see('.lemma-grades small');
  yield 'review';
  await section('concepts');
  await see('.lemma-concept');
  yield 'concepts';
  await section('playbook');
  await shown('.lemma-problem textarea').fill(question);
  await see('.lemma-own-move');
  yield 'playbook';
  await panel.runCommand('import-bib');
  await use('a:text("文献.bib")');
  await see('.lemma-note.is-warning');
  yield 'sources';
  await section('ideas');
  await see('.lemma-item');
  yield 'ideas';
  await section('notation');
  await icon('plus');
  await see('.lemma-convention');
  yield 'notation';
  await tab('inbox');
  await see('.lemma-proposal');
  yield 'inbox';
  await tab('timeline');
  await see('.lemma-day');
  yield 'timeline';
  await tab('health');
  await use('.lemma-step [aria-expanded]');
  await use('.lemma-note.is-warning summary');
  yield 'health';
  await use('.lemma-fold:nth-last-child(2) > summary');
  await use('.lemma-fold:last-child > summary');
  await see('.lemma-fold:last-child .lemma-fold');
  yield 'figures and diagnostics';
}
