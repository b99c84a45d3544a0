import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { DEFAULT_ROOT } from '../../../engine/cards/layers';
import { moveRoot, VISIBLE_ROOT } from '../../../engine/setup/move-root';
import { writeStarterFiles, type StarterOptions } from '../../../engine/setup/starter';
import { currentLanguage, strings } from '../strings';
import { usePanel } from './context';

/** The first-run step. No starter file is written until its button is pressed. */
export function Setup({ onDone }: { onDone: () => void }): VNode {
  const { memory, vault } = usePanel();
  const { root, isSetUp, hasPolicy } = vault.layout;
  const { setup, receipts } = strings();
  const [remember, setRemember] = useState<StarterOptions['remember']>('ask');
  const [usesSync, setUsesSync] = useState(false);
  const [isBusy, setBusy] = useState(false);

  const close = async (): Promise<void> => {
    onDone();
    await memory.setPreferences({ welcomed: true });
  };
  const start = async (): Promise<void> => {
    setBusy(true);
    const done = await memory.act(
      async () => {
        if (usesSync) await moveRoot(vault, VISIBLE_ROOT, currentLanguage());
        return writeStarterFiles(vault, { language: currentLanguage(), remember });
      },
      (result) => ({ text: receipts.setUp(result.root) }),
    );
    setBusy(false);
    if (done) await close();
  };

  return (
    <section class="lemma-prompt" aria-label={setup.title}>
      <h2>{setup.title}</h2>
      <p>{isSetUp ? setup.existing(root) : setup.intro}</p>
      {!hasPolicy && (
        <fieldset>
          <legend>{setup.question}</legend>
          {(['ask', 'auto'] as const).map((mode) => (
            <label key={mode}>
              <input
                type="radio"
                name="lemma-remember"
                checked={remember === mode}
                onChange={() => setRemember(mode)}
              />
              {setup[mode]}
            </label>
          ))}
        </fieldset>
      )}
      {root === DEFAULT_ROOT && (
        <label>
          <input type="checkbox" checked={usesSync} onChange={() => setUsesSync(!usesSync)} />
          {setup.sync}
        </label>
      )}
      {usesSync && <p>{setup.syncHint(VISIBLE_ROOT)}</p>}
      <div class="lemma-buttons">
        <button class="mod-cta" disabled={isBusy} onClick={() => void start()}>
          {setup.start}
        </button>
        <button disabled={isBusy} onClick={() => void close()}>
          {setup.later}
        </button>
      </div>
    </section>
  );
}
