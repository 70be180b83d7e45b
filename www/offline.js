// The service worker. Every file but the pages has its content's fingerprint in its name, so a page can
// only ever be given the files that it was built with.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const VERSION = '{{version}}';
const FILES = '{{files}}'.split(' ');
/** These are large and few visitors need them, so each is stored only when it is first fetched. */
const HEAVY_FILES = '{{heavy_files}}'.split(' ');
/** Copies of the site under other paths of one origin share its caches. */
const PREFIX = `sproing ${worker.registration.scope} `;
const PAGES = ['./', 'things.html', 'instruments.html', 'workbench.html', 'teachers.html'];
const PATIENCE_MS = 3000;

/**
 * Many hosts answer for a missing file with a page and no error, and during an upload a file may be only half there.
 * @param {string} name
 * @param {Response} response
 * @returns {Promise<boolean>}
 */
async function isSound(name, response) {
  const bytes = await response.clone().arrayBuffer();
  if (!response.ok || bytes.byteLength === 0) return false;
  if (name.endsWith('.wasm')) return WebAssembly.validate(bytes);
  return !isPage(response) && !/^\s*<(!doctype html|html)/i.test(new TextDecoder().decode(bytes.slice(0, 100)));
}

/**
 * @param {Response} response
 * @returns {boolean}
 */
const isPage = (response) => Boolean(response.headers.get('content-type')?.includes('text/html'));

/**
 * @param {Cache} cache
 * @param {string} name
 */
async function store(cache, name) {
  let response = await fetch(name);
  // The browser's own cache may have kept a wrong answer from before the upload was over.
  if (!(await isSound(name, response))) response = await fetch(name, { cache: 'reload' });
  if (!(await isSound(name, response))) throw new Error(`${name} is missing or damaged`);
  await cache.put(name, response);
}

/** Stores all of this version, or fails and leaves the last one in charge. */
async function install() {
  const pages = await Promise.all(PAGES.map((name) => fetch(name, { cache: 'no-cache' })));
  for (const page of pages) {
    if (!page.ok || !(await page.clone().text()).includes(VERSION)) throw new Error('A page is of another version');
  }
  const cache = await caches.open(PREFIX + VERSION);
  try {
    await Promise.all(FILES.map((name) => store(cache, name)));
    // Copied, because a browser will not show a stored page that came by a redirect.
    await Promise.all(pages.map((page, index) => cache.put(PAGES[index], new Response(page.body, page))));
  } catch (error) {
    await caches.delete(PREFIX + VERSION);
    throw error;
  }
  await worker.skipWaiting();
}

/** Keeps the version before this one too: an open tab may not have fetched its sound engine yet. */
async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * The newest page if the network has it in good time, otherwise the stored one.
 * @param {Request} request
 * @param {string} name
 * @returns {Promise<Response>}
 */
async function page(request, name) {
  const fresh = fetch(request, { cache: 'no-cache' });
  /** @type {Promise<undefined>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => undefined), late]);
  if (response && response.status < 500) return response;
  return (await caches.match(name, { cacheName: PREFIX + VERSION })) ?? fresh;
}

/**
 * This version's copy comes first, since it has been checked. An older version's is for tabs that are still open.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function file(request) {
  const stored = (await caches.match(request, { cacheName: PREFIX + VERSION, ignoreVary: true }))
    ?? (await caches.match(request, { ignoreVary: true }));
  if (stored && !isPage(stored)) return stored;
  const response = await fetch(request);
  const heavy = HEAVY_FILES.find((name) => request.url.endsWith(name));
  if (heavy && (await isSound(heavy, response))) {
    // With no room to store it, the page must still get it.
    await (await caches.open(PREFIX + VERSION)).put(heavy, response.clone()).catch(() => undefined);
  }
  return response;
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(activate()));
worker.addEventListener('fetch', (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  // Many hosts drop `.html` from an address.
  const stem = (/** @type {string} */ address) => address.replace(/(index)?\.html$/, '');
  const name = PAGES.find((name) => stem(new URL(name, worker.registration.scope).href) === stem(origin + pathname));
  if (request.mode === 'navigate' && name) {
    event.respondWith(page(request, name));
  } else if (request.method === 'GET' && !name) {
    event.respondWith(file(request));
  }
});
