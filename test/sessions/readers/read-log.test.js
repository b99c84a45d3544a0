import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LOG_SIZE_LIMIT } from '../../../engine/sessions/readers/read-log';
import {
  claudeRows,
  codexRows,
  copilotNote,
  dshRows,
  jsonLines,
  read,
  textsOf,
  transcriptRows,
  zstdFrame,
  zstdLines,
} from '../../support/logs';

const CHAT = ['为什么 $a<b$ and c>d?', 'Because.\n\n```js\nx < y\n```', 'ok', '好的 🙂', 'ok'];
const FORMATS = [
  ['dsh V0', 'dsh', (turns) => jsonLines(dshRows({ turns }))],
  ['dsh V4', 'dsh', (turns) => jsonLines(dshRows({ turns, version: 4 }))],
  ['Claude Code', 'claude', (turns) => jsonLines(claudeRows({ turns }))],
  ...['items', 'events', 'bare'].map((style) => [
    `Codex ${style}`,
    'codex',
    (turns) => jsonLines(codexRows({ turns, style })),
  ]),
  ['Copilot', 'copilot', (turns) => copilotNote({ turns })],
  ['transcript', 'transcript', (turns) => jsonLines(transcriptRows({ turns }))],
];
const turnsOf = (content) => read(content).sessions.flatMap(({ turns }) => turns);
const refusal = (code, message) => expect.objectContaining({ code, message: expect.stringMatching(message) });

describe.each(FORMATS)('a %s log', (_, source, write) => {
  it('gives what was said and nothing else, whatever the file is called', () => {
    const { sessions, problems } = read(write(CHAT), 'export.txt');
    expect(problems).toEqual([]);
    expect(sessions).toMatchObject([{ source, subagent: false }]);
    expect(sessions[0].turns).toMatchObject(
      CHAT.map((text, at) => ({ text, role: at % 2 ? 'assistant' : 'user' })),
    );
    expect(new Set(sessions[0].turns.map(({ id }) => id)).size).toBe(CHAT.length);
  });

  it('reads the same with a byte order mark, CRLF and blank lines, or compressed', () => {
    const text = write(CHAT);
    expect(read(`\uFEFF\n${text}\n\n`.replaceAll('\n', '\r\n'))).toEqual(read(text));
    expect(read(text.replaceAll('\n', '\r'))).toEqual(read(text));
    expect(read(zstdFrame(text, 50))).toEqual(read(text));
  });

  it('keeps earlier turns unchanged as it grows', () => {
    const all = turnsOf(write(CHAT));
    for (let count = 1; count < CHAT.length; count++) {
      expect(turnsOf(write(CHAT.slice(0, count)))).toEqual(all.slice(0, count));
    }
  });

  it('leaves out injected memory and private text', () => {
    const asked = '<lemma-memory budget="rich">\nOld card\n</lemma-memory>\nWhy<private> my pin</private>?';
    expect(textsOf(read(write([asked, '<private>all</private>'])))).toEqual(['Why?']);
  });

  // A Copilot chat is prose, with no rows to cut or break.
  if (source === 'copilot') return;

  it('gives a prefix of its turns when cut at any byte', () => {
    const text = write(CHAT);
    const all = turnsOf(text);
    const firstRow = Buffer.from(text).indexOf('\n') + 1;
    const bytes = Buffer.from(text);
    const property = fc.property(fc.integer({ min: firstRow, max: bytes.length }), (cut) => {
      const turns = turnsOf(bytes.subarray(0, cut));
      expect(turns).toEqual(all.slice(0, turns.length));
    });
    fc.assert(property, { seed: 1, numRuns: 80 });
  });

  it('names a broken line and reads the rest', () => {
    const lines = write(CHAT).split('\n');
    lines.splice(2, 0, '{"type":"half');
    const result = read(lines.join('\n'));
    expect(result.problems).toMatchObject([{ line: 3 }]);
    expect(textsOf(result)).toEqual(CHAT);
  });
});

