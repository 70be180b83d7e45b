// @ts-check
// Drives crates/bench, which compiles patches and holds the scalar reference.
import { readFileSync, readdirSync } from 'node:fs';

const TOOLBOX = new URL('../target/wasm32-unknown-unknown/web/sproing_bench.wasm', import.meta.url);
const DIST = new URL('../dist/', import.meta.url);

export const RATE = 48_000;
export const BLOCK = 128;

/** @typedef {Record<string, (...numbers: number[]) => number> & { memory: WebAssembly.Memory }} Exports */

/**
 * @param {URL} file
 * @returns {Exports}
 */
export const instantiate = (file) => /** @type {Exports} */ (new WebAssembly.Instance(new WebAssembly.Module(readFileSync(file))).exports);

/**
 * A fingerprinted file of the built site.
 * @param {string} stem
 * @returns {URL}
 */
export const shipped = (stem) => new URL(readdirSync(DIST).find((name) => name.startsWith(`${stem}-`)) ?? stem, DIST);

/**
 * Gives a message to the shipped engine.
 * @param {Exports} wasm
 * @param {Uint8Array} bytes
 */
export function send(wasm, bytes) {
  const address = wasm.bytes(bytes.length);
  new Uint8Array(wasm.memory.buffer).set(bytes, address);
  wasm.receive(bytes.length);
}

export class Toolbox {
  wasm = instantiate(TOOLBOX);

  compileMs = 0;
  pitchHz = 0;

  /** @param {import('./networks.js').Patch | string} [patch] or a preset's name */
  constructor(patch) {
    if (!patch) return;
    const isPreset = typeof patch === 'string';
    this.write(Buffer.from(isPreset ? patch : JSON.stringify(patch)));
    if (!isPreset) this.succeed(this.wasm.read());
    const start = performance.now();
    if (isPreset) this.wasm.build_preset();
    this.succeed(this.wasm.compile());
    this.compileMs = performance.now() - start;
    this.pitchHz = this.wasm.pitch_hz();
  }

  /** @returns {string[]} */
  presetNames() {
    return Buffer.from(this.reply(this.wasm.preset_names())).toString().split('\n');
  }

  /** @param {Uint8Array} bytes */
  write(bytes) {
    const address = this.wasm.bytes(bytes.length);
    new Uint8Array(this.wasm.memory.buffer).set(bytes, address);
  }

  /** @param {number} length */
  reply(length) {
    const address = this.wasm.bytes(length);
    return new Uint8Array(this.wasm.memory.buffer, address, length).slice();
  }

  /** @param {number} length of a reply that is empty unless something went wrong */
  succeed(length) {
    if (length) throw new Error(Buffer.from(this.reply(length)).toString());
  }

  /**
   * What makes the shipped engine play these notes, with a voice for each.
   * @param {number[]} notes
   * @returns {Uint8Array[]}
   */
  messages(notes) {
    return [this.reply(this.wasm.load_message(notes.length)), ...notes.map((note) => this.reply(this.wasm.note_message(note)))];
  }

  /**
   * @param {Uint8Array} snapshot
   * @returns {{ ringing: number, load: number, voiceLimit: number }}
   */
  describe(snapshot) {
    this.write(snapshot);
    return JSON.parse(Buffer.from(this.reply(this.wasm.describe_snapshot())).toString());
  }
}
