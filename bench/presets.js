// @ts-check
// What each preset costs in the shipped engine, with sixteen voices, its body and its room.
import { median } from './statistics.js';
import { BLOCK, RATE, Toolbox, instantiate, send, shipped } from './toolbox.js';

/** Every fourth key from C2 to C7. */
const NOTES = Array.from({ length: 16 }, (_, index) => 36 + 4 * index);
/** All are struck again for each round, so that none has died away. The median round counts. */
const ROUND_SECONDS = 0.25;
const ROUNDS = 24;

/** @param {string} name */
function start(name) {
  const toolbox = new Toolbox(name);
  const [load, ...notes] = toolbox.messages(NOTES);
  const engine = instantiate(shipped('full-engine'));
  engine.start(RATE);
  engine.samples(BLOCK);
  send(engine, load);
  return { name, engine, notes, compileMs: toolbox.compileMs, shares: /** @type {number[]} */ ([]) };
}

/**
 * The presets take turns, so that they share whatever else the machine is doing.
 * @returns {{ name: string, share: number, compileMs: number }[]} `share` is of real time
 */
export function measurePresets() {
  const presets = new Toolbox().presetNames().map(start);
  const blocks = Math.round((ROUND_SECONDS * RATE) / BLOCK);
  for (let round = 0; round < ROUNDS; round++) {
    for (const preset of presets) {
      const { name, engine, notes } = preset;
      const before = performance.now();
      for (const note of notes) send(engine, note);
      for (let block = 0; block < blocks; block++) engine.render();
      const seconds = (performance.now() - before) / 1000;
      preset.shares.push(seconds / ((blocks * BLOCK) / RATE));
      if (!engine.is_playing()) throw new Error(`${name} fell silent`);
    }
  }
  return presets.map(({ name, shares, compileMs }) => ({ name, share: median(shares), compileMs }));
}
