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
  const send = (request: NewMemory): Promise<unknown> =>
    memory.act(
      () => remember(vault, request, 'user'),
      (receipt) => {
        const [like] = receipt.similar;
        const text = request.supersedes
          ? store.replaced
          : receipt.outcome === 'created'
            ? store.remembered
            : store.known;
        if (!like || request.supersedes) return { text, receipt };
        const take = (): void => void send({ ...request, supersedes: like.path });
        return {
          text: `${text} ${store.relations[like.relation]} “${like.title}”`,
          receipt,
          offer: { label: store.replace, take },
        };
      },
    );
  const save = async (wording: Pick<NewMemory, 'title' | 'text'>): Promise<void> => {
    if (await send({ ...start, ...wording, type })) onClose();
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
