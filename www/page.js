// What the page does before, and without, WebAssembly: the table of contents, and starting the rest.

/** Later than the first diagram, so that the two do not compete for the connection. */
const OFFLINE_DELAY_MS = 2000;
const isEmbedded = new URLSearchParams(location.search).has('embed');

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
  if (!isEmbedded) setTimeout(() => navigator.serviceWorker?.register('offline.js').catch(() => {}), OFFLINE_DELAY_MS);
}

/** @returns {Promise<typeof import('./classroom/classroom.js')>} */
const fetchClassroom = () => import(address('classroom'));

/**
 * The opening needs none of the lessons' scripts, so they wait until the reader comes near a lesson or asks for a tool.
 * @returns {Promise<unknown>}
 */
function classroomIsWanted() {
  return new Promise((resolve) => {
    if (location.search || history.state) resolve(true);
    const observer = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && resolve(true));
    for (const lesson of document.querySelectorAll('.lesson')) observer.observe(lesson);
    for (const tool of document.querySelectorAll('.more, .contents')) {
      for (const name of ['pointerover', 'focusin']) tool.addEventListener(name, resolve);
    }
  });
}

async function start() {
  if (isEmbedded) {
    // Other diagrams are taken out of the page before they can start.
    document.body.hidden = true;
    await fetchClassroom().then(({ embed }) => embed(), () => {});
    document.body.hidden = false;
  }
  const diagrams = startDiagrams();
  await classroomIsWanted();
  const { connect } = await fetchClassroom();
  await diagrams;
  connect();
}

/** @param {MouseEvent} event */
function toggleMenu({ target }) {
  if (target instanceof Element && target.matches('.more')) {
    target.setAttribute('aria-expanded', String(target.getAttribute('aria-expanded') !== 'true'));
  }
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
 * Sends an address that belongs to another page on to it.
 * @returns {boolean}
 */
function forward() {
  const { hash } = location;
  const isForWorkbench = /^#(workbench$|(patch|preset|json)=)/.test(hash);
  const listed = [...document.querySelectorAll('.contents a')].map((link) => link.getAttribute('href')).find((href) => hash && href?.endsWith(hash));
  const inGlossary = hash.startsWith('#term-') && !document.getElementById('recap') && `instruments.html${hash}`;
  const elsewhere = isForWorkbench ? `workbench.html${hash}` : listed ?? inGlossary;
  if (!elsewhere || document.getElementById(isForWorkbench ? 'workbench' : hash.slice(1))) return false;
  location.replace(elsewhere.replace('#', `${location.search}#`));
  return true;
}

addEventListener('hashchange', forward);
addEventListener('click', toggleMenu);
if (!forward() && document.querySelector('.waiting')) start();
const contents = document.querySelector('.contents');
if (contents instanceof HTMLDetailsElement) followReader(contents);
