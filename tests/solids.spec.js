// Solids and level of detail, as the page shows and sounds them. The core's tests measure the physics behind them.
import { decibels, partials, peak, rms, span } from './support/measure.js';
import { cup, egg, pick } from './support/models.js';
import { PHONE, centreOf, expect, partialsOf, stretch, test } from './support/site.js';
import { Workbench, sample } from './support/workbench.js';

const lowest = (take) => partialsOf(take, 30)[0];
const SOLVING = { timeout: 60_000 };

/** The lesson, once it has the plain bell and that has had its first strike. */
async function withBell(site) {
  const lesson = await site.listenTo('solids');
  await lesson.choose('Bronze');
  await lesson.choose('Bell');
  await expect(lesson.readout('Tetrahedra')).toHaveText('340');
  await expect(lesson.announcement).toContainText('Ringing');
  return lesson;
}

// The wine glass, the mug and the church bell are as CalculiX has them.
test('solids: each everyday thing sounds at once, at its true pitch', async ({ site }) => {
  const lesson = await site.listenTo('solids');
  for (const [shape, hz] of [['Mug', 1890], ['Tuning fork', 440], ['Church bell', 229], ['Marimba bar', 262], ['Wine glass', 634]]) {
    const take = await site.record(0.9, () => lesson.choose(shape));
    expect(peak(take.left), shape).toBeGreaterThan(0.08);
    await lesson.button('Strike').click();
    expect(partialsOf(await site.record(0.5), 25)[0], shape).toBeInTune(hz, 12);
  }
});

test('solids: the springs keep the lowest mode, and lose the overtones', async ({ site }) => {
  const lesson = await site.listenTo('solids');
  await lesson.choose('Tuning fork');
  await expect(lesson.readout('Lowest mode')).toHaveText(/^440\sHz$/);
  await lesson.choose('Church bell');
  await expect.poll(() => lesson.measured('lowest')).toBeInTune(229, 12);
  const strike = async () => partialsOf(await site.record(0.8, () => lesson.button('Strike').click()), 30);
  const hasTierce = (heard) => heard.some((hz) => Math.abs(hz / 547 - 1) < 0.005);
  expect(hasTierce(await strike())).toBe(true);
  await lesson.choose('Springs');
  await expect(lesson.announcement).toContainText('Ringing');
  const springs = await strike();
  expect(springs[0]).toBeInTune(229, 12);
  expect(hasTierce(springs)).toBe(false);
});

test('solids: a thing opens in the workbench, and plays in tune from the keys', async ({ site, page }) => {
  const lesson = await site.listenTo('solids');
  await expect(lesson.readout('Lowest mode')).toHaveText(/^63\d/);
  await page.locator('#solids .export').click();
  const bench = new Workbench(page);
  await bench.expectPitch(/63\d\sHz/);
  await expect(bench.field('Name')).toHaveValue('Wine glass');
});

test('solids: an open model gets a wall that can be changed, keeps its size, and can be cancelled', async ({ site }) => {
  const lesson = await site.listenTo('solids');
  const word = lesson.figure.locator('.word');
  await pick(lesson.figure, 'cup.stl', cup(24, 64));
  await expect(word).toContainText('Refining the sound of cup.stl', SOLVING);
  await expect(lesson.slider('Size')).toHaveAttribute('aria-valuetext', /^9\.\d centimetres/);
  await expect(lesson.slider('Wall')).toHaveAttribute('aria-valuetext', '1.8 millimetres');
  const thin = await lesson.number('Lowest mode');
  await lesson.slider('Wall').fill('9');
  // A shell bends at a pitch in proportion to its thickness.
  await expect.poll(async () => (await lesson.number('Lowest mode')) / thin, SOLVING).toBeNear(2, 0.15);
  await lesson.button('Cancel').click();
  await expect(word).toHaveText('Cancelled. What you hear is a rough first answer.');
  const upright = await lesson.picture();
  await expect(lesson.button('Open model')).toBeVisible();
  await lesson.button('Stand up').click();
  expect(await lesson.picture()).not.toBe(upright);
  expect(lowest(await site.record(0.5, () => lesson.button('Strike').click()))).toBeGreaterThan(1.8 * thin);
});

