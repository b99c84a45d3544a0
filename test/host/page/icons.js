import * as lucide from 'lucide-static';

const added = new Map();

function lucideMarkup(id) {
  return lucide[id.replace(/^lucide-/, '').replace(/(?:^|-)(.)/g, (_match, first) => first.toUpperCase())];
}

export function addIcon(id, content) {
  added.set(id, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">${content}</svg>`);
}

export function getIcon(id) {
  const markup = added.get(id) ?? lucideMarkup(id);
  if (!markup) return null;
  const svg = new DOMParser().parseFromString(markup, 'text/html').querySelector('svg');
  svg.setAttribute('class', `svg-icon ${added.has(id) ? id : `lucide-${id.replace(/^lucide-/, '')}`}`);
  return document.adoptNode(svg);
}

/** The app leaves an unknown icon blank; here it is an error, so that a misspelt name fails a test. */
export function setIcon(parent, id) {
  const icon = getIcon(id);
  parent.firstChild?.remove();
  if (icon) parent.append(icon);
  else console.error(`Unknown icon: ${id}`);
}

/** The app draws its tooltips from this attribute. */
export function setTooltip(element, text) {
  element.setAttribute('aria-label', text);
}

export function createIconButton(parent, cls, icon, title, onClick) {
  const button = parent.createDiv({ cls: `clickable-icon ${cls}` });
  setIcon(button, icon);
  setTooltip(button, title);
  button.addEventListener('click', onClick);
  return button;
}
