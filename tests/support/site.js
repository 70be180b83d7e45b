// The release build in a page, as a visitor finds it. Any error in the page fails the test.
import { test as base, expect } from '@playwright/test';
import { fromOnset, partials, pitch, span } from './measure.js';
import { serve } from './server.js';
import { attach, record } from './tap.js';

export { expect };

export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

export const LESSONS = [
  'intro', 'spring', 'sound', 'damping', 'stiffness-mass', 'two-masses', 'two-dimensions', 'net-force',
  'microphone', 'mallet', 'hardness-noise', 'time-dilation', 'synth', 'nonlinearity', 'stereo',
];
export const THINGS = ['molecule', 'net', 'modes', 'resonance', 'modal-synthesis', 'solids', 'level-of-detail', 'air', 'clavichord'];
/** Part three ends with `build`, whose figure is the editor and no diagram. */
export const INSTRUMENTS = ['pluck', 'body', 'bow', 'piano', 'drum'];
export const SILENT = ['spring', 'two-dimensions', 'net-force', 'mallet'];

const pageOf = (id) => (THINGS.includes(id) ? 'things.html' : [...INSTRUMENTS, 'build'].includes(id) ? 'instruments.html' : '');

export const centreOf = async (locator) => {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
};

/** The stretch of a take that starts this long after its sound does. */
export const stretch = (take, from, to, side = 'left') => span(fromOnset(take[side]), take.rate, from, to);
export const pitchOf = (take, from = 0.1, to = 0.5, side = 'left') => pitch(stretch(take, from, to, side), take.rate);
export const partialsOf = (take, rangeDb = 40) => partials(stretch(take, 0.1, 0.5), take.rate, rangeDb).map(({ hz }) => hz);

/**
 * The pixels painted in one of the page's colours, within a part of the canvas given as shares of
 * its size: their area, bounds and mean, in the window's coordinates.
 */
