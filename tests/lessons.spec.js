// What each lesson claims, measured on the real audio or on what is drawn.
import { centroid, decayTime, decibels, noteHz, partials, peak, pitch, rms, span } from './support/measure.js';
import { centreOf, expect, partialsOf, pitchOf, stretch, test } from './support/site.js';

/** The times at which a path crosses zero along one axis. */
const crossings = (path, axis) => path.slice(1).flatMap((now, i) => {
  const [a, b] = [path[i][axis], now[axis]];
  return a < 0 === b < 0 ? [] : [path[i].time + ((now.time - path[i].time) * a) / (a - b)];
});
const frequency = (times) => (times.length - 1) / (2 * (times.at(-1) - times[0]));
const hookeHz = (stiffness, mass) => Math.sqrt(stiffness / mass) / (2 * Math.PI);

test('spring: the force points to the rest length and doubles with the stretch; the mass overshoots', async ({ site, page }) => {
  const lesson = await site.open('spring');
  const rest = await centreOf(lesson.handle());
  const box = await lesson.canvas.boundingBox();
  // The word "force" is to the right of this strip, and the bar of energy under it.
  const besideBall = { right: (rest.x + 105 - box.x) / box.width, bottom: 0.85 };
  const arrowAt = async (down) => {
    await page.mouse.move(rest.x, rest.y + down, { steps: 2 });
    await page.waitForTimeout(200);
    const arrow = await lesson.painted('force', besideBall);
    return { ...arrow, newtons: await lesson.number('Force'), metres: await lesson.number('Length') };
  };
  expect((await lesson.painted('force', besideBall)).area).toBe(0);
  await lesson.pull(lesson.handle(), 0, 20);
  const [half, full, squashed] = [await arrowAt(45), await arrowAt(90), await arrowAt(-90)];
  expect(full.newtons).toBeNear(20 * (full.metres - 1), 0.2);
  expect(full.height / half.height).toBeNear(2, 0.15);
  expect(full.y).toBeLessThan(rest.y + 90);
  expect(squashed.y).toBeGreaterThan(rest.y - 90);
  await page.mouse.up();
  expect(frequency(crossings(await lesson.track(lesson.handle(), rest, 2.8), 'y'))).toBeNear(hookeHz(20, 1), 0.03);
});

test('sound: 220 Hz, quiet while held, and a wave that flows out of the mass', async ({ site, page }) => {
  const lesson = await site.listenTo('sound');
  const ribbon = () => lesson.painted('wave', { left: 0.3, bottom: 0.75, opacity: 0.5 });
  expect((await ribbon()).height).toBeLessThan(5);
  expect(peak((await site.record(0.1, () => lesson.pull(lesson.handle(), 0, 80))).left)).toBe(0);
  expect(pitchOf(await site.record(0.6, () => page.mouse.up()))).toBeInTune(220, 0.2);
  expect((await ribbon()).height).toBeGreaterThan(50);
  await expect(lesson.announcement).toHaveText('Ringing at 220 hertz, A3');
});

test('sound: slow motion sinks the pitch out of hearing and shows single swings', async ({ site }) => {
  const lesson = await site.listenTo('sound');
  const rest = await centreOf(lesson.handle());
  await lesson.pluck(0, 90);
  // A click by the mouse takes an unknown time to arrive, and the sound is measured from the moment that it does.
  const { left, rate } = await site.record(1.6, () => lesson.button('Slow motion').evaluate((button) => {
    window.__tap.blocks = [];
    button.click();
  }));
  expect(pitch(span(left, rate, 0.3, 0.55), rate)).toBeLessThan(150);
  expect(decibels(rms(span(left, rate, 1.3, 1.6)))).toBeLessThan(-50);
  const path = await lesson.track(lesson.handle(), rest, 2.4);
  expect(frequency(crossings(path, 'y'))).toBeNear(await lesson.number('Swings each second'), 0.06);
  expect(Math.max(...path.map(({ y }) => y))).toBeGreaterThan(40);
});

