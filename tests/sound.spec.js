// Getting sound started and keeping it. What only a phone can do is simulated from its documented behaviour.
import { decayTime, decibels, noteHz, peak, rms } from './support/measure.js';
import { expect, pitchOf, stretch, test } from './support/site.js';

/** Like iOS: a context stays suspended unless it is resumed within a click. */
const startOnlyOnClicks = (page) => page.addInitScript(() => {
  const { resume } = AudioContext.prototype;
  window.AudioContext = class extends AudioContext {
    constructor() {
      super();
      this.suspend();
    }
    resume() {
      return window.event?.type === 'click' && window.event.target.matches('button') ? resume.call(this) : new Promise(() => {});
    }
  };
});

/** Gives the worklet a way to trap for real, and the test a list of its nodes. */
async function instrumentWorklet({ server, page }) {
  server.rewrite = (name, body) => (!name.startsWith('worklet-') ? body : `${body}
    const { receive } = Sproing.prototype;
    Sproing.prototype.receive = function (data) {
      if (data === 'trap') this.engine.receive(1e9);
      else if (data === 'grow') this.engine.memory.grow(100);
      else if (data === 'throw') this.process = () => { throw new Error('broken'); };
      else receive.call(this, data);
    };`);
  await page.addInitScript(() => {
    window.nodes = [];
    window.AudioWorkletNode = class extends AudioWorkletNode {
      constructor(context, name, options) {
        super(context, name, options);
        if (name === 'sproing') window.nodes.push(this);
      }
    };
  });
  return {
    tell: (message) => page.evaluate((message) => window.nodes.at(-1).port.postMessage(message), message),
    count: () => page.evaluate(() => window.nodes.length),
  };
}

test('the very first pluck, key or tap is heard', async ({ site, page }) => {
  const gestures = [['sound', (lesson) => lesson.pluck(0, 70), 220], ['synth', () => page.keyboard.press('KeyH'), 440], ['intro', (lesson) => lesson.key(69).click(), 440]];
  for (const [id, gesture, hz] of gestures) {
    await page.goto('about:blank');
    const lesson = await site.open(id);
    expect(await page.evaluate(() => window.__tap.context)).toBe(null);
    expect(pitchOf(await site.record(1, () => gesture(lesson)), 0.05, 0.4)).toBeInTune(hz);
  }
});

test('when the browser refuses, diagrams move, the Sound button is pointed out, and nothing bursts out later', async ({ site, page }) => {
  await startOnlyOnClicks(page);
  const lesson = await site.open('synth');
  await page.keyboard.press('KeyA');
  await page.keyboard.down('KeyD');
  await expect.poll(lesson.notes).toEqual([60, 64, null, null]);
  await expect(site.notice).toContainText('Press Sound');
  await expect(site.soundButton).toHaveAttribute('aria-pressed', 'false');
  expect(peak((await site.record(0.6, () => site.soundButton.click())).left)).toBe(0);
  await site.soundIsOn();
  await expect(site.notice).toBeEmpty();
  await page.keyboard.up('KeyD');
  await lesson.expectHeld();
  expect(pitchOf(await site.record(0.6, () => page.keyboard.press('KeyH')))).toBeInTune(440);
});

const soundState = (page) => page.evaluate(() => `${navigator.audioSession.type}, ${window.__tap.context?.state}`);
const setHidden = (page, hidden) => page.evaluate((hidden) => {
  Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
  document.dispatchEvent(new Event('visibilitychange'));
}, hidden);

test('the device’s sound is taken only to play, and given back when muted, or silent and hidden', async ({ site, page }) => {
  await page.addInitScript(() => { navigator.audioSession = { type: 'auto' }; });
  const lesson = await site.open('damping');
  await page.getByRole('heading', { level: 2 }).nth(2).click();
  await page.keyboard.press('ArrowDown');
  await lesson.slider('Damping').press('End');
  await site.soundIsOn();
  expect(await soundState(page)).toBe('auto, running');

  await (await lesson.show()).handle().click();
  expect(await soundState(page)).toBe('playback, running');
  await site.soundButton.click();
  expect(await soundState(page)).toMatch(/^auto/);
  await expect.poll(() => soundState(page)).toBe('auto, suspended');
  await site.soundButton.click();
  await site.soundIsOn();
  expect(await soundState(page)).toBe('playback, running');

  await lesson.slider('Damping').press('Home');
  await lesson.handle().click();
  await setHidden(page, true);
  await page.waitForTimeout(1300);
  expect(await soundState(page), 'it still rings').toBe('playback, running');
  await lesson.button('Reset').click();
  await expect.poll(() => soundState(page)).toBe('auto, suspended');
  await setHidden(page, false);
  expect(pitchOf(await site.record(0.7, () => lesson.pluck(0, 60)))).toBeInTune(220);
  expect(await soundState(page)).toBe('playback, running');
});

