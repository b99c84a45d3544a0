/** Any web page can fire an `obsidian://` link, so a link only ever opens a card or asks. */
import { Modal, Setting, type App, type ObsidianProtocolData } from 'obsidian';
import { LINK_VERDICTS, linkedCard } from '../../../engine/chat/card-links';
import { giveFeedback } from '../../../engine/store/feedback';
import { askPanel } from '../panel-view';
import type { MemoryService } from '../memory-service';
import { strings } from '../strings';

export async function followCardLink(
  memory: MemoryService,
  { card = '', verdict }: ObsidianProtocolData,
): Promise<void> {
  const { links } = strings().chat;
  try {
    const entry = await linkedCard(await memory.ready(), card);
    await askPanel(memory, { read: entry?.path });
    const action = LINK_VERDICTS.find((known) => known === verdict);
    if (!entry || (verdict !== undefined && !action))
      return memory.show({ text: links.unknown, isError: true });
    if (!action || !(await confirmed(memory.app, links[action](entry.title), entry.path))) return;
    await memory.act(
      (vault) => giveFeedback(vault, entry.path, action),
      (receipt) => ({ text: strings().receipts.feedback[action](entry.title), receipt }),
    );
  } catch (error) {
    memory.showError(error);
  }
}

function confirmed(app: App, question: string, path: string): Promise<boolean> {
  const { chat, editor } = strings();
  return new Promise((resolve) => {
    const modal = new Modal(app).setTitle(question).setCloseCallback(() => resolve(false));
    modal.contentEl.createEl('p', { text: chat.links.origin(path) });
    // Cancel comes first, since the first button takes the focus.
    new Setting(modal.contentEl)
      .addButton((button) => button.setButtonText(editor.cancel).onClick(() => modal.close()))
      .addButton((button) =>
        button
          .setButtonText(chat.links.yes)
          .setCta()
          .onClick(() => {
            resolve(true);
            modal.close();
          }),
      );
    modal.open();
  });
}
