// Part three, as it is heard and seen in the page. Each lesson's folder has the tests of its physics.
import axe from 'axe-core';
import { decibels, noteHz, peak } from './support/measure.js';
import { INSTRUMENTS, PHONE, centreOf, expect, partialsOf, pitchOf, test } from './support/site.js';
import { Workbench } from './support/workbench.js';

const C4 = noteHz(60);
const multiples = (take, rangeDb) => partialsOf(take, rangeDb).map((hz) => Math.round(hz / C4));

async function listenAt(site, id, step) {
  const lesson = await (await site.arrive(id)).step(step);
  await site.soundButton.click();
  await site.soundIsOn();
  await expect(lesson.figure.locator('[data-placed=false]:visible')).toHaveCount(0);
  await site.page.waitForTimeout(500);
  return lesson;
}

test('a string that is pulled by hand lacks the harmonics with a node there, and a finger leaves only those', async ({ site }) => {
  const lesson = await listenAt(site, 'pluck', 4);
  const pulled = await site.record(1, () => lesson.pluck(0, -60));
  expect(pitchOf(pulled)).toBeInTune(C4, 2);
  expect(multiples(pulled, 30).slice(0, 4)).toEqual([1, 3, 5, 7]);
  await lesson.step(5);
  await site.page.waitForTimeout(500);
  const touched = await site.record(0.9, () => lesson.button('Pluck').click());
  expect(multiples({ ...touched, left: touched.left.subarray(0.3 * touched.rate) }, 30).slice(0, 3)).toEqual([2, 4, 6]);
  await expect(lesson.announcement).toContainText('523');
});

test('a string on a block is nearly silent, and the next step gives it a box', async ({ site }) => {
  const lesson = await listenAt(site, 'body', 1);
  const level = async () => decibels(peak((await site.record(0.6, () => lesson.button('Pluck').click())).left));
  const onBlock = await level();
  await lesson.step(2);
  expect((await level()) - onBlock).toBeNear(34, 3);
});

test('the bow holds its note, sticks and slips in slow motion, and whistles and crunches on the pad', async ({ site, page }) => {
  const lesson = await listenAt(site, 'bow', 3);
  expect(pitchOf(await site.record(1, () => lesson.button('Bow').click()), 0.3, 0.8)).toBeInTune(C4, 6);
  await lesson.button('Slow motion').click();
  const area = (ink) => async () => (await lesson.painted(ink)).area;
  for (const ink of ['net', 'force']) await expect.poll(area(ink), { intervals: [30], timeout: 12_000 }).toBeGreaterThan(30);
  await lesson.button('Slow motion').click();
  await lesson.step(5);
  const { x, y, width, height } = await lesson.canvas.boundingBox();
  for (const [down, verdict] of [[0.88, 'Whistle'], [0.55, 'Tone'], [0.08, 'Crunch']]) {
    await page.mouse.click(x + 0.8 * width, y + down * height);
    await expect(lesson.announcement).toHaveText(verdict);
  }
});

test('under the pedal other strings sing on after the struck one is damped', async ({ site, page }) => {
  const lesson = await listenAt(site, 'piano', 6);
  const afterDamping = async () => {
    await lesson.button('Strike').click();
    await page.waitForTimeout(1000);
    await lesson.button('Damp').click();
    await page.waitForTimeout(1300);
    return site.record(0.6);
  };
  const answered = await afterDamping();
  expect(multiples(answered, 10)[0]).toBe(2);
  await lesson.button('Pedal').click();
  expect(decibels(peak(answered.left) / (peak((await afterDamping()).left) + 1e-9))).toBeGreaterThan(15);
});

test('sand leaves the lively parts of the skin, and stops when the lesson moves on', async ({ site, page }) => {
  const lesson = await listenAt(site, 'drum', 2);
  await lesson.slider('Mode').fill('2');
  expect(pitchOf(await site.record(1.2), 0.6, 1.1)).toBeInTune(C4, 25);
  const sand = async (left) => (await lesson.painted('text', { left, right: left + 0.06, top: 0.35, bottom: 0.65 })).area;
  await expect.poll(async () => (await sand(0.47)) / ((await sand(0.65)) + 1)).toBeGreaterThan(20);
  await lesson.step(3);
  await page.waitForTimeout(2500);
  expect(peak((await site.record(0.3)).left)).toBeLessThan(1e-3);
});

