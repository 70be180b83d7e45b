// @ts-check
// The patches that are measured. All are damped, so they carry the dashpots that a real patch does.

/**
 * @typedef {[number, number, number]} Point
 * @typedef {{ id: string, position: Point, mass: number, fixed: boolean }} Mass
 * @typedef {{ from: string, to: string, stiffness: number, rest_length?: number, contact?: boolean }} Spring
 * @typedef {object} Patch
 * @property {number} version
 * @property {number} damping
 * @property {number} decay_tracking
 * @property {string} [engine]
 * @property {Point} [gravity]
 * @property {Mass[]} masses
 * @property {Spring[]} springs
 * @property {{ kind: string, mass: string, direction: Point, impulse?: number }[]} exciters
 * @property {{ mass: string, position: Point }[]} mics
 */

const STIFFNESS = 1000;

/**
 * The same numbers from 0 to 1 on every run.
 * @param {number} state
 */
export const randomFrom = (state) => () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;

/**
 * @param {string} id
 * @param {Point} position
 * @param {boolean} fixed
 * @returns {Mass}
 */
export const mass = (id, position, fixed) => ({ id, position, mass: 0.001, fixed });

/**
 * Falls 60 dB in 140 s, so that no voice sleeps while it is timed.
 * @param {Mass[]} masses
 * @param {Spring[]} springs
 * @param {Mass} struck
 * @param {Mass} heard
 * @param {Point} direction
 * @returns {Patch}
 */
export function patch(masses, springs, struck, heard, direction) {
  const position = /** @type {Point} */ (heard.position.map((part, axis) => part + direction[axis]));
  return {
    version: 1, damping: 0.05, decay_tracking: 0, masses, springs,
    exciters: [{ kind: 'mallet', mass: struck.id, direction }],
    mics: [{ mass: heard.id, position }],
  };
}

/**
 * Taut, between two anchors. Struck along its length it is a 1D chain, and across it a string.
 * @param {number} count
 * @param {Point} direction
 * @returns {Patch}
 */
export function row(count, direction) {
  const masses = Array.from({ length: count + 2 }, (_, i) => mass(`${i}`, [i, 0, 0], i === 0 || i > count));
  const springs = masses.slice(1).map(({ id }, i) => ({ from: `${i}`, to: id, stiffness: STIFFNESS, rest_length: 0.1 }));
  return patch(masses, springs, masses[Math.ceil(count / 16)], masses[Math.ceil(count / 64)], direction);
}

/**
 * A taut square of free masses inside a rim of anchors, struck out of its plane.
 * @param {number} side
 * @returns {Patch}
 */
export function net(side) {
  /** @param {number} index */
  const isInside = (index) => index >= 1 && index <= side;
  const masses = [], springs = [];
  for (let y = 0; y <= side + 1; y++) {
    for (let x = 0; x <= side + 1; x++) {
      if (isInside(x) || isInside(y)) masses.push(mass(`${x} ${y}`, [x, y, 0], !(isInside(x) && isInside(y))));
      const link = { from: `${x} ${y}`, stiffness: STIFFNESS, rest_length: 0.5 };
      if (x <= side && isInside(y)) springs.push({ ...link, to: `${x + 1} ${y}` });
      if (y <= side && isInside(x)) springs.push({ ...link, to: `${x} ${y + 1}` });
    }
  }
  const near = masses.find(({ id }) => id === `${Math.ceil(side / 3)} ${Math.ceil(side / 4)}`) ?? masses[0];
  return patch(masses, springs, near, near, [0, 0, 1]);
}

/**
 * Masses strewn through a cube and each joined to its eight nearest, with everything listed in no order.
 * Those near the floor are anchors.
 * @param {number} count
 * @returns {Patch}
 */
export function cloud(count) {
  const random = randomFrom(7);
  const masses = Array.from({ length: count }, (_, i) => {
    const position = /** @type {Point} */ ([8 * random(), 8 * random(), 8 * random()]);
    return mass(`${i}`, position, position[2] < 0.8);
  });
  /** @type {Map<string, { order: number, spring: Spring }>} */
  const joined = new Map();
  for (const from of masses) {
    /** @param {Mass} to */
    const distance = (to) => Math.hypot(...to.position.map((part, axis) => part - from.position[axis]));
    for (const to of [...masses].sort((a, b) => distance(a) - distance(b)).slice(1, 9)) {
      const spring = { from: from.id, to: to.id, stiffness: STIFFNESS };
      if (!(from.fixed && to.fixed)) joined.set([from.id, to.id].sort().join(), { order: random(), spring });
    }
  }
  const springs = [...joined.values()].sort((a, b) => a.order - b.order).map(({ spring }) => spring);
  const top = masses.reduce((a, b) => (a.position[2] > b.position[2] ? a : b));
  return patch(masses, springs, top, top, [0.6, 0.8, 0]);
}

/**
 * A free block of masses, joined along every edge of each cell and across every face.
 * @param {number} side
 * @returns {Patch}
 */
export function cube(side) {
  const masses = Array.from({ length: side ** 3 }, (_, i) => mass(`${i}`, [i % side, Math.floor(i / side) % side, Math.floor(i / side ** 2)], false));
  const springs = masses.flatMap((from, index) => masses.slice(0, index)
    .filter((to) => Math.hypot(...to.position.map((part, axis) => part - from.position[axis])) < 1.5)
    .map((to) => ({ from: from.id, to: to.id, stiffness: STIFFNESS })));
  return patch(masses, springs, masses[0], masses[0], [0, 0, 1]);
}

/**
 * Its mallet swings the struck mass by a tenth of a spring's length, which is five times the usual.
 * @param {Patch} gentle
 * @returns {Patch}
 */
export const struckHard = (gentle) => ({ ...gentle, exciters: [{ ...gentle.exciters[0], impulse: 0.13 }] });

/**
 * The same patch, with its masses and springs listed in no order.
 * @param {Patch} ordered
 * @returns {Patch}
 */
export function shuffled(ordered) {
  const random = randomFrom(3);
  /** @type {<T>(items: T[]) => T[]} */
  const shuffle = (items) => items.map((item) => ({ item, order: random() })).sort((a, b) => a.order - b.order).map(({ item }) => item);
  return { ...ordered, masses: shuffle(ordered.masses), springs: shuffle(ordered.springs) };
}
