// What `require('obsidian')` gives. Anything not listed is absent, so a plugin that needs it fails loudly.
export {
  apiVersion,
  getLinkpath,
  moment,
  parseLinktext,
  parseYaml,
  requireApiVersion,
  stringifyYaml,
} from 'obsidian-test-mocks/obsidian';
export * from './adapter.js';
export * from './app.js';
export * from './base64.js';
export * from './component.js';
export * from './controls.js';
export { Events } from './events.js';
export { addIcon, getIcon, setIcon, setTooltip } from './icons.js';
export * from './keymap.js';
export { MarkdownRenderer } from './markdown.js';
export * from './maths.js';
export * from './menu.js';
export * from './modal.js';
export { Notice } from './notice.js';
export * from './plugin.js';
export * from './setting-tab.js';
export * from './setting.js';
export * from './vault.js';
export * from './views.js';
export * from './workspace.js';

export const Platform = {
  isDesktop: false,
  isDesktopApp: false,
  isMobile: true,
  isMobileApp: true,
  isAndroidApp: true,
  isIosApp: false,
  isPhone: false,
  isTablet: true,
  isMacOS: false,
  isWin: false,
  isLinux: false,
  isSafari: false,
};

export async function loadPrism() {
  window.Prism ??= { manual: true };
  return (await import('prismjs')).default;
}

export function getLanguage() {
  return document.documentElement.lang;
}

export function normalizePath(path) {
  const trimmed = path.replace(/[\\/]+/g, '/').replace(/^\/|\/$/g, '');
  return trimmed.replace(/[\u00a0\u202f]/g, ' ').normalize('NFC') || '/';
}

/** Free of CORS, as in the app, but only to the test's own servers. Anything else is refused and recorded. */
export async function requestUrl(request) {
  const answer = await window.requestOutsidePage(typeof request === 'string' ? { url: request } : request);
  if (answer) return answer;
  await fetch(request.url ?? request);
  throw new Error('This host has no network.');
}

export function debounce(callback, timeout = 0, resetTimer = false) {
  let timer;
  let pending;
  function debounced(...args) {
    if (resetTimer || !pending) {
      clearTimeout(timer);
      timer = setTimeout(debounced.run, timeout);
    }
    pending = () => callback.apply(this, args);
    return debounced;
  }
  debounced.cancel = () => {
    clearTimeout(timer);
    pending = undefined;
    return debounced;
  };
  debounced.run = () => {
    const call = pending;
    debounced.cancel();
    return call?.();
  };
  return debounced;
}
