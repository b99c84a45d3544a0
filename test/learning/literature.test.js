import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import matter from 'gray-matter';
import { describe, expect, it } from 'vitest';
import { audit } from '../../engine/audit/audit';
import { brief } from '../../engine/briefing/brief';
import { show } from '../../engine/cards/show';
import { forget } from '../../engine/erasure/forget';
import { BIB_LIMIT, importBib } from '../../engine/learning/literature/import';
import { filterSources, listSources, setReading } from '../../engine/learning/literature/sources';
import { texText } from '../../engine/learning/literature/tex';
import { makeBackup } from '../../engine/store/backup';
import { correct } from '../../engine/store/correct';
import { giveFeedback } from '../../engine/store/feedback';
import { remember } from '../../engine/store/remember';
import { restore } from '../../engine/store/restore';
import { undo } from '../../engine/store/undo';
import { folderWith, lemma, lemmaJson, NOW, open, pathsFor, vaultWith } from '../support/vault.js';

const fixture = (name) => readFileSync(join(import.meta.dirname, 'bib', `${name}.bib`), 'utf8');
const ALL = ['zotero', 'better-biblatex', 'jabref', 'scholar'].map(fixture).join('\n');
const OKAFOR = 'okafor_cutoff_2019';
const entry = (key, fields) =>
  `@article{${key},\n${Object.entries(fields)
    .map(([name, value]) => `  ${name} = {${value}},\n`)
    .join('')}}\n`;

async function library(files) {
  const { folder, vault } = await vaultWith(files);
  const find = (key) => listSources(vault).find(({ keys }) => keys.includes(key));
  return {
    folder,
    vault,
    find,
    take: (text, options) => importBib(vault, 'library.bib', Buffer.from(text), options),
    card: (key) => matter(folder.read(find(key).path)),
  };
}
const reasons = ({ skipped }) => skipped.map(({ line, key, reason }) => `${line} ${key} ${reason}`);

