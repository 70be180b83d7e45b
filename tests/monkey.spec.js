// Random abuse, from a seed. MONKEY_SECONDS and MONKEY_SEED change the run.
import { LESSONS, expect, test } from './support/site.js';
import { plugMidi } from './support/tap.js';

const SECONDS = Number(process.env.MONKEY_SECONDS ?? 30);
const SEED = Number(process.env.MONKEY_SEED ?? 1);
const WARM_UP_ACTIONS = 100;
const PIANOS = ['intro', 'time-dilation', 'synth'];
const KEYS = [...'AWSEDFTGYHUJKZX'].map((letter) => `Key${letter}`).concat('ArrowUp', 'ArrowLeft', 'ArrowRight', 'Shift');

test.use({ hasTouch: true });

function generator(seed) {
  let state = seed;
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const below = (count) => Math.floor(next() * count);
  return { below, pick: (list) => list[below(list.length)] };
}

/** Exposes the page's and the worklet's WebAssembly memory. */
async function watchMemory({ server, page }) {
  server.rewrite = (name, body) => (!name.startsWith('worklet-') ? body : `${body}
    const { receive } = Sproing.prototype;
    Sproing.prototype.receive = function (data) {
      if (data.reply) data.reply.postMessage(this.engine.memory.buffer.byteLength);
      else receive.call(this, data);
    };`);
  await page.addInitScript(() => {
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = async (...parts) => {
      const result = await instantiate(...parts);
      window.memory = result.instance.exports.memory;
      return result;
    };
    window.AudioWorkletNode = class extends AudioWorkletNode {
      constructor(context, name, options) {
        super(context, name, options);
        if (name === 'sproing') window.node = this;
      }
    };
  });
  const devtools = await page.context().newCDPSession(page);
  return async () => {
    await devtools.send('HeapProfiler.collectGarbage');
    const { usedSize: script } = await devtools.send('Runtime.getHeapUsage');
    return page.evaluate(async (script) => {
      const { port1, port2: reply } = new MessageChannel();
      window.node.port.postMessage({ reply }, [reply]);
      const { data: worklet } = await new Promise((resolve) => { port1.onmessage = resolve; });
      return { script, worklet, page: window.memory.buffer.byteLength };
    }, script);
  };
}

