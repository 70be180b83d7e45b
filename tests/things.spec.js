// Part two, as the page shows and sounds it. Each lesson's Rust tests measure the physics behind it.
import axe from 'axe-core';
import { cents, decibels, peak, rms, roughness } from './support/measure.js';
import { PHONE, THINGS, centreOf, expect, partialsOf, pitchOf, stretch, test } from './support/site.js';
import { Workbench } from './support/workbench.js';

test('molecule: strained in the plane, relaxed in 3D, thick when stiff, and a heap under gravity', async ({ site }) => {
  const lesson = await site.open('molecule');
  await expect(lesson.announcement).toContainText('2 springs stretched and 4 squeezed', { timeout: 20_000 });
  const squeezed = () => lesson.painted('other-wave').then(({ area }) => area);
  const before = await squeezed();
  await lesson.slider('Stiffness').press('End');
  await expect.poll(squeezed).toBeGreaterThan(1.1 * before);
  const square = await lesson.painted('mass', { bottom: 0.7 });
  await lesson.button('3D').click();
  await expect.poll(squeezed, { timeout: 20_000, intervals: [250] }).toBe(0);
  await lesson.button('Gravity').click();
  await expect.poll(async () => (await lesson.painted('mass', { bottom: 0.7 })).width, { timeout: 20_000, intervals: [250] }).toBeLessThan(square.width / 2);
});

test('net: a spring is cut by a tap, the net is heard, and three masses have the stated partials', async ({ site, page }) => {
  const lesson = await site.listenTo('net');
  const bead = await centreOf(lesson.handle());
  const neighbour = await lesson.handle().press('.').then(() => lesson.frames()).then(() => centreOf(lesson.handle()));
  await lesson.handle().press('.');
  await page.mouse.click((bead.x + neighbour.x) / 2, (bead.y + neighbour.y) / 2);
  await expect(lesson.announcement).toContainText('12 springs');
  await lesson.choose('Net');
  expect(peak((await site.record(0.8, () => lesson.handle().press('Enter'))).left)).toBeGreaterThan(0.02);
  await lesson.choose('Taut chain');
  await lesson.slider('Masses').fill('3');
  const heard = partialsOf(await site.record(0.8, () => lesson.pluck(0, -60)));
  expect(heard.length).toBe(3);
  [1, 1.8478, 2.4142].forEach((times, index) => expect(heard[index]).toBeInTune(110 * times));
});

test('net: in slow motion a pulse runs along, flips, and is back after one swing', async ({ site }) => {
  const lesson = await site.listenTo('net');
  await lesson.choose('Taut chain');
  await lesson.slider('Masses').fill('48');
  await lesson.button('Slow motion').click();
  await lesson.frames();
  const rest = await centreOf(lesson.handle());
  // The pulse comes at once, so the watch must start first.
  const [path] = await Promise.all([lesson.track(lesson.handle(), rest, 5.2), lesson.frames(6).then(() => lesson.button('Strike').click())]);
  const when = (test, after) => path.find(({ time, y }) => time > after && test(y)).time;
  // At over half its height, clear of the ripples that beads leave behind a pulse.
  const out = when((y) => y > 45, 0), back = when((y) => y < -45, out), again = when((y) => y > 45, back);
  expect(back - out).toBeGreaterThan(2);
  expect(again - out).toBeNear(1 / 0.3, 0.15);
});

test('modes: one alone is one pure tone with its still points, and beads and bars edit each other', async ({ site }) => {
  const lesson = await site.listenTo('modes');
  const heard = partialsOf(await site.record(0.7, () => lesson.slider('Mode').fill('3')), 45);
  expect(heard.length).toBe(1);
  expect(heard[0]).toBeInTune((165 * Math.sin((3 * Math.PI) / 18)) / Math.sin(Math.PI / 18));
  await expect(lesson.announcement).toContainText('Mode 3 alone, with 2 still points');
  expect((await lesson.painted('net')).area).toBeGreaterThan(80);

  const [bead, bar] = [lesson.handle('mass', 0), lesson.handle('mass', 1)];
  const place = async (handle) => (await lesson.frames(), (await centreOf(handle)).y);
  const beadWas = await place(bead);
  await lesson.pluck(0, 40, bar);
  expect(beadWas - (await place(bead))).toBeGreaterThan(20);
  const barWas = await place(bar);
  // The last mode rings until the bead is caught, so the take begins only once it is in hand.
  await lesson.pull(bead, 0, -90);
  expect(partialsOf(await site.record(0.8, () => site.page.mouse.up())).length).toBeGreaterThan(3);
  expect((await place(bar)) - barWas).toBeGreaterThan(8);

  await lesson.choose('Membrane');
  await lesson.slider('Mode').fill('5');
  await expect(lesson.announcement).toContainText('2 still lines');
});