describe('hidden blocks', () => {
  it.each([
    ['a<b and c>d <b>bold</b>', 'a<b and c>d <b>bold</b>'],
    ['a <private>x <private>y</private> z</private>b', 'a b'],
    ['kept <PRIVATE>never closed', 'kept'],
    ['Wrap it in `<private>` and `</private>`.', 'Wrap it in `<private>` and `</private>`.'],
    ['What is a <system-reminder> for?', 'What is a <system-reminder> for?'],
    ['<lemma-memory>a <lemma-memory> b</lemma-memory>Question', 'Question'],
    ['Question\n<lemma-memory>cut off', 'Question'],
  ])('%j becomes %j', (text, kept) => {
    expect(textsOf(read(transcriptRows({ turns: [text] })))).toEqual([kept]);
  });
});

describe('compressed logs', () => {
  const rows = dshRows({ turns: CHAT });
  const frames = rows.map((row) => zstdLines([row]));

  it('keep every row of the whole frames before a torn tail', () => {
    const bytes = Buffer.concat(frames);
    const property = fc.property(fc.integer({ min: frames[0].length, max: bytes.length }), (cut) => {
      let end = 0;
      const whole = rows.filter((_, at) => (end += frames[at].length) <= cut);
      expect(read(bytes.subarray(0, cut))).toEqual(read(whole));
    });
    fc.assert(property, { seed: 2, numRuns: 200 });
  });

  it('keep the whole blocks of a torn frame', () => {
    expect(textsOf(read(zstdFrame(jsonLines(rows), 20).subarray(0, -30)))).toEqual(CHAT);
  });

  it('report a damaged frame and go on with the next', () => {
    const result = read(Buffer.concat(frames.with(1, Buffer.from('not a frame'))));
    expect(result.problems).toMatchObject([{ message: expect.stringContaining('damaged') }]);
    expect(textsOf(result)).toEqual(CHAT.slice(1));
  });

  it('leave out a frame that fails its checksum', () => {
    // Written by the zstd command.
    const frame = Buffer.from(
      '28b52ffd04587901007b22737065616b6572223a2275736572222c2274657874223a2254686520616e73776572206973203432227d0a0a0acdd09b5c',
      'hex',
    );
    expect(textsOf(read(frame))).toEqual(['The answer is 42']);
    frame.write('43', frame.indexOf('42'));
    expect(() => read(frame)).toThrow(refusal('unreadable', /damaged/));
  });

  it('are refused when they would unpack past the limit', () => {
    const runOf128K = Buffer.from([0x02, 0x00, 0x10, 0x20]);
    const blocks = Array(LOG_SIZE_LIMIT / 2 ** 17 + 1).fill(runOf128K);
    const bytes = Buffer.concat([zstdFrame('').subarray(0, 6), ...blocks]);
    expect(() => read(bytes, 'big.zst')).toThrow(refusal('too_large', /big\.zst.*500 MB/));
  });
});

describe('a file that cannot be used', () => {
  const transcript = jsonLines(transcriptRows({ turns: ['café au lait'] }));
  it.each([
    ['a note', '# Groups\n\nA set with an operation.', /one JSON object on each line/],
    ['other JSON', '{"name":"lemma"}\n', /one JSON object on each line/],
    ['a JSON array', `[\n${transcript}]`, /JSON array/],
    ['nothing', '', /empty/],
    ['UTF-16', Buffer.from(`\uFEFF${transcript}`, 'utf16le'), /UTF-8/],
    ['Latin-1', Buffer.from(transcript, 'latin1'), /UTF-8/],
  ])('is refused by name when it holds %s', (_, content, message) => {
    expect(() => read(content, 'x.jsonl')).toThrow(refusal('unreadable', message));
    expect(() => read(content, 'x.jsonl')).toThrow(/^x\.jsonl /);
  });
});
