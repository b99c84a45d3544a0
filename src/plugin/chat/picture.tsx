import type { VNode } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { Picture } from '../../../engine/chat/chat';
import { strings } from '../strings';

export function Thumbnail({ picture }: { picture: Picture }): VNode {
  const url = useMemo(() => URL.createObjectURL(new Blob([new Uint8Array(picture.bytes)])), [picture]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return <img class="lemma-thumbnail" src={url} alt={strings().card.image} />;
}
