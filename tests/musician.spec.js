// The workbench for a newcomer and for a musician: mending, voicing, phrases, tunings, sound in, and a phone's first screen.
import { decibels, noteHz, peak } from './support/measure.js';
import { PHONE, centreOf, expect, partialsOf, pitchOf, test } from './support/site.js';
import { Workbench, midiFile, sample } from './support/workbench.js';

async function listen(site, fragment) {
  const bench = await Workbench.open(site.page, site.server.url, fragment);
  await site.soundButton.click();
  await site.soundIsOn();
  return bench;
}

const hold = (site, key = 'KeyH') => site.record(0.6, () => site.page.keyboard.down(key)).finally(() => site.page.keyboard.up(key));

/** A second of a tone, as a WAV file. */
function tone(hz) {
  const file = Buffer.alloc(44 + 16_000);
  file.write('RIFF....WAVEfmt ');
  [[4, 16_036], [16, 16], [20, 0x10001], [24, 8000], [28, 16_000], [32, 0x100002], [40, 16_000]].forEach(([at, value]) => file.writeUInt32LE(value, at));
  file.write('data', 36);
  for (let frame = 0; frame < 8000; frame++) file.writeInt16LE(Math.round(2000 * Math.sin((2 * Math.PI * hz * frame) / 8000)), 44 + 2 * frame);
  return file;
}

test('a crooked drawing comes taut and sings, and a slack one is mended by its button', async ({ site }) => {
  const bench = await listen(site, 'preset=empty');
  await bench.tap('Anchor', [-240, 0], [240, 0]);
  await bench.tap('Mass', [0, -70]);
  await bench.tap('Spring', [-240, 0], [0, -70], [0, -70], [240, 0]);
  await bench.expectParts('3 masses, 2 springs');
  await bench.tap('Mallet', [0, 0]);
  await bench.tap('Microphone', [0, 0]);
  await bench.expectPitch('Hz');
  expect(pitchOf(await hold(site))).toBeInTune(440, 5);

  await bench.pick('crooked.json', sample('cases/crooked-string.json'));
  await expect(bench.remark).toContainText('slack');
  await bench.expectPitch('none');
  await bench.button('Pull it taut').click();
  await expect(bench.remark).toBeEmpty();
  expect(pitchOf(await hold(site))).toBeInTune(440, 5);
});

test('a phrase loops while Decay is moved, and the gallery plays and chooses presets', async ({ site, page }) => {
  const bench = await listen(site, 'preset=guitar');
  await bench.button('Gallery').click();
  await expect(page.locator('dialog img')).toHaveCount(18);
  expect(peak((await site.record(1.5, () => bench.button('Hear Marimba').click())).left)).toBeGreaterThan(0.05);
  await page.getByRole('dialog').getByRole('button', { name: 'Vibraphone', exact: true }).click();
  await expect(bench.chooser).toHaveValue('preset=vibraphone');
  await bench.button('Loop a phrase').click();
  await bench.field('Decay').fill('33');
  await expect(bench.field('Decay')).toHaveAttribute('aria-valuetext', /^0.98\ss$/);
  await page.waitForTimeout(3800);
  expect(peak((await site.record(0.8)).left)).toBeGreaterThan(0.03);
  await expect(bench.button('Loop a phrase')).toHaveAttribute('aria-pressed', 'true');
});

test('a partial is dragged in the spectrum, a body is added, and a route learns a controller', async ({ site, page }) => {
  const bench = await listen(site, 'preset=empty');
  await bench.button('String').click();
  const second = page.getByRole('slider', { name: 'Partial 2' });
  await expect(second).toHaveAttribute('aria-valuetext', '×1.95');
  await bench.expectPitch('262 Hz');
  const { x, y } = await centreOf(second);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 16, y, { steps: 4 });
  await page.mouse.up();
  const ratio = Number(await second.getAttribute('aria-valuenow'));
  expect(ratio).toBeLessThan(1.8);
  await page.waitForTimeout(300);
  const heard = partialsOf(await hold(site));
  expect(heard[0]).toBeInTune(440, 2);
  expect(heard[1]).toBeInTune(440 * ratio, 4);

  await bench.unfold('Room and body');
  await page.getByRole('group', { name: 'Add a body' }).getByRole('button', { name: 'Violin' }).click();
  await bench.unfold('Expression');
  await bench.button('Add a route').click();
  await bench.button('Connect MIDI').click();
  await expect(page.getByText('Connected to Test keys')).toBeVisible();
  await bench.button('MIDI learn').click();
  await site.midi([0xb0, 21, 90]);
  await expect(bench.button('MIDI learn')).toHaveAttribute('aria-pressed', 'false');
  const { body, routes } = await bench.patch();
  expect([body.bridge, routes[0].times]).toEqual(['left', { controller: 21 }]);
});

