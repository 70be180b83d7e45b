// Building and playing an instrument.
import AxeSource from 'axe-core';
import { decibels, noteHz, peak, roughness } from './support/measure.js';
import { LESSONS, PHONE, expect, painted, partialsOf, pitchOf, stretch, test } from './support/site.js';
import { Workbench, beadPatch, sample } from './support/workbench.js';

async function listen(site, fragment) {
  const bench = await Workbench.open(site.page, site.server.url, fragment);
  await site.soundButton.click();
  await site.soundIsOn();
  return bench;
}

const hold = (site, key = 'KeyH') => site.record(0.6, () => site.page.keyboard.down(key)).finally(() => site.page.keyboard.up(key));

test('an instrument built from nothing by pointer plays in tune, and sounds the same from its link', async ({ site, page, browser }) => {
  const bench = await listen(site, 'preset=empty');
  await bench.tap('Anchor', [-240, 0], [240, 0]);
  await bench.tap('Mass', [-80, 0], [80, 0]);
  await expect(bench.remark).toContainText('Nothing holds this together');
  await bench.button('Spring').click();
  await bench.drag([-240, 0], [240, 0]);
  await expect(bench.news).toContainText('two anchors could never move');
  await bench.drag([-240, 0], [-80, 0]);
  await bench.tap('Spring', [-80, 0], [80, 0], [240, 0]);
  await expect(bench.remark).toContainText('No microphone');
  await expect(bench.selection.getByLabel('Tension (%)')).toHaveValue('50');
  await bench.tap('Plectrum', [-80, 0]);
  await bench.tap('Microphone', [80, 0]);
  await expect(bench.remark).toBeEmpty();
  await bench.drag([80, -62], [160, 0]);
  await expect(bench.remark).toContainText('at right angles to the motion');
  await bench.button('Undo').click();
  await expect(bench.remark).toBeEmpty();
  await bench.expectParts('4 masses, 3 springs, 1 exciter, 1 microphone');
  const take = await hold(site);
  expect(pitchOf(take)).toBeInTune(440);
  expect(decibels(peak(take.left))).toBeNear(-12, 6);

  const [link, rendered] = [await bench.link(), await bench.render([57, 64])];
  const profile = await browser.newContext();
  const guest = await Workbench.open(await profile.newPage(), ...link.split('#'));
  expect(await guest.patch()).toEqual(await bench.patch());
  expect((await guest.render([57, 64])).equals(rendered)).toBe(true);
  await profile.close();
  await page.reload();
  await bench.expectParts('4 masses, 3 springs');
});

test('an instrument can be built, changed and played by keyboard alone', async ({ site }) => {
  const bench = await listen(site, 'preset=empty');
  await bench.board.focus();
  await bench.keys('Digit4', 'Enter', ...Array(6).fill('ArrowRight'), 'Digit3', 'Enter');
  await expect(bench.announcement).toHaveText('Mass “mass 1” added');
  await bench.keys('Digit5', 'Enter', 'Comma', 'Enter', 'Digit7', 'Period', 'Enter', 'Digit0', 'Enter');
  await bench.expectParts('2 masses, 1 spring, 1 exciter, 1 microphone');
  // A new gram on a new spring is at middle C.
  await bench.expectPitch('262 Hz');
  expect(pitchOf(await hold(site, 'KeyG'))).toBeInTune(noteHz(67));

  await bench.keys('Digit2', 'Enter', 'Shift+ArrowUp');
  expect((await bench.patch()).masses[1].position).toEqual([0.6, 0.1, 0]);
  await bench.board.focus();
  await bench.keys('Control+a', 'Control+d');
  await bench.expectParts('4 masses, 2 springs, 2 exciters');
  await bench.keys('Delete', 'Control+z', 'Control+z', 'Control+z', 'Control+Shift+z');
  await bench.expectParts('2 masses');
  expect((await bench.patch()).masses[1].position).toEqual([0.6, 0.1, 0]);
});

