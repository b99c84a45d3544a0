import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { decompress } from 'fzstd';
import { describe, expect, it } from 'vitest';
import { findLogs, workingFolderOf } from '../../src/node/logs';
import { read } from '../support/logs';

function logsIn(name, more = { allFolders: true }) {
  const dshHome = `${process.env.LEMMA_DATA ?? fileURLToPath(new URL('../../../shared/data', import.meta.url))}/sessions/${name}`;
  const { logs } = findLogs({ vaultFolder: '/tmp/vault', dshHome, env: {}, home: dshHome, ...more });
  return logs.map(({ file }) => ({ file, bytes: readFileSync(file) }));
}

describe('logs written by dsh', () => {
  const [v0, v3] = [logsIn('dsh-home'), logsIn('dsh-home-v3')];
  const sessions = v0.map(({ bytes }) => read(bytes).sessions[0]);
  const session = (prefix) => sessions.find(({ id }) => id.startsWith(prefix));

  it('are found by their vault', () => {
    expect([v0.length, v3.length]).toEqual([8, 7]);
    expect(logsIn('dsh-home', {})).toHaveLength(7);
    expect(logsIn('dsh-home', { vaultFolder: '/tmp/数学笔记' }).map(workingFolderOf)).toEqual([
      '/tmp/数学笔记',
    ]);
  });

  it('read without a problem, and as they do when unpacked whole', () => {
    for (const { bytes } of [...v0, ...v3]) {
      expect(read(bytes)).toEqual({ ...read(decompress(bytes)), problems: [] });
    }
  });

  it('hold the dialogue through compaction and resume, without context or reasoning', () => {
    expect(
      session('535add1b')
        .turns.map(({ role }) => role[0])
        .join(''),
    ).toBe('uauaua');
    expect(session('feb40175').turns[2].text).toBe(
      '我总是忘记等号成立的条件。以后请先讲几何直观，再写证明。',
    );
    expect(JSON.stringify(sessions)).not.toMatch(
      /system-reminder|runtime context|checkpoint|<memory>|Search first/,
    );
    expect(sessions.filter(({ subagent }) => subagent)).toEqual([session('6c09264d')]);
  });

  it('keep their turns when converted to V3', () => {
    const unnumbered = ({ turns, ...rest }) => ({
      ...rest,
      turns: turns.map((turn) => ({ ...turn, seq: 0 })),
    });
    for (const { bytes } of v3) {
      const [converted] = read(bytes).sessions;
      expect(unnumbered(converted)).toEqual(unnumbered(session(converted.id)));
    }
  });

  it('give a prefix of their turns when torn', () => {
    const property = fc.property(
      fc.nat(v0.length - 1),
      fc.integer({ min: 300, max: 28_000 }),
      (index, cut) => {
        const torn = read(v0[index].bytes.subarray(0, cut));
        const { turns } = torn.sessions[0];
        expect(torn.problems).toEqual([]);
        expect(turns).toEqual(sessions[index].turns.slice(0, turns.length));
      },
    );
    fc.assert(property, { seed: 4, numRuns: 300 });
  });

  it('take under 10 ms each', () => {
    const round = () => {
      const started = performance.now();
      for (const { bytes } of v0) read(bytes);
      return (performance.now() - started) / v0.length;
    };
    expect(Math.min(...Array.from({ length: 20 }, round))).toBeLessThan(10);
  });
});