test(`a monkey with seed ${SEED} does no harm in ${SECONDS} s`, async ({ site, page }) => {
  test.setTimeout((SECONDS + 90) * 1000);
  const measureMemory = await watchMemory(site);
  await site.withMidi('intro');
  await page.evaluate(() => {
    window.loudest = 0;
    // Math.max keeps a NaN once it has seen one.
    window.__tap.blocks = { push: (block) => block.forEach((side) => side.forEach((x) => { window.loudest = Math.max(window.loudest, Math.abs(x)); })) };
  });

  const { below, pick } = generator(SEED);
  let [lesson, fingers] = [site.lesson('intro'), []];
  /** A point near one of the present diagram's parts, kept below the bar so that it cannot mute the page. */
  const near = async (selector, spread = 10) => {
    const boxes = await lesson.figure.locator(selector).evaluateAll((all) => all.map((part) => part.getBoundingClientRect().toJSON()));
    const { x, y, width, height } = boxes.length ? pick(boxes) : await lesson.canvas.boundingBox();
    return { x: Math.max(1, x + below(width) + below(spread) - spread / 2), y: Math.max(60, y + below(height) + below(spread) - spread / 2) };
  };
  const PARTS = '[data-handle], [data-key]';
  const moveMouse = async (...where) => page.mouse.move(...Object.values(await near(...where)), { steps: 2 });
  const lift = async (how) => fingers.splice(0).length && site.touch(how);
  const actions = [
    async () => { await moveMouse(PARTS); await page.mouse.down(); await moveMouse(PARTS, 400); },
    () => moveMouse(PARTS, 300),
    () => page.mouse.up(),
    async () => { await moveMouse('button, input'); await page.mouse.down(); await moveMouse('button, input'); await page.mouse.up(); },
    async () => { await moveMouse('button, input'); await page.mouse.down(); await page.mouse.up(); },
    async () => fingers.length < 5 && site.touch('Start', ...(fingers = [...fingers, { id: fingers.length, ...(await near(PARTS)) }])),
    async () => fingers.length && site.touch('Move', ...(fingers = fingers.map((finger) => ({ ...finger, x: Math.max(1, finger.x + below(80) - 40) })))),
    () => lift(pick(['End', 'Cancel'])),
    () => page.keyboard.down(pick(KEYS)),
    () => page.keyboard.up(pick(KEYS)),
    () => site.midi(...Array.from({ length: 8 }, () => [pick([0x80, 0x90, 0x90, 0x90, 0xa0, 0xe0]) + below(3), below(128), below(128)])),
    () => site.midi([0xb0 + below(3), pick([6, 64, 64, 100, 101, 120, 121, 123]), pick([0, 6, 127])], [0xd0, below(128)], [0xf8]),
    async () => { await plugMidi(page, false); await plugMidi(page, true); },
    () => page.mouse.wheel(0, below(300) - 150),
    async () => { lesson = await site.lesson(pick([...LESSONS, ...PIANOS])).show(); },
    async () => below(4) || page.setViewportSize({ width: 320 + below(1200), height: 500 + below(500) }).then(() => lesson.show()),
  ];
  const romp = async (seconds, fewestActions = 0) => {
    const end = Date.now() + seconds * 1000;
    for (let done = 0; Date.now() < end || done < fewestActions; done++) await pick(actions)();
    await lift('End');
    await page.mouse.up();
    for (const key of KEYS) await page.keyboard.up(key);
    await site.midi(...[0, 1, 2].flatMap((channel) => [[0xb0 + channel, 121, 0], [0xb0 + channel, 123, 0]]));
    // Before scrolling, which would end any stuck note.
    await lesson.expectHeld();
  };

  // Each diagram takes its memory when it is first played, and each instrument when it is first chosen.
  for (const id of LESSONS) {
    lesson = await site.lesson(id).show();
    await lesson.figure.locator('[data-key="60"], [data-handle=mass], [data-icon=strike]').last().press('Enter');
    for (const instrument of await lesson.figure.getByRole('radio').all()) await instrument.check().then(() => lesson.key(60).press('Enter')).then(() => lesson.frames(5));
  }
  // The warm-up is counted in actions too, so that a slow machine starts measuring from the same state as a quick one.
  await romp(SECONDS / 5, WARM_UP_ACTIONS);
  const early = await measureMemory();
  for (let round = 0; round < 4; round++) await romp(SECONDS / 5);
  const late = await measureMemory();

  const loudest = await page.evaluate(() => window.loudest);
  console.log(JSON.stringify({ loudest, early, late }));
  expect(loudest).toBeGreaterThan(0.1);
  expect(loudest).toBeLessThanOrEqual(10 ** (-1 / 20));
  await expect(site.soundButton).toHaveAttribute('aria-pressed', 'true');
  for (const part of Object.keys(early)) expect(late[part] - early[part], `${part} memory`).toBeLessThan(2e6);
});

test(`a monkey with seed ${SEED} does part two no harm in ${SECONDS / 2} s`, async ({ site, page }) => {
  test.setTimeout((SECONDS + 90) * 1000);
  await site.withMidi('clavichord');
  const { below, pick } = generator(SEED);
  const ids = await page.locator('.lesson').evaluateAll((all) => all.map(({ id }) => id));
  const stay = SECONDS / 2 / ids.length;
  for (const id of ids) {
    const lesson = await site.lesson(id).show();
    const moveTo = async (selector) => {
      const { x, y, width, height } = pick(await lesson.figure.locator(selector).evaluateAll((all) => all.map((part) => part.getBoundingClientRect().toJSON())));
      await page.mouse.move(x + below(width), Math.max(60, y + below(height)));
    };
    const CONTROLS = '.buttons button:not([data-icon=open], [data-icon=link]), input:not([type=file])';
    const actions = [
      ...[CONTROLS, CONTROLS, 'canvas'].map((parts) => async () => { await moveTo(parts); await page.mouse.down(); await page.mouse.up(); }),
      async () => { await moveTo('[data-handle], [data-key], canvas'); await page.mouse.down(); await moveTo('canvas'); await page.mouse.up(); },
      () => page.keyboard.press(pick([...KEYS, 'KeyV', '.', 'Enter'])),
      () => site.midi([pick([0x80, 0x90, 0xa0]), below(128), below(128)]),
    ];
    for (const end = Date.now() + stay * 1000; Date.now() < end; ) await pick(actions)();
  }
  await expect(site.soundButton).toHaveAttribute('aria-pressed', 'true');
});