export function painted(canvas, ink, { left = 0, top = 0, right = 1, bottom = 1, opacity = 0.9 } = {}) {
  return canvas.evaluate((canvas, [ink, left, top, right, bottom, opacity]) => {
    const { width, height } = canvas;
    const copy = new OffscreenCanvas(width, height).getContext('2d');
    copy.drawImage(canvas, 0, 0);
    const { data } = copy.getImageData(0, 0, width, height);
    const colour = getComputedStyle(canvas).getPropertyValue(`--${ink}`).match(/\w\w/g).map((hex) => parseInt(hex, 16));
    const box = canvas.getBoundingClientRect();
    const scale = box.width / width;
    const found = { area: 0, x: 0, y: 0, left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
    let count = 0;
    for (let row = Math.floor(top * height); row < bottom * height; row++) {
      for (let column = Math.floor(left * width); column < right * width; column++) {
        const at = 4 * (row * width + column);
        if (data[at + 3] < 255 * opacity || colour.some((part, i) => Math.abs(part - data[at + i]) > 14)) continue;
        const [x, y] = [box.x + column * scale, box.y + row * scale];
        count++;
        Object.assign(found, {
          x: found.x + x, y: found.y + y,
          left: Math.min(found.left, x), right: Math.max(found.right, x),
          top: Math.min(found.top, y), bottom: Math.max(found.bottom, y),
        });
      }
    }
    const { x, y } = found;
    return { ...found, area: count * scale * scale, x: x / count, y: y / count, width: found.right - found.left, height: found.bottom - found.top };
  }, [ink, left, top, right, bottom, opacity]);
}

class Lesson {
  constructor(page, id) {
    this.page = page;
    this.section = page.locator(`#${id}`);
    this.task = this.section.locator('[data-task]');
    this.figure = page.locator(`#${id} .diagram`);
    this.canvas = this.figure.locator('canvas');
    this.announcement = this.figure.locator('> .unseen[role=status]');
  }

  button = (name) => this.figure.getByRole('button', { name, exact: true });
  slider = (name) => this.figure.getByRole('slider', { name, exact: true });
  handle = (kind = 'mass', index = 0) => this.figure.locator(`[data-handle=${kind}]`).nth(index);
  choose = (name) => this.figure.getByRole('radio', { name, exact: true }).click();
  key = (note) => this.figure.locator(`[data-key="${note}"]`);
  readout = (label) => this.figure.locator('.readouts div').filter({ has: this.page.getByText(label, { exact: true }) }).locator('dd');
  number = async (label) => parseFloat((await this.readout(label).textContent()).replace(/[×,]/g, '').replace('−', '-'));
  notes = () => this.figure.locator('[data-voice]').evaluateAll((panels) => panels.map(({ dataset }) => Number(dataset.note) || null));

  /** The notes that the engine says are held, as against the keys that look pressed. */
  held = () => this.figure.locator('[data-voice][data-held=true]').evaluateAll((panels) => panels.map(({ dataset }) => Number(dataset.note)).sort((a, b) => a - b));

  async expectHeld(...notes) {
    await expect.poll(this.held).toEqual(notes);
    if (!notes.length) await expect(this.figure.locator('[data-key][aria-pressed=true]')).toHaveCount(0);
  }

  /** Brings it into view with all its controls. */
  async show() {
    await this.section.evaluate(async (section) => {
      const all = section.querySelector('.all');
      if (!all) return section.querySelector('.diagram').scrollIntoView({ block: 'center' });
      section.querySelector('[data-step]:last-child').scrollIntoView();
      // Its own scroll would set the last step up, so the button is pressed in the same task if it can be.
      while (all.getAttribute('aria-pressed') !== 'true') {
        all.click();
        await new Promise(requestAnimationFrame);
      }
    });
    await this.frames(3);
    return this;
  }

  /** Scrolls to a step, counted from 1. */
  async step(number) {
    await (number === 1 ? this.section : this.section.locator(`[data-step="${number}"]`)).evaluate((step) => step.scrollIntoView());
    await expect(this.figure).toHaveAttribute('data-at', String(number - 1));
    await this.frames(3);
    return this;
  }

  async type(label, text) {
    const box = this.figure.getByRole('textbox', { name: `${label} value`, exact: true });
    await box.fill(String(text));
    await box.press('Enter');
  }

  /** Presses one of the buttons in the menu. */
  async more(name) {
    if (!(await this.figure.locator('.menu').isVisible())) await this.button('More').click();
    await this.figure.locator('.menu').getByRole('button', { name }).click();
  }

  /** One of the numbers that the diagram reports to its task and its maths. */
  measured = (name) => this.figure.evaluate(({ port }, name) => new Map(port.numbers()).get(name), name);

  frames(count = 2) {
    return this.page.evaluate(async (left) => {
      while (left--) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** Drags by some pixels and keeps hold. */
  async pull(handle, right, down) {
    const { x, y } = await centreOf(handle);
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
    await this.page.mouse.move(x + right, y + down, { steps: 4 });
    await this.page.waitForTimeout(120);
  }

  async pluck(right, down, handle = this.handle()) {
    await this.pull(handle, right, down);
    await this.page.mouse.up();
  }

  /** Drags a microphone or mallet to an angle, anticlockwise from the right, round a point. */
  async swing(handle, about, degrees) {
    const from = await centreOf(handle);
    const angle = (degrees * Math.PI) / 180;
    await this.pluck(about.x + 150 * Math.cos(angle) - from.x, about.y - 150 * Math.sin(angle) - from.y, handle);
  }

  /** Where a handle is on each frame, relative to a point. */
  track(handle, origin, seconds) {
    return handle.evaluate(async (element, [origin, seconds]) => {
      const path = [];
      for (const start = performance.now(); performance.now() - start < seconds * 1000; ) {
        const time = (await new Promise(requestAnimationFrame)) / 1000;
        const { x, y, width, height } = element.getBoundingClientRect();
        path.push({ time, x: x + width / 2 - origin.x, y: y + height / 2 - origin.y });
      }
      return path;
    }, [origin, seconds]);
  }

  /** The part of the canvas that a plot fills, as `painted` takes it. `axis` is the name of what runs across it. */
  plot = (axis) => this.figure.evaluate((figure, axis) => {
    const [, , [x, y, width, height], , zoom] = figure.port.curves().find(([across]) => across === axis);
    const canvas = figure.querySelector('canvas').getBoundingClientRect();
    const [across, down] = [zoom / canvas.width, zoom / canvas.height];
    return { left: x * across, right: (x + width) * across, top: y * down, bottom: (y + height) * down };
  }, axis);

  painted = (ink, part) => painted(this.canvas, ink, part);
  picture = () => this.canvas.evaluate((canvas) => canvas.toDataURL());
}

class Site {
  constructor(page, server) {
    Object.assign(this, { page, server });
    this.soundButton = page.getByRole('button', { name: 'Sound', exact: true });
    this.notice = page.locator('.notice [role=status]');
  }

  lesson = (id) => new Lesson(this.page, id);
  record = (seconds, action) => record(this.page, seconds, action);

  /** Opens a lesson by its address, at its first step. */
  async arrive(id, query = '') {
    await this.page.goto(`${this.server.url}${pageOf(id)}${query}#${id}`);
    await this.page.locator('.diagram').last().locator('canvas').waitFor({ state: 'attached' });
    if (id === 'build') await this.lesson(id).task.locator('.meter').waitFor({ state: 'attached' });
    else if (id !== 'intro' || query) await this.lesson(id).figure.locator('.menu').waitFor({ state: 'attached' });
    return this.lesson(id);
  }

  /** Opens a lesson with all its controls, without making a sound. */
  async open(id) {
    return (await this.arrive(id)).show();
  }

  /** Waits until sound is on and the tap is hearing it. */
  async soundIsOn() {
    await expect(this.soundButton).toHaveAttribute('aria-pressed', 'true');
    await this.page.evaluate(() => { window.__tap.blocks = []; });
    await this.page.waitForFunction(() => window.__tap.blocks.length > 20);
    await this.page.evaluate(() => { window.__tap.blocks = null; });
  }

  async listenTo(id) {
    const lesson = await this.open(id);
    await this.soundButton.click();
    await this.soundIsOn();
    return lesson;
  }

  /** The same, for a test that has no tap. */
  async listenQuietly(id) {
    const lesson = await this.open(id);
    await this.soundButton.click();
    await expect(this.soundButton).toHaveAttribute('aria-pressed', 'true');
    return lesson;
  }

  async withMidi(id = 'synth') {
    const lesson = await this.listenTo(id);
    await lesson.button('Connect MIDI').click();
    await expect(lesson.figure.getByText('Connected to Test keys')).toBeVisible();
    return lesson;
  }

  midi(...messages) {
    return this.page.evaluate((all) => all.forEach((bytes) => window.__midi.send(bytes)), messages);
  }

  /** Real touches. Each call gives every finger that is down, except that 'End' gives those that lift. */
  async touch(type, ...touchPoints) {
    this.devtools ??= await this.page.context().newCDPSession(this.page);
    await this.devtools.send('Input.dispatchTouchEvent', { type: `touch${type}`, touchPoints });
  }
}

export const test = base.extend({
  hosting: [{}, { option: true }],
  tapped: [true, { option: true }],
  expectedErrors: [/$^/, { option: true }],

  async site({ page, hosting, tapped, expectedErrors }, use) {
    const errors = [];
    page.on('pageerror', (error) => errors.push(String(error)));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    const server = await serve(hosting);
    if (tapped) await attach(page);
    await use(new Site(page, server));
    server.close();
    expect(errors.filter((error) => !expectedErrors.test(error))).toEqual([]);
  },
});

expect.extend({
  toBeNear(received, expected, tolerance) {
    const pass = Math.abs(received - expected) <= tolerance;
    return { pass, message: () => `expected ${received} to be within ${tolerance} of ${expected}` };
  },
  toBeInTune(received, expectedHz, cents = 1) {
    const error = 1200 * Math.log2(received / expectedHz);
    return { pass: Math.abs(error) <= cents, message: () => `${received} Hz is ${error} cents from ${expectedHz} Hz` };
  },
});
