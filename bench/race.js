// @ts-check
// Times engines against each other, in turns, so that they share whatever the machine is doing.
import { fork } from 'node:child_process';
import { cents, noteHz, partials } from '../tests/support/measure.js';
import { median } from './statistics.js';
import { RATE, Toolbox } from './toolbox.js';

const ROUNDS = 100;
const ROUND_MS = 10;
/** No voice is near sleep before this much sound has been rendered. */
const MOST_ROUND_SECONDS = 0.4;

/** @param {import('./engines.js').Job} job */
async function start(job) {
  const child = fork(new URL('runner.js', import.meta.url));
  /** @type {(request: import('./runner.js').Request) => Promise<any>} */
  const ask = (request) => new Promise((resolve, reject) => {
    child.removeAllListeners('exit').once('exit', () => reject(new Error(`${job.engine} stopped`)));
    child.once('message', resolve).send(request);
  });
  const bytes = await ask({ start: { ...job, ...{ pitchHz: new Toolbox(job.patch).pitchHz } } });
  return { job, ask, bytes, times: /** @type {number[]} */ ([]), stop: () => child.removeAllListeners('exit').kill() };
}

/**
 * Fails unless each note can be heard, within a cent.
 * @param {Awaited<ReturnType<typeof start>>} runner
 */
async function checkPitches({ job, ask }) {
  const seconds = Math.max(0.5, 40 / noteHz(Math.min(...job.notes)));
  const heard = partials(Float32Array.from(await ask({ record: seconds })), RATE, 85);
  for (const note of job.notes) {
    if (!heard.some(({ hz }) => Math.abs(cents(hz, noteHz(note))) < 1)) throw new Error(`${job.engine} is not playing note ${note}`);
  }
}

/**
 * The nanoseconds per frame of each job in each round and at the median, and the memory that it took.
 * @param {import('./engines.js').Job[]} jobs
 * @returns {Promise<{ times: number[], ns: number, bytes: number }[]>}
 */
export async function race(jobs) {
  const runners = await Promise.all(jobs.map(start));
  try {
    // Long enough for V8 to have optimised, and for our engine to notice that nobody is drawing it.
    const warm = await Promise.all(runners.map(({ ask }) => ask({ time: 1.1 })));
    const seconds = warm.map((ns) => Math.min(MOST_ROUND_SECONDS, (1e6 * ROUND_MS) / ns / RATE));
    for (let round = 0; round < ROUNDS; round++) {
      for (const [index, { times, ask }] of runners.entries()) times.push(await ask({ time: seconds[index] }));
    }
    if (jobs.some(({ engine, notes }) => engine !== 'ours' && notes.length)) await Promise.all(runners.map(checkPitches));
    return runners.map(({ times, bytes }) => ({ times, ns: median(times), bytes }));
  } finally {
    runners.forEach(({ stop }) => stop());
  }
}
