// Web MIDI, simulated at `navigator.requestMIDIAccess`. The rules for each message are tested in the core.
import { decayTime, noteHz, peak } from './support/measure.js';
import { expect, partialsOf, pitchOf, stretch, test } from './support/site.js';
import { plugMidi } from './support/tap.js';

test('MIDI is asked for only on a click, and without sysex', async ({ site, page }) => {
  await page.addInitScript(() => {
    const request = navigator.requestMIDIAccess;
    window.requests = [];
    navigator.requestMIDIAccess = (options) => (window.requests.push(Boolean(options?.sysex)), request(options));
  });
  const lesson = await site.listenTo('synth');
  await page.keyboard.press('KeyA');
  expect(await page.evaluate(() => window.requests)).toEqual([]);
  await lesson.button('Connect MIDI').click();
  expect(await page.evaluate(() => window.requests)).toEqual([false]);
});

const obstacles = {
  'no MIDI': [() => { navigator.requestMIDIAccess = undefined; }, 'This browser has no MIDI'],
  'Chrome on an iPhone': [() => {
    navigator.requestMIDIAccess = undefined;
    Object.defineProperty(navigator, 'userAgent', { value: 'Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) CriOS/126.0' });
  }, 'No browser on an iPhone or iPad has MIDI'],
  'a port that another program holds': [async () => {
    (await navigator.requestMIDIAccess()).inputs.get('keys').open = () => Promise.reject(new DOMException('', 'InvalidAccessError'));
  }, 'Could not open Test keys. Another program'],
  'an old refusal': [() => { navigator.requestMIDIAccess = () => Promise.reject(new DOMException('', 'SecurityError')); }, 'was not allowed'],
  'a new refusal': [() => { navigator.requestMIDIAccess = () => Promise.reject(new DOMException('', 'NotAllowedError')); }, 'was not allowed'],
  'no answer': [() => { navigator.requestMIDIAccess = () => new Promise(() => {}); }, 'Waiting for'],
  'no device': [() => window.__midi.plug(false), 'No MIDI device found'],
  'no device in Firefox': [() => {
    window.__midi.plug(false);
    Object.defineProperty(navigator, 'userAgent', { value: 'Firefox/140.0' });
  }, 'restart Firefox'],
};
for (const [name, [arrange, message]] of Object.entries(obstacles)) {
  test(`with ${name}, the page says so and keys still play`, async ({ site, page }) => {
    await page.addInitScript(arrange);
    const lesson = await site.open('synth');
    await lesson.button('Connect MIDI').click();
    await expect(lesson.figure.getByText(message)).toBeVisible();
    await page.keyboard.down('KeyA');
    await lesson.expectHeld(60);
  });
}

test('every channel plays and releases, by either kind of note-off', async ({ site }) => {
  const lesson = await site.withMidi();
  for (let channel = 0; channel < 16; channel++) {
    await site.midi([0x90 + channel, 60 + channel, 80]);
    await lesson.expectHeld(60 + channel);
    await site.midi(channel % 2 ? [0x90 + channel, 60 + channel, 0] : [0x80 + channel, 60 + channel, 127]);
    await lesson.expectHeld();
  }
});

test('the ends of the keyboard are in tune, and notes beyond them move by octaves', async ({ site }) => {
  await site.withMidi();
  for (const [played, sounding, seconds] of [[21, 21, 1.2], [108, 108, 0.4], [120, 108, 0.4], [12, 24, 1.2]]) {
    const take = await site.record(seconds + 0.2, () => site.midi([0x90, played, 40]));
    expect(pitchOf(take, 0.1, seconds)).toBeInTune(noteHz(sounding));
    await site.midi([0xb0, 120, 0]);
    await site.page.waitForTimeout(120);
  }
});

