import axe from 'axe-core';
import { LESSONS, PHONE, centreOf, expect, test } from './support/site.js';

for (const colorScheme of ['light', 'dark']) {
  for (const [name, device] of [['a desktop', {}], ['a phone', PHONE]]) {
    test.describe(() => {
      test.use({ colorScheme, ...device });
      test(`axe finds nothing in the ${colorScheme} theme on ${name}`, async ({ site, page }) => {
        const lesson = await site.withMidi();
        await page.locator('details.maths').evaluateAll((all) => all.forEach((details) => { details.open = true; }));
        await lesson.show();
        await site.midi(...[60, 61, 64, 67, 72].map((note) => [0x90, note, 90]));
        await page.evaluate(axe.source);
        const violations = () => page.evaluate(async () => {
          const { violations } = await window.axe.run({ rules: { 'target-size': { enabled: true } } });
          return violations.flatMap(({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`));
        });
        expect(await violations()).toEqual([]);
        await page.evaluate(() => scrollTo(0, 0));
        await page.locator('.contents summary').click();
        expect(await violations()).toEqual([]);
      });
    });
  }
}

test('Tab reaches every control, visibly, and never from under the bar', async ({ site, page }) => {
  await site.arrive('spring');
  for (const id of LESSONS.slice(1)) await site.lesson(id).show();
  await page.evaluate(() => scrollTo(0, 0));
  await page.locator('.brand').focus();
  const wanted = await page.locator('main').evaluate((main) => {
    const controls = main.querySelectorAll('[data-handle], button, input:not([type=radio]), :checked, summary, a, [tabindex="0"]');
    return [...controls].filter((control) => control.checkVisibility()).length;
  });
  let reached = 0;
  for (let inFooter = false; !inFooter; ) {
    await page.keyboard.press('Tab');
    const focus = await page.evaluate(() => {
      const element = document.activeElement;
      const { top, bottom } = element.getBoundingClientRect();
      const isShown = getComputedStyle(element).outlineStyle !== 'none' && bottom > 52 && top < innerHeight;
      return { isShown, inMain: Boolean(element.closest('main')), inFooter: Boolean(element.closest('footer')) };
    });
    if (focus.inMain) expect(focus.isShown).toBe(true);
    reached += focus.inMain;
    ({ inFooter } = focus);
  }
  expect(reached).toBe(wanted);
});

test('each diagram describes its scene, and each slider speaks its unit', async ({ site, page }) => {
  await site.open('intro');
  for (const id of LESSONS) await expect(site.lesson(id).canvas).toHaveAccessibleName(/^.{60,}\.$/);
  for (const slider of await page.getByRole('slider').all()) {
    await expect(slider).toHaveAttribute('aria-valuetext', /^[\d,.]+ (percent|grams|per second|newtons per metre)$/);
  }
});

test('results are announced once they settle, without chatter', async ({ site, page }) => {
  const lesson = await site.listenTo('damping');
  await expect(page.locator('main [role=status]:not(:empty)')).toHaveCount(0);
  await lesson.announcement.evaluate((region) => {
    window.said = [];
    new MutationObserver(() => window.said.push(region.textContent)).observe(region, { subtree: true, characterData: true, childList: true });
  });
  await lesson.slider('Damping').fill('32');
  await lesson.handle().press('Enter');
  await expect(lesson.announcement).toHaveText('At rest');
  expect(await page.evaluate(() => window.said)).toEqual(['Ringing at 220 hertz, A3, for 1.0 seconds', 'At rest']);
});

test('anchors, microphones and mallets move by arrow keys, and by a tap without dragging', async ({ site }) => {
  await site.open('intro');
  for (const [id, kind] of [['two-dimensions', 'anchor'], ['microphone', 'mic'], ['mallet', 'mallet']]) {
    const handle = (await site.lesson(id).show()).handle(kind);
    for (const act of [() => handle.press('ArrowUp'), () => handle.click(), () => handle.evaluate((element) => element.click())]) {
      const before = await centreOf(handle);
      await act();
      await expect.poll(async () => {
        const { x, y } = await centreOf(handle);
        return Math.hypot(x - before.x, y - before.y);
      }).toBeGreaterThan(20);
      await site.page.waitForTimeout(100);
    }
  }
});

test('nothing moves until it is asked to', async ({ site, page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await site.open('intro');
  for (const id of LESSONS) {
    const lesson = await site.lesson(id).show();
    const before = await lesson.picture();
    await lesson.frames(4);
    expect((await lesson.picture()) === before, id).toBe(true);
  }
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
});

test('the canvas follows a change of theme', async ({ site, page }) => {
  const lesson = await site.open('net-force');
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect.poll(async () => (await lesson.painted('force')).area).toBeGreaterThan(500);
});
