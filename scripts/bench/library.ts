/** Times a large import, and what the library then costs, through the engine. */
import { audit } from '../../engine/audit/audit';
import { brief } from '../../engine/briefing/brief';
import { forget } from '../../engine/erasure/forget';
import { encode } from '../../engine/files/text-file';
import { importBib } from '../../engine/learning/literature/import';
import { filterSources, listSources, setReading } from '../../engine/learning/literature/sources';
import { undo } from '../../engine/store/undo';
import { openVault } from '../../src/cli/open-vault';
import { dataFolder, leaveHome, scratchFolder } from './data';
import { bibliography } from './made-up';
import { printTimesHead, time } from './timing';

const COUNT = 5000;
const bib = encode(bibliography(dataFolder(process.argv[2]), COUNT));

leaveHome();
printTimesHead();
const vault = await openVault(scratchFolder());
const size = `${(bib.length / 2 ** 20).toFixed(1)} MB`;
const first = await time(`Import of ${COUNT} entries, ${size}`, 1, () =>
  importBib(vault, 'library.bib', bib),
);
console.log(first.message);
console.log((await time('Import again', 1, () => importBib(vault, 'library.bib', bib))).message);
await time('List and filter', 1, () => filterSources(listSources(vault), 'novak boundary layer'));
const marked = await time('Set a status', 1, () => setReading(vault, 'paper_7', 'read'));
await undo(vault, marked.id);
await time('Brief', 1, () => brief(vault, { query: 'heat transfer in a laminar boundary layer' }));
console.log(`${(await time('Audit', 1, () => audit(vault))).findings.length} findings`);
await time('Erase one', 1, () => forget(vault, { paths: [listSources(vault)[0]!.path], erase: true }));
await time('Undo the import', 1, () => undo(vault, first.id));