test('the pedal holds, CC 123 waits for it, CC 121 lifts it and CC 120 silences', async ({ site, page }) => {
  const lesson = await site.withMidi();
  await site.midi([0x90, 60, 90], [0x91, 67, 90], [0xb0, 64, 127], [0xb0, 123, 0], [0x81, 67, 0]);
  await lesson.expectHeld(60);
  await site.midi([0xb0, 121, 0]);
  await lesson.expectHeld();
  await site.midi([0xb0, 64, 127], [0x90, 72, 90], [0xb0, 120, 0], [0xb1, 120, 0]);
  await page.waitForTimeout(150);
  expect(peak((await site.record(0.1)).left)).toBe(0);
});

test('bend is time dilation, per channel, with the range of RPN 0', async ({ site }) => {
  const lesson = await site.withMidi('time-dilation');
  await site.midi([0xb2, 101, 0], [0xb2, 100, 0], [0xb2, 6, 12], [0xe2, 127, 127]);
  expect(pitchOf(await site.record(0.6, () => site.midi([0x92, 60, 60])))).toBeInTune(noteHz(72));
  expect(await lesson.number('Speed of time')).toBe(2);

  await site.lesson('synth').show();
  await site.page.waitForTimeout(100);
  await site.midi([0xb2, 6, 7]);
  const heard = partialsOf(await site.record(0.7, () => site.midi([0x92, 60, 60], [0x93, 60, 60])), 20);
  [60, 67].forEach((note, index) => expect(heard[index]).toBeInTune(noteHz(note)));

  await site.midi([0xb2, 120, 0], [0xb3, 120, 0], [0xb2, 6, 48]);
  const extreme = await site.record(0.4, () => site.midi([0x92, 108, 127]));
  expect(peak(extreme.left)).toBeLessThanOrEqual(0.8913);
});

test('volume, pan and tuning are obeyed, and a drum kit is explained', async ({ site }) => {
  // This lesson has no room, whose echoes would reach the far side.
  const lesson = await site.withMidi('time-dilation');
  const play = async (...settings) => {
    await site.midi([0xb0, 120, 0], ...settings);
    await site.page.waitForTimeout(120);
    return site.record(0.6, () => site.midi([0x90, 57, 60]));
  };
  const usual = peak((await play()).left);
  expect(peak((await play([0xb0, 7, 50])).left) / usual).toBeNear(0.25, 0.02);
  const moved = await play([0xb0, 10, 0], [0xb0, 101, 0], [0xb0, 100, 2], [0xb0, 6, 76]);
  expect(pitchOf(moved)).toBeInTune(440);
  expect(peak(moved.right)).toBe(0);
  expect(peak((await play([0xb0, 0, 127], [0xc0, 0])).left)).toBe(0);
  await expect(lesson.figure.getByText('drum kit')).toBeVisible();
});

test('pressure makes a note ring longer', async ({ site }) => {
  await site.withMidi();
  const decay = async (pressure) => {
    const take = await site.record(0.9, () => site.midi([0xd4, pressure], [0x94, 72, 30]));
    return decayTime(stretch(take, 0.2, 0.8), take.rate);
  };
  expect((await decay(127)) / (await decay(0))).toBeGreaterThan(3);
});

test('replugging gives one note for one key, and unplugging ends notes and pedal', async ({ site, page }) => {
  const lesson = await site.withMidi();
  for (const plugged of [false, true, false, true, false, true, true]) await plugMidi(page, plugged);
  await site.midi([0x90, 60, 90], [0xb0, 64, 127], [0x90, 64, 90], [0x80, 64, 0]);
  await lesson.expectHeld(60, 64);
  await plugMidi(page, false);
  await lesson.expectHeld();
  await expect(lesson.figure.getByText('No MIDI device found')).toBeVisible();
});

test('a flood of clock messages reaches neither the engine nor the screen', async ({ site, page }) => {
  await site.withMidi();
  await page.waitForTimeout(200);
  const effects = await page.evaluate(() => {
    let count = 0;
    MessagePort.prototype.postMessage = window.requestAnimationFrame = () => count++;
    for (let tick = 0; tick < 10_000; tick++) window.__midi.send([[0xf8], [0xfe], [0xf1, 3], [0xc0, 5]][tick % 4]);
    return count;
  });
  expect(effects).toBe(0);
});
