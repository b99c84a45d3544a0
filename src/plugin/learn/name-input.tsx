import type { VNode } from 'preact';
import { useId } from 'preact/hooks';
import { isKey } from '../panel/context';

interface Props {
  label: string;
  value: string;
  /** Offered as the user types. */
  names?: readonly string[];
  /** The button's words. With none there is no button. */
  submit?: string;
  onInput: (name: string) => void;
  onSubmit?: (name: string) => unknown;
}

export function NameInput({ label, value, names = [], submit, onInput, onSubmit }: Props): VNode {
  const list = useId();
  const name = value.trim();
  return (
    <div class="lemma-name">
      <input
        type="text"
        list={names.length > 0 ? list : undefined}
        aria-label={label}
        placeholder={label}
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
        onKeyDown={(event) => isKey(event, 'Enter') && name !== '' && void onSubmit?.(name)}
      />
      {submit && name !== '' && <button onClick={() => void onSubmit?.(name)}>{submit}</button>}
      <datalist id={list}>
        {names.map((one) => (
          <option key={one} value={one} />
        ))}
      </datalist>
    </div>
  );
}
