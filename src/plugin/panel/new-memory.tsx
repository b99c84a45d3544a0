import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { MemoryType, NewMemory } from '../../../engine/store/new-card';
import { remember } from '../../../engine/store/remember';
import { strings } from '../strings';
import { usePanel } from './context';
import { WordingForm } from './wording-form';

export function NewMemoryForm({ start, onClose }: { start: NewMemory; onClose: () => void }): VNode {
  const { memory, vault } = usePanel();
  const { store } = strings();
  const [type, setType] = useState<MemoryType>(start.type ?? 'fact');
  const save = async (wording: Pick<NewMemory, 'title' | 'text'>): Promise<void> => {
    const saved = await memory.act(
      () => remember(vault, { ...start, ...wording, type }, 'user'),
      (receipt) => {
        const [like] = receipt.similar;
        const warning = like ? ` ${store.relations[like.relation]} “${like.title}”` : '';
        return { text: (receipt.outcome === 'created' ? store.remembered : store.known) + warning, receipt };
      },
    );
    if (saved) onClose();
  };
  return (
    <section class="lemma-item" aria-label={store.add}>
      <select
        class="dropdown"
        aria-label={store.type}
        value={type}
        onChange={(event) => setType(event.currentTarget.value as MemoryType)}
      >
        {Object.entries(store.types).map(([value, label]) => (
          <option value={value}>{label}</option>
        ))}
      </select>
      <WordingForm start={start} submit={store.remember} onSubmit={save} onCancel={onClose} />
    </section>
  );
}