test('resonance: it swings as predicted, most at a mode, and less and wider with more damping', async ({ site, page }) => {
  const lesson = await site.listenTo('resonance');
  const level = async (hz) => {
    await lesson.slider('Frequency').fill(`${hz / 2}`);
    await page.waitForTimeout(450);
    const take = await site.record(0.25);
    expect(pitchOf(take, 0, 0.25)).toBeInTune(hz, 2);
    expect(await lesson.number('Measured')).toBeNear(await lesson.number('Predicted'), 0.15);
    return decibels(peak(take.left));
  };
  // On both sides, since the other modes tilt a peak.
  const flanks = async (hz) => ((await level(160 - hz)) + (await level(160 + hz))) / 2;
  const [top, beside, valley] = [await level(160), await flanks(4), await level(220)];
  // Half the power is lost a decay rate away, which is 24/s or about 4 Hz.
  expect(top - beside).toBeNear(3, 0.8);
  expect(top - valley).toBeGreaterThan(25);
  expect(await level(296)).toBeNear(top, 2);
  await lesson.slider('Damping').fill('8');
  const [lower, wider] = [await level(160), await flanks(8)];
  expect(top - lower).toBeNear(6, 0.3);
  expect(lower - wider).toBeNear(top - beside, 0.6);

  const dots = () => lesson.painted('wave', { top: 0.42, bottom: 0.85 }).then(({ area }) => area);
  const before = await dots();
  expect(roughness((await site.record(1.5, () => lesson.button('Sweep').click())).left)).toBeLessThan(0.002);
  expect(await dots()).toBeGreaterThan(before + 100);
});

test('modal-synthesis: the middle misses every second mode, and the engines differ only when struck hard', async ({ site, page }) => {
  const lesson = await site.listenTo('modal-synthesis');
  const [{ x, width }, mallet] = [await lesson.canvas.boundingBox(), await centreOf(lesson.handle('mallet'))];
  const middle = partialsOf(await site.record(0.7, () => page.mouse.click(x + width / 2, mallet.y + 40)), 50);
  expect(middle.slice(0, 3).map((hz) => Math.round(hz / 220))).toEqual([1, 3, 5]);
  await expect(lesson.announcement).toContainText('1, 3, 5');

  await lesson.choose('Plate');
  for (const label of ['Cost of springs', 'Cost of modes']) expect(await lesson.number(label)).toBeGreaterThan(0);
  const strike = async (engine, strength) => {
    await lesson.choose(engine);
    await lesson.slider('Strength').fill(strength === '1' ? '2' : '9');
    await lesson.slider('Strength').fill(strength);
    await page.waitForTimeout(150);
    return site.record(0.5, () => lesson.button('Strike').click());
  };
  const [springs, modes] = [await strike('Springs', '1'), await strike('Modes', '1')];
  expect(pitchOf(springs, 0.05, 0.3)).toBeInTune(pitchOf(modes, 0.05, 0.3), 2);
  expect(decibels(rms(stretch(springs, 0.05, 0.3)) / rms(stretch(modes, 0.05, 0.3)))).toBeNear(0, 1);
  expect(cents(pitchOf(await strike('Springs', '10'), 0.02, 0.2), 220)).toBeGreaterThan(40);
  expect(pitchOf(await strike('Modes', '10'), 0.02, 0.2)).toBeInTune(220);
});

