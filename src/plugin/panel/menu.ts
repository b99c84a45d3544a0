import { Menu } from 'obsidian';

export type AddItem = (label: string, icon: string, run: () => unknown) => void;

/** Shows a menu under the button that was pressed. */
export function showMenuAt(event: MouseEvent, fill: (add: AddItem) => void): void {
  const menu = new Menu();
  fill((label, icon, run) => void menu.addItem((item) => item.setTitle(label).setIcon(icon).onClick(run)));
  const { left, bottom } = (event.currentTarget as HTMLElement).getBoundingClientRect();
  menu.showAtPosition({ x: left, y: bottom });
}