const interruptions = {
  'a suspended context': (context) => context.suspend(),
  'a closed context': (context) => context.close(),
  'an interruption': async (context, state = 'interrupted') => {
    Object.defineProperty(context, 'state', { value: state, configurable: true });
    context.resume = () => (delete context.state, AudioContext.prototype.resume.call(context));
    await context.suspend();
  },
  'a frozen clock': async (context) => {
    Object.defineProperty(context, 'state', { value: 'running' });
    await context.suspend();
  },
};
for (const [name, interrupt] of Object.entries(interruptions)) {
  test(`after ${name}, the next gesture brings sound back with the settings kept`, async ({ site, page }) => {
    const lesson = await site.listenTo('stiffness-mass');
    await lesson.slider('Stiffness').press('End');
    await lesson.pluck(0, 60);
    await page.waitForTimeout(900);
    await (await page.evaluateHandle(() => window.__tap.context)).evaluate(interrupt);
    await page.waitForTimeout(100);
    const take = await site.record(name === 'a frozen clock' ? 1.8 : 1, () => lesson.pluck(0, 60));
    expect(pitchOf(take, 0.2, 0.5)).toBeInTune(440);
  });
}

test('a context that will not resume is replaced by the Sound button', async ({ site, page }) => {
  const lesson = await site.listenTo('sound');
  await page.evaluate(() => {
    window.__tap.context.resume = () => new Promise(() => {});
    return window.__tap.context.suspend();
  });
  await lesson.pluck(0, 60);
  await expect(site.notice).toContainText('Press Sound');
  await site.soundButton.click();
  await site.soundIsOn();
  await expect(lesson.announcement).toHaveText('At rest');
  expect(pitchOf(await site.record(0.6, () => lesson.pluck(0, 60)))).toBeInTune(220);
});

test('a volume left at zero is pointed out', async ({ site, page }) => {
  await page.addInitScript(() => { localStorage['sproing.volume'] = '0'; });
  await (await site.open('sound')).pluck(0, 60);
  await site.soundIsOn();
  await expect(site.notice).toContainText('volume is at zero');
});

test('an unknown state counts as not running', async ({ site, page }) => {
  const lesson = await site.listenTo('sound');
  await page.evaluate(() => {
    Object.defineProperty(window.__tap.context, 'state', { value: 'hibernating' });
    window.__tap.context.dispatchEvent(new Event('statechange'));
  });
  await lesson.pluck(0, 60);
  await expect(site.soundButton).toHaveAttribute('aria-pressed', 'false');
  await expect(lesson.announcement).toHaveText(/Ringing/);
});

test.describe(() => {
  test.use({ expectedErrors: /broken|sound engine stopped: panicked/ });
  test('after a trap the page says so, logs the panic, rebuilds on the next note, and does not loop', async ({ site, page }) => {
    const logged = page.waitForEvent('console', (message) => message.type() === 'error');
    const worklet = await instrumentWorklet(site);
    const lesson = await site.withMidi();
    await lesson.figure.getByRole('radio', { name: 'Marimba' }).check();
    for (const [count, fault] of ['trap', 'throw', 'trap'].entries()) {
      await worklet.tell(fault);
      await expect(site.notice).toContainText('The sound engine stopped');
      await page.waitForTimeout(1000);
      expect(await worklet.count()).toBe(count + 1);
      const take = await site.record(0.9, () => site.midi([0x90, 57, 90], [0x80, 57, 0]));
      expect(pitchOf(take, 0.15, 0.5)).toBeInTune(220);
      await expect(site.notice).toBeEmpty();
    }
    await expect(lesson.figure.getByRole('radio', { name: 'Marimba' })).toBeChecked();
    expect((await logged).text()).toMatch(/panicked at crates.worklet.src.lib\.rs:\d+.*1000000000 out of range/s);
  });
});

test('one node serves every diagram, and sound outlives memory growth and a thousand notes', async ({ site, page }) => {
  const worklet = await instrumentWorklet(site);
  await (await site.withMidi('intro')).key(60).click();
  await (await site.lesson('sound').show()).pluck(0, 50);
  await site.lesson('synth').show();
  await worklet.tell('grow');
  const flurry = await site.record(0.2, async () => {
    for (let batch = 0; batch < 50; batch++) {
      await site.midi(...Array.from({ length: 20 }, (_, i) => [0x90, 21 + ((batch * 20 + i) * 37) % 88, 127]));
    }
  });
  expect(decibels(peak(flurry.left))).toBeNear(-6, 5);
  await site.midi([0xb0, 120, 0]);
  await page.waitForTimeout(150);
  expect(pitchOf(await site.record(0.6, () => site.midi([0x90, 69, 60])))).toBeInTune(440);
  expect(await worklet.count()).toBe(1);
});

