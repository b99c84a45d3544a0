import type { playbookEn } from './playbook-en';

const past = { worked: '奏效', failed: '失败', inapplicable: '不适用' };

export const playbookZh: typeof playbookEn = {
  label: '招法',
  command: '建议解题思路',
  problem: '题目',
  placeholder: '描述或粘贴一道题…',
  empty: '还没有策略。描述一道题并记下试过的方法：奏效三次的方法会被提议为策略。',
  strategies: (count) => `${count} 条策略`,
  none: '没有适合这道题的策略。试着说出难点所在，或记下自己的方法。',
  weak: '这些策略与题目重合很少，未必合适。',
  exhausted: '没有其他适合这道题的策略了。试试自己的方法。',
  ruledOut: '已排除',
  next: '下一步试这个',
  outcomes: past,
  here: (outcome, isReported) => `${isReported ? '助手称' : ''}在本题${past[outcome]}`,
  tally: (outcome, count) => `${past[outcome]} ${count} 次`,
  reported: (tallies) => `助手报告：${tallies.join('、')}`,
  untried: '还没试过',
  matched: '契合之处',
  rescues: '曾在这些方法失败后奏效',
  alongside: '常搭配',
  followedBy: '它失败后，这些方法奏效',
  prefer: '宜',
  avoid: '忌',
  ownMove: '自己的方法',
  ownPlaceholder: '例如：分部求和',
  recorded: (title, outcome) => `已记录：“${title}”${past[outcome]}。`,
  effects: {
    promote: '它已转为正式策略。',
    demote: '它屡次失败，已退回待验证。',
    cite: '卡片注明来源后即可转为正式策略。',
  },
  proposed: '它已奏效三次，已作为策略放入“待确认”。',
  nextIs: (title) => `下一步试试“${title}”。`,
};
