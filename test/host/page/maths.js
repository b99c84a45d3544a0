let loading;
let ready = false;
const unfinished = new Set();

export function loadMathJax() {
  return (loading ??= load());
}

async function load() {
  window.MathJax = {
    loader: { load: ['input/tex', 'output/chtml'], paths: { fonts: '/@mathjax' } },
    output: { linebreaks: { inline: false } },
    startup: { typeset: false },
  };
  await new Promise((resolve, reject) => {
    const script = document.head.createEl('script', { attr: { src: '/mathjax/startup.js' } });
    script.addEventListener('load', resolve);
    script.addEventListener('error', () => reject(new Error('MathJax is not installed.')));
  });
  await window.MathJax.startup.promise;
  ready = true;
}

export function renderMath(source, display) {
  if (!ready) throw new Error('Await loadMathJax() before calling renderMath().');
  try {
    return window.MathJax.tex2chtml(source, { display });
  } catch (error) {
    if (!error.retry) throw error;
    return renderLater(source, display);
  }
}

/** MathJax fetches rarer glyphs and TeX packages on first use, but `renderMath` must return at once. */
function renderLater(source, display) {
  const container = document.createElement('mjx-container');
  const filling = window.MathJax.tex2chtmlPromise(source, { display })
    .then((rendered) => {
      for (const { name, value } of rendered.attributes) container.setAttribute(name, value);
      container.append(...rendered.childNodes);
    })
    .finally(() => unfinished.delete(filling));
  unfinished.add(filling);
  return container;
}

export async function finishRenderMath() {
  if (!ready) return;
  await Promise.all(unfinished);
  const sheet = window.MathJax.chtmlStylesheet();
  if (!sheet.isConnected) document.head.append(sheet);
}