describe('reading a library', () => {
  it('takes what each program writes', async () => {
    const { take, card, find } = await library();
    expect(await take(ALL)).toMatchObject({ added: 7, skipped: [] });
    expect(card(OKAFOR).data).toMatchObject({
      authors: ['Okafor, Ngozi', 'Müller, Jörg'],
      doi: '10.5555/aop.2019_17',
      url: 'https://example.org/a_b?x=1%202',
      keywords: ['mixing time', 'Mathematics - Probability'],
      reading: 'unread',
    });
    expect(card(OKAFOR).content.trim().split('\n\n')).toEqual([
      '# Cutoff for Random Walks on $\\mathbb{Z}_n^d$',
      'Okafor, Ngozi; Müller, Jörg (2019). Annals of Examples 47(3), 101–140. <https://doi.org/10.5555/aop.2019_17>',
      '> We prove cutoff in 95% of cases & show that counting is \\#P-hard. Code is in src/walk.py and < script> ⟦tags⟧ stay text. A second paragraph.',
      'Read section 3 first',
    ]);
    expect(card('wang_gailv_2020').data.authors).toEqual(['王, 小明', '示例研究所']);
    expect(find('dvorakSobolev2021')).toMatchObject({
      title: 'Sobolev Inequalities in $L^p(\\mathbb{R}^n)$ for $p<\\infty$: A Short Proof',
      authors: ['van den Berg', 'Dvořák'],
      year: '2021',
    });
    expect(card('dvorakSobolev2021').data.url).toBe('https://arxiv.org/abs/2103.00001');
    expect(find('Lindqvist2005')).toMatchObject({
      title: 'On Erdős–Rényi graphs',
      venue: 'Journal of Examples B',
      reading: 'skimmed',
    });
    expect(card('Lindqvist2005').data.authors).toEqual(['Lindqvist, Åsa', 'de la Peña, José María']);
    expect(find('ito2010heatkernels')).toMatchObject({ venue: 'Workshop on Diffusion', year: '2010' });
    expect(find('novak2012spectral').title).toBe('Spectral gaps of $k$-regular graphs');
    expect(card('novak2012spectral').data.authors).toEqual(['Novák, Jiří', 'François, Zoë', 'et al.']);
  });

  it.each([
    ['From \\$5 to \\$6', 'From $5 to $6'],
    ['From $5 to $6', 'From $5 to $6'],
    [
      'Maps of \\mathbb{R} in \\LaTeX{} and \\ensuremath{\\alpha^{2}}',
      'Maps of $\\mathbb{R}$ in LaTeX and $\\alpha^{2}$',
    ],
    ['$a$$b$ and $k[[t]]$', '$a$$b$ and $k[[t]]$'],
    ['The $\\ell_1$2-norm', 'The $\\ell_1$2-norm'],
    ['A \\emph b', 'A \\emph b'],
    ['![x](https://example.org/a.png) <!-- `= 1`', '! [x](https://example.org/a.png) < !– ‘= 1‘'],
  ])('reads the TeX %s', (tex, text) => expect(texText(tex)).toBe(text));

  it('makes the same cards whatever the line ends', async () => {
    const snapshots = [];
    for (const text of [ALL, `\uFEFF${ALL.replaceAll('\n', '\r\n')}`, ALL.replaceAll('\n', '\r')]) {
      const { take, folder } = await library();
      await take(text);
      snapshots.push(folder.snapshot());
    }
    expect(snapshots.slice(1)).toEqual([snapshots[0], snapshots[0]]);
  });

  it('names each bad entry with its line, and takes the rest', async () => {
    const { take, vault } = await library();
    const result = await take(
      [
        '@article{open, title = {Never {closed}, year = 1}',
        '@article{good1, title = {One}} @book{good2, title = {Two}}',
        '@article{comma, title = {No comma} year = 1}',
        '@article{early, title = {Closed}},',
        '  year = 1}',
        '@article{bare, year = 1}',
        '@article nobrace,',
        '@misc(good3, title = {Three (3)})',
        '@misc{good 4, title = {Four}, abstract = {Cite as',
        '@misc{inner, title = {Quoted}}',
        '}}',
        `@misc{long, title = {${'x '.repeat(100_001)}}}`,
        '@article{cut, title = {The file ends he',
      ].join('\n'),
    );
    expect(reasons(result)).toEqual([
      '1 open braces',
      '3 comma syntax',
      '4 early braces',
      '6 bare no-title',
      '7  syntax',
      '12 long too-long',
      '13 cut braces',
    ]);
    expect(listSources(vault).map(({ keys }) => keys[0])).toEqual(['good1', 'good2', 'good3', 'good4']);
  });

  it('refuses what is too large or no library, and writes nothing', async () => {
    const { take, folder } = await library();
    await expect(take(Buffer.alloc(BIB_LIMIT + 1, 32))).rejects.toMatchObject({ code: 'too_large' });
    await expect(take('@misc{a, title={A}}\n'.repeat(10_001))).rejects.toMatchObject({ code: 'too_large' });
    await expect(take('TY  - JOUR\n')).rejects.toMatchObject({ code: 'bad_bib' });
    await expect(take('\n@misc{a, title={A}')).rejects.toMatchObject({ code: 'bad_bib', line: 2 });
    await expect(take(Buffer.from('@misc{a, title={é}}', 'latin1'))).rejects.toMatchObject({
      code: 'unreadable',
    });
    expect(folder.snapshot(null)).toEqual({});
  });

  it('writes valid cards that raise no finding and import again unchanged, whatever the values', async () => {
    const pieces = [
      ...'$#:%&*_`"\'<>[]|~- \n',
      '\\$',
      '\\"o',
      '{A}',
      '\\beta',
      '[[x]]',
      '---',
      'and',
      '数',
      'a.md',
      'null',
      '007',
      ', ',
    ];
    const value = fc.array(fc.constantFrom(...pieces), { maxLength: 10 }).map((parts) => parts.join(''));
    const fields = fc.record({
      title: value.map((text) => `T ${text}`),
      author: value,
      journal: value,
      abstract: value,
      keywords: value,
      annote: value,
      url: value,
      year: value,
      volume: value,
    });
    const text = fc
      .sample(fields, { numRuns: 200, seed: 8 })
      .map((one, at) => entry(`k${at}`, one))
      .join('');
    const { take, vault, card } = await library();
    expect(await take(text)).toMatchObject({ added: 200, skipped: [] });
    for (let at = 0; at < 200; at++) expect(card(`k${at}`).data.citekey).toBe(`k${at}`);
    expect((await audit(vault)).findings).toEqual([]);
    expect(await take(text)).toMatchObject({ unchanged: 200, kept: [] });
    const changed = await take(text.replaceAll('journal = {', 'journal = {New '));
    expect(changed).toMatchObject({ updated: 200, kept: [] });
  });
});

