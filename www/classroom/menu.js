// The menu named More: a diagram's link, its code for an iframe, the full screen, printing, and its plots' data.
import { showOnFullScreen } from './alone.js';
import { downloads } from './csv.js';
import { button, element, named, statusLine } from './element.js';
import { queryOf } from './query.js';

/** @typedef {import('./diagram.js').Diagram} Diagram */

/**
 * @param {Diagram} diagram
 * @param {...string} first what goes in the query before its state
 */
function linkTo(diagram, ...first) {
  const query = [...first, queryOf(diagram)].join('&');
  // A sandboxed frame has no origin of its own, but it still has an address.
  return new URL(`?${query}#${diagram.id}`, location.href).href;
}

/** @param {Diagram} diagram */
function iframeCode(diagram) {
  const frame = element('iframe', { src: linkTo(diagram, 'embed'), title: diagram.title, width: '720', height: '540' });
  frame.setAttribute('allow', 'autoplay; midi; fullscreen; clipboard-write');
  return frame.outerHTML;
}

/**
 * @param {string} text
 * @returns {Promise<boolean>} whether the browser allowed it
 */
const copy = async (text) => navigator.clipboard?.writeText(text).then(() => true, () => false) ?? false;

/** @param {string} label */
function box(label) {
  const input = element('input', { type: 'text', readOnly: true, onfocus: () => input.select() });
  return named(input, label);
}

/** @param {Diagram} diagram */
function printLesson({ lesson }) {
  document.body.classList.add('one-printed');
  lesson.section.classList.add('printed');
  addEventListener('afterprint', () => {
    document.body.classList.remove('one-printed');
    lesson.section.classList.remove('printed');
  }, { once: true });
  print();
}

/**
 * @param {Diagram} diagram
 * @param {(diagram: Diagram) => void} showInAddress
 */
export function addMenu(diagram, showInAddress) {
  const opener = diagram.figure.querySelector('.more');
  if (!(opener instanceof HTMLElement)) return;
  const link = box('Link');
  const code = box('Code for an iframe');
  const status = statusLine();
  const plots = element('div', { className: 'buttons' });
  const close = () => opener.setAttribute('aria-expanded', 'false');

  /**
   * @param {HTMLInputElement} from
   * @param {string} what
   */
  const copyFrom = async (from, what) => {
    const isCopied = await copy(from.value);
    const caution = from.value.includes('shape=yours') ? ' It cannot hold your own model.' : '';
    status.textContent = (isCopied ? `${what} copied.` : 'The browser would not copy it. Copy it from the box.') + caution;
    if (!isCopied) from.focus();
  };
  const copyLink = () => {
    showInAddress(diagram);
    copyFrom(link, 'Link');
  };
  /** @param {() => void} action */
  const closeAnd = (action) => () => {
    close();
    action();
  };
  const menu = element(
    'div',
    { className: 'menu', hidden: true },
    button('Copy link', copyLink),
    link,
    button('Copy code', () => copyFrom(code, 'Code')),
    code,
    element(
      'div',
      { className: 'buttons' },
      button('Full screen', closeAnd(() => showOnFullScreen(diagram.lesson))),
      button('Print lesson', closeAnd(() => printLesson(diagram))),
    ),
    plots,
    status,
  );
  opener.after(menu);

  const follow = () => {
    menu.hidden = opener.getAttribute('aria-expanded') !== 'true';
    if (menu.hidden) return;
    link.value = linkTo(diagram);
    code.value = iframeCode(diagram);
    status.textContent = '';
    plots.replaceChildren(...downloads(diagram));
  };
  // `page.js` opens and closes it, since it may be pressed before this script has arrived.
  new MutationObserver(follow).observe(opener, { attributeFilter: ['aria-expanded'] });
  follow();

  // The clavichord also has a button of its own for this.
  const share = diagram.figure.querySelector('[data-icon="link"]');
  share?.addEventListener('click', () => {
    opener.setAttribute('aria-expanded', 'true');
    follow();
    copyLink();
  });
  for (const name of ['pointerdown', 'focusin']) {
    document.addEventListener(name, ({ target }) => {
      if (!menu.hidden && target instanceof Node && target !== opener && !menu.contains(target)) close();
    });
  }
  diagram.figure.addEventListener('keydown', (event) => {
    if (event.key !== 'Escape' || menu.hidden) return;
    event.stopPropagation();
    close();
    opener.focus();
  });
}
