// @ts-check
// `./dev bench-browser`: the shipped worklet on Chromium's real audio thread, and what the synth lesson costs.
import { readFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { serve } from '../tests/support/server.js';
import { timeModels } from './model.js';
import { cloud, cube, net, row } from './networks.js';
import { soak } from './soak.js';
import { RATE, Toolbox, shipped } from './toolbox.js';

const SECONDS = 30;
const CHORD = [38, 41, 43, 45];

const site = await serve();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM || undefined });
const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' });

/**
 * Plays a patch, and counts Chromium's underruns once it has had two seconds to settle.
 * @param {import('./networks.js').Patch} patch
 * @param {number[]} notes
 * @param {number} seconds
 */
async function play(patch, notes, seconds) {
  const toolbox = new Toolbox(patch);
  const substeps = Math.max(...notes.map((note) => toolbox.wasm.strike(RATE, note)));
  await page.goto(site.url);
  await page.mouse.click(5, 5);
  const job = {
    script: `${site.url}${shipped('worklet').pathname.split('/').at(-1)}`,
    engine: [...readFileSync(shipped('full-engine'))],
    messages: toolbox.messages(notes).map((message) => [...message]),
    seconds,
    sampleRate: RATE,
  };
  const { underruns, snapshot } = await page.evaluate(async ({ script, engine, messages, seconds, sampleRate }) => {
    const context = /** @type {AudioContext & { playbackStats: { underrunEvents: number } }} */ (new AudioContext({ sampleRate }));
    await context.audioWorklet.addModule(script);
    const node = new AudioWorkletNode(context, 'sproing', { outputChannelCount: [2], processorOptions: { bytes: Uint8Array.from(engine).buffer } });
    node.connect(context.destination);
    /** @type {() => Promise<MessageEvent>} */
    const reply = () => new Promise((resolve) => { node.port.onmessage = resolve; });
    await reply();
    messages.forEach((message) => node.port.postMessage(Uint8Array.from(message)));
    await new Promise((resolve) => setTimeout(resolve, 2000));
    const before = context.playbackStats.underrunEvents;
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
    const underruns = context.playbackStats.underrunEvents - before;
    node.port.postMessage([0, new ArrayBuffer(8e6)]);
    const [, length, buffer] = (await reply()).data;
    return { underruns, snapshot: [...new Uint8Array(buffer, 0, length)] };
  }, job);
  const { ringing, load } = toolbox.describe(Uint8Array.from(snapshot));
  return { springs: patch.springs.length, notes: notes.length, substeps, seconds, underruns, ringing, 'load, %': Math.round(100 * load) };
}

/**
 * The largest of these square nets that keeps all its notes with no underrun.
 * @param {number[]} sides from the largest down
 * @param {number[]} notes
 * @returns {Promise<Record<string, object>>}
 */
async function largestNet(sides, notes) {
  /** @param {Awaited<ReturnType<typeof play>>} result */
  const holds = ({ underruns, ringing }) => underruns === 0 && ringing === notes.length;
  for (const side of sides) {
    if (!holds(await play(net(side), notes, 3))) continue;
    const result = await play(net(side), notes, SECONDS);
    if (holds(result)) return { [`largest net: ${side} x ${side}`]: result };
  }
  return {};
}

/**
 * Holds four notes in the synth lesson for five seconds.
 * @param {number} slowdown of the main thread
 */
async function lesson(slowdown) {
  site.rewrite = (/** @type {string} */ name, /** @type {Buffer} */ body) => (!name.startsWith('worklet-') ? body : `${body}
    let busy = 0;
    for (const name of ['process', 'receive']) {
      const method = Sproing.prototype[name];
      Sproing.prototype[name] = function (data, ...rest) {
        if (data.reply) return data.reply.postMessage([busy, Date.now()]);
        const start = Date.now(), result = method.call(this, data, ...rest);
        busy += Date.now() - start;
        return result;
      };
    }`);
  await page.goto('about:blank');
  await page.goto(`${site.url}#synth`);
  await page.getByRole('button', { name: 'Sound', exact: true }).click();
  await page.locator('.sound [aria-pressed=true]').waitFor();
  await (await page.context().newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: slowdown });
  return page.evaluate(async () => {
    const [request, post] = [window.requestAnimationFrame, MessagePort.prototype.postMessage];
    /** @type {MessagePort} */
    let port;
    let [frames, drawing, typing] = [0, 0, 0];
    MessagePort.prototype.postMessage = function (/** @type {[any, any?]} */ ...parts) { port = this; post.apply(this, parts); };
    window.requestAnimationFrame = (callback) => request((time) => {
      const start = performance.now();
      callback(time);
      [frames, drawing] = [frames + 1, drawing + performance.now() - start];
    });
    const play = async () => {
      const start = performance.now();
      for (const type of ['keyup', 'keydown']) {
        for (const code of ['KeyA', 'KeyD', 'KeyG', 'KeyJ']) dispatchEvent(new KeyboardEvent(type, { code }));
      }
      typing = (performance.now() - start) / 4;
      await new Promise((resolve) => setTimeout(resolve, 1000));
    };
    /** @type {() => Promise<number[]>} */
    const audioClock = () => new Promise((resolve) => {
      const { port1, port2: reply } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      port.postMessage({ reply }, [reply]);
    });
    await play();
    const [busyBefore, before] = await audioClock();
    [frames, drawing] = [0, 0];
    for (let second = 0; second < 5; second++) await play();
    const [busy, now] = await audioClock();
    return {
      'audio thread, %': Number(((100 * (busy - busyBefore)) / (now - before)).toFixed(1)),
      'drawing, ms': Number((drawing / frames).toFixed(2)),
      'frames a second': Math.round((1000 * frames) / (now - before)),
      'key to worklet, ms': Number(typing.toFixed(2)),
    };
  });
}