describe('files in the vault', () => {
  it('links PDFs and notes by the file field or the key', async () => {
    const { take, find } = await library({
      'Papers/Okafor - 2019 - Cutoff.pdf': '',
      'Papers/Okafor - 2019 - Cutoff.md': 'Full text',
      'Papers/sobolev.pdf': '',
      'Old/sobolev.pdf': '',
      'Papers/graphs.pdf': '',
      'other.pdf': '',
      'Notes/@Lindqvist2005.md': 'Notes',
      'Novak2012Spectral.pdf': '',
    });
    expect((await take(ALL)).linked).toBe(4);
    expect(find(OKAFOR)).toMatchObject({
      pdf: 'Papers/Okafor - 2019 - Cutoff.pdf',
      fullText: 'Papers/Okafor - 2019 - Cutoff',
    });
    expect(find('dvorakSobolev2021').pdf).toBe('Papers/sobolev.pdf');
    expect(find('Lindqvist2005')).toMatchObject({
      pdf: 'Papers/graphs.pdf',
      fullText: 'Notes/@Lindqvist2005',
    });
    expect(find('novak2012spectral').pdf).toBe('Novak2012Spectral.pdf');
  });

  it('links nothing that is excluded or may be another file', async () => {
    const { take } = await library({
      '.deepseek/config.md': '---\nexclude: [Private]\n---\n',
      'Private/secret.pdf': '',
      'Thesis/main.pdf': '',
      'A/twin.pdf': '',
      'B/twin.pdf': '',
      'topology.md': 'A note',
    });
    const files = ['Private/secret.pdf', '/home/me/x/main.pdf', 'twin.pdf'];
    const text = files.map((file, at) => entry(`k${at}`, { title: file, file })).join('');
    expect(await take(text + entry('topology', { title: 'T' }))).toMatchObject({ added: 4, linked: 0 });
  });
});

