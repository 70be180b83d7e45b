// One diagram by itself: embedded, and on the full screen.
import { serve } from './support/server.js';
import { INSTRUMENTS, LESSONS, THINGS, expect, test } from './support/site.js';

test.use({ tapped: false });

test('each diagram fills a window of 320 by 400 with all its controls in reach', async ({ site, page }) => {
  test.slow();
  await page.setViewportSize({ width: 320, height: 400 });
  for (const id of [...LESSONS, ...THINGS, ...INSTRUMENTS]) {
    await page.goto('about:blank');
    const lesson = await site.arrive(id, '?embed');
    await expect(page.locator('.diagram')).toHaveCount(1);
    await expect(lesson.figure).toBeInViewport({ ratio: 1 });
    expect((await lesson.figure.boundingBox()).height, id).toBeGreaterThan(350);
    expect((await lesson.canvas.boundingBox()).height, id).toBeGreaterThanOrEqual(128);
    await expect(lesson.figure.locator('.slider[hidden], .choices[hidden], .layer[hidden]')).toHaveCount(0);
    expect(await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]), id).toEqual([320, 400]);
  }
});

test('on a projector its text and its lines grow', async ({ site, page }) => {
  const lesson = await site.arrive('stiffness-mass', '?embed');
  const sizes = async (width, height) => {
    await page.setViewportSize({ width, height });
    await lesson.frames(5);
    const letters = await lesson.figure.getByText('Stiffness').evaluate((label) => parseFloat(getComputedStyle(label).fontSize));
    return { letters, line: await lesson.canvas.evaluate((canvas) => canvas.getContext('2d').getTransform().a) };
  };
  const [small, large] = [await sizes(1280, 720), await sizes(2560, 1440)];
  expect(large.letters / small.letters).toBeNear(2, 0.1);
  expect(large.line / small.line).toBeGreaterThan(1.8);
});

test('several play in frames on another origin with storage blocked, from the code that the menu offers', async ({ site, page }) => {
  const codes = [];
  for (const [id, query] of [['stiffness-mass', '?mass=4'], ['resonance', '?frequency=160']]) {
    const lesson = await site.arrive(id, query);
    await lesson.button('More').click();
    codes.push(await lesson.figure.getByRole('textbox', { name: 'Code for an iframe' }).inputValue());
  }
  await page.goto(`${site.server.url}workbench.html#preset=marimba`);
  await page.getByRole('button', { name: 'Share' }).click();
  codes.push(await page.getByRole('textbox', { name: 'Code for an iframe' }).inputValue());

  await page.addInitScript(() => {
    for (const name of ['localStorage', 'sessionStorage', 'indexedDB']) {
      Object.defineProperty(window, name, { get() { throw new DOMException('Blocked', 'SecurityError'); } });
    }
  });
  const school = await serve();
  school.rewrite = () => `<!doctype html><link rel="icon" href="data:,">${codes.join('')}`;
  await page.setViewportSize({ width: 1500, height: 1150 });
  await page.goto(school.url);
  const [first, second, bench] = [0, 1, 2].map((index) => page.frameLocator('iframe').nth(index));
  await expect(first.locator('.readouts')).toContainText(/110\sHz/);
  await first.locator('[data-handle]').click();
  await expect(first.getByRole('button', { name: 'Sound' })).toHaveAttribute('aria-pressed', 'true');
  await expect(first.locator('.diagram > .unseen')).toContainText('Ringing at 110 hertz');
  await second.getByRole('button', { name: 'Push' }).click();
  await expect(second.locator('.readouts .wave')).toHaveText(/^5\.\d\smm$/);
  await expect(first.getByRole('link', { name: 'Higher and lower' })).toHaveAttribute('href', /^\/\?[^#]*mass=4.*#stiffness-mass$/);

  await expect(bench.getByRole('button', { name: 'Save' })).toBeHidden();
  await bench.locator('[data-key="60"]').click();
  await expect(bench.getByRole('button', { name: 'Sound' })).toHaveAttribute('aria-pressed', 'true');
  await expect(bench.locator('.piano')).toBeInViewport({ ratio: 1 });
  await expect(bench.getByRole('link', { name: 'open in the workbench' })).toHaveAttribute('href', '/workbench.html#preset=marimba');
  expect(await page.evaluate(() => scrollY)).toBe(0);
  school.close();
});

test('Full screen gives the same view, and leaving it returns to the same step', async ({ site, page }) => {
  const lesson = await (await site.arrive('damping')).step(2);
  await lesson.more('Full screen');
  await expect(lesson.slider('Damping')).toBeVisible();
  await expect(lesson.section.locator('h2')).toBeHidden();
  expect(await page.evaluate(() => document.fullscreenElement !== null)).toBe(true);
  expect((await lesson.figure.boundingBox()).width).toBeGreaterThan(0.97 * (await page.evaluate(() => innerWidth)));
  await page.getByRole('button', { name: 'Back to the lesson' }).click();
  await expect(lesson.section.locator('[data-step="2"] p')).toBeInViewport();
  await expect(lesson.slider('Damping')).toBeHidden();
});
