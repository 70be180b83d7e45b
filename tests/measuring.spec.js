// Pausing, typing, reading plots, downloading them, and printing.
import { readFileSync } from 'node:fs';
import { INSTRUMENTS, LESSONS, THINGS, centreOf, expect, test } from './support/site.js';

test.use({ tapped: false });

async function download(lesson, name) {
  const [file] = await Promise.all([lesson.page.waitForEvent('download'), lesson.more(`Download CSV: ${name}`)]);
  const [header, ...rows] = readFileSync(await file.path(), 'utf8').trim().split('\r\n').map((line) => line.split(','));
  return { header, rows: rows.map((row) => row.map(Number)) };
}

/** What the probe says as the mouse crosses a plot. */
async function readAcross(lesson, axis) {
  const { x, y } = await lesson.canvas.boundingBox();
  const [left, top, width, height] = await lesson.figure.evaluate(({ port }, axis) => {
    const [, , area, , zoom] = port.curves().find(([across]) => across === axis);
    return [...area].map((length) => zoom * length);
  }, axis);
  const readings = [];
  for (let along = 4; along < width; along += 14) {
    await lesson.page.mouse.move(x + left + along, y + top + height / 2);
    readings.push(await lesson.figure.locator('.probe').textContent());
  }
  return readings;
}

test('a pupil who reads the period for five masses gets the square-root law to 1%', async ({ site }) => {
  const lesson = await site.listenQuietly('stiffness-mass');
  await lesson.type('Stiffness', '2,000');
  for (const grams of [0.25, 0.5, 1, 2, 4]) {
    await lesson.type('Mass', grams);
    await lesson.frames(25);
    await lesson.handle().press('Enter');
    await lesson.frames(15);
    await lesson.button('Pause').click();
    await lesson.frames(10);
    const said = (await readAcross(lesson, 'Time (ms)')).join('\n').match(/Since the last crest ([\d.]+)\sms/);
    expect(Number(said[1]) / (2000 * Math.PI * Math.sqrt(grams / 1000 / 2000))).toBeNear(1, 0.01);
    await lesson.button('Pause').click();
  }
});

test('a typed value is exact, however it is written, and a bad one is named and changes nothing', async ({ site }) => {
  const lesson = await site.open('stiffness-mass');
  for (const [label, text, spoken, said] of [
    ['Stiffness', '1950', '1,950 newtons per metre', ''],
    ['Stiffness', ' 4 000 n/m', '4,000 newtons per metre', ''],
    ['Mass', '0,75', '0.75 grams', ''],
    ['Mass', '2 kg', '0.75 grams', '“2 kg” is not a number in g, so Mass is unchanged.'],
    ['Mass', '<b>x', '0.75 grams', '“<b>x” is not a number in g, so Mass is unchanged.'],
    ['Mass', '90', '4.00 grams', 'The nearest that Mass can be is 4 g.'],
  ]) {
    await lesson.type(label, text);
    await expect(lesson.slider(label)).toHaveAttribute('aria-valuetext', spoken);
    await expect(lesson.figure.locator('.word')).toHaveText(said);
  }
});

for (const [id, hz] of [['spring', Math.sqrt(20 - 0.55 ** 2) / (2 * Math.PI)], ['sound', 220]]) {
  test(`${id}: Pause holds it still, and eight steps forward are half a swing`, async ({ site, page }) => {
    const lesson = await site.listenQuietly(id);
    const rest = await centreOf(lesson.handle());
    await lesson.button('Pause').click();
    await lesson.pluck(0, 100);
    await lesson.frames(10);
    const picture = await lesson.picture();
    await page.waitForTimeout(300);
    expect(await lesson.picture()).toBe(picture);

    const heights = [];
    for (let step = 0; step <= 16; step++) {
      heights.push((await centreOf(lesson.handle())).y - rest.y);
      await lesson.button('Step forward').click();
      await lesson.frames(5);
    }
    const kept = Math.exp(-(id === 'spring' ? 0.55 : 0.77) / (2 * hz));
    expect(Math.max(...heights.map(Math.abs))).toBeGreaterThan(80);
    for (let step = 0; step <= 8; step++) expect(heights[step + 8]).toBeNear(-kept * heights[step], 12);
    await lesson.button('Pause').click();
    await expect(lesson.button('Step forward')).toBeHidden();
  });
}

