/** What stands between a first message and a model: a key, and the user's consent. */
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { CONFIG_FILE } from '../../../engine/cards/settings';
import { within } from '../../../engine/files/paths';
import { changeSettings } from '../../../engine/setup/settings-edit';
import { isKey, usePanel } from '../panel/context';
import { strings } from '../strings';
import { testConnection } from './chat-settings';

export function Connect(): VNode {
  const { memory } = usePanel();
  const { link, preferences } = memory.chat;
  const words = strings().chat;
  const input = useRef<HTMLInputElement>(null);
  if (link.missing && link.missing !== 'key') return <p class="lemma-note">{words.missing[link.missing]}</p>;
  const save = async (): Promise<void> => {
    if (input.current!.value.trim() === '') return;
    preferences.storeKey(input.current!.value);
    input.current!.value = '';
    memory.show({ text: words.testing });
    memory.show(await testConnection(memory.chat));
  };
  return (
    <div class="lemma-prompt lemma-connect">
      {link.missing && <p>{words.missing.key}</p>}
      <input
        ref={input}
        type="password"
        autocomplete="off"
        aria-label={words.settings.secret.name}
        placeholder={words.settings.secret.name}
        onKeyDown={(event) => isKey(event, 'Enter') && void save()}
      />
      <button class="mod-cta" onClick={() => void save()}>
        {words.saveKey}
      </button>
    </div>
  );
}

export function Consent(): VNode {
  const { memory, vault } = usePanel();
  const { chat } = memory;
  const { consent, providers } = strings().chat;
  const { isAgent, choices, profile } = chat.preferences;
  const isUnconfined = isAgent && choices.provider !== 'dsh';
  const [ticked, setTicked] = useState<string[]>([]);
  const { layout } = vault;
  const visible = layout.listed.filter(
    (path) => within(layout.root, path) === null && layout.gate.admits(path),
  );
  const folders = [...new Set(visible.flatMap((path) => /^([^/]+)\//.exec(path)?.[1] ?? []))].sort();

  const agree = async (): Promise<void> => {
    const exclude = [...layout.config.exclude, ...ticked.map((folder) => `/${folder}`)];
    const isExcluded =
      ticked.length === 0 ||
      (await memory.act(
        () => changeSettings(vault, CONFIG_FILE, { exclude }),
        (receipt) => ({ text: strings().receipts.settings, receipt }),
      ));
    if (isExcluded) chat.consent(true);
  };
  const toggle = (folder: string): void =>
    setTicked(ticked.includes(folder) ? ticked.filter((other) => other !== folder) : [...ticked, folder]);
  return (
    <section class="lemma-prompt lemma-consent" aria-label={consent.title}>
      <h2>{consent.title}</h2>
      <p>{consent.what(isAgent ? providers[choices.provider] : (chat.link.unapproved ?? ''))}</p>
      {isAgent && (
        <p>
          {consent.program} <code>{`${profile.program} ${profile.args}`.trim()}</code>
        </p>
      )}
      {isUnconfined && <div class="lemma-note is-warning">{consent.unconfined}</div>}
      {isAgent && !isUnconfined && <p>{consent.dsh}</p>}
      {folders.length > 0 && (
        <fieldset>
          <legend>{consent.exclude}</legend>
          {folders.map((folder) => (
            <label key={folder}>
              <input type="checkbox" checked={ticked.includes(folder)} onChange={() => toggle(folder)} />
              {folder}
            </label>
          ))}
        </fieldset>
      )}
      <div class="lemma-buttons">
        <button class="mod-cta" onClick={() => void agree()}>
          {isUnconfined ? consent.agreeUnconfined : consent.agree}
        </button>
        <button onClick={() => chat.consent(false)}>{strings().editor.cancel}</button>
      </div>
    </section>
  );
}