test.describe(() => {
  test.use(PHONE);
  test('solids: it turns under a finger, and a tap strikes it once', async ({ site }) => {
    const lesson = await site.listenTo('solids');
    await lesson.choose('Mug');
    await expect(lesson.readout('Lowest mode')).toHaveText(/^1,8/);
    await expect(lesson.announcement).toContainText('At rest');
    await lesson.canvas.scrollIntoViewIfNeeded();
    const [before, { x, y }] = [await lesson.picture(), await centreOf(lesson.canvas)];
    await site.touch('Start', { x: x + 30, y });
    for (const step of [10, -20, -50, -80]) await site.touch('Move', { x: x + step, y });
    await site.touch('End');
    await lesson.frames(3);
    expect(await lesson.picture()).not.toBe(before);
    await expect(lesson.announcement).toContainText('At rest');
    expect(peak((await site.record(0.3, () => lesson.canvas.tap())).left)).toBeGreaterThan(0.02);
  });
});

test('solids: a tap rings at the pitch shown, an octave lower at twice the size, and wood is soon over', async ({ site, page }) => {
  const lesson = await withBell(site);
  const { x, y, height } = await lesson.canvas.boundingBox().then((box) => ({ ...box, x: box.x + box.width / 2 }));
  const bronze = await site.record(0.7, () => page.mouse.click(x - 0.2 * height, y + 0.58 * height));
  const hz = await lesson.number('Lowest mode');
  expect(lowest(bronze)).toBeInTune(hz, 5);
  expect(peak(bronze.left)).toBeGreaterThan(0.1);
  await lesson.slider('Size').fill('31');
  await expect.poll(() => lesson.number('Lowest mode')).toBeNear(hz / 2, 1);
  await lesson.choose('Wood');
  await expect(lesson.announcement).toContainText('At rest');
  const fall = (take) => decibels(rms(stretch(take, 0.3, 0.4)) / rms(stretch(take, 0, 0.1)));
  expect(fall(await site.record(0.6, () => lesson.button('Strike').click()))).toBeLessThan(fall(bronze) - 25);
});

test('solids: the mallet starts where each shape sounds its lowest mode', async ({ site }) => {
  const lesson = await site.listenTo('solids');
  await lesson.choose('Bronze');
  for (const shape of ['Bar', 'Plate', 'Cube', 'Bowl', 'Bell']) {
    const take = await site.record(0.9, () => lesson.choose(shape));
    expect(partials(span(take.left, take.rate, 0.6, 0.9), take.rate, 20)[0]?.hz).toBeInTune(await lesson.number('Lowest mode'), 5);
  }
});

test('solids: a new material rings as soon as it is made, even one chosen while a model is being read', async ({ site }) => {
  const lesson = await withBell(site);
  const bronze = await lesson.number('Lowest mode');
  const glass = await site.record(1.2, () => lesson.choose('Glass'));
  expect(await lesson.number('Lowest mode')).toBeGreaterThan(1.4 * bronze);
  expect(partials(span(glass.left, glass.rate, 0.8, 1.2), glass.rate, 30)[0]?.hz).toBeInTune(await lesson.number('Lowest mode'), 5);

  const word = lesson.figure.locator('.word');
  await pick(lesson.figure, 'strip.obj', Buffer.from(sample('cases/flat-strip.obj')));
  await expect(word).toContainText('strip.obj');
  await lesson.choose('Steel');
  await expect(word).toContainText('Found 128 modes of strip.obj. The file does not say how large it is', SOLVING);
  await expect(lesson.readout('Lowest mode')).toHaveText(/^389\sHz$/);
});

test('solids: it turns, shows its mesh, bends in slow motion, and a bare cube folds', async ({ site }) => {
  const lesson = await site.listenTo('solids');
  await lesson.choose('Bronze');
  await lesson.choose('Bar');
  await expect(lesson.readout('Tetrahedra')).toHaveText('240');
  const masses = () => lesson.painted('mass', { top: 0.1 }); // below the ruler
  expect((await masses()).area).toBe(0);
  await lesson.button('X-ray').click();
  await lesson.button('Slow motion').click();
  await lesson.slider('Build-up').fill('8');
  await lesson.slider('Build-up').fill('9');
  await lesson.frames(6);
  const straight = await masses();
  await lesson.button('Strike').click();
  await expect.poll(async () => Math.abs((await masses()).top - straight.top), { intervals: [100] }).toBeGreaterThan(12);
  await lesson.pluck(-95, 0, lesson.handle('listener'));
  await expect.poll(async () => (await masses()).width).toBeLessThan(0.7 * straight.width);

  await lesson.button('Slow motion').click();
  await lesson.slider('Build-up').fill('1');
  await expect(lesson.announcement).toContainText('The bare cube has folded flat');
});