test('sound: the scope stands still', async ({ site }) => {
  const lesson = await site.listenTo('stiffness-mass');
  await lesson.pluck(0, 80);
  await lesson.frames(10);
  const { left, right, top, bottom } = await lesson.plot('Time (ms)');
  const roundMiddleCrest = { left: left + 0.45 * (right - left), right: left + 0.65 * (right - left), top, bottom: top + 0.42 * (bottom - top) };
  const crests = [];
  for (let frame = 0; frame < 6; frame++) {
    crests.push((await lesson.painted('wave', roundMiddleCrest)).x);
    await lesson.frames(1);
  }
  expect(Math.max(...crests) - Math.min(...crests)).toBeLessThan(3);
});

test('damping: the stated time is the heard time, live, at an unchanged pitch', async ({ site }) => {
  const lesson = await site.listenTo('damping');
  const gentle = await site.record(0.9, () => lesson.pluck(0, 80));
  expect(decayTime(stretch(gentle, 0.1, 0.8), gentle.rate)).toBeNear(await lesson.number('Rings for'), 0.2);
  await lesson.slider('Damping').fill('28');
  const heavy = await site.record(0.8);
  const tail = span(heavy.left, heavy.rate, 0.25, 0.75);
  expect(decayTime(tail, heavy.rate)).toBeNear(await lesson.number('Rings for'), 0.06);
  expect(pitch(tail, heavy.rate)).toBeInTune(220);
  expect(await lesson.number('Energy lost')).toBe(100);
});

test('damping: energy starts in the spring, trades with motion, and is lost', async ({ site, page }) => {
  const lesson = await site.listenTo('damping');
  const bar = async () => Object.fromEntries(await Promise.all(
    ['force', 'mass', 'loss'].map(async (ink) => [ink, (await lesson.painted(ink, { top: 0.94 })).area]),
  ));
  await lesson.pull(lesson.handle(), 0, 80);
  const held = await bar();
  expect(held.mass + held.loss).toBeLessThan(0.02 * held.force);
  await page.mouse.up();
  await page.waitForTimeout(400);
  const ringing = await bar();
  expect(ringing.mass / ringing.force).toBeNear(1, 0.2);
  expect((ringing.force + ringing.mass + ringing.loss) / held.force).toBeNear(1, 0.05);
  expect(ringing.loss).toBeGreaterThan(0.3 * held.force);
});

test('stiffness-mass: four times the stiffness is an octave up, and four times the mass undoes it', async ({ site, page }) => {
  const lesson = await site.listenTo('stiffness-mass');
  const heard = async () => {
    await page.waitForTimeout(300);
    return pitchOf(await site.record(0.5), 0, 0.4);
  };
  expect(pitchOf(await site.record(0.6, () => lesson.pluck(0, 20)))).toBeInTune(220);
  await lesson.pluck(0, 90);
  expect(await heard()).toBeInTune(220);
  await lesson.slider('Stiffness').press('End');
  await expect(lesson.slider('Stiffness')).toHaveAttribute('aria-valuetext', '7,643 newtons per metre');
  expect(await heard()).toBeInTune(hookeHz(7643, 0.001));
  await expect(lesson.readout('Nearest note')).toHaveText('A4');
  await lesson.slider('Mass').press('End');
  expect(await heard()).toBeInTune(220);
  expect(await lesson.number('Pitch')).toBe(220);
});

test('two-masses: two partials where theory puts them, heard and drawn', async ({ site }) => {
  const lesson = await site.listenTo('two-masses');
  for (const [second, handle] of [[1, 0], [2, 1]]) {
    await lesson.slider('Mass 2').fill(String(12 + 12 * Math.log2(second)));
    // The roots of the characteristic equation, with the first mass as the unit.
    const root = Math.sqrt((1 + second) ** 2 - 3 * second);
    const expected = [-root, root].map((part) => 220 * Math.sqrt((1 + second + part) / second));
    await lesson.pull(lesson.handle('mass', handle), 70, 0);
    const heard = partialsOf(await site.record(0.7, () => site.page.mouse.up()));
    expect(heard).toHaveLength(2);
    heard.forEach((hz, mode) => expect(hz).toBeInTune(expected[mode]));
    await expect(lesson.announcement).toHaveText(`Ringing at ${expected.map(Math.round).join(' and ')} hertz`);
    const { left, right, top, bottom } = await lesson.plot('Frequency (Hz)');
    for (const hz of expected) {
      const across = left + (hz / 700) * (right - left);
      const { area } = await lesson.painted('wave', { left: across - 0.01, right: across + 0.01, top, bottom: bottom - 0.05 });
      expect(area).toBeGreaterThan(5);
    }
  }
});

