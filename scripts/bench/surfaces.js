/** Each feature through each interface, on a small vault and a large one. The worst gaps come first. */
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { groupBy } from '../../engine/group-by';
import { dataFolder, leaveHome, scratchFolder } from './data';
import { printRow, quantile } from './measures';
import { cli, mcp } from './surfaces-commands';
import { desktop } from './surfaces-desktop';
import { panel } from './surfaces-panel';
import { makeVault } from './surfaces-vault';

const SURFACES = { cli, mcp, desktop, panel };
const TARGETS_MS = { cli: 1000, mcp: 1000, desktop: 100, panel: 100, palette: 100 };
const SIZES = ['small', 'large'];

const someOf = (flag, choices) => new Option(`${flag} <names...>`).choices(choices).default(choices);
const program = new Command('bench:surfaces')
  .argument('[data]')
  .addOption(someOf('--vaults', SIZES))
  .addOption(someOf('--surfaces', Object.keys(SURFACES)))
  .option(
    '--features <names...>',
    'such as recall, review or card (remember, correct, feedback, undo, forget, erase)',
  )
  .option('--rounds <count>', 'how often each action is timed', Number, 3)
  .option('--keep <folder>', 'make the vaults here, or use those of an earlier run')
  .parse();
const options = program.opts();
const data = dataFolder(program.args[0]);
const scratch = resolve(options.keep ?? scratchFolder());
mkdirSync(join(scratch, 'home'), { recursive: true });
leaveHome(join(scratch, 'home'));

const tell = (doing) => console.error(`${Math.round(performance.now() / 1000)} s: ${doing}`);

async function vaultOf(size) {
  const [folder, mark] = [join(scratch, size), join(scratch, `${size}.made`)];
  if (existsSync(mark)) return folder;
  tell(`making the ${size} vault`);
  await makeVault(folder, data, size);
  writeFileSync(mark, '');
  return folder;
}

const samples = [];

async function measure(size, name) {
  const folder = await vaultOf(size);
  tell(`${name}, ${size} vault`);
  const { features, close } = await SURFACES[name](folder);
  const record = (named, sample) => {
    const [, surface = name, action] = /^(?:(palette) )?(.*)/.exec(named);
    samples.push({ size, surface, action, ...sample, ownMs: sample.ms - (sample.bridgeMs ?? 0) });
  };
  for (const [feature, run] of Object.entries(features)) {
    if (options.features?.includes(feature) === false) continue;
    try {
      for (let number = 0; number < options.rounds; number++) await run({ number, record });
    } catch (error) {
      tell(`${feature} FAILED: ${error.message}`);
      process.exitCode = 1;
    }
  }
  await close?.();
}

function rowOf(own) {
  const [{ action, surface }] = own;
  const figure = (size, key, share = 0.5) => {
    const values = own.flatMap((sample) =>
      sample.size === size && sample[key] !== undefined ? sample[key] : [],
    );
    return values.length > 0 ? Math.round(quantile(values, share)) : '';
  };
  const gap = (figure('large', 'ownMs') || figure('small', 'ownMs')) / TARGETS_MS[surface];
  const large = [
    ['ownMs'],
    ['ownMs', 1],
    ['signMs'],
    ['bridgeMs'],
    ['fileCalls'],
    ['cpuMs'],
    ['longestMs', 1],
  ].map((how) => figure('large', ...how));
  return [gap.toFixed(2), action, surface, figure('small', 'ownMs'), ...large];
}

for (const size of options.vaults) for (const name of options.surfaces) await measure(size, name);
tell('done');
if (samples.length === 0) throw new Error('Nothing was timed. Check the names given to --features.');
const HEAD = [
  'Of target',
  'Action',
  'Through',
  'Small, ms',
  'Large, ms',
  'Slowest',
  'First sign',
  'Bridge',
  'File calls',
  'CPU',
  'Longest task',
];
const rows = [...groupBy(samples, ({ surface, action }) => `${surface} ${action}`).values()].map(rowOf);
for (const row of [HEAD, HEAD.map(() => '---'), ...rows.sort((a, b) => b[0] - a[0])]) printRow(...row);
