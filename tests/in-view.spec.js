// What is being worked stays in view, by keyboard and on a phone.
import { LESSONS, PHONE, centreOf, expect, test } from './support/site.js';
import { Workbench } from './support/workbench.js';

test('keyboard focus brings the whole figure into view, and shows the keys', async ({ site, page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await site.open('intro');
  for (const id of ['spring', 'two-dimensions']) {
    const lesson = site.lesson(id);
    await page.locator(`#${LESSONS[LESSONS.indexOf(id) - 1]} .export`).focus();
    await page.evaluate(() => scrollTo(0, 0));
    while (!(await lesson.handle().evaluate((ball) => ball === document.activeElement))) await page.keyboard.press('Tab');
    for (let press = 0; press < 4; press++) await page.keyboard.press('ArrowDown');
    await lesson.frames(10);
    const help = lesson.figure.locator('.key-help');
    for (const part of [lesson.figure, lesson.handle(), help]) await expect(part).toBeInViewport({ ratio: 0.99 });
    await expect(help).toContainText('Arrow keys pull it');
    await lesson.handle().click();
    await expect(help).toBeHidden();
  }
});

test.describe(() => {
  test.use(PHONE);

  test('a finger that scrolls from a slider leaves it alone, and one that slides or taps moves it', async ({ site, page }) => {
    const stroke = async (slider, right, up) => {
      await slider.evaluate((slider) => slider.scrollIntoView({ block: 'center' }));
      const { x, y, width, height } = await slider.boundingBox();
      const start = { x: x + 0.8 * width, y: y + height / 2 };
      const before = await page.evaluate(() => scrollY);
      await site.touch('Start', start);
      if (right || up) for (const share of [0.1, 0.3, 0.6, 1, 1]) await site.touch('Move', { x: start.x + share * right, y: start.y - share * up });
      await page.waitForTimeout(150);
      await site.touch('End');
      await page.waitForTimeout(150);
      return { value: Number(await slider.inputValue()), spoken: await slider.getAttribute('aria-valuetext'), scrolled: (await page.evaluate(() => scrollY)) !== before };
    };
    const sliders = [async () => (await site.open('damping')).slider('Damping'), async () => (await Workbench.open(page, site.server.url)).field('Decay')];
    for (const find of sliders) {
      const slider = await find();
      // The workbench's sliders show a dash until the instrument has been compiled.
      await expect(slider).not.toHaveAttribute('aria-valuetext', '–');
      const before = { value: Number(await slider.inputValue()), spoken: await slider.getAttribute('aria-valuetext') };
      expect(await stroke(slider, 4, -80)).toEqual({ ...before, scrolled: true });
      const tapped = await stroke(slider, 0, 0);
      expect(tapped.value).toBeGreaterThan(before.value);
      const slid = await stroke(slider, -60, 3);
      expect(slid.value).toBeLessThan(tapped.value);
      expect([slid.scrolled, new Set([before.spoken, tapped.spoken]).size, slid.spoken === tapped.spoken]).toEqual([false, 2, false]);
    }
  });

  test('a ball on slack springs stays in its picture, and its patch opens in view', async ({ site, page }) => {
    const lesson = await site.open('two-dimensions');
    const middle = await centreOf(lesson.canvas);
    const moveAnchors = async (apart) => {
      for (const [index, side] of [-1, 1].entries()) {
        const anchor = lesson.handle('anchor', index);
        const from = await centreOf(anchor);
        await lesson.pluck(middle.x + side * apart - from.x, middle.y - from.y, anchor);
      }
    };
    await moveAnchors(60);
    await lesson.pluck(300, 300);
    const { width, height } = await lesson.canvas.boundingBox();
    const path = await lesson.track(lesson.handle(), middle, 4);
    expect(Math.max(...path.map(({ x }) => Math.abs(x)))).toBeLessThan(width / 2 - 12);
    expect(Math.max(...path.map(({ y }) => Math.abs(y)))).toBeLessThan(height / 2 - 12);

    await lesson.button('Reset').click();
    await lesson.frames();
    await moveAnchors(0);
    await page.locator('#two-dimensions').getByRole('link', { name: 'Open in workbench' }).click();
    const bench = new Workbench(page);
    await expect.poll(async () => (await bench.painted('mass')).area).toBeGreaterThan(50);
  });
});