/**
 * Seconds from the workbench's first request for modes to its list of 64.
 * @param {import('./networks.js').Patch} patch
 */
async function analysis(patch) {
  await page.goto(`${site.url}workbench.html`);
  await page.locator('[type=file]').setInputFiles({ name: 'patch.json', mimeType: '', buffer: Buffer.from(JSON.stringify(patch)) });
  await page.waitForTimeout(3000);
  const waiting = page.waitForEvent('worker').then(() => performance.now());
  await page.getByRole('button', { name: 'Find modes' }).click();
  await page.locator('.modes option').nth(63).waitFor({ state: 'attached' });
  return { masses: patch.masses.length, springs: patch.springs.length, seconds: Number(((performance.now() - (await waiting)) / 1000).toFixed(2)) };
}

/**
 * Frames a second and Chromium's underruns, while a lesson of part two is prodded every second.
 * @param {string} id
 * @param {(figure: import('@playwright/test').Locator) => Promise<unknown>} prod
 */
async function timeLesson(id, prod) {
  await page.goto('about:blank');
  await page.goto(`${site.url}things.html#${id}`);
  const figure = page.locator(`#${id} .diagram`);
  await figure.locator('[data-placed=true]').first().waitFor();
  await page.getByRole('button', { name: 'Sound', exact: true }).click();
  await prod(figure);
  await page.waitForTimeout(2000);
  const counting = page.evaluate(async (seconds) => {
    const underruns = () => /** @type {any} */ (window).context.playbackStats.underrunEvents;
    const [start, before] = [performance.now(), underruns()];
    let frames = 0;
    for (; performance.now() - start < 1000 * seconds; frames++) await new Promise(requestAnimationFrame);
    return { 'frames a second': Math.round(frames / seconds), underruns: underruns() - before };
  }, SECONDS / 2);
  for (let second = 0; second < SECONDS / 2; second++) await Promise.all([prod(figure), page.waitForTimeout(1000)]);
  return counting;
}

/**
 * @param {string} name
 * @returns {Parameters<typeof timeLesson>[1]}
 */
const press = (name) => (figure) => figure.getByRole('button', { name, exact: true }).click();

console.log(`Chromium ${browser.version()}`);
const wanted = process.argv[2];
if (!wanted || wanted === 'modes') console.table({ cloud: await analysis(cloud(1000)), cube: await analysis(cube(10)), net: await analysis(net(32)) });
if (!wanted) {
  console.table({
    'string of 1,000': await play(row(1000, [0, 1, 0]), [21], SECONDS),
    'net 16 x 16': await play(net(16), CHORD, SECONDS),
    ...(await largestNet([48, 44, 40, 36, 32, 28], [45])),
    ...(await largestNet([24, 22, 20, 18], CHORD)),
    'overload: net 24 x 24': await play(net(24), Array.from({ length: 16 }, (_, index) => 40 + index), 10),
  });
}
if (!wanted || wanted === 'lesson') console.table({ 'synth lesson': await lesson(1), 'throttled fourfold': await lesson(4) });
if (!wanted || wanted === 'model') console.table(await timeModels(page, site.url));
if (!wanted || wanted === 'things') {
  await page.addInitScript(() => {
    window.AudioContext = class extends AudioContext {
      constructor(/** @type {AudioContextOptions | undefined} */ options) {
        super(options);
        Object.assign(window, { context: this });
      }
    };
  });
  console.table({
    'solids: the wine glass': await timeLesson('solids', press('Strike')),
    'level-of-detail: all ring': await timeLesson('level-of-detail', press('Strike all')),
    'air: 20,000 particles': await timeLesson('air', async (figure) => {
      await figure.getByRole('slider', { name: 'Particles' }).press('End');
      await figure.getByRole('radio', { name: 'Tone' }).check();
    }),
    'clavichord: four notes': await timeLesson('clavichord', async () => {
      for (const key of ['KeyA', 'KeyD', 'KeyG', 'KeyJ']) await page.keyboard.up(key).then(() => page.keyboard.down(key));
    }),
  });
  const savings = [];
  for (let visit = 0; visit < 5; visit++) {
    await page.goto('about:blank');
    await page.goto(`${site.url}things.html#level-of-detail`);
    savings.push(await page.locator('#level-of-detail dd', { hasText: '×' }).textContent());
  }
  console.log(`Level of detail saves ${savings.join(', ')}.`);
}
if (!wanted || wanted === 'soak') console.table(await soak(browser, site.url));
await browser.close();
site.close();