/** A listener makes no sound, and a clavichord's key leaves none behind. */
const mainHandle = (lesson) => lesson.figure.locator('[data-handle]:not([data-handle=listener], [aria-label=Key])').first();
const byKeyboard = async (lesson) => {
  if (!(await lesson.figure.locator('[data-handle]').count())) return lesson.button('Push').press('Enter');
  for (const key of ['.', 'ArrowUp', 'ArrowUp', 'ArrowRight', 'Enter']) await mainHandle(lesson).press(key);
};
const byTouch = async (lesson, site) => {
  if (!(await lesson.figure.locator('[data-handle]').count())) return lesson.button('Push').tap();
  const { x, y } = await centreOf(mainHandle(lesson));
  await site.touch('Start', { x, y });
  for (const step of [15, 30]) await site.touch('Move', { x: x + step, y: y - step });
  await site.page.waitForTimeout(120);
  await site.touch('End');
};

for (const [means, play, device, colorScheme] of [['keyboard', byKeyboard, {}, 'light'], ['touch', byTouch, PHONE, 'dark']]) {
  test.describe(() => {
    test.use({ ...device, colorScheme, contextOptions: { reducedMotion: 'reduce' } });
    test(`each stays still until played by ${means}, resets, and passes axe in the ${colorScheme} theme`, async ({ site, page }) => {
      await site.listenTo('molecule');
      for (const id of THINGS) {
        const lesson = await site.lesson(id).show();
        // Some are built in a worker, and the room then times itself.
        await expect(lesson.figure.locator('[data-placed=false]')).toHaveCount(0);
        await lesson.frames(3);
        const isTimed = id === 'level-of-detail';
        const atRest = await lesson.picture();
        await lesson.frames(4);
        expect((await lesson.picture()) === atRest, id).toBe(true);
        await expect(lesson.canvas).toHaveAccessibleName(/^.{60,}\.$/);
        const level = peak((await site.record(0.35, () => play(lesson, site))).left);
        expect((await lesson.picture()) === atRest, id).toBe(false);
        expect(level > 0.02, id).toBe(!['molecule', 'net', 'air'].includes(id));
        await lesson.button('Reset').press('Enter');
        if (isTimed) await expect(lesson.readout('Awake')).toHaveText('0 of 12');
        else await expect.poll(async () => (await lesson.picture()) === atRest, { message: id }).toBe(true);
      }
      await page.locator('details.maths').evaluateAll((all) => all.forEach((details) => { details.open = true; }));
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run());
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
      await page.setViewportSize({ width: 320, height: 600 });
      await site.lesson('net').frames(3);
      const overflowing = (all) => all.filter((part) => part.getBoundingClientRect().right > 320.5 || (part.scrollWidth > part.clientWidth + 1 && getComputedStyle(part).overflowX !== 'auto')).map((part) => part.outerHTML.slice(0, 80));
      expect(await page.locator('.diagram .button, .choices, .sliders, .readouts, .prose').evaluateAll(overflowing)).toEqual([]);
    });
  });
}

test('addresses lead across the pages, the text reads without scripts, and each lesson opens in the workbench', async ({ site, page }) => {
  await site.open('resonance');
  await expect(page.locator('.contents summary')).toContainText('18 Pushing in time');
  const html = await (await page.request.get(page.url())).text();
  expect(html.match(/class="try"/g).length).toBe(THINGS.length);
  const links = [];
  for (const id of THINGS) {
    const lesson = await site.lesson(id).show();
    await expect(lesson.figure.locator('[data-placed=false]')).toHaveCount(0);
    const link = lesson.section.getByRole('link', { name: 'Open in workbench' });
    await link.focus();
    links.push(await link.getAttribute('href'));
  }
  await page.goto(`${site.server.url}things.html#damping`);
  await expect(page.locator('#damping h2')).toBeInViewport();
  for (const link of links) {
    await page.goto(site.server.url + link);
    await new Workbench(page).expectPitch('Hz');
  }
});

test('with sound muted the diagrams still move, and fall still out of view', async ({ site, page }) => {
  await page.addInitScript(() => localStorage.setItem('sproing.muted', 'true'));
  const lesson = await site.open('resonance');
  await lesson.slider('Frequency').fill('80');
  await expect.poll(() => lesson.number('Measured')).toBeNear(5.2, 0.15);
  await site.lesson('net').show();
  await expect(lesson.button('Push')).toHaveAttribute('aria-pressed', 'false');
});