test.describe(() => {
  test.use(PHONE);
  test('on a phone it is built by touch, pinched and panned, and nothing scrolls sideways', async ({ site, page }) => {
    const bench = await Workbench.open(page, site.server.url, 'preset=empty');
    const touch = async (type, ...places) => site.touch(type, ...(await Promise.all(places.map(async (place, id) => ({ id, ...(await bench.at(...place)) })))));
    const swipe = async (from, to) => {
      await touch('Start', ...from);
      await touch('Move', ...to);
      // A finger that is still moving as it lifts makes Chromium swallow the next tap.
      await page.waitForTimeout(120);
      await touch('End');
    };
    for (const [tool, from, to] of [['Anchor', [-80, 0]], ['Mass', [50, 0]], ['Spring', [-80, 0], [50, 0]], ['Bow', [50, 0]], ['Microphone', [50, 0]]]) {
      await bench.button(tool).tap();
      await swipe([from], [to ?? from]);
    }
    await bench.expectPitch('262 Hz');
    await bench.button('Select').tap();
    await swipe([[-30, 70], [30, 70]], [[-60, 70], [60, 70]]);
    await swipe([[-20, 80], [40, 80]], [[-20, 150], [40, 150]]);
    // Twice as large about a point 70 px down, and then moved 70 px down.
    await swipe([[100, 0]], [[100, 0]]);
    await expect(bench.selection.getByRole('heading')).toHaveText('Mass “mass 1”');
    // What is typed and not entered goes to the part that it was typed for.
    await bench.field('Id').fill('ball');
    await bench.board.scrollIntoViewIfNeeded();
    await swipe([[-160, 0]], [[-160, 0]]);
    expect((await bench.patch()).masses.map(({ id }) => id)).toEqual(['anchor 1', 'ball']);
    await page.setViewportSize({ width: 320, height: 600 });
    expect(await page.locator('main *:visible, header *:visible').evaluateAll((all) => all.filter((part) => part.getBoundingClientRect().right > 320.5).map((part) => part.className))).toEqual([]);
  });
});

