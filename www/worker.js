// Does slow jobs (crates/worker) off the page's thread.
//
// The first message is the module's address. Each later one is a job, or a job and a file to go after it, and gets
// one reply: its bytes, or null if the module is missing or has trapped.

/**
 * @typedef {object} Jobs
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} bytes
 * @property {() => number} work
 * @property {() => void} watch_for_panics
 * @property {() => number} panic_address
 * @property {() => number} panic_length
 */

/** @type {Promise<Jobs | undefined> | undefined} */
let loading;

/**
 * @param {string} address
 * @returns {Promise<Jobs>}
 */
async function load(address) {
  const { instance } = await WebAssembly.instantiate(await (await fetch(address)).arrayBuffer());
  const jobs = /** @type {Jobs} */ (/** @type {unknown} */ (instance.exports));
  jobs.watch_for_panics();
  return jobs;
}

/**
 * A view of the module's memory. It lasts only until the next call into the module, in which memory may grow.
 * @param {Jobs} jobs
 * @param {number} address which JavaScript reads as signed, though it is not
 * @param {number} length
 * @returns {Uint8Array}
 */
const view = (jobs, address, length) => new Uint8Array(jobs.memory.buffer, address >>> 0, length);

/**
 * @param {Jobs} jobs
 * @param {Uint8Array[]} parts
 * @returns {Uint8Array<ArrayBuffer>}
 */
function work(jobs, [job, file = new Uint8Array()]) {
  const inbox = view(jobs, jobs.bytes(job.length + file.length), job.length + file.length);
  inbox.set(job);
  inbox.set(file, job.length);
  const length = jobs.work();
  return view(jobs, jobs.bytes(length), length).slice();
}

/** @param {MessageEvent<string | Uint8Array[]>} event */
onmessage = async ({ data }) => {
  if (typeof data === 'string') {
    loading = load(data).catch(() => undefined);
    return;
  }
  const jobs = await loading;
  if (!jobs) {
    postMessage(null);
    return;
  }
  try {
    const reply = work(jobs, data);
    postMessage(reply, [reply.buffer]);
  } catch (trap) {
    const panic = new TextDecoder().decode(view(jobs, jobs.panic_address(), jobs.panic_length()));
    console.error(`Sproing's worker stopped: ${panic || trap}`);
    postMessage(null);
  }
};
