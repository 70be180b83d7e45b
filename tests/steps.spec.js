// Lessons as steps: the figure follows the text, and both stay on screen.
import { INSTRUMENTS, LESSONS, PHONE, THINGS, centreOf, expect, test } from './support/site.js';

test.use({ tapped: false, contextOptions: { reducedMotion: 'reduce' } });

/** Visits every step of every lesson on this page, and lists what is off screen, covered or squeezed. */
const tour = (page, leastStage) => page.evaluate(async (leastStage) => {
  const faults = [];
  const frames = async (count) => { while (count--) await new Promise(requestAnimationFrame); };
  const bar = document.querySelector('.bar').getBoundingClientRect().bottom;
  for (const section of document.querySelectorAll('.lesson')) {
    const figure = section.querySelector('.diagram');
    for (const [index, step] of section.querySelectorAll('[data-step]').entries()) {
      (index ? step : section).scrollIntoView();
      await frames(3);
      const fault = (what) => faults.push(`${section.id} ${index + 1}: ${what}`);
      const card = figure.getBoundingClientRect();
      const words = document.createRange();
      words.selectNodeContents(step.firstElementChild);
      const text = words.getBoundingClientRect();
      if (figure.dataset.at !== String(index)) fault('the figure is at another step');
      if (card.top < bar - 1 || card.bottom > innerHeight + 1) fault('the figure is off screen');
      if (text.top < bar - 1 || text.bottom > innerHeight + 1) fault(`the text is off screen by ${Math.round(text.bottom - innerHeight)}`);
      if (text.right > card.left + 1 && text.top < card.bottom - 1) fault('the figure covers the text');
      const stage = figure.querySelector('.stage').getBoundingClientRect();
      if (stage.height < leastStage) fault(`the stage is ${Math.round(stage.height)} px high`);
      for (const control of figure.querySelectorAll('.button, .slider, .choices, .piano')) {
        const box = control.getBoundingClientRect();
        if (box.height && (box.bottom > card.bottom || box.right > card.right || box.top < card.top)) fault(`${control.textContent} is out of the card`);
      }
    }
  }
  return faults;
}, leastStage);

for (const [width, height, leastStage] of [[320, 568, 100], [390, 664, 140], [844, 340, 110], [1440, 900, 400]]) {
  test.describe(() => {
    test.use({ ...(width < 900 ? PHONE : {}), viewport: { width, height } });
    for (const first of ['spring', 'molecule', 'pluck']) {
      test(`at ${width} by ${height}, from ${first} on, each step is on screen with its figure and controls`, async ({ site, page }) => {
        await site.arrive(first);
        await page.evaluate(() => document.fonts.ready);
        expect(await tour(page, leastStage)).toEqual([]);
      });
    }
  });
}

test('on a desktop the figure takes over half the width and most of the height', async ({ site, page }) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  const { width, height } = await (await site.arrive('damping')).figure.boundingBox();
  expect(width).toBeGreaterThan(960);
  expect(height).toBeGreaterThan(0.85 * 1080);
});

test('a figure starts bare and gains what the text comes to, by keyboard and aloud', async ({ site, page }) => {
  const lesson = await site.arrive('stiffness-mass');
  await expect(lesson.slider('Stiffness')).toBeVisible();
  await expect(lesson.slider('Mass')).toBeHidden();
  await lesson.button('Next step').press('Enter');
  await expect(lesson.slider('Mass')).toBeVisible();
  await expect(page.locator('body > [aria-live]')).toContainText('Step 2 of 6. Now the other side');
  await lesson.button('Previous step').press('Enter');
  await expect(lesson.slider('Mass')).toBeHidden();
  await lesson.button('Show all controls').press('Enter');
  for (const name of ['Stiffness', 'Mass']) await expect(lesson.slider(name)).toBeVisible();
  await lesson.step(1);
  await expect(lesson.slider('Mass')).toBeVisible();
});

test('a step sets its figure up, but leaves alone what the reader has moved or is holding', async ({ site, page }) => {
  const net = await (await site.arrive('net')).step(5);
  await expect(net.slider('Masses')).toHaveValue('3');
  await net.slider('Masses').fill('9');
  await net.step(4);
  await net.step(5);
  await expect(net.slider('Masses')).toHaveValue('9');

  await net.step(1);
  await net.pull(net.handle(), 40, 40);
  const held = await centreOf(net.handle());
  await net.step(3);
  expect((await centreOf(net.handle())).x).toBeNear(held.x, 2);
  await expect(net.figure.locator('[type=radio]').first()).toBeChecked();
  await page.mouse.up();
  await expect(net.figure.locator('[type=radio]').nth(1)).toBeChecked();
});

test('pointing at a coloured word, or focusing it, lights that thing and dims the rest', async ({ site, page }) => {
  const lesson = await (await site.arrive('spring')).step(2);
  const ball = async () => (await lesson.painted('mass')).area;
  const word = lesson.section.locator('[data-step="2"] b.spring');
  expect(await ball()).toBeGreaterThan(200);
  await word.hover();
  await expect.poll(ball).toBe(0);
  expect((await lesson.painted('spring')).area).toBeGreaterThan(200);
  await page.mouse.move(0, 0);
  await expect.poll(ball).toBeGreaterThan(200);
  await word.focus();
  await expect.poll(ball).toBe(0);
});

test('the words that a pupil meets at school lead to the glossary, and Contents has a picture of each lesson', async ({ site, page }) => {
  const terms = [];
  for (const id of ['spring', 'molecule', 'pluck']) {
    await site.arrive(id);
    terms.push(...await page.locator('a.term').evaluateAll((links) => links.map(({ hash }) => hash)));
  }
  for (const word of ['amplitude', 'period', 'frequency', 'phase', 'tension', 'wavelength', 'node', 'standing-wave', 'transverse', 'longitudinal', 'beats']) {
    expect(terms).toContain(`#term-${word}`);
    await expect(page.locator(`#term-${word}`)).toBeAttached();
  }
  const pictures = await page.locator('.contents img').evaluateAll((all) => all.map(({ src }) => src));
  const drawing = await (await page.request.get(pictures[0])).text();
  for (const id of [...LESSONS, ...THINGS, ...INSTRUMENTS, 'build']) expect(drawing).toContain(`<g id="${id}"`);
});

test.describe(() => {
  test.use(PHONE);
  test('a finger drags any bead of lesson 17, and turns the solid of lesson 20', async ({ site, page }) => {
    const drag = async ({ x, y }, right, down) => {
      await site.touch('Start', { x, y });
      for (const share of [0.3, 0.6, 1]) await site.touch('Move', { x: x + share * right, y: y + share * down });
      await site.touch('End');
    };
    const modes = await (await site.arrive('modes')).step(1);
    const [before, scrolled] = [await modes.measured('second'), await page.evaluate(() => scrollY)];
    const firstBead = await modes.painted('mass', { right: 0.2 });
    await drag(firstBead, 0, 50);
    await expect.poll(() => modes.measured('second')).not.toBeNear(before, 0.05);
    expect(await page.evaluate(() => scrollY)).toBe(scrolled);

    const solids = await site.lesson('solids').step(1);
    await expect(solids.figure.locator('[data-placed=false]')).toHaveCount(0);
    const { x, y } = await centreOf(solids.canvas);
    await drag({ x: x - 20, y: y + 60 }, 90, 0);
    await expect(page).toHaveURL(/view=[1-3]\d/);
  });
});
