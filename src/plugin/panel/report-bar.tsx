import type { VNode } from 'preact';
import { OneLine } from '../markdown/one-line';
import { strings } from '../strings';
import { usePanel } from './context';
import { IconButton } from './icon';

/** The receipt of the last action. It stays until the next one, so there is no race to reach Undo. */
export function ReportBar({ onUndone }: { onUndone: (from: string, to: string) => void }): VNode {
  const { memory } = usePanel();
  const { report } = memory;
  const { receipts } = strings();
  const receipt = report?.receipt;
  const takeBack = async (): Promise<void> => {
    const undone = await memory.undo(receipt!);
    if (undone) onUndone(receipt!.path, undone.path);
  };
  return (
    <div role="status">
      {report && (
        <div class={`lemma-report${report.isError ? ' is-error' : ''}`}>
          <span class="lemma-report-text">
            <OneLine text={report.text} />
            {report.offer && <button onClick={report.offer.take}>{report.offer.label}</button>}
          </span>
          {receipt && <button onClick={() => void takeBack()}>{receipts.undo}</button>}
          <IconButton icon="x" label={receipts.dismiss} onClick={() => memory.show(null)} />
        </div>
      )}
    </div>
  );
}