test.describe(() => {
  test.use({ ...PHONE, viewport: { width: 390, height: 664 } });
  test('a first instrument is built by touch, plays in tune, is listed under Yours and opens from its link', async ({ site, page }) => {
    const lesson = await site.arrive('build');
    const bench = new Workbench(page);
    const ticks = (count) => expect(lesson.figure.locator('[data-ticked]')).toHaveCount(count);
    const tap = async (...places) => {
      for (const right of places) {
        const { x, y } = await centreOf(bench.board);
        await page.touchscreen.tap(x + right, y);
      }
    };
    await site.soundButton.tap();
    await lesson.step(1);
    await tap(-150, 150);
    await ticks(1);
    await lesson.step(2);
    await tap(-75, 0, 75);
    await bench.button('Spring').tap();
    await tap(-150, -75, 0, 75, 150);
    await ticks(2);
    await lesson.step(3);
    await tap(-75);
    await ticks(3);
    await lesson.step(4);
    await tap(75);
    await ticks(4);
    await site.soundIsOn();
    expect(pitchOf(await site.record(0.7, () => lesson.key(69).tap()), 0.05, 0.3)).toBeInTune(440, 5);
    await lesson.step(5);
    await bench.button('Guitar').tap();
    await ticks(5);
    await lesson.step(6);
    await bench.set('Name', '<b>Twang');
    await ticks(6);
    await lesson.step(7);
    await expect(lesson.task).not.toHaveAttribute('data-done');
    await bench.button('Share').tap();
    await expect(lesson.task).toHaveAttribute('data-done');
    const link = await bench.field('Share link').inputValue();
    await expect(page).toHaveURL(/instruments.html#build$/);

    await page.goto(`${site.server.url}workbench.html`);
    await expect(bench.chooser.locator('[label=Yours] option')).toHaveText([/^<b>Twang/]);
    await page.evaluate(() => { localStorage.clear(); sessionStorage.clear(); });
    await page.goto('about:blank');
    await page.goto(link);
    await expect(bench.field('Name')).toHaveValue('<b>Twang');
    await bench.expectPitch('Hz');
  });
});

test('each plays the keys in tune, opens in the workbench and passes axe, and the wheel scrolls past the editor', async ({ site, page }) => {
  await site.listenTo('pluck');
  const links = [];
  for (const id of INSTRUMENTS) {
    const lesson = await site.lesson(id).show();
    const instrument = { body: 'Guitar', drum: 'Bar' }[id];
    if (instrument) await lesson.choose(instrument);
    await expect(lesson.figure.locator('[data-placed=false]')).toHaveCount(0);
    await page.waitForTimeout(700);
    const take = await site.record(0.7, () => page.keyboard.down('KeyH'));
    await page.keyboard.up('KeyH');
    expect(partialsOf(take, 30).some((hz) => Math.abs(hz / 440 - 1) < 0.004), id).toBe(true);
    const link = lesson.section.getByRole('link', { name: 'Open in workbench' });
    await link.focus();
    links.push(await link.getAttribute('href'));
  }
  const { x, y } = await centreOf((await site.lesson('build').show()).canvas);
  const before = await page.evaluate(() => scrollY);
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, 200);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(before + 100);

  await page.locator('details.maths').evaluateAll((all) => all.forEach((details) => { details.open = true; }));
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  for (const link of links) {
    await page.goto(site.server.url + link);
    await new Workbench(page).expectPitch('Hz');
  }
});

test('the recap and the glossary are still found from part two', async ({ site, page }) => {
  for (const id of ['recap', 'term-node']) {
    await page.goto(`${site.server.url}things.html#${id}`);
    await expect(page.locator(`#${id}`)).toBeInViewport();
  }
});
