import { ItemView, type App, type WorkspaceLeaf } from 'obsidian';
import { render } from 'preact';
import type { MemoryService } from './memory-service';
import type { PanelRequest } from './panel/request';
import { strings } from './strings';

export const PANEL_TYPE = 'lemma-memory';
export const PANEL_ICON = 'brain';

export class PanelView extends ItemView {
  constructor(
    leaf: WorkspaceLeaf,
    private readonly memory: MemoryService,
  ) {
    super(leaf);
  }

  getViewType(): string {
    return PANEL_TYPE;
  }

  getDisplayText(): string {
    return strings().name;
  }

  override getIcon(): string {
    return PANEL_ICON;
  }

  override async onOpen(): Promise<void> {
    const { Panel } = await import('./panel/panel');
    this.contentEl.addClass('lemma-view');
    render(<Panel memory={this.memory} />, this.contentEl);
    if (this.memory.vault) void this.memory.sweep();
  }

  override onClose(): Promise<void> {
    render(null, this.contentEl);
    return Promise.resolve();
  }
}

export async function openPanel({ workspace }: App): Promise<void> {
  await workspace.ensureSideLeaf(PANEL_TYPE, 'right', { active: true, reveal: true });
}

export async function askPanel(memory: MemoryService, request: PanelRequest): Promise<void> {
  await openPanel(memory.app);
  memory.request = request;
  // The last report was about another tab.
  if (request.tab) memory.report = null;
  memory.announce();
}