test('a first visit gets a preset and a hint, and dragging plucks it', async ({ site, page }) => {
  const bench = await listen(site);
  await expect(page.locator('.hint')).toContainText('Pull a mass');
  await expect(bench.chooser).toHaveValue('preset=guitar');
  expect(page.url()).toMatch(/workbench.html#workbench$/);
  await bench.expectPitch('262 Hz');
  // The string is all that lies in the right half of the board.
  const [string, middle] = [await painted(bench.board.locator('canvas'), 'mass', { left: 0.6, right: 0.62 }), await bench.at(0, 0)];
  const [right, down] = [string.x - middle.x, string.y - middle.y];
  expect(pitchOf(await site.record(1, () => bench.drag([right, down], [right, down + 50])))).toBeInTune(noteHz(60), 3);

  const body = await painted(bench.board.locator('canvas'), 'loss', { right: 0.25, opacity: 0.5 });
  await page.mouse.click(body.x, body.y);
  await expect(bench.news).toContainText('That is the body');
});

test('a preset is shared by its name until a macro, the room or a route is changed', async ({ site, page }) => {
  const bench = await Workbench.open(page, site.server.url, 'preset=steel-guitar');
  expect(await bench.link()).toMatch(/#preset=steel-guitar$/);
  await bench.field('Bite').fill('75');
  await bench.field('Room').fill('40');
  await page.getByText('Expression', { exact: true }).click();
  await bench.button('Add a route').click();
  await bench.field('From').selectOption('Pressure');
  await bench.field('Times').selectOption('Nothing');
  await bench.set('Amount', '2');
  const { macros, room, routes } = await bench.patch();
  expect([macros[0].value, room.amount, routes.at(-1)]).toEqual([0.5, 0.4, { from: 'pressure', to: 'pitch', amount: 2 }]);
  expect(await bench.link()).toContain('#patch=');
});

test('the mod wheel gives a preset vibrato', async ({ site }) => {
  const bench = await listen(site, 'preset=vibraphone');
  await bench.expectPitch('262 Hz');
  await bench.button('Connect MIDI').click();
  await expect(site.page.getByText('Connected to Test keys')).toBeVisible();
  const take = await site.record(0.7, () => site.midi([0xb0, 1, 127], [0x90, 69, 60]));
  // The second crest and the second trough of a wave of 5.5 Hz.
  const [high, low] = [1.25 / 5.5, 1.75 / 5.5].map((time) => pitchOf(take, time - 0.03, time + 0.03));
  expect(1200 * Math.log2(high / low)).toBeNear(70, 15);
});

test('a held note rings on, in tune and with no click, while values and parts change', async ({ site, page }) => {
  const bench = await listen(site, beadPatch('marimba'));
  await bench.unfold('Physics');
  await bench.set('Damping (1/s)', '0.3');
  await bench.field('Size').fill('2');
  await bench.button('Connect MIDI').click();
  await expect(page.getByText('Connected to Test keys')).toBeVisible();
  await site.midi([0x90, 45, 100]);
  await page.waitForTimeout(800);
  const take = await site.record(2.2, async () => {
    await bench.button('String').click();
    await bench.set('Stiffness (N/m)', '9000');
    await bench.button('Delete').click();
    await bench.button('Undo').click();
  });
  const last = take.left.subarray(-take.rate * 0.4);
  expect(pitchOf({ ...take, left: last }, 0, 0.4)).toBeInTune(110);
  expect(decibels(peak(last))).toBeGreaterThan(-30);
  expect(decibels(roughness(take.left))).toBeLessThan(-60);
});

test('natural speed, decay tracking and gravity do what they say', async ({ site }) => {
  const bench = await listen(site);
  await bench.pick('one.json', sample('v1/patch.json'));
  await bench.expectPitch('220 Hz');
  expect(pitchOf(await hold(site, 'KeyA'))).toBeInTune(220);
  await bench.field('Tuned to the keyboard').check();
  await bench.unfold('Physics');
  for (const [percent, seconds] of [['0', 2], ['100', 1]]) {
    await bench.field('Decay follows pitch').fill(percent);
    await site.page.waitForTimeout(400);
    const take = await hold(site);
    expect(decibels(peak(stretch(take, 0.1, 0.12)) / peak(stretch(take, 0.4, 0.42)))).toBeNear((60 * 0.3) / seconds, 0.5);
  }
  // At 191 km/s², a gram stretches that spring by a tenth of a metre.
  await bench.set('Gravity (m/s²)', '191075.54');
  await bench.button('Move them there').click();
  expect((await bench.patch()).masses[1].position[0]).toBeNear(1.1, 1e-6);
});

test('a refused value is named, and the old one stands', async ({ site, page }) => {
  const bench = await Workbench.open(page, site.server.url, beadPatch('harp'));
  await bench.board.focus();
  await bench.keys('Digit2', 'Comma', 'Enter');
  const before = await bench.field('Stiffness (N/m)').inputValue();
  for (const [typed, words] of [['-1', 'Stiffness must be between'], ['stiff', 'not a number'], ['1,000', 'comma'], ['2e12', 'between 0 and 1000000000000 N/m'], ['1e12', 'too stiff for the mass "bead 8"']]) {
    await bench.set('Stiffness (N/m)', typed);
    await expect(page.getByRole('alert').filter({ hasText: words })).toBeVisible();
    await expect(bench.field('Stiffness (N/m)')).toHaveValue(before);
  }
  await expect(bench.button('Undo')).toHaveAttribute('aria-disabled', 'true');
});

test('each generator makes something that plays, and one with depth can be orbited', async ({ site, page }) => {
  const bench = await listen(site, 'preset=empty');
  await bench.field('Size').fill('4');
  for (const [shape, parts, depth] of [['String', '6 masses, 5', 'false'], ['Ring', '8 masses, 8', 'true'], ['Net', '32 masses, 40', 'true'], ['Bar', '15 masses, 45', 'true']]) {
    await bench.chooser.selectOption('preset=empty');
    await bench.button(shape).click();
    await bench.expectParts(parts);
    await expect(bench.button('3D')).toHaveAttribute('aria-pressed', depth);
    await bench.expectPitch('Hz');
    expect(pitchOf(await hold(site, 'KeyA'))).toBeInTune(noteHz(60), 2);
  }
  await bench.chooser.selectOption('preset=drum');
  await bench.expectPitch('262 Hz');
  await page.waitForTimeout(200);
  const before = await bench.picture();
  await bench.drag([-400, 100], [-300, 100]);
  await expect.poll(bench.picture).not.toBe(before);
  await expect(bench.button('Undo'), 'turning the view is no edit').toBeDisabled();
  await expect(bench.chooser).toHaveValue('preset=drum');
});

test('every lesson opens in the workbench, with its present settings', async ({ site, page }) => {
  const lesson = await site.open('stiffness-mass');
  await lesson.slider('Mass').fill('3');
  await expect(lesson.readout('Pitch')).not.toHaveText('220 Hz');
  const pitch = await lesson.readout('Pitch').textContent();
  const links = [];
  for (const link of await page.getByRole('link', { name: 'Open in workbench' }).all()) {
    await link.focus();
    links.push(await link.getAttribute('href'));
  }
  expect(links.length).toBe(LESSONS.length);
  await page.locator('#stiffness-mass').getByRole('link', { name: 'Open in workbench' }).click();
  const bench = new Workbench(page);
  await bench.expectPitch(pitch);
  await expect(bench.chooser.locator('option:checked')).toHaveText('From a link');
  for (const link of links) {
    await page.goto(site.server.url + link);
    await expect(page.getByRole('slider', { name: 'Decay', exact: true })).toBeEnabled();
    await expect(bench.remark).not.toContainText(/No exciter|No microphone/);
    await expect(bench.news).toHaveText('Close');
  }
});

test('the modes panel lists a patch’s modes and plays each alone, and the choice of engine is saved', async ({ site, page }) => {
  const bench = await listen(site, beadPatch('pipe'));
  await bench.button('Find modes').click();
  const list = page.getByRole('listbox', { name: 'Mode' });
  await expect(list.getByRole('option')).toHaveText([1, 3, 5, 7, 9, 11].map((times) => new RegExp(`×${times}.00, [0-9.]+.s$`)));
  const heard = partialsOf(await site.record(0.6, () => list.selectOption({ index: 1 })), 50);
  expect(heard.length).toBe(1);
  expect(heard[0]).toBeInTune(3 * noteHz(60));
  await bench.button('Watch').click();
  await page.waitForTimeout(300);
  const before = await bench.picture();
  expect(peak((await site.record(0.3)).left)).toBeLessThan(0.01);
  expect(await bench.picture()).not.toBe(before);

  await bench.chooser.selectOption('preset=sproing');
  await expect(list.getByRole('option')).toHaveCount(3);
  await expect(list.locator('option:checked')).not.toContainText('unheard');
  await expect(list.getByText('unheard')).toHaveCount(2);
  await bench.field('Play as modes').check();
  expect((await bench.patch()).engine).toBe('modes');
  // On its springs it would start a tone sharp.
  expect(pitchOf(await hold(site), 0.02, 0.2)).toBeInTune(440);
  await bench.keys('Control+a');
  await bench.set('Tension (%)', '-10', bench.selection);
  await expect(page.getByRole('group', { name: 'Modes' })).toContainText('unstable');
});

for (const colorScheme of ['light', 'dark']) {
  test(`it has no axe-core violation in the ${colorScheme} theme`, async ({ site, page }) => {
    await page.emulateMedia({ colorScheme });
    const bench = await Workbench.open(page, site.server.url, 'preset=sitar');
    await bench.keys('Control+a');
    await bench.link();
    await bench.button('Find modes').click();
    await page.getByRole('listbox').waitFor();
    await page.getByText('Gestures and keys').click();
    await page.evaluate(AxeSource.source);
    const { violations } = await page.evaluate(() => window.axe.run());
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  });
}
