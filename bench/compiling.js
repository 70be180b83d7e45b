// How the command's time grows on the patches that are hardest to compile: long, sagging, pressed or floppy ones.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { mass, net, patch, randomFrom, row } from './networks.js';
import { median, rounded } from './statistics.js';

/** @typedef {import('./networks.js').Patch} Patch */

const COMMAND = fileURLToPath(new URL('../target/release/sproing', import.meta.url));
const RUNS = 3;

/**
 * The same masses, on springs with no tension.
 * @param {Patch} taut
 * @returns {Patch}
 */
const slack = (taut) => ({ ...taut, springs: taut.springs.map(({ from, to }) => ({ from, to, stiffness: 1e4 })) });

/**
 * A braced beam of square section, clamped at one end.
 * @param {number} slices
 */
function girder(slices) {
  const masses = Array.from({ length: 4 * slices }, (_, i) => mass(`${i}`, [0.1 * (i >> 2), 0.1 * (i & 1), 0.05 * (i & 2)], i < 4));
  const springs = masses.flatMap((from, index) => masses.slice(Math.max(index - 7, 0), index)
    .filter((to) => !from.fixed && Math.hypot(...to.position.map((part, axis) => part - from.position[axis])) < 0.15)
    .map((to) => ({ from: from.id, to: to.id, stiffness: 1e5 })));
  return patch(masses, springs, masses[masses.length - 1], masses[masses.length - 1], [0, 1, 0]);
}

/**
 * A taut string whose weight presses each bead on a fret.
 * @param {number} beads
 * @returns {Patch}
 */
function fret(beads) {
  const string = row(beads, [0, 1, 0]);
  const frets = string.masses.filter(({ fixed }) => !fixed).map(({ id, position: [x] }) => mass(`fret ${id}`, [x, -0.01, 0], true));
  const contacts = frets.map(({ id }) => ({ from: id.slice(5), to: id, stiffness: 1e4, rest_length: 0.00999, contact: true }));
  return { ...string, gravity: [0, -9.81, 0], masses: [...string.masses, ...frets], springs: [...string.springs, ...contacts] };
}

/**
 * Masses joined at random, with too few springs to hold their shape.
 * @param {number} count
 */
function floppy(count) {
  const random = randomFrom(1);
  const masses = Array.from({ length: count }, (_, i) => mass(`${i}`, [random(), random(), random()], i < 4));
  const pairs = new Set(masses.slice(4).map((_, i) => `${Math.floor((i + 4) * random())} ${i + 4}`));
  while (pairs.size < 2.5 * count) {
    const [from, to] = [random(), random()].map((share) => Math.floor(count * share)).sort((a, b) => a - b);
    if (from < to && to >= 4) pairs.add(`${from} ${to}`);
  }
  const springs = [...pairs].map((pair) => pair.split(' ')).map(([from, to]) => ({ from, to, stiffness: 1e4 }));
  return patch(masses, springs, masses[count - 1], masses[count - 1], [0, 1, 0]);
}

/** @type {[string, string, (size: number) => Patch, number, number][]} */
const CASES = [
  ['girder', 'check', girder, 4, 40],
  ['girder, longer', 'check', girder, 12, 120],
  ['chain', 'check', (count) => slack(row(count, [1, 0, 0])), 200, 2000],
  ['hammock', 'check', (side) => ({ ...slack(net(side)), gravity: [0, 0, -9.81] }), 10, 32],
  ['fret', 'check', fret, 100, 1000],
  ['floppy', 'modes --count 32', floppy, 100, 1000],
];

/**
 * @param {string} action
 * @param {Patch} timed
 */
function seconds(action, timed) {
  const input = JSON.stringify(timed);
  return median(Array.from({ length: RUNS }, () => {
    const start = performance.now();
    const { status, stderr } = spawnSync(COMMAND, [...action.split(' '), '-'], { input });
    if (status !== 0) throw new Error(String(stderr));
    return (performance.now() - start) / 1000;
  }));
}

/** @returns {object[]} */
export function measureGrowth() {
  return CASES.map(([name, action, build, ...sizes]) => {
    const [small, large] = sizes.map(build);
    const [before, after] = [seconds(action, small), seconds(action, large)];
    const masses = `${small.masses.length}, ${large.masses.length}`;
    return { name, action, masses, 'small, s': rounded(before), 'large, s': rounded(after), growth: rounded(after / before) };
  });
}