describe('importing again', () => {
  const first = {
    title: 'Walks on groups',
    author: 'Ito, Ken',
    year: '2001',
    journal: 'Old',
    doi: '10.5555/w',
  };

  it('takes the library’s changes and keeps the user’s text, edits and status', async () => {
    const { take, folder, vault, find, card } = await library();
    await take(entry('ito', first));
    const { path } = find('ito');
    await setReading(vault, '@ITO', 'reading');
    const edited = `${folder.read(path).replace('venue: Old', 'venue: Mine # checked').replace('# Walks', '# My walks')}\nMy own words.`;
    folder.write(path, edited.replaceAll('\n', '\r\n'));
    folder.write('ito.pdf', '');
    const before = folder.snapshot();
    const next = entry('ito', {
      ...first,
      title: 'Walks on finite groups',
      year: '2002',
      journal: 'New',
      abstract: 'Now here.',
      readstatus: 'read',
      file: 'ito.pdf',
    });
    const receipt = await take(next);
    expect(receipt).toMatchObject({ added: 0, updated: 1, kept: [{ parts: ['venue', 'reading', 'title'] }] });
    expect(card('ito').data).toMatchObject({
      year: '2002',
      venue: 'Mine',
      reading: 'reading',
      pdf: '[[ito.pdf]]',
    });
    expect(card('ito').content).toBe(
      '\r\n# My walks on groups\r\n\r\nIto, Ken (2002). Mine. <https://doi.org/10.5555/w>\r\n\r\n> Now here.\r\n\r\nMy own words.',
    );
    expect(await take(next)).toMatchObject({ unchanged: 1, kept: [] });
    expect(await take(entry('ito', { title: 'Walks on finite groups' }))).toMatchObject({ unchanged: 1 });
    await undo(vault, receipt.id);
    expect(folder.snapshot()).toEqual(before);
  });

  it('knows a work by its DOI, but tells chapters and namesakes apart', async () => {
    const { take, find, vault } = await library();
    await take(entry('ito', first));
    expect(await take(entry('Ito2001', { ...first, doi: 'https://doi.org/10.5555/W' }))).toMatchObject({
      added: 0,
      updated: 1,
    });
    expect(find('Ito2001').keys).toEqual(['ito', 'Ito2001']);
    const text =
      entry('ch1', { title: 'Measure', doi: '10.5555/book', year: '1' }) +
      entry('ch2', { title: 'Integration', doi: '10.5555/book' }) +
      entry('ch1again', { title: 'Measure', doi: '10.5555/book', year: '2' }) +
      entry('ito', { title: 'Stochastic calculus', author: 'Ito, Aya', doi: '10.5555/other' });
    expect(reasons(await take(text))).toEqual(['15 ito key-taken']);
    expect(await take(text)).toMatchObject({ added: 0, updated: 0 });
    expect(
      listSources(vault)
        .map(({ title }) => title)
        .sort(),
    ).toEqual(['Integration', 'Measure', 'Walks on groups']);
  });

  it('does not let part II overwrite part I, but follows a preprint into print', async () => {
    const { take, find } = await library();
    const part = (name, pages) =>
      entry('ito2001walks', { title: `Walks ${name}`, author: 'Ito, Ken', pages });
    await take(part('I', '10--20') + entry('p', { title: 'Draft', doi: '10.48550/arXiv.1' }));
    const next = part('II', '21--30') + entry('p', { title: 'Final', doi: '10.5555/p' });
    const twice = entry('t', { title: 'One' }) + entry('t', { title: 'Two' });
    expect((await take(next + twice)).skipped.map(({ key }) => key)).toEqual(['ito2001walks', 't']);
    expect(['ito2001walks', 'p', 't'].map((key) => find(key).title)).toEqual(['Walks I', 'Final', 'One']);
  });

  const typed = (key, { type = 'book', ...fields }) => entry(key, fields).replace('article', type);
  const book = { title: 'Real Analysis', author: 'Ito, Ken', year: '2001', publisher: 'Example Press' };
  const paper = { ...book, type: 'article', journal: 'Annals', volume: '3', pages: '10--20' };
  const preprint = { type: 'misc', title: 'Walks', author: 'Ito, Ken', year: '2021' };
  const onArxiv = { ...preprint, eprint: '2103.00010', archiveprefix: 'arXiv' };
  const isbn = '978-0-306-40615-7';

  it.each([
    ['the same book', book, { ...book, title: '{R}eal analysis.', author: 'K. Itô', publisher: 'Example' }],
    ['one edition', { ...book, edition: '2nd ed.' }, { ...book, edition: 'Second' }],
    [
      'a Chinese book',
      { ...book, title: '实分析', author: '王, 小明', edition: '第二版' },
      { ...book, title: '实分析', author: '{王小明}', edition: '2' },
    ],
    ['an ISBN in both forms', { ...book, isbn }, { title: 'Real Analysis: A Course', isbn: '0 306 40615 2' }],
    ['one of two ISBNs', { ...book, isbn: `9781111111113 ${isbn}` }, { ...book, year: '2005', isbn }],
    ['an article', paper, { ...paper, pages: '10', url: 'https://example.org/a' }],
    [
      'a retitled preprint',
      onArxiv,
      { ...preprint, type: 'article', title: 'Strolls', journal: 'arXiv preprint arXiv:2103.00010v2' },
    ],
  ])('makes one card of %s under two keys', async (_, one, other) => {
    const [a, b] = [typed('a', one), typed('b', other)];
    for (const files of [[a + b], [a, b], [b, a]]) {
      const { take, vault, folder } = await library();
      for (const file of files) expect((await take(file)).skipped).toEqual([]);
      expect(listSources(vault).map(({ keys }) => keys.toSorted())).toEqual([['a', 'b']]);
      const before = folder.snapshot();
      for (const file of [...files, b + a])
        expect(await take(file)).toMatchObject({ updated: 0, skipped: [] });
      expect(folder.snapshot()).toEqual(before);
    }
  });

  it.each([
    ['editions', { ...book, edition: '2' }, { ...book, edition: '3' }],
    ['an edition and none', book, { ...book, edition: '2' }],
    ['years', book, { ...book, year: '2002' }],
    ['no year', { ...book, year: '' }, { ...book, year: '' }],
    ['no author', { ...book, author: '' }, { ...book, author: '' }],
    ['namesakes', { ...book, author: 'Wang, Li' }, { ...book, author: 'Wang, Lin' }],
    ['one more author', book, { ...book, author: 'Ito, Ken and Wang, Li' }],
    ['publishers', book, { ...book, publisher: 'Other House' }],
    ['ISBNs', { ...book, isbn }, { ...book, isbn: '9781111111113' }],
    ['DOIs', { ...book, doi: '10.5555/a' }, { ...book, doi: '10.5555/b' }],
    ['volumes of a set', { ...book, isbn, volume: '1' }, { ...book, isbn, volume: '2' }],
    ['subtitles in a set', { ...book, isbn, subtitle: 'Measure' }, { ...book, isbn, subtitle: 'Spaces' }],
    ['a book and its chapter', { ...book, isbn }, { ...book, isbn, type: 'inbook' }],
    [
      'chapters by two authors',
      { ...book, isbn, type: 'incollection' },
      { ...book, isbn, type: 'incollection', author: 'Wang, Li' },
    ],
    ['instalments', paper, { ...paper, pages: '90--99' }],
    ['journals', paper, { ...paper, journal: 'Annals B' }],
    [
      'web pages',
      { ...preprint, url: 'https://example.org/1' },
      { ...preprint, url: 'https://example.org/2' },
    ],
    ['arXiv ids', onArxiv, { ...onArxiv, eprint: '2103.00011' }],
    ['a preprint and its paper', onArxiv, { ...onArxiv, type: 'article', journal: 'Annals' }],
  ])('keeps two cards for %s', async (_, one, other) => {
    const { take } = await library();
    await take(typed('a', one));
    expect(await take(typed('b', other))).toMatchObject({ added: 1, skipped: [] });
  });

  it('counts a second key in one file as merged, and not as updated', async () => {
    const { take } = await library();
    expect(await take(typed('a', book) + typed('b', book))).toMatchObject({
      added: 1,
      merged: 1,
      updated: 0,
    });
  });

  it('does not choose between two cards that an entry could be', async () => {
    const { take } = await library();
    const text = typed('a', book) + typed('b', { ...book, publisher: 'Other House' });
    expect(await take(text + typed('c', { ...book, publisher: '' }))).toMatchObject({ added: 3 });
  });

  it('leaves an archived source archived, and a damaged card alone', async () => {
    const { take, find, vault, folder } = await library();
    await take(ALL);
    const archived = await giveFeedback(vault, find(OKAFOR).path, 'archive');
    folder.write(find('Proc2010').path, Buffer.from([0xff]));
    expect((await take(ALL)).skipped.map(({ reason }) => reason)).toEqual(['archived', 'bad-card']);
    await giveFeedback(vault, archived.path, 'restore');
    expect((await audit(vault)).findings.map(({ check }) => check)).toEqual(['skipped-file']);
  });

  it('brings an erased source back only when asked, under any key', async () => {
    const { take, find, vault, folder } = await library();
    const receipt = await take(ALL);
    await forget(vault, { paths: [find(OKAFOR).path], erase: true });
    const renamed = ALL.replace(OKAFOR, 'fresh').replace('Cutoff for', 'On');
    for (const text of [ALL, renamed])
      expect((await take(text)).skipped).toMatchObject([{ reason: 'erased' }]);
    expect(JSON.stringify(folder.snapshot(null))).not.toMatch(/okafor|aop\.2019/i);
    await undo(vault, receipt.id);
    expect(listSources(vault)).toEqual([]);
    expect(await take(ALL, { includeErased: true })).toMatchObject({ added: 7 });
    expect(await take(ALL)).toMatchObject({ unchanged: 7 });
    expect(await pathsFor(await open(folder), 'Okafor')).toEqual([find(OKAFOR).path]);
  });
});

