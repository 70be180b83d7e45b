// Takes the place of offline.js while Trunk serves the site, so that no stored copy can hide a change. It removes
// whatever an earlier service worker stored at this address, and then itself.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

async function leaveNothing() {
  const stored = (await caches.keys()).filter((name) => name.startsWith(`sproing ${worker.registration.scope} `));
  await Promise.all(stored.map((name) => caches.delete(name)));
  await worker.registration.unregister();
}

worker.addEventListener('install', () => worker.skipWaiting());
worker.addEventListener('activate', (event) => event.waitUntil(leaveNothing()));
