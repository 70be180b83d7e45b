// Does slow jobs (crates/jobs) off the page's thread. The first message is the module's address. Each later
// one is a job, or a job and a file to go after it, and gets one reply: its bytes, or null if the module is missing or has trapped.

/**
 * @typedef {object} Jobs
 * @property {WebAssembly.Memory} memory
 * @property {(sampleRate: number) => void} start
 * @property {(length: number) => number} bytes
 * @property {(length: number) => number} work
 */

/** @type {Promise<Jobs> | undefined} */
let loading;

/**
 * @param {string} address
 * @returns {Promise<Jobs>}
 */
async function load(address) {
  const { instance } = await WebAssembly.instantiate(await (await fetch(address)).arrayBuffer());
  const jobs = /** @type {Jobs} */ (/** @type {unknown} */ (instance.exports));
  jobs.start(48000);
  return jobs;
}

/** @param {MessageEvent<string | Uint8Array[]>} event */
onmessage = async ({ data }) => {
  if (typeof data === 'string') {
    loading = load(data);
    loading.catch(() => {});
    return;
  }
  try {
    const jobs = /** @type {Jobs} */ (await loading);
    // Addresses are unsigned, and memory may grow in any call.
    const [job, file = new Uint8Array()] = data;
    const inbox = jobs.bytes(job.length + file.length) >>> 0;
    new Uint8Array(jobs.memory.buffer).set(job, inbox);
    new Uint8Array(jobs.memory.buffer).set(file, inbox + job.length);
    const length = jobs.work(job.length + file.length);
    const outbox = jobs.bytes(length) >>> 0;
    const reply = jobs.memory.buffer.slice(outbox, outbox + length);
    postMessage(new Uint8Array(reply), [reply]);
  } catch {
    postMessage(null);
  }
};