describe('sources in the rest of the memory', () => {
  it('are recalled, filtered, cited by key, and backed up', async () => {
    const { take, find, vault, folder } = await library({ [`@${OKAFOR}.md`]: 'Mine.' });
    await take(ALL);
    const { path } = find(OKAFOR);
    for (const query of ['muller cutoff', 'mixing time'])
      expect((await pathsFor(vault, query))[0]).toBe(path);
    expect(await pathsFor(vault, 'novak2012spectral')).toEqual([find('novak2012spectral').path]);
    expect(await pathsFor(vault, '耦合')).toEqual([find('wang_gailv_2020').path]);
    expect(filterSources(listSources(vault), 'dvorak 2021')).toEqual([find('dvorakSobolev2021')]);
    for (const source of [OKAFOR, `@${OKAFOR}`, `[@${OKAFOR}]`, path]) {
      const made = await remember(
        vault,
        { title: source, text: `Cited as ${source.length}.`, source: [source] },
        'user',
      );
      expect(matter(folder.read(made.path)).data.source).toBe(`[[${path.split('/').at(-1).slice(0, -3)}]]`);
    }
    const other = await vaultWith();
    await restore(other.vault, (await makeBackup(vault)).bytes);
    await other.vault.sweep();
    expect(listSources(other.vault)).toEqual(listSources(vault));
  });

  it('are rewritten by a model only as facts are, with consent', async () => {
    const { take, find, vault, folder } = await library();
    await take(ALL);
    const { path } = find(OKAFOR);
    const before = folder.read(path);
    const request = { path, expect: (await show(vault, path)).revision, text: 'A summary.' };
    expect((await correct(vault, request, 'model')).outcome).toBe('proposed');
    expect(folder.read(path)).toBe(before);
  });

  it('raise no finding a year on, and take two places of a briefing at most', async () => {
    const { take, folder } = await library({ 'Mine.md': 'A long note of mine that mentions zebras once.' });
    const many = Array.from({ length: 60 }, (_, at) =>
      entry(`k${at}`, { title: `Zebras ${at}`, abstract: `Zebras ${at}.` }),
    );
    await take(ALL + many.join(''));
    const later = await open(folder, { now: () => NOW + 365 * 86_400_000 });
    expect((await audit(later)).findings).toEqual([]);
    const { matches, text } = await brief(later, { query: 'zebras' });
    expect(matches.map(({ kind }) => kind)).toEqual(['note', 'source', 'source']);
    expect(text).not.toContain('Sobolev');
  });

  it('are imported, listed, marked and undone from the command line', async () => {
    const folder = folderWith({ 'refs.bib': `${ALL}\n@misc{bad, title}` });
    const { stdout } = await lemma(['import', 'refs.bib'], { cwd: folder.root });
    expect(stdout).toMatch(/Line \d+, bad: it is not valid[^]*7 new sources/);
    const marked = await lemmaJson(folder, ['reading', 'novak2012spectral', 'Read']);
    expect((await lemmaJson(folder, ['sources', '--status', 'read'])).sources).toMatchObject([
      { authors: ['Novák', 'François', 'et al.'] },
    ]);
    await lemmaJson(folder, ['undo', marked.id]);
    await lemmaJson(folder, ['undo', /\d{8}-[\da-f]{8}/.exec(stdout)[0]]);
    expect((await lemmaJson(folder, ['sources'])).sources).toEqual([]);
    expect(await lemmaJson(folder, ['import', 'none.bib'])).toMatchObject({
      code: 1,
      error: { code: 'not_found' },
    });
  });
});
