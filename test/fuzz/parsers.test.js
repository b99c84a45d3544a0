import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readFrontMatter } from '../../engine/cards/frontmatter';
import { setFields } from '../../engine/cards/frontmatter-edit';
import { readNotation } from '../../engine/cards/notation';
import { LemmaError } from '../../engine/errors';
import { clozeOf } from '../../engine/learning/review/cloze';
import { formatEvent, readEvents } from '../../engine/learning/study/events';
import { makeSnippet } from '../../engine/recall/snippet';
import { findTimePhrase } from '../../engine/recall/time-window';
import { formatTurn, readTurns, turnText } from '../../engine/sessions/turn-format';
import { readHistory, writeHistory } from '../../engine/store/history';
import { readProposal, writeProposal } from '../../engine/store/proposal-file';
import { withLineEnds } from '../../engine/text/line-ends';
import { linesOf } from '../../engine/text/lines';
import { scanRegions } from '../../engine/text/scanner';
import { tokenize } from '../../engine/text/tokenizer';
import { claudeRows, codexRows, dshRows, jsonLines, read, zstdFrame } from '../support/logs.js';
import { MARKS, parse, PARSERS } from '../support/parsers.js';
import { NOW } from '../support/vault.js';

/** FUZZ_RUNS=20000 searches longer. */
const RUNS = { seed: 9, numRuns: Number(process.env.FUZZ_RUNS ?? 200) };
const made = (pieces) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 14, size: 'max' }).map((parts) => parts.join(''));
const text = made(MARKS);
const holds = (...parts) => fc.assert(fc.property(...parts), RUNS);

it.each(Object.keys(PARSERS))('%s answers or refuses any text', (name) =>
  holds(text, (input) => void parse(name, input)),
);

describe('for any text', () => {
  it('regions are in order, inside the text, and the same for any line ends', () =>
    holds(text, (input) => {
      const regions = scanRegions(input);
      const offsets = [
        0,
        ...regions.flatMap(({ start, inner, end }) => [start, inner.start, inner.end, end]),
        input.length,
      ];
      expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
      const kinds = (source) => scanRegions(source).map(({ kind }) => kind);
      for (const end of ['\r', '\r\n'])
        expect(kinds(withLineEnds(input, end))).toEqual(kinds(withLineEnds(input)));
    }));

  it('terms and passages lie inside it, and its lines make it up', () =>
    holds(text, (input) => {
      const spans = parse('a note', input).passages;
      tokenize(input, (key, kind, start, end) => spans.push({ start, end }));
      for (const { start, end } of spans)
        expect([0 <= start, start <= end, end <= input.length]).toEqual([true, true, true]);
      expect(linesOf(input).join('')).toBe(input);
    }));

  it('an edit is refused, or changes its own field and nothing else', () =>
    holds(text, text, text, (first, old, other) => {
      const file = `---\nfirst: ${first}\nkey: ${old}\nlast: ${other}\n---\nBody`;
      const before = readFrontMatter(file);
      let edited;
      try {
        edited = setFields(file, [[['key'], 'new']], 'a.md');
      } catch (error) {
        return void expect(error.code).toBe('malformed_frontmatter');
      }
      const after = readFrontMatter(edited);
      expect(after.fields).toEqual({ ...before.fields, key: 'new' });
      expect(edited.slice(after.bodyStart)).toBe(file.slice(before.bodyStart));
    }));

  it('a written value is read back', () =>
    holds(text, (input) => {
      const value = input.replace(/\s+/g, ' ').trim() || 'a';
      for (const written of [value, [value, 'b']])
        expect(readFrontMatter(setFields('', [[['key'], written]], 'a.md'))).toMatchObject({
          fields: { key: written },
          faults: [],
        });
    }));

  it('history gives back every byte', () =>
    holds(text, fc.option(text), (before, after) => {
      const entry = {
        id: 'a',
        at: 'now',
        action: 'edit',
        actor: 'user',
        path: 'r/a.md',
        changes: [{ path: 'r/a.md', before, after }],
      };
      expect(readHistory('r', 'h.md', writeHistory('r', entry))).toEqual(entry);
    }));

  it('a proposal gives back its request', () =>
    holds(text, text, (oldText, body) => {
      const request = { action: 'edit', title: 'T', path: 'a.md', oldText, text: withLineEnds(body) };
      expect(readProposal(writeProposal({ request, at: 'now', repeats: 1 })).request).toEqual(request);
    }));

  it('a turn stays one turn', () =>
    holds(text, text, (id, said) => {
      const episode = formatTurn({ id, role: 'other', speaker: id, time: NOW }, said);
      expect(readTurns(episode).map((turn) => [turn.id, turnText(episode, turn)])).toEqual([
        [id, said.trim()],
      ]);
    }));

  it('a convention is found on the line that it names', () =>
    holds(text, (input) => {
      const file = `${input}\n- $a$: b${input}`;
      for (const { line, text: own } of readNotation(file).conventions)
        expect(linesOf(file)[line - 1].replace(/[\r\n]+$/, '')).toBe(own);
    }));

  it('a cloze cuts no formula, and a snippet no character', () =>
    holds(text, (input) => {
      const { answer = input } = clozeOf(input) ?? {};
      if (!input.includes('::'))
        for (const { start, end } of scanRegions(input))
          expect(answer).toContain(input.slice(start, end).trim());
      expect(makeSnippet(input.repeat(20), null).text.isWellFormed()).toBe(true);
    }));

  it('a study event is read whatever stands around it', () =>
    holds(text, text, (above, below) => {
      const event = { key: 'rec-1', day: '2027-03-10', time: NOW, action: 'good', mark: '-', id: '0123abcd' };
      expect(readEvents(above + formatEvent(event) + below)).toEqual([event]);
    }));

  it('a time phrase names a span that runs forwards', () => {
    const words = [
      '2026',
      '0',
      '13',
      '31',
      '999',
      '-',
      '/',
      ' ',
      'in ',
      'last ',
      'Feb',
      ' days ago',
      '年',
      '月',
      '日',
      '十',
      '二',
      '上',
      '周',
      '最近',
      '天',
      '前',
    ];
    holds(made(words), (query) => {
      const { start, end } = findTimePhrase(query, NOW)?.window ?? { start: 0, end: 1 };
      expect(start).toBeLessThan(end);
    });
  });
});

