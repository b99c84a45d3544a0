/** The one tokenizer, for notes, queries and highlights alike. */
import { classOf, LETTER, SYMBOL, UNSPACED, usualForm } from './characters';
import { HTML_TAG } from './html';
import { isMath, scanRegions } from './scanner';
import { FORMATTING, SYMBOLS } from './symbols';
import { characterPairKey, pairKey, textKey } from './term-key';
import { foldWord, formKey, isStopWord, stemWord } from './words';

export const WORD = 0;
/** One Chinese character, Latin letter or sign: too little to be a match alone. */
export const CHARACTER = 1;
export const CHARACTER_PAIR = 2;
export const WORD_PAIR = 3;
/** Three symbols in a row inside a formula. */
export const FORMULA = 4;

/** `stem` is empty unless the term is a word, a letter or a sign. `form` is the word's `formKey`, if it has one. */
export type TermSink = (
  key: number,
  kind: number,
  start: number,
  end: number,
  stem: string,
  form?: number,
) => void;

interface Word {
  written: string;
  key: number;
  stem: string;
  form: number;
  /** `null` for a stop word. */
  kind: typeof WORD | typeof CHARACTER | null;
}

interface Atom {
  key: number;
  words: Word[];
  /** For a symbol with no name in words, such as ≤: the term by which it is found alone. */
  sign?: Word;
}

const LONGEST_WORD = 48;
const MARKUP = new RegExp(`${HTML_TAG}|\\]\\((?:https?|data):[^\\s)]*\\)|&(?:nbsp|amp|lt|gt|quot);`, 'iy');
const MATH_ATOM =
  /\\(?:begin|end|label|tag|color|hspace|phantom)\*?\{[^{}]*\}|\\[a-zA-Z]+|\\[^]|(?:[a-z]\.){2,}|[a-zA-Z]{3,}|\d+|[^\s{}&]/gu;
/** Words that go on past a letter's punctuation: i.i.d., C++ and C#. */
const PUNCTUATED = /[a-z](?:\.[a-z](?![a-z\d]))+\.?|c\+\+|[cf]#(?![\w^])/iy;
/** As in Cram\'er and H\"older. */
const ACCENT = /\\['"](?=[aeiouy])/i;
const RAISED = /[\u00b2\u00b3\u00b9\u2070-\u207f]/;
const LOWERED = /[\u2080-\u209c]/;
const COMMAND = /\\[a-zA-Z]+/y;

const words = new Map<string, Word>();
/** Recent words by a hash of their letters, which spares cutting each one out of its text. */
const recent = new Array<Word | undefined>(32_768).fill(undefined);
const atoms = new Map<string, Atom | null>();

/** The caches' keys are slices that keep whole notes alive. */
export function releaseWordCache(): void {
  words.clear();
  recent.fill(undefined);
  atoms.clear();
}

function wordOf(written: string): Word {
  let word = words.get(written);
  if (!word) {
    // "a.s." is a word though "as" is none, and "i.i.d." is "iid".
    const folded = foldWord(written).replace(/\\.|\.$/g, '');
    const bare = folded.replaceAll('.', '');
    const stem =
      SYMBOLS.get(written)?.words[0] && written.length === 1
        ? nameOfLetter(written)
        : bare === folded
          ? stemWord(folded)
          : bare;
    const kind = isStopWord(folded) || stem === '' ? null : /^[a-z]$/.test(stem) ? CHARACTER : WORD;
    word = { written, key: textKey(stem), stem, form: formKey(bare, stem), kind };
    words.set(written, word);
  }
  return word;
}

function nameOfLetter(letter: string): string {
  return stemWord(SYMBOLS.get(letter)!.words[0]!);
}

/** `null` for what only changes a formula's looks. */
function atomOf(written: string): Atom | null {
  let atom = atoms.get(written);
  if (atom === undefined) {
    const isCommand = written[0] === '\\';
    const name = written === '\\|' ? 'Vert' : isCommand ? written.slice(1) : written;
    const symbol = SYMBOLS.get(name);
    const isLayout = isCommand && (FORMATTING.has(name) || /^[,;:! \\]$|.\}$/.test(name));
    const names = symbol?.words ?? (/^(?:[a-zA-Z][a-zA-Z.]{2,}|\d{2,})$/.test(name) ? [name] : []);
    atom = isLayout ? null : { key: textKey(symbol?.id ?? name.normalize('NFKC')), words: names.map(wordOf) };
    if (atom && symbol?.words.length === 0 && (isCommand || name > '\x7f')) {
      const stem = `\\${symbol.id}`;
      atom.sign = { written, key: textKey(stem), stem, form: 0, kind: CHARACTER };
    }
    atoms.set(written, atom);
  }
  return atom;
}

/** How LaTeX would introduce a Unicode superscript or subscript. */
function scriptOf(written: string): string {
  if (written.charCodeAt(written.length - 1) < 128) return '';
  return RAISED.test(written) ? '^' : LOWERED.test(written) ? '_' : '';
}

/** L², Δx and 2πi are formulas, though they have no dollar signs. */
function isFormula(letters: string): boolean {
  return scriptOf(letters[1]!) !== '' || (/[\u0391-\u03c9]/.test(letters) && /[a-z\d]/i.test(letters));
}

export function tokenize(text: string, emit: TermSink): void {
  const reader = new TermReader(text, emit);
  let at = 0;
  for (const region of scanRegions(text)) {
    reader.prose(at, region.start);
    if (isMath(region)) reader.math(region.inner.start, region.inner.end);
    else if (region.kind !== 'comment' && !text.startsWith('```compressed-json', region.start)) {
      reader.prose(region.inner.start, region.inner.end);
    }
    at = region.end;
  }
  reader.prose(at, text.length);
}

