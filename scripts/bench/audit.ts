/** Times the audit of 10,000 generated cards, of which one in fifty has a fault. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { audit } from '../../engine/audit/audit';
import { openVault } from '../../src/cli/open-vault';
import { leaveHome, scratchFolder } from './data';
import { lemma, printTimesHead, time } from './timing';

const CARDS = 10_000;
const OPERATORS = ['algebra', 'analysis', 'probability', 'topology'];
const folder = scratchFolder();
const records = join(folder, '.deepseek/memory/records');
leaveHome();

let seed = 1;
/** From a vocabulary of 2,000, the first of which are much the commonest. */
function words(count: number, between = ' '): string {
  const next = (): number => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  return Array.from({ length: count }, () => `w${Math.floor(next() ** 3 * 2000).toString(36)}`).join(between);
}

function cardText(number: number): string {
  return `---
type: fact
updated: 2026-01-01
source: '[[${number % 100 === 1 ? 'Gone' : 'Notes'}]]'
depends_on: [${number > 0 ? `'[[rec-${number >> 1}]]'` : ''}]
hook:
  operator: ${OPERATORS[number % OPERATORS.length]}
  pattern: ${words(3, '_')}
  techniques: [${words(3, ', ')}]
---
${number % 100 === 2 ? 'uses: 0\n' : ''}
# ${words(5)}

${words(40)} $\\sum_{n \\le ${number}} a_n$. 一致收敛时可以交换极限与积分。
`;
}

mkdirSync(records, { recursive: true });
writeFileSync(join(folder, 'Notes.md'), '# Notes\n');
const numbers = [...Array(CARDS).keys()];
for (const number of numbers) writeFileSync(join(records, `rec-${number}.md`), cardText(number));
writeFileSync(
  join(records, 'index.md'),
  numbers.map((number) => `- [[rec-${number}|Record ${number}]]\n`).join(''),
);

lemma(folder, 'audit');
printTimesHead();
await time('lemma audit, with the index cached', 3, () => lemma(folder, 'audit'));

const vault = await openVault(folder);
await audit(vault);
let [last, longest] = [0, 0];
vault.host.breathe = () => {
  longest = Math.max(longest, performance.now() - last);
  last = performance.now();
  return undefined;
};
await time('again in an open vault', 3, async () => {
  last = performance.now();
  await audit(vault);
  await vault.host.breathe();
});
console.log(`longest stretch without yielding: ${longest.toFixed(0)} ms`);
