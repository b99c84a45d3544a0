import type { VNode } from 'preact';
import type { Approval } from '../../../engine/chat/chat';
import { Diff } from '../panel/diff';
import { strings } from '../strings';

export function ApprovalRequest({
  approval,
  onAnswer,
}: {
  approval: Approval;
  onAnswer: (id: string) => void;
}): VNode {
  const { chat, store } = strings();
  const { title, tool, diff, detail, options } = approval;
  return (
    <section class="lemma-note is-warning lemma-approval" aria-label={chat.approval}>
      <p>
        {chat.approval} <strong>{tool ? `${chat.tools[tool]} · ${title}` : title}</strong>
      </p>
      {diff && <Diff diff={diff} />}
      {detail && <pre tabIndex={0}>{detail}</pre>}
      <div class="lemma-buttons">
        {options.map(({ id, label, allows }) => (
          // The next request appears in the same place, where a double click would answer it too.
          <button key={id} onClick={(event) => event.detail <= 1 && onAnswer(id)}>
            {label ?? (allows ? store.accept : store.reject)}
          </button>
        ))}
      </div>
    </section>
  );
}
