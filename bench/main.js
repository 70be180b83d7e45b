// @ts-check
// `./dev bench`: the shipped engine against its peers, and against itself as patches grow.
// An argument picks the comparisons whose keys contain it.
import { writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { measureGrowth } from './compiling.js';
import { cloud, net, row, shuffled, struckHard } from './networks.js';
import { measurePresets } from './presets.js';
import { race } from './race.js';
import { compare, rounded } from './statistics.js';
import { BLOCK, Toolbox } from './toolbox.js';

const CHORD = [48, 52, 55, 59];
/** Faust's fastest of these counts. `-ftz 0` drops the guard against subnormals; `-vec` is slower, and gives NaN here. */
const FAUST_OPTIONS = ['-ftz 0', '-ftz 0 -mcd 0'];

/** @type {[string, import('./networks.js').Patch, number[], Partial<Record<'faust' | 'js' | 'scalar', number>>][]} */
const CASES = [
  ['chain64_4v', row(64, [1, 0, 0]), CHORD, { faust: 5 }],
  ['chain64_1v', row(64, [1, 0, 0]), [48], { faust: 4 }],
  ['net16_4v', struckHard(net(16)), CHORD, { js: 9, scalar: 3.5 }],
  ['shuffled16_1v', shuffled(net(16)), [48], { scalar: 3 }],
  ['net48_1v', net(48), [48], { scalar: 3 }],
  ['irregular_1v', cloud(500), [45], { scalar: 4.5 }],
  // So low a note that none of the 256 modes is dropped.
  ['modes256', { ...row(256, [1, 0, 0]), engine: 'modes' }, [43], { faust: 7 }],
];

const wanted = process.argv[2] ?? '';
/** @type {Record<string, number>} */
const ratios = {};
/** @type {Record<string, object>} */
const table = {};

console.log(`${cpus()[0].model}, Node ${process.version}, V8 ${process.versions.v8}`);
for (const [name, patch, notes, targets] of CASES.filter(([name]) => name.includes(wanted))) {
  const peers = /** @type {(keyof typeof targets)[]} */ (Object.keys(targets));
  const jobs = peers.flatMap((engine) => (engine === 'faust' ? FAUST_OPTIONS : ['']).map((options) => ({ engine, options, patch, notes })));
  const [ours, ...others] = await race([{ engine: 'ours', patch, notes }, ...jobs]);
  for (const peer of peers) {
    const results = jobs.map((job, index) => ({ ...job, ...others[index] })).filter(({ engine }) => engine === peer);
    const { ns, times, options } = results.reduce((a, b) => (a.ns < b.ns ? a : b));
    const [key, work] = [`${name}_vs_${peer}`, patch.springs.length * notes.length];
    const { ratio, spread } = compare(times, ours.times);
    ratios[key] = ratio;
    table[key] = { 'ours, ns': rounded(ours.ns / work), 'peer, ns': rounded(ns / work), ratio, spread, target: targets[peer], options };
  }
}
/** These play no patch. */
const BARE = { patch: row(1, [1, 0, 0]), notes: [] };
/** @type {[string, number, number, number?][]} */
const AIRS = [['air2000', 2000, 0, 2], ['air20000', 20_000, 0], ['hot_air2000', 2000, 0.15]];
for (const [name, count, temperature, target] of AIRS.filter(([name]) => name.includes(wanted))) {
  const results = await race([{ ...BARE, engine: 'air', count, temperature }, { ...BARE, engine: 'jsAir', count, temperature }]);
  const [ours, peer] = results.map(({ ns }) => (ns * BLOCK) / count);
  const { ratio, spread } = compare(results[1].times, results[0].times);
  ratios[`${name}_vs_js`] = ratio;
  table[`${name}_vs_js`] = { 'ours, ns': rounded(ours), 'peer, ns': rounded(peer), ratio, spread, target };
}
if ('sleeping200_vs_alone'.includes(wanted)) {
  const [alone, crowded] = await race([1, 201].map((count) => ({ ...BARE, engine: 'bells', count })));
  ratios.sleeping200_vs_alone = compare(crowded.times, alone.times).ratio;
  console.log(`A ringing bell takes ${rounded(alone.ns)} ns a frame, and ${ratios.sleeping200_vs_alone} times that beside 200 that sleep (target under 1.05).`);
}
if ('heaviest_preset_share'.includes(wanted)) {
  const costs = measurePresets();
  console.table(costs.map(({ name, share, compileMs }) => ({ name, 'share of real time': rounded(share), 'compile, ms': rounded(compileMs) })));
  ratios.heaviest_preset_share = rounded(Math.max(...costs.map(({ share }) => share)));
  console.log(`Sixteen voices of the heaviest preset take ${ratios.heaviest_preset_share} of real time (target under 0.2).`);
}
console.log('Times are per spring, mode or particle, step and voice. A ratio is the peer\'s time over ours, at the median of the rounds.');
console.table(table);
if (!wanted) writeFileSync(new URL('../target/bench.json', import.meta.url), `${JSON.stringify(ratios, null, 2)}\n`);

if ('scaling'.includes(wanted)) {
  const patches = [1, 14, 44, 88].map(net);
  for (const notes of [[45], [38, 41, 43, 45]]) {
    const [smallest, ...results] = await race(patches.map((patch) => ({ engine: 'ours', patch, notes })));
    console.log(`Square nets in ${notes.length} voice(s). Memory is beyond the ${smallest.bytes >> 10} kB that a single mass takes.`);
    console.table(results.map(({ ns, bytes }, index) => {
      const patch = patches[index + 1], springs = patch.springs.length;
      return {
        springs,
        'ns per spring and voice': rounded(ns / springs / notes.length),
        'bytes per spring': Math.round((bytes - smallest.bytes) / springs),
        'compile, ms': rounded(new Toolbox(patch).compileMs),
      };
    }));
  }
}
if ('compiling'.includes(wanted)) {
  console.log('The command on awkward patches. Ten times the masses should take at most 30 times as long.');
  console.table(measureGrowth());
}
