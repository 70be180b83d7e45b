// @ts-check
// One engine in a process of its own, because growing a wasm memory slows every typed array beside it.
import { ENGINES } from './engines.js';
import { BLOCK, RATE } from './toolbox.js';

/** @type {import('./engines.js').Player} */
let player;

/**
 * @typedef {{ start?: import('./engines.js').Job, time?: number, record?: number }} Request
 * @param {Request} request `time` and `record` are in seconds of sound
 */
async function answer({ start, time = 0, record }) {
  if (start) {
    player = await ENGINES[start.engine](start);
    return player.bytes ?? 0;
  }
  const blocks = Math.ceil(((record ?? time) * RATE) / BLOCK);
  if (record) {
    const { channels = 1 } = player;
    return Array.from({ length: blocks }, () => [...player.render().filter((_, i) => i % channels === 0)]).flat();
  }
  const before = performance.now();
  for (let block = 0; block < blocks; block++) player.render();
  return (1e6 * (performance.now() - before)) / (blocks * BLOCK);
}

process.on('message', async (/** @type {Request} */ request) => process.send?.(await answer(request)));
