/** Times a large import, and what the library then costs, through the engine. Titles and abstracts are Cranfield's. */
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { audit } from '../../engine/audit/audit';
import { brief } from '../../engine/briefing/brief';
import { forget } from '../../engine/erasure/forget';
import { encode } from '../../engine/files/text-file';
import { importBib } from '../../engine/learning/literature/import';
import { filterSources, listSources, setReading } from '../../engine/learning/literature/sources';
import { undo } from '../../engine/store/undo';
import { openVault } from '../../src/cli/open-vault';
import { itemsOf } from './data';

const COUNT = 5000;
const papers = itemsOf(process.argv[2] ?? '../shared/data', 'cranfield').filter(({ title }) => title);
const entries = Array.from({ length: COUNT }, (_, at) => {
  const { title, text } = papers[at % papers.length]!;
  return String.raw`@article{paper_${at},
  title = {{${title}} in $L^{${at}}$},
  author = {Nov{\'a}k, Ji{\v{r}}{\'\i} and M{\"u}ller, J. and Author${at % 997}, A.},
  journal = {Journal of {Examples}}, volume = {${at % 90}}, pages = {1--${at}}, year = {${1950 + (at % 70)}},
  doi = {10.5555/${at}},
  abstract = {${text}},
  file = {Full Text PDF:C\:\\Zotero\\storage\\${at}\\paper${at}.pdf:application/pdf},
}
`;
});
const bib = encode(entries.join('\n'));

async function time<T>(label: string, work: () => T | Promise<T>): Promise<T> {
  const [start, before] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  console.log(
    `${label}: ${Math.round(performance.now() - start)} ms, CPU ${Math.round((user + system) / 1000)} ms`,
  );
  return result;
}

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'lemma-bench-')));
try {
  const vault = await openVault(folder);
  const size = `${(bib.length / 2 ** 20).toFixed(1)} MB`;
  const first = await time(`Import of ${COUNT} entries, ${size}`, () => importBib(vault, 'library.bib', bib));
  console.log(first.message);
  console.log((await time('Import again', () => importBib(vault, 'library.bib', bib))).message);
  await time('List and filter', () => filterSources(listSources(vault), 'novak boundary layer'));
  const marked = await time('Set a status', () => setReading(vault, 'paper_7', 'read'));
  await undo(vault, marked.id);
  await time('Brief', () => brief(vault, { query: 'heat transfer in a laminar boundary layer' }));
  console.log(`${(await time('Audit', () => audit(vault))).findings.length} findings`);
  await time('Erase one', () => forget(vault, { paths: [listSources(vault)[0]!.path], erase: true }));
  await time('Undo the import', () => undo(vault, first.id));
} finally {
  rmSync(folder, { recursive: true });
}
