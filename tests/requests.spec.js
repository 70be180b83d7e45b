// Slow work: the latest request wins, and what failed to load is tried again.
import { peak } from './support/measure.js';
import { egg, pick } from './support/models.js';
import { expect, test } from './support/site.js';
import { Workbench, midiFile, sample } from './support/workbench.js';

const LARGE = egg(120);
const BAR = Buffer.from(sample('cases/bar.obj'));

/** From now on the workers' replies wait until the returned function is called. */
async function holdReplies(page) {
  await page.evaluate(() => { window.held = []; });
  return () => page.evaluate(async () => {
    const { held } = window;
    window.held = null;
    held.forEach((deliver) => deliver());
    await new Promise((resolve) => setTimeout(resolve, 1500));
  });
}

test.beforeEach(({ page }) => page.addInitScript(() => {
  const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, 'onmessage');
  Object.defineProperty(Worker.prototype, 'onmessage', {
    set(listener) { set.call(this, (event) => (window.held ? window.held.push(() => listener(event)) : listener(event))); },
  });
}));

test('solids: a later file, a choice of shape and Reset each overtake a file that is being solved', async ({ site, page }) => {
  test.slow();
  const lesson = await site.open('solids');
  const [word, tetrahedra] = [lesson.figure.locator('.word'), lesson.readout('Tetrahedra')];
  await expect(tetrahedra).toHaveText(/\d/);
  const inGlass = await tetrahedra.textContent();
  const overtake = async (action) => {
    const release = await holdReplies(page);
    await pick(lesson.figure, 'large.stl', LARGE);
    await page.waitForFunction(() => window.held.length > 0);
    await expect(word).toContainText('Finding the modes of large.stl');
    await action();
    await release();
  };

  await overtake(() => pick(lesson.figure, 'bar.obj', BAR));
  await expect(word).toContainText('modes of bar.obj.', { timeout: 60_000 });
  const inBar = await tetrahedra.textContent();
  const barHz = await lesson.number('Lowest mode');

  await overtake(() => lesson.choose('Bell'));
  await expect(tetrahedra).toHaveText('340');
  await expect(word).toBeEmpty();
  await lesson.choose('Yours');
  await expect.poll(() => lesson.number('Lowest mode')).toBe(barHz);

  await overtake(() => lesson.button('Reset').click());
  await expect(lesson.figure.getByRole('radio', { name: 'Wine glass' })).toBeChecked();
  await expect(tetrahedra).toHaveText(inGlass);
  await expect(word).toBeEmpty();

  await pick(lesson.figure, 'floor.obj', Buffer.from(sample('cases/bar-floor3.obj')));
  await expect(word).toContainText('Left out as a floor', { timeout: 60_000 });
  await expect(tetrahedra).toHaveText(inBar);
});

test('the workbench gives up a model when something else is opened', async ({ site, page }) => {
  const bench = await Workbench.open(page, site.server.url);
  await bench.expectPitch('262 Hz');
  const release = await holdReplies(page);
  await bench.pick('bar.obj', BAR);
  await expect(bench.news).toContainText('Filling bar.obj');
  await bench.chooser.selectOption('preset=bell');
  await release();
  await expect(bench.field('Name')).toHaveValue('Bell');
  await expect(bench.chooser.locator('[label=Yours]')).toHaveCount(0);
});

test('a song stops when its instrument has gone from the board', async ({ site, page }) => {
  const bench = await Workbench.open(page, site.server.url, 'preset=harp');
  await site.soundButton.click();
  await site.soundIsOn();
  const ways = [() => bench.chooser.selectOption('preset=empty'), () => bench.board.press('Control+a').then(() => bench.keys('Delete'))];
  for (const takeAway of ways) {
    await bench.drop('song.mid', midiFile(Array(40).fill(60)));
    await expect(bench.button('Stop')).toBeVisible();
    await bench.chooser.selectOption('preset=bell');
    expect(peak((await site.record(0.7)).left), 'it goes on with another instrument').toBeGreaterThan(0.05);
    await takeAway();
    await expect(bench.button('Play')).toBeVisible();
    await page.waitForTimeout(150);
    expect(peak((await site.record(0.6)).left)).toBe(0);
    await bench.chooser.selectOption('preset=harp');
  }
});

test.describe(() => {
  test.use({ expectedErrors: /404/ });
  const withhold = (site) => { site.server.rewrite = (name, body) => (name.startsWith('jobs-') ? null : body); };
  const restore = (site) => { site.server.rewrite = (_, body) => body; };

  test('after the worker has failed to load, the next action in each lesson tries again', async ({ site, page }) => {
    withhold(site);
    await page.goto(`${site.server.url}things.html#solids`);
    const actions = {
      solids: (lesson) => lesson.button('Strike').click(),
      'level-of-detail': (lesson) => lesson.canvas.click(),
      clavichord: (lesson) => lesson.key(60).click(),
    };
    for (const id of Object.keys(actions)) await expect(site.lesson(id).figure.locator('.word')).toContainText('did not load');
    restore(site);
    for (const [id, act] of Object.entries(actions)) {
      const lesson = await site.lesson(id).show();
      const blank = await lesson.figure.locator('.readouts').textContent();
      await act(lesson);
      await expect(lesson.figure.locator('.readouts')).not.toHaveText(blank);
      await expect(lesson.figure.locator('.word')).toBeEmpty();
    }
  });

  test('and so does the next key in the workbench', async ({ site, page }) => {
    withhold(site);
    const bench = await Workbench.open(page, site.server.url, 'preset=harp');
    await expect(bench.remark).toContainText('did not load');
    restore(site);
    await bench.keys('KeyA');
    await bench.expectPitch('262 Hz');
  });
});