test('two-dimensions: sideways is quicker than up and down, there is a trail, and anchors move', async ({ site }) => {
  const lesson = await site.open('two-dimensions');
  const rest = await centreOf(lesson.handle());
  await lesson.pluck(45, 45);
  const path = await lesson.track(lesson.handle(), rest, 3.2);
  expect(frequency(crossings(path, 'x'))).toBeNear(hookeHz(28, 1), 0.04);
  expect(frequency(crossings(path, 'y'))).toBeNear(hookeHz(28 * 0.45, 1), 0.04);
  const trail = await lesson.painted('mass', { opacity: 0.2 });
  expect(Math.min(trail.width, trail.height)).toBeGreaterThan(65);

  const anchor = await centreOf(lesson.handle('anchor'));
  await lesson.pluck(40, -120, lesson.handle('anchor'));
  const after = await lesson.track(lesson.handle(), rest, 1.8);
  expect((await centreOf(lesson.handle('anchor'))).y).toBeNear(anchor.y - 120, 2);
  expect(after.reduce((sum, { y }) => sum + y, 0) / after.length).toBeNear(-60, 15);
});

test('net-force: the pulls cancel at rest, and the orange arrow is their sum', async ({ site }) => {
  const lesson = await site.open('net-force');
  const rest = await centreOf(lesson.handle());
  expect(await Promise.all(['Left spring', 'Right spring', 'Net force'].map(lesson.number))).toEqual([6, 6, 0]);
  expect((await lesson.painted('net')).area).toBe(0);
  expect((await lesson.painted('force')).x).toBeNear(rest.x, 2);

  await lesson.pull(lesson.handle(), 0, 150);
  const pull = await lesson.number('Left spring');
  const length = pull / 12 + 0.5;
  expect(await lesson.number('Net force')).toBeNear((2 * pull * Math.sqrt(length ** 2 - 1)) / length, 0.25);
  const [net, pink] = [await lesson.painted('net'), await lesson.painted('force')];
  expect(net.x).toBeNear(rest.x, 2);
  // Each pink arrow rises half as far as their sum, and they reach as far to each side as geometry says.
  expect(net.height / (pink.width / 2)).toBeNear(2 * Math.sqrt(length ** 2 - 1), 0.12);
});

test('microphone: it hears the cosine of its angle, and nothing across the motion', async ({ site }) => {
  const lesson = await site.listenTo('microphone');
  const rest = await centreOf(lesson.handle());
  const levelAt = async (degrees) => {
    await lesson.button('Reset').click();
    await lesson.swing(lesson.handle('mic'), rest, degrees);
    const take = await site.record(0.5, () => lesson.pluck(70, 0));
    return { level: peak(take.left), shadow: await lesson.painted('wave', { left: 0.36, right: 0.64, top: 0.3, bottom: 0.55 }) };
  };
  const [along, oblique, across] = [await levelAt(0), await levelAt(60), await levelAt(88)];
  expect(oblique.level / along.level).toBeNear(0.5, 0.03);
  expect(decibels(across.level / along.level)).toBeLessThan(-30);
  expect(across.shadow.width).toBeLessThan(14);
  expect(along.shadow.area).toBeGreaterThan(2 * across.shadow.area);
});