/** For a formula typed into a query without dollar signs. */
export function tokenizeFormula(text: string, start: number, end: number, emit: TermSink): void {
  new TermReader(text, emit).math(start, end);
}

class TermReader {
  private previousKey = 0;
  private previousStart = 0;

  constructor(
    private readonly text: string,
    private readonly emit: TermSink,
  ) {}

  prose(from: number, to: number): void {
    const { text } = this;
    for (let at = from; at < to;) {
      const unit = text.charCodeAt(at);
      if (unit === 32) {
        at++;
        continue;
      }
      const code = unit < 0xd800 ? unit : text.codePointAt(at)!;
      const type = classOf(code);
      if (type === LETTER) at = this.letters(at, to);
      else if (type === UNSPACED) at = this.unspaced(at, to);
      else if (type === SYMBOL) at = this.symbol(at, String.fromCodePoint(code));
      else at = this.punctuation(at, code);
    }
  }

  math(from: number, to: number): void {
    const source = this.text.slice(from, to);
    let [first, second, firstStart, secondStart] = [0, 0, 0, 0];
    const add = ({ key, words, sign }: Atom, start: number, end: number): void => {
      for (const word of words) this.word(word, start, end);
      if (sign) this.emit(sign.key, CHARACTER, start, end, sign.stem);
      if (first !== 0) this.emit(pairKey(pairKey(first, second), key), FORMULA, firstStart, end, '');
      first = second;
      firstStart = secondStart;
      second = key;
      secondStart = start;
    };
    let script = '';
    MATH_ATOM.lastIndex = 0;
    for (let match = MATH_ATOM.exec(source); match; match = MATH_ATOM.exec(source)) {
      const start = from + match.index;
      const end = start + match[0].length;
      if (classOf(match[0].codePointAt(0)!) === UNSPACED) {
        MATH_ATOM.lastIndex = this.unspaced(start, to) - from;
        continue;
      }
      const before = script;
      script = scriptOf(match[0]);
      if (script !== '' && script !== before) add(atomOf(script)!, start, start);
      const atom = atomOf(match[0]);
      if (atom) add(atom, start, end);
    }
  }

  private letters(start: number, to: number): number {
    const { text } = this;
    let end = start;
    let hash = 0;
    while (end < to) {
      const unit = text.charCodeAt(end);
      const code = unit < 0xd800 ? unit : text.codePointAt(end)!;
      if (classOf(code) !== LETTER) {
        if (unit !== 92 || !ACCENT.test(text.slice(end, Math.min(to, end + 3)))) break;
        end += 2;
        continue;
      }
      hash = (Math.imul(hash, 31) + unit) | 0;
      end += code > 0xffff ? 2 : 1;
    }
    if (end === start + 1 && '.+#'.includes(text[end]!) && text[start - 1] !== '.') {
      PUNCTUATED.lastIndex = start;
      if (PUNCTUATED.test(text)) end = Math.min(to, PUNCTUATED.lastIndex);
    }
    if (end - start > LONGEST_WORD) return end;
    const slot = hash & (recent.length - 1);
    const known = recent[slot];
    if (known?.written.length === end - start && text.startsWith(known.written, start))
      this.word(known, start, end);
    else if (end - start > 1 && isFormula(text.slice(start, end))) this.math(start, end);
    else this.word((recent[slot] = wordOf(text.slice(start, end))), start, end);
    return end;
  }

  private word({ key, kind, stem, form }: Word, start: number, end: number): void {
    if (kind === null) return;
    this.emit(key, kind, start, end, stem, form);
    if (this.previousKey !== 0)
      this.emit(pairKey(this.previousKey, key), WORD_PAIR, this.previousStart, end, '');
    this.previousKey = key;
    this.previousStart = start;
  }

  private unspaced(start: number, to: number): number {
    let at = start;
    for (let previous = 0, previousStart = 0; at < to;) {
      const written = this.text.codePointAt(at)!;
      if (classOf(written) !== UNSPACED) break;
      const code = usualForm(written);
      const end = at + (written > 0xffff ? 2 : 1);
      this.emit(code, CHARACTER, at, end, '');
      if (previous !== 0) this.emit(characterPairKey(previous, code), CHARACTER_PAIR, previousStart, end, '');
      previous = code;
      previousStart = at;
      at = end;
    }
    this.previousKey = 0;
    return at;
  }

  private symbol(start: number, written: string): number {
    const end = start + written.length;
    const atom = atomOf(written);
    for (const word of atom?.words ?? []) this.word(word, start, end);
    // A symbol with no name, such as an emoji, is found by itself.
    if (atom?.words.length === 0)
      this.emit(atom.sign?.key ?? atom.key, CHARACTER, start, end, atom.sign?.stem ?? '');
    return end;
  }

  private punctuation(at: number, code: number): number {
    if (code === 60 || code === 93 || code === 38) {
      MARKUP.lastIndex = at;
      if (MARKUP.test(this.text)) return MARKUP.lastIndex;
    } else if (code === 92) {
      COMMAND.lastIndex = at;
      const command = COMMAND.exec(this.text);
      if (command) return this.symbol(at, command[0]);
    } else if (code === 46 || code === 44 || code === 59 || code === 63 || code === 10) {
      this.previousKey = 0;
    }
    return at + (code > 0xffff ? 2 : 1);
  }
}
