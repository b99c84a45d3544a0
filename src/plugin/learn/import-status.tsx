import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Fold } from '../panel/fold';
import { Paged } from '../panel/paged';
import { LinkButton } from '../markdown/markdown';
import { usePanel } from '../panel/context';
import { onEscape, useReturnFocus } from '../panel/focus';
import { strings } from '../strings';

/** The choice of a file, the import under way, or what the last one left out. */
export function ImportStatus(): VNode | null {
  const { running, written, isChoosing } = usePanel().memory.bibImport;
  if (!running) return isChoosing ? <Chooser /> : <Outcome />;
  const label = strings().library.sources.importing(running.name);
  return (
    <div class="lemma-progress">
      <span>{label}</span>
      <progress aria-label={label} value={written} />
    </div>
  );
}

function Chooser(): VNode {
  const { bibImport } = usePanel().memory;
  const { library, editor } = strings();
  const picker = useRef<HTMLInputElement>(null);
  const box = useRef<HTMLElement>(null);
  useReturnFocus(box);
  useEffect(() => box.current!.querySelector<HTMLElement>('a, button')!.focus(), []);
  const cancel = (): void => bibImport.choose(false);
  const files = bibImport.inVault;
  const picked = (): void => {
    const file = picker.current!.files?.[0];
    if (file) void bibImport.run({ name: file.name, size: file.size, read: () => file.arrayBuffer() });
  };
  return (
    <section class="lemma-item" aria-label={library.sources.command} ref={box} onKeyDown={onEscape(cancel)}>
      <h2 class="lemma-title">{library.sources.command}</h2>
      {files.length > 0 && <div class="lemma-caption">{library.sources.inVault}</div>}
      <Paged
        items={files}
        each={(file) => (
          <p key={file.name} class="lemma-snippet">
            <LinkButton open={() => void bibImport.run(file)}>{file.name}</LinkButton>
          </p>
        )}
      />
      {/* No `accept`: a phone's picker greys out an extension that it does not know. */}
      <input ref={picker} type="file" hidden onChange={picked} />
      <div class="lemma-actions">
        <button class="mod-cta" onClick={() => picker.current!.click()}>
          {library.sources.pick}
        </button>
        <button onClick={cancel}>{editor.cancel}</button>
      </div>
    </section>
  );
}

function Outcome(): VNode | null {
  const { memory, open } = usePanel();
  const { bibImport } = memory;
  const words = strings().library.sources;
  if (!bibImport.last) return null;
  const { file, result } = bibImport.last;
  const { skipped, kept } = result;
  if (skipped.length + kept.length === 0) return null;
  return (
    <section class="lemma-note is-warning" aria-label={file.name}>
      <strong>{file.name}</strong>
      {skipped.length > 0 && (
        <Fold label={words.leftOut} count={skipped.length} startsOpen>
          <Paged
            items={skipped}
            each={({ line, key, reason }) => <p>{words.skipped(line, key, words.reasons[reason])}</p>}
          />
        </Fold>
      )}
      {kept.length > 0 && (
        <Fold label={words.kept} count={kept.length}>
          <Paged
            items={kept}
            each={({ key, path, parts }) => (
              <p>
                <LinkButton open={() => open({ path })}>{key}</LinkButton> {parts.join(', ')}
              </p>
            )}
          />
        </Fold>
      )}
      <div class="lemma-actions">
        <button onClick={() => bibImport.dismiss()}>{strings().receipts.dismiss}</button>
        {skipped.some(({ reason }) => reason === 'erased') && (
          <button onClick={() => void bibImport.run(file, { includeErased: true })}>{words.bringBack}</button>
        )}
      </div>
    </section>
  );
}
