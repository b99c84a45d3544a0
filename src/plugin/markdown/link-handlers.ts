/** For an anchor with no address, which the browser would neither follow nor open with Enter. */
export function linkHandlers(open: () => void): {
  onClick: (event: Event) => void;
  onKeyDown: (event: KeyboardEvent) => void;
} {
  const onClick = (event: Event): void => {
    event.preventDefault();
    event.stopPropagation();
    open();
  };
  return { onClick, onKeyDown: (event) => void (event.key === 'Enter' && onClick(event)) };
}