test('mallet: the mass sets off the way it is pushed, untouched', async ({ site }) => {
  const lesson = await site.open('mallet');
  const rest = await centreOf(lesson.handle());
  for (const [from, right, down] of [[180, 1, 0], [90, 0, 1], [315, -Math.SQRT1_2, -Math.SQRT1_2]]) {
    await lesson.button('Reset').click();
    await lesson.swing(lesson.handle('mallet'), rest, from);
    await lesson.button('Strike').click();
    const reach = ({ x, y }) => x * right + y * down;
    const farthest = (await lesson.track(lesson.handle(), rest, 0.8)).reduce((a, b) => (reach(a) > reach(b) ? a : b));
    expect(reach(farthest)).toBeGreaterThan(50);
    expect(reach(farthest) / Math.hypot(farthest.x, farthest.y)).toBeGreaterThan(0.99);
    const mallet = await centreOf(lesson.handle('mallet'));
    expect(Math.hypot(mallet.x - rest.x, mallet.y - rest.y)).toBeGreaterThan(120);
  }
});

test('hardness-noise: harder is the same push sooner, and brighter; noise roughens it', async ({ site }) => {
  const lesson = await site.listenTo('hardness-noise');
  const strike = async (hardness, noise) => {
    await lesson.button('Reset').click();
    await lesson.slider('Hardness').press(hardness);
    await lesson.slider('Noise').press(noise);
    const take = await site.record(0.5, () => lesson.button('Strike').click());
    return {
      brightness: centroid(stretch(take, 0.02, 0.3), take.rate),
      partials: partialsOf(take, 35).length,
      levels: partials(stretch(take, 0.02, 0.3), take.rate, 70).map(({ db }) => db),
      newtons: await lesson.number('Strongest force'),
      push: await lesson.number('Whole push'),
      hill: await lesson.painted('mallet-text', { right: 0.49, top: 0.56, bottom: 0.85, opacity: 0.5 }),
    };
  };
  const [soft, hard] = [await strike('Home', 'Home'), await strike('End', 'Home')];
  const rough = await strike('Home', 'End');
  expect(hard.brightness).toBeGreaterThan(soft.brightness);
  // The lesson's formula for how strongly a push of some length excites a partial.
  const excites = (x) => Math.sin(Math.PI * x) / (Math.PI * x * (1 - x * x));
  const gain = (hz) => decibels(excites(hz * 0.000414) / excites(hz * 0.002351));
  for (const n of [1, 2]) {
    expect(hard.levels[n] - hard.levels[0] - soft.levels[n] + soft.levels[0]).toBeNear(gain(220 * (n + 1)) - gain(220), 0.3);
  }
  expect(hard.partials).toBeGreaterThanOrEqual(soft.partials + 2);
  expect([hard.push, rough.push]).toEqual([soft.push, soft.push]);
  // A raised cosine peaks at twice its mean.
  expect(soft.newtons).toBeNear((2 * soft.push) / 2.35, 1);
  expect(hard.newtons).toBeNear((2 * hard.push) / 0.414, 3);
  expect(hard.hill.height).toBeGreaterThan(3 * soft.hill.height);
  expect(rough.partials).toBeGreaterThan(soft.partials);
  await lesson.button('Strike').click();
  await expect.poll(() => lesson.number('Strongest force')).not.toBe(rough.newtons);
});

test('time-dilation: an octave up is twice the clock speed and half the decay', async ({ site, page }) => {
  const lesson = await site.listenTo('time-dilation');
  const play = async (code) => {
    const take = await site.record(0.7, () => page.keyboard.down(code));
    const result = {
      hz: pitchOf(take),
      decay: decayTime(stretch(take, 0.1, 0.6), take.rate),
      factor: await lesson.number('Speed of time'),
      turnsPerSecond: await clockSpeed(lesson),
    };
    await page.keyboard.up(code);
    await lesson.button('Reset').click();
    await page.waitForTimeout(150);
    return result;
  };
  const [low, high] = [await play('KeyA'), await play('KeyK')];
  expect(low.hz).toBeInTune(noteHz(60));
  expect(high.hz).toBeInTune(noteHz(72));
  expect([low.factor, high.factor]).toEqual([1, 2]);
  expect(low.turnsPerSecond).toBeNear(1, 0.15);
  expect(high.turnsPerSecond).toBeNear(2, 0.3);
  expect(low.decay / high.decay).toBeNear(2, 0.25);

  await page.keyboard.down('KeyA');
  await page.keyboard.down('KeyG');
  await lesson.expectHeld(67);
});

