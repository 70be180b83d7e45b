// The computer keyboard as a piano.
import { noteHz, peak } from './support/measure.js';
import { centreOf, expect, pitchOf, test } from './support/site.js';
import { Workbench } from './support/workbench.js';

/** Sends a key event as another layout or system would, and returns whether the page took it. */
const send = (page, type, init) => page.evaluate(([type, init]) => (
  !document.activeElement.dispatchEvent(new KeyboardEvent(type, { bubbles: true, cancelable: true, ...init }))
), [type, init]);

test('keys play whichever keyboard is in view, and nothing when none is', async ({ site, page }) => {
  await site.listenTo('intro');
  for (const id of ['intro', 'time-dilation', 'synth']) {
    const lesson = await site.lesson(id).show();
    await page.waitForTimeout(100);
    expect(pitchOf(await site.record(0.6, () => page.keyboard.down('KeyW')))).toBeInTune(noteHz(61));
    await expect(page.locator('[data-key][aria-pressed=true]')).toHaveCount(1);
    await expect(lesson.key(61)).toHaveAttribute('aria-pressed', 'true');
    await page.keyboard.up('KeyW');
  }
  await site.lesson('spring').show();
  expect(await send(page, 'keydown', { code: 'KeyA', key: 'a' })).toBe(false);
});

test('the piano spans two octaves or more, and Z and X shift it', async ({ site, page }) => {
  const lesson = await site.listenTo('synth');
  expect(await lesson.figure.locator('[data-key]').count()).toBeGreaterThanOrEqual(25);
  for (const [keys, note] of [['Z', 48], ['ZZZ', 36], ['XXXXXX', 84]]) {
    for (const key of keys) await page.keyboard.press(`Key${key}`);
    await page.keyboard.down('KeyA');
    await lesson.expectHeld(note);
    await page.keyboard.up('KeyA');
  }
});

test('a short tap still rings, and the front of a key is louder than the back', async ({ site }) => {
  const lesson = await site.listenTo('synth');
  const { height } = await lesson.key(60).boundingBox();
  const tap = (y) => site.record(0.5, () => lesson.key(60).click({ position: { x: 8, y } }));
  const [back, front] = [await tap(5), await tap(height - 5)];
  expect(peak(front.left) / peak(back.left)).toBeGreaterThan(1.4);
  expect(pitchOf(front, 0.2, 0.4)).toBeInTune(noteHz(60));
});

test('any layout plays the same notes, and the piano learns its letters', async ({ site, page }) => {
  await page.addInitScript(() => { navigator.keyboard.getLayoutMap = async () => new Map([['KeyW', 'z']]); });
  const lesson = await site.listenTo('synth');
  await expect(lesson.key(61)).toHaveAttribute('data-letter', 'Z');
  for (const key of ['q', 'A', 'ф']) {
    await send(page, 'keydown', { code: 'KeyA', key });
    await lesson.expectHeld(60);
    await expect(lesson.key(60)).toHaveAttribute('data-letter', key.toUpperCase());
    await send(page, 'keyup', { code: 'KeyA', key });
    await lesson.expectHeld();
  }
});

