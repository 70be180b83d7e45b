// Small screens, fingers and pixel ratios, in Chromium's emulation of a phone.
import { LESSONS, PHONE, centreOf, expect, test } from './support/site.js';

test.use(PHONE);

test('from 320 px up nothing scrolls sideways or leaves its card, and handles are big enough', async ({ site, page }) => {
  await site.open('intro');
  await page.locator('details.maths').evaluateAll((all) => all.forEach((details) => { details.open = true; }));
  for (const width of [320, 360, 390, 600, 768, 1060, 1440]) {
    await page.setViewportSize({ width, height: 700 });
    await site.lesson('intro').frames(4);
    const faults = await page.evaluate(() => {
      const found = [];
      for (const element of document.querySelectorAll('.bar > *, .sound > *, main *:not(.unseen)')) {
        const box = element.getBoundingClientRect();
        const card = element.parentElement.closest('.diagram')?.getBoundingClientRect();
        const name = `${element.closest('section')?.id} ${element.tagName}.${element.className}`;
        if (box.width && (box.left < -0.5 || box.right > innerWidth + 0.5) && !element.dataset.handle) found.push(`${name} is off the page`);
        if (card && box.height && box.bottom > card.bottom) found.push(`${name} is out of its card`);
        if (element.dataset.handle && !element.hidden && box.width < 44) found.push(`${name} is small`);
        if (element.matches('canvas') && box.height < 180) found.push(`${name} is squeezed`);
      }
      return document.documentElement.scrollWidth > innerWidth ? [...found, 'the page scrolls sideways'] : found;
    });
    expect(faults, `at ${width} px`).toEqual([]);
  }
});

test('a swipe scrolls unless it starts on a handle or a key', async ({ site, page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  const swipeScrolls = async ({ x, y }) => {
    const before = await page.evaluate(() => scrollY);
    await site.touch('Start', { x, y });
    for (const up of [20, 40, 60, 80, 80]) await site.touch('Move', { x, y: y - up });
    await page.waitForTimeout(150);
    await site.touch('End');
    return (await page.evaluate(() => scrollY)) !== before;
  };
  const sound = await site.open('sound');
  const ball = await centreOf(sound.handle());
  expect(await swipeScrolls(ball)).toBe(false);
  expect(await swipeScrolls({ x: ball.x + 150, y: ball.y })).toBe(true);
  const synth = await site.lesson('synth').show();
  expect(await swipeScrolls(await centreOf(synth.key(62)))).toBe(false);
  expect(await swipeScrolls(await centreOf(synth.canvas))).toBe(true);

  const trapping = await page.evaluate(() => [...document.querySelectorAll('*')]
    .filter((element) => getComputedStyle(element).touchAction === 'none' && !element.matches('[data-handle], [data-key]')).length);
  expect(trapping).toBe(0);
  const { x, y } = await centreOf((await sound.show()).handle());
  const before = await page.evaluate(() => scrollY);
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, 100);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(before);
});

test('five fingers slide, and no way of ending leaves a note held', async ({ site, page }) => {
  const lesson = await site.listenTo('synth');
  const fingers = (notes) => Promise.all(notes.map(async (note, id) => {
    const { x, y, width, height } = await lesson.key(note).boundingBox();
    return { id, x: x + width / 2, y: y + height - 12 };
  }));
  const pressed = () => lesson.figure.locator('[data-key][aria-pressed=true]').evaluateAll((keys) => keys.map(({ dataset }) => Number(dataset.key)));
  await page.evaluate(() => {
    window.captures = [];
    addEventListener('gotpointercapture', (event) => window.captures.push(event));
  });
  const endings = [
    () => site.touch('End'),
    () => site.touch('Cancel'),
    async (points) => {
      await site.touch('Move', ...points.map((point) => ({ ...point, y: 70 })));
      await lesson.expectHeld();
      await site.touch('End');
    },
    async (points) => {
      await page.evaluate(() => window.captures.slice(-5).forEach(({ target, pointerId }) => target.releasePointerCapture(pointerId)));
      await site.touch('Move', ...points.map((point) => ({ ...point, y: point.y - 3 })));
      await lesson.expectHeld();
      await site.touch('End');
    },
  ];
  for (const end of endings) {
    await site.touch('Start', ...(await fingers([60, 62, 64, 65, 67])));
    const slid = await fingers([62, 64, 65, 67, 72]);
    await site.touch('Move', ...slid);
    await expect.poll(pressed).toEqual([62, 64, 65, 67, 72]);
    await end(slid);
    await lesson.expectHeld();
  }
});