/** Follows the clock's hand, which is the only thing painted in the colour of text. The dial is the only disc of card. */
async function clockSpeed(lesson) {
  const dial = await lesson.painted('card', { left: 0.7, bottom: 0.6 });
  return lesson.canvas.evaluate(async (canvas, dial) => {
    const box = canvas.getBoundingClientRect();
    const [width, height] = [Math.round(dial.width), Math.round(dial.height)];
    const copy = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    let [turns, last] = [0, null];
    const start = await new Promise(requestAnimationFrame);
    for (let now = start; ; now = await new Promise(requestAnimationFrame)) {
      copy.drawImage(canvas, box.x - dial.left, box.y - dial.top, box.width, box.height);
      const { data } = copy.getImageData(0, 0, width, height);
      let [x, y] = [0, 0];
      for (let i = 0; i < width * height; i++) {
        const inked = data[4 * i + 3] > 200 && data[4 * i] < 60 && data[4 * i + 2] < 60;
        if (inked) [x, y] = [x + (i % width) - width / 2, y + i / width - height / 2];
      }
      const angle = Math.atan2(y, x) / (2 * Math.PI);
      if (last !== null) turns += ((angle - last + 1.1) % 1) - 0.1;
      last = angle;
      if (now - start > 900) return (1000 * turns) / (now - start);
    }
  }, dial);
}

test('synth: a chord is four worlds added up, and a fifth note steals the oldest released voice', async ({ site, page }) => {
  const lesson = await site.listenTo('synth');
  const take = await site.record(0.7, async () => {
    for (const code of ['KeyA', 'KeyD', 'KeyG', 'KeyJ']) await page.keyboard.down(code);
  });
  const heard = partialsOf(take, 25).slice(0, 4);
  [60, 64, 67, 71].forEach((note, index) => expect(heard[index]).toBeInTune(noteHz(note)));
  expect(await lesson.notes()).toEqual([60, 64, 67, 71]);

  await page.keyboard.up('KeyD');
  await page.keyboard.down('KeyL');
  await expect.poll(lesson.notes).toEqual([60, 74, 67, 71]);
  await expect(lesson.figure.locator('[data-voice="1"]')).toContainText('taken from E4');
  await page.keyboard.down('KeyS');
  await expect.poll(lesson.notes).toEqual([62, 74, 67, 71]);
});

test('synth: the five instruments are in tune, in stereo, level, and unalike', async ({ site, page }) => {
  const lesson = await site.listenTo('synth');
  const recipes = new Set();
  for (const instrument of await lesson.figure.getByRole('radio').all()) {
    await instrument.check();
    await page.waitForTimeout(150);
    const take = await site.record(0.5, () => page.keyboard.press('KeyH'));
    // A bell's note is half of one of its partials, with others below.
    const multiple = /Bell|Pipe/.test(await instrument.evaluate((radio) => radio.labels[0].textContent)) ? 2 : 1;
    const named = partialsOf(take, 30).find((hz) => Math.abs(hz / multiple / 440 - 1) < 0.03);
    expect(named / multiple).toBeInTune(440, 2);
    expect(decibels(peak(take.left))).toBeNear(-10.5, 7.5);
    expect(rms(take.left.map((left, i) => left - take.right[i]))).toBeGreaterThan(0.15 * rms(take.left));
    recipes.add(partialsOf(take, 50).slice(0, 3).map((hz) => Math.round(hz / 44)).join());
  }
  expect(recipes.size).toBe(5);
});

test('nonlinearity: a wide swing starts up to three semitones high and sinks; a tiny one does not', async ({ site }) => {
  const lesson = await site.listenTo('nonlinearity');
  const semitones = (hz) => 12 * Math.log2(hz / 220);
  const wide = await site.record(2.2, () => lesson.pluck(0, -200));
  const [first, middle, last] = [[0, 0.08], [0.7, 0.9], [1.8, 2]].map((times) => semitones(pitchOf(wide, ...times)));
  expect(first).toBeNear(2.7, 0.3);
  expect(first > middle && middle > last && last < 0.5).toBe(true);
  // The elliptic integral gives 260.6 Hz for a pull of 0.68.
  expect(await lesson.number('Started at')).toBeNear(260.6, 1.5);
  const plot = await lesson.painted('wave', { right: 0.49, top: 0.6, bottom: 0.85 });
  expect(Math.min(plot.width, plot.height)).toBeGreaterThan(60);

  await lesson.button('Reset').click();
  await lesson.frames(10);
  expect(pitchOf(await site.record(0.7, () => lesson.pluck(0, -6)))).toBeInTune(220, 3);
});