test('no way of losing a key-up leaves a note held', async ({ site, page }) => {
  const lesson = await site.listenTo('synth');
  const mishaps = {
    'Cmd': () => send(page, 'keydown', { code: 'MetaLeft', key: 'Meta', metaKey: true }),
    'a context menu': () => page.evaluate(() => document.body.dispatchEvent(new MouseEvent('contextmenu', { bubbles: true }))),
    'blur': () => page.evaluate(() => dispatchEvent(new Event('blur'))),
    'a hidden tab': () => page.evaluate(() => {
      Object.defineProperty(document, 'hidden', { value: true, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
      delete document.hidden;
    }),
    'an octave change': async () => {
      await page.keyboard.press('KeyX');
      await send(page, 'keyup', { code: 'KeyA', key: 'a' });
      await page.keyboard.press('KeyZ');
    },
    'Ctrl pressed meanwhile': () => send(page, 'keyup', { code: 'KeyA', key: 'a', ctrlKey: true }),
    'scrolling away': async () => {
      await site.lesson('spring').show();
      await lesson.show();
    },
    'Reset': () => lesson.button('Reset').click(),
  };
  for (const [name, mishap] of Object.entries(mishaps)) {
    await test.step(name, async () => {
      await send(page, 'keydown', { code: 'KeyA', key: 'a' });
      await lesson.expectHeld(60);
      await mishap();
      await lesson.expectHeld();
    });
  }
});

test('a note held from two inputs lasts until both let go, and blur spares MIDI', async ({ site, page }) => {
  const lesson = await site.withMidi();
  const { x, y } = await centreOf(lesson.key(61));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.keyboard.down('KeyW');
  await page.mouse.up();
  await site.midi([0x90, 72, 90]);
  await lesson.expectHeld(61, 72);
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  await lesson.expectHeld(72);
});

test('thirty repeats strike once, and are kept from the browser', async ({ site, page }) => {
  await site.listenTo('synth');
  const first = await site.record(0.5, () => send(page, 'keydown', { code: 'Quote', key: "'" }));
  const repeats = await site.record(0.1, async () => {
    for (let count = 0; count < 30; count++) expect(await send(page, 'keydown', { code: 'Quote', key: "'", repeat: true })).toBe(true);
  });
  expect(peak(repeats.left)).toBeLessThan(0.6 * peak(first.left));
});

test('shortcuts, Tab and text fields are untouched; a focused slider is no obstacle', async ({ site, page }) => {
  const lesson = await site.listenTo('synth');
  const untouched = await site.record(0.1, async () => {
    for (const modifier of ['ctrlKey', 'metaKey', 'altKey']) {
      expect(await send(page, 'keydown', { code: 'KeyA', key: 'a', [modifier]: true })).toBe(false);
    }
    expect(await send(page, 'keydown', { code: 'Tab', key: 'Tab' })).toBe(false);
    await page.evaluate(() => document.querySelector('.bar').appendChild(document.createElement('textarea')).focus());
    await page.keyboard.type('sad');
    await lesson.button('Letter keys').click();
    await page.keyboard.press('KeyA');
    await lesson.button('Letter keys').click();
  });
  expect(peak(untouched.left)).toBe(0);
  await expect(page.locator('textarea')).toHaveValue('sad');
  await page.getByRole('slider', { name: 'Volume' }).focus();
  await page.keyboard.down('KeyA');
  await lesson.expectHeld(60);
});

test('a key held by Enter outlasts other keys, and none stays lit when its sound is cut', async ({ site, page }) => {
  const lesson = await site.listenTo('synth');
  await lesson.key(60).focus();
  await page.keyboard.down('Enter');
  await page.keyboard.press('KeyG');
  await lesson.expectHeld(60);
  await page.keyboard.up('Enter');
  await lesson.expectHeld();

  const lit = page.locator('[data-key][aria-pressed=true]');
  const expectCutBy = async (change) => {
    await page.keyboard.down('KeyD');
    await expect(lit).toHaveCount(1);
    await change();
    await expect(lit).toHaveCount(0);
    await page.keyboard.up('KeyD');
  };
  await expectCutBy(() => lesson.choose('Pipe'));
  const bench = await Workbench.open(page, site.server.url);
  await expectCutBy(() => bench.chooser.selectOption('preset=pipe'));
});

test('the letters still play after a click in a list', async ({ site, page }) => {
  const bench = await Workbench.open(page, site.server.url, 'preset=pipe');
  await bench.button('Find modes').click();
  const clicks = [
    () => page.getByRole('listbox', { name: 'Mode' }).getByRole('option').nth(1).click(),
    // A list that is opened and closed again, with nothing new chosen.
    () => bench.chooser.dispatchEvent('pointerdown').then(() => bench.chooser.focus()),
  ];
  for (const click of clicks) {
    await click();
    for (const [code, note] of [['KeyH', 69], ['KeyG', 67]]) {
      await page.keyboard.down(code);
      await expect(page.locator(`[data-key="${note}"]`)).toHaveAttribute('aria-pressed', 'true');
      await page.keyboard.up(code);
    }
    await expect(bench.field('Name')).toHaveValue('Pipe');
  }
});
