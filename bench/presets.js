// @ts-check
// What each preset costs in the shipped engine, with sixteen voices, its body and its room.
import { BLOCK, RATE, Toolbox, instantiate, send, shipped } from './toolbox.js';

/** Every fourth key from C2 to C7. */
const NOTES = Array.from({ length: 16 }, (_, index) => 36 + 4 * index);
/** All are struck again for each round, so that none has died away. The fastest round counts. */
const ROUND_SECONDS = 0.25;
const ROUNDS = 12;

/**
 * @param {string} name
 * @returns {{ share: number, compileMs: number }} `share` is of real time
 */
function measure(name) {
  const toolbox = new Toolbox(name);
  const [load, ...notes] = toolbox.messages(NOTES);
  const engine = instantiate(shipped('full-engine'));
  engine.start(RATE);
  engine.samples(BLOCK);
  send(engine, load);

  const blocks = Math.round((ROUND_SECONDS * RATE) / BLOCK);
  let fastestMs = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    for (const note of notes) send(engine, note);
    for (let block = 0; block < blocks; block++) engine.render();
    fastestMs = Math.min(fastestMs, performance.now() - start);
    if (!engine.is_playing()) throw new Error(`${name} fell silent`);
  }
  return { share: fastestMs / ((1000 * blocks * BLOCK) / RATE), compileMs: toolbox.compileMs };
}

/** @returns {Record<string, ReturnType<typeof measure>>} */
export const measurePresets = () => Object.fromEntries(new Toolbox().presetNames().map((name) => [name, measure(name)]));
