import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { IMAGE_FOLDER } from '../../../engine/sessions/images';
import { strings } from '../strings';
import { useLoaded, usePanel } from './context';

/** Only a picture that capture copied into the memory is ever shown. */
export function SavedImage({ name }: { name: string }): VNode | null {
  const { vault } = usePanel();
  const { card } = strings();
  const { value: url } = useLoaded(async () => {
    const bytes = await vault.host.files.read(vault.layout.inRoot(IMAGE_FOLDER, name));
    return bytes && URL.createObjectURL(new Blob([new Uint8Array(bytes)]));
  }, [name]);
  useEffect(() => () => URL.revokeObjectURL(url ?? ''), [url]);
  if (url === undefined) return null;
  return url ? (
    <img class="lemma-picture" src={url} alt={card.savedImage} />
  ) : (
    <p class="lemma-image">{card.missingImage}</p>
  );
}