test('what moves without the engine pauses and steps too', async ({ site, page }) => {
  const lesson = await site.open('molecule');
  await lesson.button('Pause').click();
  await lesson.button('Shake').click();
  await lesson.frames(3);
  const picture = await lesson.picture();
  await page.waitForTimeout(300);
  expect(await lesson.picture()).toBe(picture);
  await lesson.button('Step forward').click();
  await expect.poll(lesson.picture).not.toBe(picture);
});

test('a spectrum is read by pointing, and downloads with its units', async ({ site }) => {
  const lesson = await site.listenQuietly('two-masses');
  await lesson.handle().press('Enter');
  await lesson.frames(30);
  await lesson.button('Pause').click();
  const readings = (await readAcross(lesson, 'Frequency (Hz)')).map((text) => text.replace('−', '-').match(/-?[\d.]+/g).map(Number));
  const peaks = readings.filter(([, level]) => level > -40).map(([hz]) => Math.round(hz));
  expect(peaks).toEqual(expect.arrayContaining([220, 381]));

  const { header, rows } = await download(lesson, 'level');
  expect(header).toEqual(['Frequency (Hz)', 'Level (dB)']);
  expect([220, 380]).toContain(rows.reduce((best, row) => (row[1] > best[1] ? row : best))[0]);
  expect((await download(lesson, 'wave')).header).toEqual(['Time (ms)', 'Wave (of full scale)']);
});

test('the height of the first ball downloads as a fading cosine, and its energy ends as heat', async ({ site, page }) => {
  const lesson = await site.open('spring');
  const area = async (ink) => (await lesson.painted(ink, { top: 0.96 })).area;
  for (const key of ['ArrowDown', 'ArrowDown']) await lesson.handle().press(key);
  await lesson.frames(20);
  const given = await area('force');
  await lesson.handle().press('Enter');
  await page.waitForTimeout(2000);
  await lesson.button('Pause').click();
  const { header, rows } = await download(lesson, 'height');
  expect(header).toEqual(['Time (s)', 'Height (m)']);
  const omega = Math.sqrt(20 - 0.55 ** 2);
  const theory = (time) => -0.25 * Math.exp(-0.55 * time) * (Math.cos(omega * time) + (0.55 / omega) * Math.sin(omega * time));
  expect(rows.length).toBeGreaterThan(20);
  for (const [time, height] of rows) expect(height).toBeNear(theory(time), 0.03);
  await page.keyboard.press('Escape');
  expect((await area('loss')) / given).toBeNear(1 - Math.exp(-1.1 * rows.at(-1)[0]), 0.04);
});

test('every plot names both of its units', async ({ site }) => {
  const withPlots = [];
  for (const ids of [LESSONS.slice(1), THINGS, INSTRUMENTS]) {
    await site.arrive(ids[0]);
    for (const id of ids) {
      const lesson = await site.lesson(id).show();
      await expect(lesson.figure.locator('[data-placed=false]')).toHaveCount(0);
      const axes = await lesson.figure.evaluate(({ port }) => port.curves().flatMap(([across, up]) => [across, up]));
      for (const axis of axes) expect(axis, id).toMatch(/^[^,]+ \(.+\)$/);
      if (axes.length) withPlots.push(id);
    }
  }
  const without = [...LESSONS.slice(1), ...THINGS, ...INSTRUMENTS].filter((id) => !withPlots.includes(id));
  // A hanging chain has no plot until it is pulled taut, and the clavichord has maps.
  expect(without).toEqual(['two-dimensions', 'net-force', 'mallet', 'net', 'clavichord']);
});

test.describe(() => {
  test.use({ colorScheme: 'dark' });
  test('a lesson prints with its figure whole and light, and its maths open', async ({ site, page }) => {
    const lesson = await site.arrive('damping');
    await lesson.step(1);
    await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
    const far = site.lesson('stiffness-mass');
    expect((await far.painted('wave')).area).toBeGreaterThan(50);
    await page.emulateMedia({ media: 'print' });
    for (const { section, canvas } of [lesson, far]) {
      await expect(section.locator('.live math')).toBeVisible();
      await expect(section.getByRole('slider').last()).toBeVisible();
      const [{ y, height }, step] = [await canvas.boundingBox(), await section.locator('[data-step]').first().boundingBox()];
      expect(height).toBeGreaterThan(300);
      expect(y + height).toBeLessThan(step.y);
    }
    await page.emulateMedia({ media: 'screen' });
    await expect(lesson.section.locator('.live math')).toBeHidden();
  });
});
