import { cpSync, readFileSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DIST } from './support/server.js';
import { expect, pitchOf, test } from './support/site.js';
import { Workbench } from './support/workbench.js';

test.use({ serviceWorkers: 'allow', hosting: { base: '/a/b/' }, expectedErrors: /Failed to load resource|404/ });

const version = (page) => page.locator('meta[name=sproing-version]').getAttribute('content');
const stored = (page, version) => expect.poll(() => page.evaluate(async (version) => {
  const cacheName = (await caches.keys()).find((name) => name.endsWith(version));
  const { active, installing, waiting } = await navigator.serviceWorker.ready;
  return Boolean(cacheName && (await caches.match('./', { cacheName }))) && active.state === 'activated' && !installing && !waiting;
}, version), { timeout: 10_000 }).toBe(true);

async function expectSound(site) {
  const lesson = await site.listenTo('sound');
  expect(pitchOf(await site.record(0.6, () => lesson.pluck(0, 60)))).toBeInTune(220);
}

/** Another release, in which every fingerprinted file has a new name and the old ones are gone. */
function nextRelease(folder) {
  cpSync(DIST, folder, { recursive: true });
  const rename = (text) => text.replace(/\b[0-9a-f]{12}\b/g, (hash) => [...hash].reverse().join(''));
  for (const name of readdirSync(folder)) {
    const path = join(folder, name);
    if (/\.(html|css|json)$|^offline/.test(name)) writeFileSync(path, rename(readFileSync(path, 'utf8')));
    renameSync(path, join(folder, rename(name)));
  }
  return folder;
}

test('after one visit it works offline, and can be installed', async ({ site, page }) => {
  await site.open('intro');
  await stored(page, await version(page));
  const devtools = await page.context().newCDPSession(page);
  const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors');
  expect(installabilityErrors.map(({ errorId }) => errorId).filter((id) => id !== 'in-incognito')).toEqual([]);
  site.server.down = true;
  await page.goto('about:blank');
  await expectSound(site);
  await site.open('modes');
  await (await Workbench.open(page, site.server.url)).expectPitch('262 Hz');
});

test('a new deployment replaces the old whole, and a tab left open keeps working', async ({ site, page, context }, info) => {
  await site.open('sound');
  const old = await version(page);
  await stored(page, old);

  site.server.folder = nextRelease(info.outputPath('next'));
  const visitor = await context.newPage();
  await visitor.goto(site.server.url);
  await visitor.locator('#stereo canvas').waitFor();
  const next = await version(visitor);
  expect(next).not.toBe(old);
  await stored(visitor, next);
  await visitor.close();

  await expectSound(site);
  expect(await version(page)).toBe(old);
  site.server.down = true;
  await page.goto('about:blank');
  await expectSound(site);
  expect(await version(page)).toBe(next);
});

const halfUploads = {
  'is missing': () => null,
  'is answered with the first page': () => readFileSync(join(DIST, 'index.html')),
  'is cut off': (body) => body.subarray(0, 5000),
};
for (const [name, damage] of Object.entries(halfUploads)) {
  test(`a deployment is not stored while its engine ${name}`, async ({ site, page }, info) => {
    await site.open('sound');
    const old = await version(page);
    await stored(page, old);
    site.server.folder = nextRelease(info.outputPath('next'));
    site.server.rewrite = (name, body) => (name.startsWith('full-engine-') ? damage(body) : body);
    await page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      while (installing?.state === 'installing') await new Promise((resolve) => setTimeout(resolve, 20));
    });
    site.server.down = true;
    await page.goto('about:blank');
    await expectSound(site);
    expect(await version(page)).toBe(old);
  });
}
