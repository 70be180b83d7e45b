// The site as files: its weight, where it can be hosted, and what is left without WebAssembly.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { DIST } from './support/server.js';
import { LESSONS, PHONE, expect, pitchOf, test } from './support/site.js';
import { Workbench } from './support/workbench.js';

/** All that the server has sent, gzipped. */
function downloaded({ server }) {
  const bytes = [...server.served.values()].reduce((sum, body) => sum + gzipSync(body).length, 0);
  console.log(`${bytes} bytes gzipped`);
  return bytes;
}

test('the first diagram looks right and sounds after at most 400 kB gzipped', async ({ site, page }) => {
  const foreign = [];
  page.on('request', (request) => request.url().includes(site.server.url.slice(0, -1)) || foreign.push(request.url()));
  await site.listenTo('intro');
  expect(downloaded(site)).toBeLessThanOrEqual(400_000);
  expect(foreign).toEqual([]);
});

test('part two works after at most 1.5 MB gzipped', async ({ site, page }) => {
  await page.goto(`${site.server.url}things.html#level-of-detail`);
  await site.soundButton.click();
  await site.soundIsOn();
  await expect(site.lesson('level-of-detail').readout('Awake')).toHaveText('0 of 12');
  expect(downloaded(site)).toBeLessThanOrEqual(1_500_000);
});

test('part three works after at most 1.5 MB gzipped', async ({ site }) => {
  const lesson = await site.listenTo('pluck');
  await expect(lesson.readout('Pitch')).toHaveText(/^262/);
  expect(downloaded(site)).toBeLessThanOrEqual(1_500_000);
});

test('the workbench works after at most 1.5 MB gzipped', async ({ site, page }) => {
  await (await Workbench.open(page, `${site.server.url}workbench.html`)).expectPitch('262 Hz');
  await site.soundButton.click();
  await site.soundIsOn();
  expect(downloaded(site)).toBeLessThanOrEqual(1_500_000);
});

test('the studio’s engine and the jobs have no imports', () => {
  const imports = (file) => WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(join(DIST, file))));
  expect(readdirSync(DIST).filter((name) => /(engine|jobs)-/.test(name)).map(imports)).toEqual([[], []]);
});

test.describe(() => {
  test.use({ hosting: { base: '/a/b/' } });
  test('it sounds under a sub-path, with no special headers and nothing missing', async ({ site, page }) => {
    await site.open('sound');
    await page.reload();
    const lesson = await site.listenTo('sound');
    expect(pitchOf(await site.record(0.6, () => lesson.pluck(0, 60)))).toBeInTune(220);
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
    expect(site.server.missing).toEqual([]);
  });
});

test.describe(() => {
  const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
  // The tap's own recorder would break the policy.
  test.use({ hosting: { headers: { 'content-security-policy': policy } }, tapped: false, serviceWorkers: 'allow' });
  test('it works under a policy that allows only its own origin', async ({ site, page }) => {
    const lesson = await site.open('synth');
    await page.locator('details').evaluateAll((all) => all.forEach((details) => { details.open = true; }));
    await site.soundButton.click();
    await expect(site.soundButton).toHaveAttribute('aria-pressed', 'true');
    await page.keyboard.down('KeyA');
    await lesson.expectHeld(60);
    await page.evaluate(() => navigator.serviceWorker.ready);
    await (await Workbench.open(page, site.server.url)).expectPitch('262 Hz');
  });
});

for (const [name, device] of [['a desktop', {}], ['a phone', PHONE]]) {
  test.describe(() => {
    test.use(device);
    test(`on ${name}, nothing moves when the diagrams arrive`, async ({ site, page }) => {
      let release;
      const held = new Promise((resolve) => { release = resolve; });
      site.server.rewrite = (file, body) => (file.endsWith('.wasm') ? held.then(() => body) : body);
      await page.goto(site.server.url);
      await page.evaluate(() => document.fonts.ready);
      const places = () => page.locator('.bar > *, .prose > *, .diagram, .maths').evaluateAll((all) => all.map((part) => part.getBoundingClientRect().toJSON()));
      const before = await places();
      release();
      await page.locator('#stereo canvas').waitFor();
      await site.lesson('intro').frames(5);
      expect(await places()).toEqual(before);
      const shift = await page.evaluate(() => {
        const observer = new PerformanceObserver(() => {});
        observer.observe({ type: 'layout-shift', buffered: true });
        return observer.takeRecords().reduce((sum, { value }) => sum + value, 0);
      });
      expect(shift).toBeLessThan(0.01);
    });
  });
}

test.describe(() => {
  test.use({ javaScriptEnabled: false, tapped: false });
  test('every lesson reads without scripts, maths included', async ({ site, page }) => {
    await page.goto(site.server.url);
    for (const id of LESSONS.slice(1)) {
      await expect(page.locator(`#${id} .try`)).toBeVisible();
      await expect(page.locator(`#${id} math[display=block]`).first()).toBeHidden();
    }
    await page.locator('#spring').getByText('The maths').click();
    await expect(page.locator('#spring math[display=block]').first()).toBeVisible();
  });
});

test.describe(() => {
  test.use({ expectedErrors: /404/ });
  test('with WebAssembly off or missing, each diagram says why', async ({ site, page }) => {
    site.server.rewrite = (name, body) => (name.endsWith('.wasm') ? null : body);
    await page.goto(site.server.url);
    await expect(page.getByText('WebAssembly did not load')).toHaveCount(LESSONS.length);
    await page.addInitScript(() => delete window.WebAssembly);
    await page.reload();
    await expect(page.getByText('needs WebAssembly, which is switched off')).toHaveCount(LESSONS.length);
  });
});

test('each address opens its lesson, and the contents show where you are', async ({ site, page }) => {
  await page.goto(`${site.server.url}#microphone`);
  await expect(page.locator('#microphone h2')).toBeInViewport();
  await expect(page.locator('.contents summary')).toContainText('8 Choosing a line');
  await page.locator('.contents summary').click();
  expect(await page.locator('.contents a[href^="#"]').evaluateAll((links) => links.map(({ hash }) => hash.slice(1)))).toEqual(LESSONS);
  await page.getByRole('link', { name: 'Why it dies away' }).click();
  await expect(page.locator('#damping h2')).toBeInViewport();
  await expect(page.locator('.contents [aria-current=location]')).toHaveText('3 Why it dies away');
});

test('it has a title, a description, an icon and a social preview', async ({ site, page }) => {
  await page.goto(site.server.url);
  await expect(page).toHaveTitle(/Sproing/);
  await expect(page.locator('meta[name=description]')).toHaveAttribute('content', /spring/);
  const sizeOf = (selector, attribute) => page.locator(selector).evaluate(async (element, attribute) => {
    const image = Object.assign(new Image(), { src: element.getAttribute(attribute) });
    await image.decode();
    return [image.naturalWidth, image.naturalHeight];
  }, attribute);
  expect(await sizeOf('meta[property="og:image"]', 'content')).toEqual([1200, 630]);
  expect((await sizeOf('link[rel=icon]', 'href'))[0]).toBeGreaterThan(0);
});
