// Readies the lessons for paper: each figure whole and in the light theme, and the maths open.

/**
 * What to undo afterwards.
 * @type {(() => void)[]}
 */
const undoings = [];

/**
 * @param {Element} element
 * @param {string} attribute
 */
function setForNow(element, attribute) {
  if (element.hasAttribute(attribute)) return;
  element.setAttribute(attribute, '');
  undoings.push(() => element.removeAttribute(attribute));
}

/** @returns {NodeListOf<HTMLElement & { port?: import('./classroom/diagram.js').Port }>} */
const figures = () => document.querySelectorAll('.diagram');

function prepare() {
  setForNow(document.documentElement, 'data-printing');
  for (const maths of document.querySelectorAll('.maths')) setForNow(maths, 'open');
  for (const figure of figures()) {
    setForNow(figure, 'data-all');
    figure.dispatchEvent(new Event('sproing-step'));
    figure.port?.portray();
  }
}

function restore() {
  for (const undo of undoings.splice(0)) undo();
  for (const figure of figures()) figure.dispatchEvent(new Event('sproing-step'));
}

addEventListener('beforeprint', prepare);
addEventListener('afterprint', restore);
matchMedia('print').addEventListener('change', ({ matches }) => (matches ? prepare() : restore()));
