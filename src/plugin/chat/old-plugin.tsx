import type { VNode } from 'preact';
import { readText } from '../../../engine/files/text-file';
import { PROTOCOL, writeProtocol } from '../../../engine/setup/protocol';
import { useLoaded, usePanel } from '../panel/context';
import { strings } from '../strings';

const OLD_PLUGIN = '"dsh-math-assistant"';
const INSTRUCTIONS = 'AGENTS.md';

/** The plugin that this one succeeds keeps its memory in the same folder. */
export function OldPluginNotice(): VNode | null {
  const { memory, vault } = usePanel();
  const { preferences } = memory.chat;
  const words = strings().chat.oldPlugin;
  const { value: found } = useLoaded(async () => {
    const read = async (path: string): Promise<string> => (await readText(vault.host.files, path)) ?? '';
    if (!(await read(`${memory.app.vault.configDir}/community-plugins.json`)).includes(OLD_PLUGIN))
      return null;
    const instructions = (await read(INSTRUCTIONS)).replaceAll('\r\n', '\n').replace(PROTOCOL, '');
    return { hasOldProtocol: /\.deepseek\/|note_recall/.test(instructions) };
  }, [memory.report]);
  if (!found || preferences.choices.knowsOfOldPlugin) return null;

  const replace = (): Promise<unknown> =>
    memory.act(
      () => writeProtocol(vault, [INSTRUCTIONS], true),
      (receipt) => ({ text: words.replaced, receipt }),
    );
  const dismiss = (): void => {
    preferences.choose({ knowsOfOldPlugin: true });
    memory.announce();
  };
  return (
    <div class="lemma-note is-warning">
      <p>{words.warning}</p>
      <div class="lemma-buttons">
        {found.hasOldProtocol && <button onClick={() => void replace()}>{words.replace}</button>}
        <button onClick={dismiss}>{strings().receipts.dismiss}</button>
      </div>
    </div>
  );
}
