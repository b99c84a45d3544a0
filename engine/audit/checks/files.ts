/** Faults in the files themselves. */
import { within } from '../../files/paths';
import type { Spotted } from '../finding';
import type { Survey } from '../survey';

export function* skippedFiles({ vault }: Survey): Generator<Spotted> {
  for (const { path, code, message } of vault.catalog.skipped)
    yield {
      check: code === 'conflict_copy' ? 'conflict-copy' : 'skipped-file',
      path,
      code,
      evidence: message,
    };
}

export function* secrets({ secrets: found, vault }: Survey): Generator<Spotted> {
  for (const [path, { line, text }] of found) {
    // The evidence hides the key, so any change to the file could be a new one.
    const basis = `${text} ${vault.catalog.index.get(path)?.checksum}`;
    yield { check: 'secret', path, line, evidence: text, basis, fix: { action: 'mask', safe: false } };
  }
}

export function* damagedText({ cards, vault }: Survey): Generator<Spotted> {
  const faultyLines = new Map(cards.map(({ path, faultyLine }) => [path, faultyLine]));
  for (const { path, problem, archived } of vault.catalog.index.all()) {
    if (!problem || archived || within(vault.layout.root, path) === null) continue;
    const evidence = faultyLines.get(path) ?? problem.message;
    yield { check: 'unreadable-frontmatter', path, line: problem.line, evidence };
  }
  for (const { path, strays, garbled } of cards) {
    if (garbled) yield { check: 'control-character', path, line: garbled.line, evidence: garbled.text };
    if (!strays[0]) continue;
    const evidence = [...new Set(strays.map(({ text }) => text))].join('; ');
    const fix = { action: 'remove-strays', safe: true } as const;
    yield { check: 'stray-field', path, line: strays[0].line, evidence, fix };
  }
}
