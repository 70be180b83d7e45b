// What the page does before, and without, WebAssembly: the table of contents, and starting the rest.

/** Later than the first diagram, so that the two do not compete for the connection. */
const OFFLINE_DELAY_MS = 2000;
const READ_KEY = 'sproing.read';

/**
 * The fingerprinted address of a file, which the build writes into the page.
 * @param {string} name
 * @returns {string}
 */
function address(name) {
  const file = document.querySelector(`meta[name="sproing-${name}"]`)?.getAttribute('content');
  return new URL(file ?? '', document.baseURI).href;
}

/**
 * Says in each diagram's place why it is empty.
 * @param {string} reason
 */
function explain(reason) {
  for (const note of document.querySelectorAll('.waiting')) {
    note.textContent = `${reason} You can still read every lesson.`;
  }
}

async function startDiagrams() {
  if (typeof WebAssembly !== 'object') {
    explain('This diagram needs WebAssembly, which is switched off in this browser. Lockdown Mode does that on Apple devices.');
    return;
  }
  try {
    const module = fetch(address('module'));
    module.catch(() => {});
    const { default: start } = await import(address('site'));
    await start({ module_or_path: module });
  } catch (error) {
    const isTooOld = error instanceof WebAssembly.CompileError;
    explain(isTooOld
      ? 'This browser would not run the diagram’s WebAssembly. Sproing needs Safari 16.4, Chrome 111 or Firefox 115, or a later version.'
      : 'The diagram’s WebAssembly did not load. Check your connection and reload the page.');
    return;
  }
  // Fetched ahead, so that the first gesture is heard at once.
  for (const name of ['worklet', 'engine']) {
    fetch(address(name)).then((response) => response.arrayBuffer()).catch(() => {});
  }
  setTimeout(() => navigator.serviceWorker?.register('offline.js').catch(() => {}), OFFLINE_DELAY_MS);
}

/** @param {HTMLDetailsElement} contents */
function followReader(contents) {
  const links = [...contents.querySelectorAll('a')];
  const sections = [...document.querySelectorAll('main > section')];
  const ticks = [...document.querySelectorAll('.progress > *')];

  /** @param {number} current */
  const mark = (current) => {
    const here = links.find((link) => link.hash === `#${sections[current].id}`);
    links.forEach((link) => link.setAttribute('aria-current', link === here ? 'location' : 'false'));
    // The opening has no tick of its own.
    ticks.forEach((tick, index) => tick.classList.toggle('read', index < current));
    contents.querySelector('.here')?.replaceChildren(current && here?.lastChild ? here.lastChild.cloneNode(true) : 'Contents');
  };
  const observer = new IntersectionObserver(
    (entries) => entries.filter((entry) => entry.isIntersecting).forEach((entry) => mark(sections.indexOf(entry.target))),
    { rootMargin: '-35% 0px -64% 0px' },
  );
  sections.forEach((section) => observer.observe(section));

  /** @param {Event} event */
  const closeUnlessWithin = ({ target }) => {
    if (!(target instanceof Node && contents.contains(target))) contents.open = false;
  };
  document.addEventListener('pointerdown', closeUnlessWithin);
  document.addEventListener('focusin', closeUnlessWithin);
  links.forEach((link) => link.addEventListener('click', () => { contents.open = false; }));
  contents.addEventListener('keydown', ({ key }) => {
    if (key !== 'Escape') return;
    contents.open = false;
    contents.querySelector('summary')?.focus();
  });
}

/**
 * Marks the lessons that have been read to their last step. Where storage is blocked, the marks last for the visit.
 * @param {HTMLDetailsElement} contents
 */
function markProgress(contents) {
  /** @type {Set<string>} */
  const read = new Set();
  const show = () => {
    for (const link of contents.querySelectorAll('li a')) {
      if (link instanceof HTMLAnchorElement && read.has(link.hash.slice(1))) link.title = 'Read';
    }
  };
  /** @param {string} [finished] */
  const update = (finished) => {
    if (finished) read.add(finished);
    try {
      localStorage.getItem(READ_KEY)?.split(' ').forEach((id) => read.add(id));
      if (finished) localStorage.setItem(READ_KEY, [...read].join(' '));
    } catch {
      // The set in memory is all there is.
    }
    show();
  };
  update();
  contents.addEventListener('toggle', () => update());
  document.addEventListener('sproing-step', ({ target }) => {
    const section = target instanceof Element ? target.closest('section') : null;
    const isAtEnd = section?.querySelector('[data-step]:last-child.current') && section.querySelector('.diagram:not([data-all])');
    if (section && isAtEnd && !read.has(section.id)) update(section.id);
  });
}

/**
 * Sends an address that belongs to another page on to it.
 * @returns {boolean}
 */
function forward() {
  const { hash } = location;
  const isForWorkbench = /^#(workbench$|(patch|preset|json)=)/.test(hash);
  const listed = [...document.querySelectorAll('.contents a')].map((link) => link.getAttribute('href')).find((href) => hash && href?.endsWith(hash));
  const elsewhere = isForWorkbench ? `workbench.html${hash}` : listed;
  if (!elsewhere || document.getElementById(isForWorkbench ? 'workbench' : hash.slice(1))) return false;
  location.replace(elsewhere);
  return true;
}

addEventListener('hashchange', forward);
if (!forward()) startDiagrams();
const contents = document.querySelector('.contents');
if (contents instanceof HTMLDetailsElement) {
  followReader(contents);
  markProgress(contents);
}