test('on a device that cannot keep up, voices are shed and the page says so', async ({ site, page }) => {
  // Every block seems to take a little longer than it lasts.
  site.server.rewrite = (name, body) => (name.startsWith('worklet-') ? `${body}\nlet now = 0; Date.now = () => (now += 3);` : body);
  const lesson = await site.listenTo('synth');
  for (const code of ['KeyA', 'KeyD', 'KeyG', 'KeyJ']) await page.keyboard.down(code);
  await expect(site.notice).toContainText('only 1 of the voices');
  await lesson.expectHeld(71);
});

for (const sampleRate of [16_000, 44_100, 48_000, 96_000, 192_000]) {
  test(`at ${sampleRate} Hz, pitch and decay are the same`, async ({ site, page }) => {
    await page.addInitScript((sampleRate) => {
      delete AudioContext.prototype.outputLatency;
      window.AudioContext = class extends AudioContext {
        constructor() { super({ sampleRate }); }
      };
    }, sampleRate);
    const lesson = await site.listenTo('stiffness-mass');
    await lesson.slider('Stiffness').press('End');
    const take = await site.record(1.1, () => lesson.pluck(0, 60));
    expect(take.rate).toBe(sampleRate);
    expect(pitchOf(take)).toBeInTune(noteHz(69));
    expect(decayTime(stretch(take, 0.1, 0.9), take.rate)).toBeNear(12, 0.6);
  });
}

test('volume and mute are always in reach, work, and are remembered', async ({ site, page }) => {
  const lesson = await site.listenTo('stereo');
  const volume = page.getByRole('slider', { name: 'Volume' });
  const level = async () => {
    await lesson.button('Reset').click();
    await page.waitForTimeout(200);
    return rms(stretch(await site.record(0.5, () => lesson.handle().click()), 0.05, 0.3));
  };
  await expect(volume).toBeInViewport();
  const full = await level();
  await volume.fill('50');
  expect((await level()) / full).toBeNear(0.25, 0.01);
  await site.soundButton.click();
  expect(await level()).toBeLessThan(1e-5);

  await page.reload();
  await expect(volume).toHaveValue('50');
  await (await lesson.show()).handle().click();
  await expect(site.notice).toContainText('You have muted');
  await site.soundButton.click();
  await site.soundIsOn();
  expect((await level()) / full).toBeNear(0.25, 0.01);
});

test('settings stored by version 0.1 are read, and blocked storage is harmless', async ({ site, page }) => {
  await site.open('sound');
  await page.evaluate(() => Object.assign(localStorage, { 'sproing.volume': '35', 'sproing.muted': 'true' }));
  await page.reload();
  await expect(page.getByRole('slider', { name: 'Volume' })).toHaveValue('35');
  await page.addInitScript(() => Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } }));
  await page.reload();
  await site.soundButton.click();
  await site.soundIsOn();
});

test('with no AudioWorklet the page names HTTPS, and diagrams still move', async ({ site, page }) => {
  await page.addInitScript(() => delete BaseAudioContext.prototype.audioWorklet);
  const lesson = await site.open('sound');
  await expect(site.notice).toContainText('HTTPS or on localhost');
  await lesson.pluck(0, 60);
  await expect(lesson.announcement).toHaveText('Ringing at 220 hertz, A3');
});

test.describe(() => {
  test.use({ expectedErrors: /404/ });
  const faults = {
    // The page has the engine's module already, so it is the script beside it that can be missing.
    'is missing': (name, body) => (name.startsWith('worklet-') ? null : body),
    'never answers': (name, body) => (name.startsWith('worklet-') ? String(body).replace("this.port.postMessage('ready');", '') : body),
  };
  for (const [name, rewrite] of Object.entries(faults)) {
    test(`an engine that ${name} is reported, and can be tried again`, async ({ site }) => {
      site.server.rewrite = rewrite;
      const lesson = await site.open('sound');
      await site.soundButton.click();
      await expect(site.notice).toContainText('did not load', { timeout: 8000 });
      site.server.rewrite = (_, body) => body;
      site.server.served.clear();
      await lesson.pluck(0, 60);
      await expect(lesson.readout('You hear')).toHaveText('Sound is off');
      expect([...site.server.served.keys()], 'a drag does not retry').toEqual([]);
      await site.soundButton.click();
      await site.soundIsOn();
    });
  }
});
