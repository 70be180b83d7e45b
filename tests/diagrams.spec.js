// What every diagram does: by mouse, touch and keyboard, without clicks, and at no cost when idle.
import { decibels, peak, roughness } from './support/measure.js';
import { LESSONS, PHONE, SILENT, centreOf, expect, pitchOf, test } from './support/site.js';

/** Counts animation frames that the page asks for. */
const countFrames = (page) => page.addInitScript(() => {
  const request = window.requestAnimationFrame;
  window.framesAsked = 0;
  window.requestAnimationFrame = (callback) => (window.framesAsked++, request(callback));
});
const framesIn = (page, milliseconds) => page.evaluate(async (wait) => {
  const before = window.framesAsked;
  await new Promise((resolve) => setTimeout(resolve, wait));
  return window.framesAsked - before;
}, milliseconds);

/** Plays a diagram with nothing but keys. */
async function playByKeyboard(lesson) {
  if (await lesson.key(60).count()) return lesson.key(60).press('Enter');
  if (await lesson.button('Strike').count()) return lesson.button('Strike').press('Space');
  for (const key of ['ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter']) await lesson.handle().press(key);
}

async function playByTouch(lesson, site) {
  if (await lesson.key(60).count()) return lesson.key(60).tap();
  if (await lesson.button('Strike').count()) return lesson.button('Strike').tap();
  const { x, y } = await centreOf(lesson.handle());
  await site.touch('Start', { x, y });
  for (const step of [15, 30, 45]) await site.touch('Move', { x: x + step, y: y + step });
  await site.touch('End');
}

for (const [means, play, device] of [['keyboard', playByKeyboard, {}], ['touch', playByTouch, PHONE]]) {
  test.describe(() => {
    test.use(device);
    test(`every diagram plays by ${means}, at a sensible level, and resets`, async ({ site }) => {
      test.slow();
      await site.listenTo('intro');
      for (const id of LESSONS) {
        await test.step(id, async () => {
          const lesson = await site.lesson(id).show();
          const atRest = await lesson.picture();
          const { left, right } = await site.record(0.35, () => play(lesson, site));
          expect(await lesson.picture()).not.toBe(atRest);
          const level = Math.max(peak(left), peak(right));
          if (SILENT.includes(id)) expect(level).toBe(0);
          else expect(decibels(level)).toBeNear(-10.5, 7.5);
          await expect(lesson.button('Slow motion')).toHaveCount(SILENT.includes(id) && id !== 'net-force' ? 0 : 1);
          await lesson.button('Reset').press('Enter');
          await expect.poll(async () => (await lesson.picture()) === atRest).toBe(true);
        });
      }
    });
  });
}

test('Reset puts back sliders, microphones and the speed of time', async ({ site }) => {
  const lesson = await site.listenTo('hardness-noise');
  const mic = await centreOf(lesson.handle('mic'));
  await lesson.handle('mic').press('ArrowRight');
  await lesson.slider('Hardness').press('End');
  await lesson.button('Slow motion').click();
  expect(await centreOf(lesson.handle('mic'))).not.toEqual(mic);
  await lesson.button('Reset').click();
  await expect(lesson.slider('Hardness')).toHaveValue('8');
  await expect.poll(() => centreOf(lesson.handle('mic'))).toEqual(mic);
  expect(pitchOf(await site.record(0.6, () => lesson.button('Strike').click()))).toBeInTune(220);
});

test('grabbing, sliding, slowing and moving a microphone do not click', async ({ site }) => {
  const expectSmooth = ({ left }) => {
    expect(peak(left)).toBeGreaterThan(0.1);
    // A cut of a hundredth of full scale would give 0.03.
    expect(roughness(left)).toBeLessThan(0.002);
  };
  const pitched = await site.listenTo('stiffness-mass');
  expectSmooth(await site.record(0.3, async () => {
    await pitched.pluck(0, 80);
    for (const key of ['End', 'Home', 'End']) await pitched.slider('Stiffness').press(key);
    await pitched.pluck(0, -80);
    await pitched.button('Slow motion').click();
    await site.page.waitForTimeout(400);
    await pitched.button('Slow motion').click();
    await pitched.button('Reset').click();
  }));
  const aimed = await site.lesson('microphone').show();
  const rest = await centreOf(aimed.handle());
  expectSmooth(await site.record(0.2, async () => {
    await aimed.pluck(80, 0);
    for (const degrees of [180, 0, 270]) await aimed.swing(aimed.handle('mic'), rest, degrees);
  }));
});

test('a page at rest asks for no frames, and nor does a diagram out of view', async ({ site, page }) => {
  await countFrames(page);
  const lesson = await site.listenTo('damping');
  expect(await framesIn(page, 300)).toBe(0);
  await lesson.pluck(0, 60);
  expect(await framesIn(page, 300)).toBeGreaterThan(3);
  await lesson.slider('Damping').press('End');
  await expect.poll(() => framesIn(page, 200)).toBe(0);

  await (await site.lesson('spring').show()).pluck(0, 60);
  await site.lesson('stereo').show();
  await expect.poll(() => framesIn(page, 200)).toBe(0);
});

test('a diagram that scrolls away falls silent, and twenty tours of the page leave nothing behind', async ({ site, page }) => {
  const lesson = await site.listenTo('sound');
  await lesson.pluck(0, 60);
  await lesson.pull(lesson.handle(), 0, 40);
  const elements = () => page.evaluate(() => document.querySelectorAll('*').length);
  const before = await elements();
  await page.evaluate(async () => {
    for (let tour = 0; tour < 20; tour++) {
      for (const figure of document.querySelectorAll('.diagram')) {
        figure.scrollIntoView();
        await new Promise(requestAnimationFrame);
      }
    }
  });
  await page.mouse.up();
  await site.lesson('damping').show();
  await page.waitForTimeout(200);
  expect(peak((await site.record(0.2)).left)).toBe(0);
  expect(await elements()).toBe(before);
});

test('a browser with no canvas to spare still plays', async ({ site, page }) => {
  await page.addInitScript(() => { HTMLCanvasElement.prototype.getContext = () => null; });
  await site.listenTo('synth');
  expect(pitchOf(await site.record(0.6, () => page.keyboard.press('KeyH')))).toBeInTune(440);
});