test('a tap is one strike, and lifting one finger leaves the other alone', async ({ site, page }) => {
  const lesson = await site.listenTo('synth');
  await lesson.key(72).tap();
  await page.evaluate(() => {
    const post = MessagePort.prototype.postMessage;
    window.commands = 0;
    MessagePort.prototype.postMessage = function (message, ...rest) {
      if (message instanceof Uint8Array) window.commands++;
      post.call(this, message, ...rest);
    };
  });
  await lesson.key(60).tap();
  await page.waitForTimeout(400);
  expect(await page.evaluate(() => window.commands), 'one note on and one off').toBe(2);

  const [first, second] = [{ id: 0, ...(await centreOf(lesson.key(61))) }, { id: 1, ...(await centreOf(lesson.key(66))) }];
  await site.touch('Start', first, second);
  await site.touch('End', first);
  await lesson.expectHeld(66);
  expect(await page.evaluate(() => window.commands)).toBe(5);
});

test('two fingers hold two masses', async ({ site }) => {
  const lesson = await site.listenTo('two-masses');
  const [left, right] = [await centreOf(lesson.handle('mass', 0)), await centreOf(lesson.handle('mass', 1))];
  await site.touch('Start', { id: 0, ...left }, { id: 1, ...right });
  await site.touch('Move', { id: 0, x: left.x - 30, y: left.y }, { id: 1, x: right.x + 30, y: right.y });
  await expect.poll(async () => Math.round((await centreOf(lesson.handle('mass', 1))).x - (await centreOf(lesson.handle('mass', 0))).x - right.x + left.x)).toBeNear(60, 2);
  await site.touch('End');
  await expect(lesson.announcement).toHaveText(/381 hertz/);
});

test('canvases are sharp and handles lie over their masses at any pixel ratio or pinch', async ({ site, page }) => {
  const lesson = await site.open('spring');
  const devtools = await page.context().newCDPSession(page);
  const sharpness = () => lesson.canvas.evaluate((canvas) => canvas.width / canvas.getBoundingClientRect().width);
  for (const [index, ratio] of [1, 1.25, 2, 3].entries()) {
    // The emulation tells the page of a new ratio only along with a new size.
    await devtools.send('Emulation.setDeviceMetricsOverride', { width: 390, height: 761 + index, deviceScaleFactor: ratio, mobile: true });
    await page.waitForFunction((ratio) => devicePixelRatio === ratio, ratio, { timeout: 2000 });
    await expect.poll(sharpness).toBeNear(ratio, 0.01);
    const [ball, handle] = [await lesson.painted('mass', { right: 0.45, bottom: 0.8 }), await centreOf(lesson.handle())];
    expect(Math.hypot(ball.x - handle.x, ball.y - handle.y)).toBeLessThan(9);
  }
  for (const id of LESSONS) {
    await site.lesson(id).show();
    const bytes = await page.locator('canvas').evaluateAll((all) => all.reduce((sum, { width, height }) => sum + 4 * width * height, 0));
    expect(bytes).toBeLessThan(64e6);
  }
  await lesson.show();
  await devtools.send('Emulation.setPageScaleFactor', { pageScaleFactor: 1.5 });
  await expect.poll(sharpness).toBeNear(4.5, 0.02);
});
