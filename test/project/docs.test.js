import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { describe, expect, it } from 'vitest';
import { readConfig, readPolicy } from '../../engine/cards/settings';
import { TOOLS } from '../../engine/tools/table';
import { scripts } from '../../package.json';
import { splitArguments } from '../../src/node/agent-program';
import { folderWith, lemma, PROJECT, sampleFolder } from '../support/vault.js';

const PAGES = [
  'README.md',
  'README.zh.md',
  ...readdirSync(join(PROJECT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const read = (path) => readFileSync(join(PROJECT, path), 'utf8');
const blocksOf = (page) => new MarkdownIt().parse(read(page), {});
const inlinesOf = (page) => blocksOf(page).flatMap((block) => block.children ?? []);
const codeIn = (page) =>
  inlinesOf(page).flatMap(({ type, content }) => (type === 'code_inline' ? content : []));

/** Each `lemma` line of a page's shell blocks, with the `#` lines under it. */
function examplesIn(page) {
  const shell = blocksOf(page).filter(({ type, info }) => type === 'fence' && info === 'sh');
  return shell.flatMap(({ content }) =>
    [...content.matchAll(/^lemma (.*)\n((?:# .*\n)*)/gm)].map(([, line, output]) => ({
      command: line.replace(/\s+# .*/, ''),
      shown: output.match(/(?<=^# ).*/gm) ?? [],
    })),
  );
}

/** The shown lines begin lines of the output, in order. `…` stands for any text. */
function patternOf(shown) {
  const lines = shown.map((line) => line.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll('…', '.*'));
  return new RegExp(lines.map((line) => `^${line}`).join('[^]*'), 'm');
}

/** As GitHub makes them from headings. */
function anchorsOf(page) {
  return blocksOf(page)
    .filter((_, at, blocks) => blocks[at - 1]?.type === 'heading_open')
    .map(({ children }) => children.map(({ content }) => content).join(''))
    .map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    );
}

/** A command and all under it, as `--help` gives them. */
async function commandsUnder(words) {
  const { code, stdout } = await lemma([...words, '--help']);
  expect(code).toBe(0);
  const listed = (heading, item) =>
    stdout
      .split('\n\n')
      .find((part) => part.startsWith(heading))
      ?.match(item) ?? [];
  const options = listed('Options:', /(?<=^ {2}(?:-\w, )?)--[\w-]+/gm);
  const commands = [{ name: words.join(' '), options }];
  for (const word of listed('Commands:', /(?<=^ {2})(?!help\b)[a-z][\w-]*/gm))
    commands.push(...(await commandsUnder([...words, word])));
  return commands;
}

describe('the examples', () => {
  const pages = PAGES.filter((page) => examplesIn(page).length > 0);

  it('are found in both READMEs and the manual', () => {
    expect(pages).toEqual(expect.arrayContaining(['README.md', 'README.zh.md', 'docs/getting-started.md']));
  });

  it.each(pages)('of %s work on the sample vault', async (page) => {
    const options = { cwd: sampleFolder().root, env: { HOME: folderWith().root } };
    for (const { command, shown } of examplesIn(page)) {
      expect(command, 'needs a shell').not.toMatch(/&&|[|<>$]/);
      const { code, stdout, stderr } = await lemma(splitArguments(command), options);
      expect(code, `lemma ${command}\n${stderr}`).toBe(0);
      expect(stdout, `lemma ${command}`).toMatch(patternOf(shown));
    }
  });
});

describe('the pages', () => {
  const links = PAGES.flatMap((page) =>
    inlinesOf(page)
      .map((token) => token.attrGet('href') ?? token.attrGet('src'))
      .filter((address) => address !== null && !/^[a-z]+:/.test(address))
      .map((address) => {
        const [path, anchor] = decodeURI(address).split('#');
        return { page, target: path ? join(dirname(page), path).replaceAll('\\', '/') : page, anchor };
      }),
  );

  it('link only to files and headings that exist', () => {
    const resolves = ({ target, anchor }) =>
      existsSync(join(PROJECT, target)) && (anchor === undefined || anchorsOf(target).includes(anchor));
    expect(links.filter((link) => !resolves(link))).toEqual([]);
  });

  it.each(['README.md', 'README.zh.md'])('are all reached from %s', (readme) => {
    const reached = links.filter(({ page }) => page === readme).map(({ target }) => target);
    expect(PAGES.filter((page) => page !== readme && !reached.includes(page))).toEqual([]);
  });

  it('name only npm scripts that exist', () => {
    const named = PAGES.flatMap((page) => read(page).match(/(?<=npm\s+run\s+)[\w:-]+/g) ?? []);
    expect(named).toContain('lint');
    expect(named.filter((name) => !(name in scripts))).toEqual([]);
  });
});

describe('the reference', () => {
  const code = codeIn('docs/cli.md');
  const missingFrom = (spans, names) => names.filter((name) => !spans.includes(name));

  it('has every command, with exactly its options', async () => {
    const [program, ...commands] = await commandsUnder([]);
    const optionsIn = (text) => text.match(/--[\w-]+/g) ?? [];
    expect(missingFrom(optionsIn(code.join(' ')), program.options)).toEqual([]);
    expect(commands.map(({ name }) => name)).toContain('review add');

    const nameOf = (usage) => commands.findLast(({ name }) => `${usage} `.startsWith(`${name} `))?.name;
    const documented = {};
    for (const usage of code.filter(nameOf)) (documented[nameOf(usage)] ??= []).push(...optionsIn(usage));
    const sorted = (options) => options.filter((option) => option !== '--help').sort();
    expect(Object.fromEntries(Object.entries(documented).map(([name, own]) => [name, sorted(own)]))).toEqual(
      Object.fromEntries(commands.map(({ name, options }) => [name, sorted(options)])),
    );
  }, 180_000);

  it('has every model tool', () => {
    expect(
      missingFrom(
        code,
        TOOLS.map(({ name }) => name),
      ),
    ).toEqual([]);
  });

  it('has every error code', () => {
    const codes = /type ErrorCode =([^;]+);/.exec(read('engine/errors.ts'))[1].match(/\w+/g);
    expect(codes).toContain('not_found');
    expect(missingFrom(code, codes)).toEqual([]);
  });

  it('has every setting', () => {
    expect(
      missingFrom(codeIn('docs/vault.md'), Object.keys({ ...readConfig(''), ...readPolicy('') })),
    ).toEqual([]);
  });
});
