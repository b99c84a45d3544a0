import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { folderInVault } from '../../src/node/log-projects';
import { findLogs, workingFolderOf } from '../../src/node/logs';
import { writeClaudeLog, writeCodexLog, writeDshLog } from '../support/logs';

const turns = ['Why?', 'Because.'];
let home;
const at = (...names) => join(home, ...names);
const find = (more) => findLogs({ vaultFolder: '/tmp/vault', env: {}, home, ...more });
const filesOf = (more) => find(more).logs.map(({ file }) => file);

beforeEach(() => {
  home = realpathSync.native(mkdtempSync(join(tmpdir(), 'lemma-logs-')));
});
afterEach(() => rmSync(home, { recursive: true }));

describe('findLogs', () => {
  const writeAll = (dsh, claude, codex) => [
    writeDshLog(at(dsh), { turns }),
    writeClaudeLog(at(claude), { turns }),
    writeCodexLog(at(codex), { turns }),
  ];

  it('reports nothing when no agent is installed', () => {
    expect(find()).toEqual({ logs: [], skipped: [] });
  });

  it('looks in the usual homes, or where the environment says', () => {
    const usual = writeAll('.dsh', '.claude', '.codex');
    const moved = writeAll('a', 'b', 'c');
    expect(find().logs).toEqual(
      ['dsh', 'claude', 'codex'].map((source, index) => ({
        source,
        file: usual[index],
        size: expect.any(Number),
        modified: expect.any(Number),
      })),
    );
    expect(filesOf({ env: { DSH_HOME: '~/a', CLAUDE_CONFIG_DIR: at('b'), CODEX_HOME: at('c') } })).toEqual(
      moved,
    );
  });

  it('searches only a dsh home that is given, and says when it has no sessions', () => {
    const [dsh] = writeAll('given', '.claude', '.codex');
    expect(filesOf({ dshHome: at('given') })).toEqual([dsh]);
    expect(find({ dshHome: at('typo') })).toMatchObject({
      logs: [],
      skipped: [{ path: at('typo', 'sessions') }],
    });
  });

  it('takes one file for each session', () => {
    const versions = [10, 3, 0].map((version) => writeDshLog(at('.dsh'), { turns, version }));
    const copies = [false, true].map((compressed) => writeCodexLog(at('.codex'), { turns, compressed }));
    expect(filesOf()).toEqual([versions[0], copies[0]]);
  });

  it.each([
    ['/tmp/vault', '/tmp/vault/代数'],
    ['/tmp/数学 笔记/', '/tmp/数学 笔记'],
    ['/tmp/caf\u00e9', '/tmp/cafe\u0301'],
    ['C:\\Notes', 'c:\\notes\\sub'],
    [`/tmp/${'数'.repeat(250)}`, `/tmp/${'数'.repeat(250)}/sub`],
  ])('finds the projects of the vault and no others (%#)', (vaultFolder, cwd) => {
    const write = (folder) => [
      writeDshLog(at('.dsh'), { turns, cwd: folder }),
      writeClaudeLog(at('.claude'), { turns, cwd: folder }),
    ];
    const wanted = write(cwd);
    write('/tmp/vault2');
    expect(filesOf({ vaultFolder })).toEqual(wanted);
    expect(filesOf({ vaultFolder, allFolders: true })).toHaveLength(4);
  });

  it('knows a linked vault by both of its names', () => {
    mkdirSync(at('real'));
    symlinkSync(at('real'), at('link'), 'junction');
    const logs = ['link', 'real'].map((name) => writeDshLog(at('.dsh'), { turns, cwd: at(name) }));
    expect(filesOf({ vaultFolder: at('link') })).toEqual(logs);
    expect(folderInVault(at('real', 'gone'), at('link'))).toBe('gone');
    expect(folderInVault(at('link'), at('real'))).toBe('');
    expect(folderInVault(home, at('link'))).toBeNull();
  });

  it('includes sub-agents, passes over an empty log, and names what is not a file', () => {
    const main = writeClaudeLog(at('.claude'), { turns });
    const inProject = (...names) => join(dirname(main), ...names);
    const subagent = inProject('claude-1', 'subagents', 'agent-a.jsonl');
    mkdirSync(dirname(subagent), { recursive: true });
    writeFileSync(subagent, '{}');
    writeFileSync(inProject('empty.jsonl'), '');
    mkdirSync(inProject('folder.jsonl'));
    expect(filesOf()).toEqual([subagent, main]);
    expect(find().skipped).toMatchObject([{ path: inProject('folder.jsonl') }]);
  });
});

describe('workingFolderOf', () => {
  const cwd = 'C:\\笔记\\vault';
  const long = { cwd, turns: ['x'.repeat(2 ** 21)] };

  it.each([
    ['dsh', () => writeDshLog(home, long)],
    ['Claude Code', () => writeClaudeLog(home, long)],
    ['Codex', () => writeCodexLog(home, long)],
    ['compressed Codex', () => writeCodexLog(home, { ...long, compressed: true })],
    ['early Codex', () => writeCodexLog(home, { ...long, style: 'bare' })],
  ])('reads it from the head of a %s log', (_, write) => {
    expect(workingFolderOf({ file: write() })).toBe(cwd);
  });

  it('has no answer for a log that names none, and refuses one that is gone', () => {
    writeFileSync(at('log'), '{"type":"sess');
    expect(workingFolderOf({ file: at('log') })).toBeUndefined();
    expect(() => workingFolderOf({ file: at('gone') })).toThrow(/gone could not be read/);
  });
});