test('a Scala file tunes the keys and is saved with the patch, and bad files leave the work alone', async ({ site }) => {
  const bench = await listen(site, 'preset=vibraphone');
  await bench.drop('fifths.scl', '! fifths\r\nFifths\r\n2\r\n3/2\r\n2/1\r\n');
  await expect(bench.news).toContainText('tuned by fifths.scl');
  await site.page.waitForTimeout(400);
  expect(partialsOf(await hold(site, 'KeyW'), 6)[0]).toBeInTune(1.5 * noteHz(60), 5);
  const patch = await bench.patch();
  expect(patch.tuning.scale).toEqual([701.955001, 1200]);
  for (const [name, words] of [['bad.scl', 'line 2 should be'], ['bad.kbm', 'line 1 should be'], ['bad.mp3', 'damaged']]) {
    await bench.drop(name, 'Words\nand more words\n');
    await expect(bench.news).toContainText(new RegExp(`${name} could not be opened: .*${words}`));
  }
  expect(await bench.patch()).toEqual(patch);
});

test('a sound file rings the string of its pitch, and keys out of range are marked', async ({ site, page }) => {
  const bench = await listen(site, 'preset=harp');
  await bench.expectPitch('262 Hz');
  await bench.drop('voice.wav', tone(196));
  await expect(bench.news).toContainText('Playing voice.wav');
  await page.waitForTimeout(700);
  const damped = peak((await site.record(0.3)).left);
  await bench.field('Lift an octave of dampers').check();
  await page.waitForTimeout(900);
  await bench.button('Stop the file').click();
  const ringing = await site.record(0.6);
  expect(partialsOf(ringing, 6)[0]).toBeInTune(196, 10);
  expect(decibels(peak(ringing.left) / damped)).toBeGreaterThan(12);

  await bench.chooser.selectOption('preset=clavichord');
  await bench.board.press('KeyX');
  await expect(page.locator('[data-key="86"]')).toHaveAccessibleDescription(/Out of this instrument’s range/);
  await expect(page.locator('[data-key="84"]')).toHaveAccessibleDescription('');
});

test('the microphone is asked for only on a press, a refusal is named, and a howl is turned down', async ({ site, page }) => {
  await page.addInitScript(() => {
    window.requests = 0;
    navigator.mediaDevices.getUserMedia = async () => {
      if (window.requests++ === 0) throw new DOMException('Denied', 'NotAllowedError');
      const context = new AudioContext();
      const [howl, microphone] = [new OscillatorNode(context, { frequency: 261.63 }), context.createMediaStreamDestination()];
      howl.connect(microphone);
      howl.start();
      return (window.stream = microphone.stream);
    };
  });
  const bench = await listen(site, 'preset=vibraphone');
  expect(await page.evaluate(() => window.requests)).toBe(0);
  await bench.button('Use microphone').click();
  await expect(bench.news).toContainText('The microphone was refused');
  await bench.button('Use microphone').click();
  await expect(bench.news).toContainText('sounded like feedback');
  expect(Number(await bench.field('Input level').inputValue())).toBeLessThan(50);
  await bench.button('Use microphone').click();
  expect(await page.evaluate(() => window.stream.active)).toBe(false);
});

test.describe(() => {
  test.use({ ...PHONE, viewport: { width: 390, height: 664 } });
  test('on a phone the board, the keys, the selection and Stop are on the first screen', async ({ site, page }) => {
    const bench = await Workbench.open(page, site.server.url, 'preset=sproing');
    await bench.board.focus();
    await bench.keys('Digit2', 'Period', 'Period', 'Enter');
    const inReach = [bench.board, page.locator('.piano'), bench.button('Delete')];
    for (const part of [...inReach, bench.selection]) await expect(part).toBeInViewport({ ratio: 1 });
    await bench.drop('song.mid', midiFile([60, 62, 64, 65, 67, 69, 71, 72]));
    for (const part of [...inReach, bench.button('Stop')]) await expect(part).toBeInViewport({ ratio: 1 });
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await bench.button('Stop').tap();
    await expect(bench.button('Play')).toBeVisible();
    await bench.button('Find modes').tap();
    await expect(page.locator('.modes')).toBeInViewport({ ratio: 0.99 });
  });
});
