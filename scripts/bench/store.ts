/** Times capture through the built `lemma`, and changes among 1,000 cards through the engine. */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { brief } from '../../engine/briefing/brief';
import { forget } from '../../engine/erasure/forget';
import { decompressLog } from '../../engine/sessions/readers/zstd';
import { resume } from '../../engine/sessions/resume';
import { giveFeedback } from '../../engine/store/feedback';
import { remember } from '../../engine/store/remember';
import { openVault } from '../../src/cli/open-vault';
import { DSH_NAMING } from '../../src/node/log-projects';
import { dataFolder, itemsOf, leaveHome, scratchFolder } from './data';
import { lemma, printTimesHead, time } from './timing';

const COUNT = 1000;
const SAMPLES = 40;
const data = dataFolder(process.argv[2]);

/** One frame of stored blocks for each row group, as dsh appends them. */
function zstdFrame(text: string): Buffer {
  const bytes = Buffer.from(text);
  const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x58, 0, 0, 0]);
  header.writeUIntLE((bytes.length << 3) | 1, 6, 3);
  return Buffer.concat([header, bytes]);
}

/** The real logs, each under a new header: every frame after the first stays as dsh compressed it. */
function writeSessions(vault: string, home: string): void {
  const source = join(data, 'sessions/dsh-home/sessions');
  const logs = readdirSync(source, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.zstd'))
    .map((path) => readFileSync(join(source, path)));
  for (let at = 0; at < COUNT; at++) {
    const log = logs[at % logs.length]!;
    const secondFrame = log.indexOf(log.subarray(0, 4), 4);
    const header = JSON.parse(
      Buffer.from(decompressLog(log.subarray(0, secondFrame), '', [])).toString(),
    ) as object;
    const row = JSON.stringify({
      ...header,
      id: `session-${at}`,
      cwd: vault,
      origin: undefined,
      delegationDepth: 0,
    });
    const file = join(
      home,
      'sessions',
      `--${DSH_NAMING.keyOf(vault).replace(/^-+|-+$/g, '')}--`,
      `session-${at}`,
      'session.jsonl.zstd',
    );
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, Buffer.concat([zstdFrame(`${row}\n`), log.subarray(secondFrame)]));
  }
}

async function timeCapture(): Promise<void> {
  const [vault, home] = [scratchFolder(), scratchFolder()];
  writeSessions(vault, home);
  const capture = (expected: number): void => {
    const output = lemma(vault, 'capture', '--json', '--dsh-home', home);
    if ((JSON.parse(output) as { sessions: number }).sessions !== expected)
      throw new Error(`Expected ${expected} sessions: ${output}`);
  };
  await time(`lemma capture, ${COUNT} sessions`, 1, () => capture(COUNT));
  await time('lemma capture, nothing new', 10, () => capture(0));
  const opened = await openVault(vault);
  await opened.sweep();
  await time('resume', SAMPLES, () => resume(opened, 'sourdough starter'));
  await time('brief', SAMPLES, () => brief(opened, { query: 'how do I feed the sourdough starter?' }));
}

async function timeChanges(): Promise<void> {
  const folder = scratchFolder();
  const vault = await openVault(folder);
  const statements = itemsOf(data, 'stacks-premises').slice(0, COUNT + 2 * SAMPLES);
  const paths: string[] = [];
  await time(`remember, up to ${statements.length} cards`, statements.length, async (run) => {
    const { id, title, text } = statements[run]!;
    paths.push(
      (
        await remember(
          vault,
          { title: `${title} ${id}`, text, dependsOn: run % 10 === 1 ? paths.slice(-1) : [] },
          'user',
        )
      ).path,
    );
  });
  await time('feedback', SAMPLES, (run) => giveFeedback(vault, paths[500 + run]!, 'wrong'));
  await time('forget', SAMPLES, (run) => forget(vault, { paths: [paths[run]!] }));
  await time('forget --erase', SAMPLES, (run) =>
    forget(vault, { paths: [paths[SAMPLES + run]!], erase: true }),
  );
  await vault.saveIndex();
  for (const [at, options] of [[], ['--erase']].entries()) {
    const command = ['forget', ...options];
    await time(`lemma ${command.join(' ')}`, 10, (run) =>
      lemma(folder, ...command, paths[600 + 10 * at + run]!, '--yes'),
    );
  }
}

leaveHome();
printTimesHead();
await timeChanges();
await timeCapture();