it('takes a line separator for text, and not for a line end', () => {
  expect(readFrontMatter('---\na: x\u2028---\nb: 1\n---\n').fields.b).toBe(1);
});

describe('a damaged log is read or refused', () => {
  const turns = ['Why?', 'Because.'];
  const turnsIn = (content) => {
    try {
      return read(content).sessions.flatMap((session) => session.turns);
    } catch (error) {
      if (error instanceof LemmaError) return [];
      throw error;
    }
  };

  it.each([dshRows, claudeRows, codexRows])('with any value in any place of its rows (%#)', (rowsOf) => {
    const odd = fc.constantFrom(null, 1, -1e300, 1e300, '', 'x', true, [], {}, [null], [[]], {
      type: 'text',
    });
    holds(fc.array(fc.tuple(fc.nat(150), odd), { minLength: 1 }), (changes) => {
      const values = new Map(changes);
      let place = 0;
      const rows = JSON.parse(JSON.stringify(rowsOf({ turns })), (key, value) =>
        values.has(++place) && key !== '' ? values.get(place) : value,
      );
      for (const turn of turnsIn(rows)) expect(readTurns(formatTurn(turn, turn.text))).toHaveLength(1);
    });
  });

  it('with any bytes of its zstd frames changed', () => {
    const sound = Buffer.concat(dshRows({ turns }).map((row) => zstdFrame(jsonLines([row]), 64)));
    holds(fc.array(fc.tuple(fc.nat(sound.length - 1), fc.nat(255)), { minLength: 1 }), (changes) => {
      const bytes = Buffer.from(sound);
      for (const [at, byte] of changes) bytes[at] = byte;
      expect(turnsIn(bytes).length).toBeLessThan(10);
    });
  });
});

/** Each takes a moment, and would take many minutes if its time grew with the square of its length. */
it.each([
  ['front matter', 'x', ' '],
  ['a card’s field', 'x', ' '],
  ['a card’s field', '"', '1'],
  ['a card’s field', '[', ']'],
  ['a card’s field', '{', '{'],
  ['the field editor', 'x', ' '],
  ['exclusions', 'x', '"'],
  ['a document', '# a', '<!--'],
  ['the scanner', '', '\n- ```'],
  ['the scanner', '~', '~'],
  ['links', '![[', '.png'],
  ['notation', 'x', ' '],
  ['notation', '- ', '\uFEFF'],
  ['notation', '- $a$: b', ' ([['],
  ['cloze', '{{', ':'],
  ['turns', '## ', '<!-- turn {'],
  ['history', '', '## Before: a (revision 0123456789abcdef)\n\n```markdown\n'],
  ['the event log', '', '{'],
  ['a Copilot chat', '', '```a\n'],
])('%s gets through %j and 2 MB of %j', (name, start, unit) => {
  const run = () => parse(name, `${start}${unit.repeat(2e6 / unit.length)}z`);
  // Only a script can be stopped in the middle of a regular expression.
  expect(() => runInNewContext('run()', { run }, { timeout: 50_000 })).not.toThrow();
});