test('solids: a model of 100,000 triangles opens with progress, and a bad one names the cause', async ({ site, page }) => {
  test.slow();
  const lesson = await withBell(site);
  const word = lesson.figure.locator('.word');
  await pick(lesson.figure, '<b>.obj', Buffer.from('v 0 0 0\nv 1 one 0\n'));
  await expect(word).toHaveText('<b>.obj could not be opened: bad number on line 2.');
  await expect(lesson.readout('Tetrahedra')).toHaveText('340');

  await word.evaluate((word) => new MutationObserver(() => (window.said ??= []).push([performance.now(), word.textContent])).observe(word, { characterData: true, subtree: true }));
  await pick(lesson.figure, 'egg.stl', egg(159));
  await expect(word).toHaveText(/^Found \d+ modes of egg.stl/, SOLVING);
  const said = await page.evaluate(() => window.said);
  expect(said.filter(([, words]) => words.endsWith('%')).length).toBeGreaterThan(5);
  await expect(lesson.figure.getByRole('radio', { name: 'Yours' })).toBeChecked();
  expect(lowest(await site.record(0.7, () => lesson.button('Strike').click()))).toBeInTune(await lesson.number('Lowest mode'), 5);
});

test('the workbench opens a model by what it holds, and edits it as any patch', async ({ site, page }) => {
  const bench = await Workbench.open(page, site.server.url);
  await pick(page, 'egg.txt', egg(8));
  await expect(bench.news).toContainText('Filled egg.txt');
  await bench.expectPitch('262');
  await bench.board.press('.');
  await bench.board.press('Enter');
  await bench.button('Select').click();
  await bench.board.press('Enter');
  await bench.board.press('Delete');
  await expect(bench.button('Undo')).not.toHaveAttribute('aria-disabled', 'true');
  await expect(bench.news).not.toContainText('No mass');
  await page.locator('[type=file]').setInputFiles([['egg.mtl', Buffer.from('newmtl shell\n')], ['egg.stl', egg(6)]].map(([name, buffer]) => ({ name, mimeType: '', buffer })));
  await expect(bench.news).toContainText('Filled egg.stl');
  await pick(page, 'flat.OBJ', Buffer.from('v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n'));
  await expect(bench.news).toContainText('it has been given a thin wall');
});

test('level-of-detail: place sets side, level and mesh, objects sleep, and balls wake them', async ({ site }) => {
  const lesson = await site.listenTo('level-of-detail');
  await expect(lesson.readout('Awake')).toHaveText('0 of 12');
  await expect.poll(() => lesson.number('Saving')).toBeGreaterThan(4);
  console.log(`level of detail saves ${await lesson.number('Saving')} times`);
  const [head, mallet] = [lesson.handle('listener'), lesson.handle('mallet')];
  // The wooden cube, which is soon quiet.
  await mallet.press('.');
  const knock = async () => {
    await expect(lesson.readout('Awake')).toHaveText('0 of 12');
    const take = await site.record(0.3, async () => {
      await mallet.press('Enter');
      await expect(lesson.readout('Awake')).toHaveText('1 of 12');
      knock.tetrahedra = await lesson.number('Tetrahedra');
    });
    return [take.left, take.right].map((side) => decibels(rms(side)));
  };
  const [left, right] = await knock();
  expect([right - left > 2, knock.tetrahedra]).toEqual([true, 40]);
  const [from, box] = [await centreOf(head), await lesson.canvas.boundingBox()];
  await lesson.pluck(box.x + 0.9 * box.width - from.x, 0, head);
  const far = await knock();
  expect([Math.max(left, right) - Math.max(...far) > 10, knock.tetrahedra]).toEqual([true, 5]);
  await lesson.button('Level of detail').click();
  expect((await knock())[0]).toBeNear(far[0], 2);
  expect(knock.tetrahedra).toBe(320);
  await lesson.button('Level of detail').click();
  await lesson.button('Drop balls').click();
  await expect.poll(() => lesson.number('Awake')).toBeGreaterThan(2);
  expect((await lesson.painted('force', { top: 0.87, right: 0.5 })).area).toBeGreaterThan(20);
});
