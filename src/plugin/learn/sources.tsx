import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { linkGraph } from '../../../engine/cards/link-graph';
import { byline, READINGS, type Reading } from '../../../engine/cards/work';
import { nameOf } from '../../../engine/files/paths';
import {
  filterSources,
  listSources,
  setReading,
  type Source,
} from '../../../engine/learning/literature/sources';
import { Paged } from '../panel/paged';
import { LinkButton } from '../markdown/markdown';
import { OneLine } from '../markdown/one-line';
import { usePanel } from '../panel/context';
import { Icon } from '../panel/icon';
import { ItemTitle } from '../panel/item';
import { SearchBox } from '../panel/search-box';
import { strings } from '../strings';
import { ImportStatus } from './import-status';

export function Sources(): VNode {
  const { memory, vault } = usePanel();
  const { sources: words, noMatch } = strings().library;
  const [query, setQuery] = useState('');
  const [wanted, setWanted] = useState<Reading | ''>('');
  const all = useMemo(() => listSources(vault), [memory.version]);
  const found = useMemo(() => filterSources(all, query), [all, query]);
  const having = (status: Reading | ''): Source[] =>
    found.filter(({ reading }) => !status || reading === status);
  const shown = having(wanted);
  return (
    <>
      <div class="lemma-toolbar">
        <SearchBox query={query} onQuery={setQuery} label={words.search} />
        <div class="lemma-bar">
          <select
            class="dropdown"
            aria-label={strings().search.filter}
            value={wanted}
            onChange={(event) => setWanted(event.currentTarget.value as Reading | '')}
          >
            {(['', ...READINGS] as const).map((status) => (
              <option
                value={status}
              >{`${status ? words.readings[status] : words.all} (${having(status).length})`}</option>
            ))}
          </select>
          <button disabled={memory.bibImport.running !== null} onClick={() => memory.bibImport.choose(true)}>
            <Icon name="import" />
            {words.import}
          </button>
        </div>
      </div>
      <div class="lemma-scroll" key={`${query} ${wanted} ${memory.bibImport.isChoosing}`}>
        <ImportStatus />
        {shown.length === 0 && <p class="lemma-empty">{all.length === 0 ? words.empty : noMatch}</p>}
        <Paged items={shown} each={(source) => <SourceItem key={source.path} source={source} />} />
      </div>
    </>
  );
}

function SourceItem({ source }: { source: Source }): VNode {
  const { memory, vault, follow } = usePanel();
  const words = strings().library.sources;
  const { path, title, venue, volume, keys, reading, pdf, fullText } = source;
  const citing = linkGraph(vault).restingOn(path).length;
  const mark = (status: Reading): void =>
    void memory.act(
      () => setReading(vault, path, status),
      (receipt) => ({ text: words.marked(title, words.readings[status]), receipt }),
    );
  const openPdf = (): void => {
    const { app } = memory;
    const file = app.vault.getFileByPath(pdf) ?? app.metadataCache.getFirstLinkpathDest(nameOf(pdf), '');
    if (file) void app.workspace.getLeaf(false).openFile(file);
    else memory.show({ text: words.gone(pdf), isError: true });
  };
  return (
    <article class="lemma-item" data-path={path}>
      <ItemTitle path={path} title={title} />
      <div class="lemma-caption">
        <OneLine text={[byline(source), venue, volume].filter(Boolean).join(' · ')} />
      </div>
      <div class="lemma-facts">
        {keys[0] && <span class="lemma-citekey">@{keys[0]}</span>}
        {citing > 0 && <span>{words.cited(citing)}</span>}
      </div>
      <div class="lemma-actions">
        <select
          class="dropdown"
          aria-label={words.status}
          value={reading}
          onChange={(event) => mark(event.currentTarget.value as Reading)}
        >
          {READINGS.map((status) => (
            <option value={status}>{words.readings[status]}</option>
          ))}
        </select>
        {pdf && <LinkButton open={openPdf}>{words.pdf}</LinkButton>}
        {fullText && <LinkButton open={() => follow(fullText, path)}>{words.fullText}</LinkButton>}
      </div>
    </article>
  );
}
