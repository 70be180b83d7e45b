// Hosts the engine (crates/worklet) on the audio thread.

/**
 * @typedef {object} Engine
 * @property {WebAssembly.Memory} memory
 * @property {(sampleRate: number) => void} start
 * @property {(length: number) => number} bytes
 * @property {(frames: number) => number} samples
 * @property {(length: number) => void} receive
 * @property {() => void} feed
 * @property {() => void} render
 * @property {() => number} is_playing
 * @property {(share: number) => void} report_load
 * @property {(slot: number) => number} snapshot
 * @property {() => void} watch_for_panics
 * @property {() => number} panic_address
 * @property {() => number} panic_length
 */

/** The only clock here ticks in whole milliseconds, so the load is averaged over this many. */
const LOAD_WINDOW_MS = 24;
const RECORDING_SAMPLES = 16384;

/**
 * The first page's module also holds the page's own code. The engine calls none of what that imports.
 * @param {WebAssembly.Module} module
 * @returns {WebAssembly.Imports}
 */
function unusedImports(module) {
  /** @type {WebAssembly.Imports} */
  const imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    imports[from] ??= {};
    imports[from][name] = () => {
      throw new Error(`the audio thread has no ${name}`);
    };
  }
  return imports;
}

class Sproing extends AudioWorkletProcessor {
  samples = new Float32Array(0);
  crashed = false;
  wasPlaying = false;
  busyMs = 0;
  renderedMs = 0;
  /** @type {Float32Array | undefined} */
  recording;
  recorded = 0;

  /** @param {{ processorOptions: { bytes: ArrayBuffer } }} options */
  constructor({ processorOptions }) {
    super();
    const module = new WebAssembly.Module(processorOptions.bytes);
    const { exports } = new WebAssembly.Instance(module, unusedImports(module));
    this.engine = /** @type {Engine} */ (/** @type {unknown} */ (exports));
    this.engine.watch_for_panics();
    this.engine.start(sampleRate);
    this.port.onmessage = ({ data }) => {
      try {
        if (!this.crashed) this.receive(data);
      } catch {
        this.crash();
      }
    };
    this.port.postMessage('ready');
  }

  /**
   * Takes an encoded message, or whether to record, or a slot and a buffer to send back holding its snapshot.
   * @param {Uint8Array | boolean | [number, ArrayBuffer]} data
   */
  receive(data) {
    const { engine } = this;
    if (typeof data === 'boolean') {
      this.sendRecording();
      this.recording = data ? new Float32Array(RECORDING_SAMPLES) : undefined;
      if (!data) this.port.postMessage('recorded');
    } else if (data instanceof Uint8Array) {
      const address = engine.bytes(data.length);
      new Uint8Array(engine.memory.buffer).set(data, address);
      engine.receive(data.length);
    } else {
      const [slot, buffer] = data;
      const address = engine.bytes(buffer.byteLength);
      const length = engine.snapshot(slot);
      new Uint8Array(buffer).set(new Uint8Array(engine.memory.buffer, address, length));
      this.port.postMessage([slot, length, buffer], [buffer]);
    }
  }

  sendRecording() {
    if (this.recording) this.port.postMessage(this.recording.subarray(0, this.recorded));
    this.recorded = 0;
  }

  /** @param {number} frames */
  render(frames) {
    const start = Date.now();
    this.engine.render();
    this.busyMs += Date.now() - start;
    if (this.recording) {
      if (this.recorded + this.samples.length > RECORDING_SAMPLES) this.sendRecording();
      this.recording.set(this.samples, this.recorded);
      this.recorded += this.samples.length;
    }
    this.renderedMs += (1000 * frames) / sampleRate;
    if (this.renderedMs >= LOAD_WINDOW_MS) {
      this.engine.report_load(Math.max(0, this.busyMs) / this.renderedMs);
      this.busyMs = this.renderedMs = 0;
      this.reportPlaying();
    }
  }

  /** A hidden page asks for no snapshots, and still has to learn when it has fallen silent. */
  reportPlaying() {
    const isPlaying = Boolean(this.engine.is_playing());
    if (isPlaying !== this.wasPlaying) this.port.postMessage(isPlaying ? 'playing' : 'silent');
    this.wasPlaying = isPlaying;
  }

  /**
   * After a trap the engine's state is unknown, so the page builds a new node. The panic's message goes to the page
   * as bytes, because a worklet has no `TextDecoder`.
   */
  crash() {
    this.crashed = true;
    const { memory, panic_address, panic_length } = this.engine;
    const start = panic_address() >>> 0;
    this.port.postMessage(new Uint8Array(memory.buffer.slice(start, start + panic_length())));
  }

  /**
   * @param {Float32Array[][]} inputs
   * @param {Float32Array[][]} outputs
   * @returns {boolean}
   */
  process(inputs, outputs) {
    if (this.crashed) return false;
    const left = outputs[0][0];
    const right = outputs[0][1];
    try {
      // A view's length drops to zero when memory grows, so this covers that as well as a new block size.
      if (this.samples.length !== 2 * left.length) {
        const address = this.engine.samples(left.length);
        this.samples = new Float32Array(this.engine.memory.buffer, address, 2 * left.length);
      }
      if (inputs[0]?.length) {
        this.samples.set(inputs[0][0]);
        this.engine.feed();
      }
      this.render(left.length);
    } catch {
      this.crash();
      return false;
    }
    for (let frame = 0; frame < left.length; frame++) {
      left[frame] = this.samples[2 * frame];
      right[frame] = this.samples[2 * frame + 1];
    }
    return true;
  }
}

registerProcessor('sproing', Sproing);
