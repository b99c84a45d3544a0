import { changeConcept, recordSign } from '../../engine/learning/concepts/record';
import { recordStickingPoint } from '../../engine/learning/concepts/sticking-points';
import { importBib } from '../../engine/learning/literature/import';
import { addNotation } from '../../engine/learning/notation';
import { addPassage } from '../../engine/learning/review/enrol';
import { giveFeedback } from '../../engine/store/feedback';
import { remember } from '../../engine/store/remember';
import { captureRows, talk } from './conversations.js';
import { open, RECORDS } from './vault.js';

export const NOTE = '分析/一致收敛.md';
const BIB = '@book{陶2008, title={陶哲轩实分析}, author={{陶哲轩}}, year=2008}\n';

/** A week's work with something in every tab. It is all Chinese, so any English in the panel is the product's. */
export async function studyAWeek(folder) {
  folder.write(NOTE, '# 一致收敛\n\n一致收敛保证 $\\lim_n \\int f_n = \\int f$，可以交换极限与积分。\n');
  folder.write('文献.bib', `${BIB}@misc{坏, title}\n`);
  const vault = await open(folder, { now: Date.now });
  const keep = (type, title, text, more, actor = 'user') =>
    remember(vault, { type, title, text, source: [NOTE], ...more }, actor);
  await captureRows(
    vault,
    talk(
      '周一',
      '2026-12-14T12:00:00Z',
      '怎么交换极限与积分？',
      '先看是否一致收敛。',
      '我们就用控制收敛定理，因为它不要求一致收敛。我还是不明白控制函数怎么找。',
    ),
  );
  await keep(
    'fact',
    '交换极限与积分，先找控制函数',
    '若 $f_n \\to f$ 且 $|f_n| \\le g$，则 $\\int f_n \\to \\int f$。\n\n$$\\left|\\int f_n - \\int f\\right| \\le \\int_{|x| \\le R} |f_n - f| + \\int_{|x| > R} |f_n| + \\int_{|x| > R} |f| \\le \\varepsilon + 2\\int_{|x| > R} g$$',
  );
  const { path } = await keep('fact', '逐点收敛保持连续', '连续函数列的极限总是连续的。');
  await giveFeedback(vault, path, 'wrong');
  await keep('strategy', '截断后再交换极限', '先在有界区间上交换极限与积分，再估计尾部。', {
    moves: ['截断', '估计尾部'],
  });
  await keep('memo', '一致可积能代替控制函数吗', '查一下维塔利定理。');
  await keep('preference', '先看例子', '先给例子，再给一般结论。', {}, 'model');
  await keep('theorem', '法图引理', '非负函数列下极限的积分不超过积分的下极限。', {}, 'model');
  await addPassage(vault, {
    title: '一致收敛的定义是什么？',
    text: '$\\sup_x |f_n(x) - f(x)| \\to 0$',
    source: [NOTE],
  });
  await changeConcept(vault, { concept: '控制收敛定理', needs: ['可测函数', '一致收敛'] }, 'user');
  await recordSign(vault, '可测函数', 'unsure', 'user');
  await recordStickingPoint(vault, { title: '控制函数为什么必须可积？', concept: '控制收敛定理' }, 'user');
  await importBib(vault, '文献.bib', Buffer.from(BIB));
  await addNotation(vault, { symbol: '$\\mu$', meaning: '测度' });
  await addNotation(vault, { symbol: '$\\rightrightarrows$', meaning: '一致收敛' });
  folder.write(`${RECORDS}/乱码.md`, Buffer.from([0xff, 0]));
  return folder;
}