test('stereo: each ear has its own note, until the microphones meet', async ({ site }) => {
  const lesson = await site.listenTo('stereo');
  const rest = await centreOf(lesson.handle());
  const apart = await site.record(0.7, () => lesson.pluck(0, 60));
  expect(partialsOf(apart, 50)).toHaveLength(1);
  expect(partialsOf({ ...apart, left: apart.right }, 50)).toHaveLength(1);
  expect(pitchOf(apart)).toBeInTune(220);
  expect(pitchOf(apart, 0.1, 0.5, 'right')).toBeInTune(330);

  await lesson.swing(lesson.handle('mic', 1), rest, 135);
  await site.page.waitForTimeout(300);
  const { left, right } = await site.record(0.3);
  expect(rms(left.map((sample, i) => sample - right[i]))).toBeLessThan(0.001 * rms(left));
});

test('nonlinearity: a stall of the page does not change where the pitch started', async ({ site, page }) => {
  const lesson = await site.listenTo('nonlinearity');
  const startedAt = async (stallAfterMs, stallMs) => {
    await lesson.pull(lesson.handle(), 0, 300);
    await page.evaluate(([stallAfterMs, stallMs]) => addEventListener('pointerup', () => setTimeout(() => {
      for (const start = performance.now(); performance.now() - start < stallMs; );
    }, stallAfterMs), { once: true }), [stallAfterMs, stallMs]);
    await page.mouse.up();
    await page.waitForTimeout(stallAfterMs + stallMs + 400);
    return lesson.number('Started at');
  };
  const unstalled = await startedAt(0, 0);
  expect(unstalled).toBeGreaterThan(255);
  for (const stall of [[400, 250], [0, 250], [200, 1300]]) expect(await startedAt(...stall), String(stall)).toBeNear(unstalled, 2);
});

test('intro: a strum sounds the strings that it crosses, and Play a tune needs no keyboard', async ({ site, page }) => {
  const lesson = await site.listenTo('intro');
  const { x, y, width, height } = await lesson.canvas.boundingBox();
  await page.mouse.move(x + 0.34 * width, y + 0.45 * height);
  const strum = await site.record(1, async () => {
    await page.mouse.down();
    await page.mouse.move(x + 0.5 * width, y + 0.45 * height, { steps: 8 });
    await page.mouse.up();
  });
  const notes = partials(span(strum.left, strum.rate, 0.5, 1), strum.rate, 12).map(({ hz }) => 69 + 12 * Math.log2(hz / 440));
  expect(notes.length).toBeGreaterThan(3);
  for (const note of notes) expect(note).toBeNear(Math.round(note), 0.15);

  await lesson.button('Reset').click();
  const { left, rate } = await site.record(3, () => lesson.button('Play a tune').click());
  const loudest = [0.5, 1, 1.5, 2, 2.5].map((time) => Math.round(partials(span(left, rate, time, time + 0.4), rate, 0.01)[0].hz));
  expect(new Set(loudest).size).toBeGreaterThan(2);
});

test('synth: C4 and C♯4 together beat sixteen times a second', async ({ site, page }) => {
  await site.listenTo('synth');
  const take = await site.record(0.8, () => page.keyboard.down('KeyA').then(() => page.keyboard.down('KeyW')));
  const [low, high] = partialsOf(take, 20);
  expect(high - low).toBeNear(16, 0.6);
});

test('spring: a wide swing takes as long as a narrow one', async ({ site }) => {
  const lesson = await site.open('spring');
  const rest = await centreOf(lesson.handle());
  await lesson.pluck(0, 25);
  expect(frequency(crossings(await lesson.track(lesson.handle(), rest, 2), 'y'))).toBeNear(hookeHz(20, 1), 0.03);
});
