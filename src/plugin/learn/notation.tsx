import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { NOTATION_FILE, STANDINGS } from '../../../engine/cards/notation';
import {
  addNotation,
  adoptNotation,
  asSymbol,
  editNotation,
  filterNotation,
  listNotation,
  removeNotation,
  type ListedConvention,
  type Pair,
} from '../../../engine/learning/notation';
import type { Receipt } from '../../../engine/store/store';
import { linksAsText } from '../../../engine/text/links';
import { Fold } from '../panel/fold';
import { Paged } from '../panel/paged';
import { LinkButton } from '../markdown/markdown';
import { OneLine } from '../markdown/one-line';
import { useLoaded, usePanel } from '../panel/context';
import { Form } from '../panel/form';
import { IconButton } from '../panel/icon';
import { LoadState } from '../panel/load-state';
import { showMenuAt } from '../panel/menu';
import { SearchBox } from '../panel/search-box';
import { strings } from '../strings';

export function Notation(): VNode {
  const { memory, vault, open } = usePanel();
  const { notation: words, noMatch } = strings().library;
  const [query, setQuery] = useState('');
  const [isAdding, setAdding] = useState(false);
  const [onlyClashes, setOnlyClashes] = useState(false);
  const { value: all, error } = useLoaded(() => listNotation(vault), [memory.version]);
  const clashing = all?.filter(({ clashesWith }) => clashesWith.length > 0) ?? [];
  const found = filterNotation(onlyClashes && clashing.length > 0 ? clashing : (all ?? []), query);
  const path = vault.layout.inRoot(NOTATION_FILE);
  return (
    <>
      <div class="lemma-toolbar has-button">
        <SearchBox query={query} onQuery={setQuery} label={words.search} />
        <IconButton icon="plus" label={words.add} onClick={() => setAdding(true)} />
      </div>
      <div class="lemma-scroll">
        <LoadState value={all} error={error} />
        {isAdding && <PairForm save={(pair) => addNotation(vault, pair)} onClose={() => setAdding(false)} />}
        {clashing.length > 0 && (
          <label class="lemma-note is-warning lemma-choice">
            <input type="checkbox" checked={onlyClashes} onChange={() => setOnlyClashes(!onlyClashes)} />
            {words.clashes(clashing.length)}
          </label>
        )}
        {all && found.length === 0 && <p class="lemma-empty">{all.length === 0 ? words.empty : noMatch}</p>}
        {STANDINGS.map((standing) => {
          const own = found.filter((convention) => convention.standing === standing);
          return (
            own.length > 0 && (
              <Fold key={standing} label={words.standings[standing]} count={own.length} startsOpen>
                <Paged
                  first={40}
                  items={own}
                  each={(convention) => <ConventionRow key={convention.text} convention={convention} />}
                />
              </Fold>
            )
          );
        })}
        {vault.catalog.index.get(path) && (
          <p class="lemma-caption">
            <LinkButton open={() => open({ path })}>{words.file}</LinkButton>
          </p>
        )}
      </div>
    </>
  );
}

function ConventionRow({ convention }: { convention: ListedConvention }): VNode {
  const { memory, vault } = usePanel();
  const { library, card } = strings();
  const words = library.notation;
  const { symbol, meaning, remark, standing, clashesWith } = convention;
  const [isEditing, setEditing] = useState(false);
  if (isEditing)
    return (
      <PairForm
        start={convention}
        save={(pair) => editNotation(vault, convention, pair)}
        onClose={() => setEditing(false)}
      />
    );
  const act = (change: typeof removeNotation, text: string) => () =>
    memory.act(
      () => change(vault, convention),
      (receipt) => ({ text, receipt }),
    );
  const offer = (event: MouseEvent): void =>
    showMenuAt(event, (add) => {
      add(card.edit, 'pencil', () => setEditing(true));
      if (standing !== 'adopted') add(words.adopt, 'check', act(adoptNotation, words.adopted(symbol)));
      add(words.remove, 'trash-2', act(removeNotation, words.removed(symbol)));
    });
  return (
    <div class="lemma-convention">
      <span>
        <OneLine text={symbol} />
      </span>
      <div>
        <OneLine text={linksAsText(meaning)} />
        {remark && (
          <div class="lemma-caption">
            <OneLine text={linksAsText(remark)} />
          </div>
        )}
        {clashesWith.map((other) => (
          <div class="lemma-facts">
            <span class="is-warning">
              <OneLine text={`${words.clash} ${other.symbol} ${other.meaning}`} />
            </span>
          </div>
        ))}
      </div>
      <IconButton icon="ellipsis" label={card.more} onClick={offer} />
    </div>
  );
}

interface FormProps {
  start?: Pair;
  save: (pair: Pair) => Promise<Receipt>;
  onClose: () => void;
}

function PairForm({ start = { symbol: '', meaning: '' }, save, onClose }: FormProps): VNode {
  const { memory } = usePanel();
  const words = strings().library.notation;
  const [pair, setPair] = useState(start);
  const symbol = asSymbol(pair.symbol.trim());
  const submit = async (): Promise<void> => {
    const saved = await memory.act(
      () => save(pair),
      (receipt) => ({ text: words.saved(symbol), receipt }),
    );
    if (saved) onClose();
  };
  return (
    <div class="lemma-item">
      <Form canSubmit={symbol !== '' && pair.meaning.trim() !== ''} onSubmit={submit} onCancel={onClose}>
        {(['symbol', 'meaning'] as const).map((part) => (
          <input
            type="text"
            spellcheck={false}
            autocapitalize="off"
            aria-label={words[part]}
            placeholder={words[part]}
            value={pair[part]}
            onInput={(event) => setPair({ ...pair, [part]: event.currentTarget.value })}
          />
        ))}
        {symbol.includes('$') && (
          <div>
            <OneLine text={symbol} />
          </div>
        )}
      </Form>
    </div>
  );
}
