// @ts-check
// Ours and each peer, started on the same notes of the same patch.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { JavaScriptAir } from './air.js';
import { JavaScriptVoice } from './javascript.js';
import { BLOCK, RATE, Toolbox, instantiate, send, shipped } from './toolbox.js';

/**
 * @typedef {object} Job
 * @property {keyof typeof ENGINES} engine
 * @property {import('./networks.js').Patch} patch
 * @property {number[]} notes
 * @property {string} [options] for Faust's compiler
 * @property {number} [count] of bells or particles
 * @property {number} [temperature]
 *
 * @typedef {object} Player
 * @property {() => Float32Array} render gives the next block
 * @property {number} [channels] if the block is interleaved
 * @property {number} [bytes] of memory that it has taken
 */

/**
 * The step, in radians of the fundamental, that sounds a note.
 * @param {number} note
 */
const warped = (note) => 2 * Math.sin((Math.PI * 440 * 2 ** ((note - 69) / 12)) / RATE);

/** A "block" of air is one step. */
const NO_SOUND = new Float32Array();

export const ENGINES = {
  /** @type {(job: Job) => Promise<Player>} */
  async bells({ count = 1 }) {
    const [wasm, toolbox] = [instantiate(shipped('full-engine')), new Toolbox()];
    wasm.start(RATE);
    wasm.samples(BLOCK);
    send(wasm, toolbox.reply(toolbox.wasm.bells_message(count)));
    const knock = toolbox.reply(toolbox.wasm.knock_message());
    let blocks = 0;
    return { render: () => (blocks++ % 400 || send(wasm, knock), wasm.render(), NO_SOUND) };
  },

  /** @type {(job: Job) => Promise<Player>} */
  async air({ count = 0, temperature = 0 }) {
    const { wasm } = new Toolbox();
    wasm.start_air(count, temperature);
    return { render: () => (wasm.step_air(), NO_SOUND) };
  },

  /** @type {(job: Job) => Promise<Player>} */
  async jsAir({ count = 0, temperature = 0 }) {
    const air = new JavaScriptAir(count, temperature);
    return { render: () => (air.step(), NO_SOUND) };
  },

  /** @type {(job: Job) => Promise<Player>} */
  async ours({ patch, notes }) {
    const wasm = instantiate(shipped('full-engine'));
    const before = wasm.memory.buffer.byteLength;
    wasm.start(RATE);
    for (const message of new Toolbox(patch).messages(notes)) send(wasm, message);
    const address = wasm.samples(BLOCK);
    const block = new Float32Array(wasm.memory.buffer, address, 2 * BLOCK);
    return { render: () => (wasm.render(), block), channels: 2, bytes: wasm.memory.buffer.byteLength - before };
  },

  /** @type {(job: Job) => Promise<Player>} */
  async scalar({ patch, notes }) {
    const { wasm } = new Toolbox(patch);
    if (notes.some((note) => wasm.strike(RATE, note) !== 1)) throw new Error('the other peers take one step a sample');
    const address = wasm.render(BLOCK);
    const block = new Float32Array(wasm.memory.buffer, address, BLOCK);
    return { render: () => (wasm.render(BLOCK), block) };
  },

  /** @type {(job: Job & { pitchHz?: number }) => Promise<Player>} */
  async js({ patch, notes, pitchHz = NaN }) {
    const voices = notes.map((note) => new JavaScriptVoice(patch, warped(note) / (2 * Math.PI * pitchHz), (2 * patch.damping) / RATE));
    const block = new Float32Array(BLOCK);
    const render = () => {
      block.fill(0);
      for (const voice of voices) voice.mix(block);
      return block;
    };
    return { render };
  },

  /** @type {(job: Job) => Promise<Player>} */
  async faust({ patch, notes, options = '' }) {
    const faust = await import('@grame/faustwasm/dist/esm/index.js');
    const library = fileURLToPath(new URL('../node_modules/@grame/faustwasm/libfaust-wasm/libfaust-wasm.js', import.meta.url));
    const compiler = new faust.FaustCompiler(new faust.LibFaust(await faust.instantiateFaustModuleFromFile(library)));
    const source = readFileSync(new URL(patch.engine === 'modes' ? 'modes.dsp' : 'chain.dsp', import.meta.url), 'utf8');
    const voices = await Promise.all(notes.map(async (note) => {
      const stiffness = (warped(note) / (2 * Math.sin(Math.PI / 130))) ** 2;
      const factory = await compiler.createMonoDSPFactory(`chain${note}`, `K = ${stiffness};\nHZ = ${440 * 2 ** ((note - 69) / 12)};\n${source}`, options);
      if (!factory) throw new Error(compiler.getErrorMessage());
      // Called directly, without the copying that Faust's Web Audio wrapper adds. Its buffers follow its state.
      const { api, memory } = faust.FaustWasmInstantiator.createSyncMonoDSPInstance({ ...factory, soundfiles: {} });
      const table = 16 * Math.ceil(JSON.parse(factory.json).size / 16);
      api.init(0, RATE);
      new Int32Array(memory.buffer, table, 2).set([table + 16, table + 16 + 4 * BLOCK]);
      const [input, output] = [0, 1].map((buffer) => new Float32Array(memory.buffer, table + 16 + 4 * BLOCK * buffer, BLOCK));
      input.fill(0)[0] = 0.1;
      api.compute(0, BLOCK, table, table + 4);
      input[0] = 0;
      return { api, table, output };
    }));
    const block = new Float32Array(BLOCK);
    const render = () => {
      block.fill(0);
      for (const { api, table, output } of voices) {
        api.compute(0, BLOCK, table, table + 4);
        for (let frame = 0; frame < BLOCK; frame++) block[frame] += output[frame];
      }
      return block;
    };
    return { render };
  },
};
