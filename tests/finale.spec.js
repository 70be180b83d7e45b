// The air and the clavichord, as the page shows and sounds them. The core's tests measure the physics behind them.
import { cents, decibels, noteHz, peak, rms, span } from './support/measure.js';
import { centreOf, expect, partialsOf, pitchOf, test } from './support/site.js';

/** How many cents the nearest partial is from a note. */
const error = (take, note) => partialsOf(take, 45).map((hz) => cents(hz, noteHz(note))).reduce((a, b) => (Math.abs(a) < Math.abs(b) ? a : b));

test('air: the pulse is timed at the speed of theory wherever the microphones are, until heat buries it', async ({ site }) => {
  const lesson = await site.open('air');
  const timed = async () => {
    await expect(lesson.readout('Delay')).toContainText('steps', { timeout: 15_000 });
    expect((await lesson.number('Speed')) / ((0.9367 * 0.35) / 0.9)).toBeNear(1, 0.01);
    return lesson.number('Delay');
  };
  const apart = await timed();
  await lesson.pluck(-140, 0, lesson.handle('mic', 1));
  await expect.poll(async () => (await lesson.painted('force', { bottom: 0.6 })).area, { intervals: [50] }).toBeGreaterThan(300);
  expect(await timed()).toBeLessThan(0.7 * apart);
  await lesson.slider('Particles').press('End');
  await expect(lesson.slider('Particles')).toHaveAttribute('aria-valuetext', '20,000 particles');
  await lesson.frames();
  await timed();
  await lesson.slider('Temperature').press('End');
  await expect(lesson.readout('Delay')).toHaveText('lost in noise');
});

test('air: Listen plays the trace, which heat turns from a tone to a hiss', async ({ site }) => {
  const lesson = await site.listenTo('air');
  await lesson.slider('Particles').fill('2');
  // With any echo, the box would ring on with notes of its own.
  await lesson.slider('Wall loss').press('End');
  await lesson.choose('Tone');
  const cold = await site.record(2, () => lesson.button('Listen').click());
  expect(pitchOf(cold)).toBeInTune(220, 3);
  expect(partialsOf(cold, 25).length).toBe(1);
  await expect(site.notice).toBeEmpty();
  await lesson.slider('Temperature').press('End');
  expect(partialsOf(await site.record(2, () => lesson.button('Listen').click()), 25).length).toBeGreaterThan(20);
});

test('clavichord: keys, MIDI and fingers play in tune, and each can press harder', async ({ site, page }) => {
  const lesson = await site.withMidi('clavichord');
  await expect(lesson.handle('anchor')).toHaveAttribute('data-placed', 'true');
  const chord = [48, 55, 64, 70];
  const take = await site.record(0.7, () => site.midi(...chord.map((note) => [0x90, note, 100])));
  for (const note of chord) expect(error(take, note)).toBeNear(0, 3);
  expect(error(await site.record(0.6, () => site.midi([0xd0, 127])), 48)).toBeNear(20, 5);
  const released = await site.record(0.5, () => site.midi([0xd0, 0], ...chord.map((note) => [0x80, note, 0])));
  expect(decibels(rms(span(released.left, released.rate, 0.4, 0.5)) / peak(released.left))).toBeLessThan(-60);

  expect(error(await site.record(0.6, () => page.keyboard.down('KeyA')), 60)).toBeNear(0, 3);
  expect(error(await site.record(0.6, () => page.keyboard.down('KeyV')), 60)).toBeNear(20, 5);
  await expect(lesson.readout('Bend')).toHaveText(/^20\scents$/);
  for (const key of ['KeyA', 'KeyV']) await page.keyboard.up(key);

  const { x, y } = await centreOf(lesson.key(62));
  await page.mouse.move(x, y + 15);
  await page.mouse.down();
  await expect(lesson.readout('Key depth')).toHaveText(/^3.0\smm$/);
  expect(error(await site.record(0.6, () => page.mouse.move(x, y + 48, { steps: 3 })), 62)).toBeNear(20, 5);
  await page.mouse.up();
  await expect(lesson.readout('Note')).toHaveText('–');
  await lesson.pull(lesson.handle('mallet'), 0, 70);
  await expect(lesson.readout('Bend')).toHaveText(/^20\scents$/);
});

test('clavichord: in slow motion the tangent rises before the string moves', async ({ site, page }) => {
  const lesson = await site.listenTo('clavichord');
  await expect(lesson.handle('anchor')).toHaveAttribute('data-placed', 'true');
  await lesson.button('Slow motion').click();
  const top = async (ink) => (await lesson.painted(ink, { left: 0.17, right: 0.22, top: 0.08, bottom: 0.4 })).top;
  const [tangent, string] = [await top('mallet'), await top('mass')];
  expect(tangent).toBeGreaterThan(string + 4);
  await lesson.handle('mallet').press('Enter');
  await expect.poll(() => top('mass'), { intervals: [100], timeout: 8000 }).toBeLessThan(string - 10);
  // Both are still rising, so the picture is stopped to measure them in one frame.
  await page.evaluate(() => new Promise((stopped) => { window.requestAnimationFrame = () => (stopped(), 0); }));
  expect((await top('mallet')) - (await top('mass'))).toBeNear(3, 4);
});

test('clavichord: the bench maps the trade, a tap moves the bridge, and a link keeps it all', async ({ site, page }) => {
  const lesson = await site.listenTo('clavichord');
  const said = async (pattern) => {
    await expect(lesson.announcement).toContainText(pattern, { timeout: 15_000 });
    return (await lesson.announcement.textContent()).replace('−', '-').match(/-?[\d.]*\d/g).map(Number);
  };
  expect(peak((await site.record(1.2, () => lesson.slider('Size').fill('40'))).left)).toBeGreaterThan(0.05);
  const plain = (await said('Hz')).at(-1);
  await lesson.button('Rib').click();
  await expect.poll(async () => (await said('Hz')).at(-1)).toBeGreaterThan(1.15 * plain);
  await lesson.button('Compare bridge positions').click();
  const [, , level, sustain] = await said('decibels');
  const from = await centreOf(lesson.handle('anchor'));
  await page.mouse.click(from.x - 27, from.y - 27);
  const [, , quieter, longer] = await said('1 along and 1 across');
  expect([quieter < level, longer > sustain]).toEqual([true, true]);

  await lesson.button('Share').click();
  expect(page.url()).toMatch(/things.html\?size=40&thickness=3&.*rib=1&.*along=1&across=1#clavichord$/);
  await page.reload();
  await expect(lesson.slider('Size')).toHaveValue('40');
  await expect(lesson.button('Rib')).toHaveAttribute('aria-pressed', 'true');
  const link = page.url();
  await page.goto('about:blank');
  await page.goto(link.replace('size=40', 'size=400'));
  await expect(lesson.slider('Size')).toHaveValue('48');
});

test('the tutorial ends with a recap whose links lead to lessons', async ({ site, page }) => {
  await page.goto(`${site.server.url}#recap`);
  await expect(page.getByRole('heading', { name: 'What you now know' })).toBeInViewport();
  const listed = await page.locator('.contents a').evaluateAll((links) => links.map(({ href }) => href));
  const linked = await page.locator('#recap ol a').evaluateAll((links) => links.map(({ href }) => href));
  expect(linked.length).toBeGreaterThan(5);
  expect(linked.filter((href) => !listed.includes(href))).toEqual([]);
});
