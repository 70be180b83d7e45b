// A diagram's state as the query of an address: `stiffness=4000&mass=2`.
import { slug } from './diagram.js';
import { parse } from './numbers.js';

/** @typedef {import('./diagram.js').Diagram} Diagram */

/** No part has more numbers than a net has springs to cut. */
const MOST_NUMBERS = 100;
/** The query of a diagram that has nothing to set. Like any other, it shows the diagram whole. */
const WHOLE = 'all';
const SWITCH_WORDS = new Map([['on', 1], ['true', 1], ['off', 0], ['false', 0]]);

/**
 * Every control is written, since choosing one thing may set others.
 * @param {Diagram} diagram
 */
export function queryOf(diagram) {
  const pairs = [];
  for (const { label, kind, value, options } of diagram.controls()) {
    pairs.push(`${slug(label)}=${kind === 'choice' ? slug(options[value]) : Number(value.toPrecision(6))}`);
  }
  for (const [name, numbers] of diagram.port.parts()) {
    if (numbers.length) pairs.push(`${slug(name)}=${[...numbers].map((number) => Number(number.toFixed(4))).join(',')}`);
  }
  return pairs.join('&') || WHOLE;
}

/**
 * @param {import('./diagram.js').Control} control
 * @param {string} text
 * @returns {number} NaN if it cannot be read
 */
function valueFor({ kind, options, unit }, text) {
  if (kind === 'choice') {
    const chosen = options.map(slug).indexOf(slug(text));
    return chosen < 0 ? NaN : chosen;
  }
  return (kind === 'switch' ? SWITCH_WORDS.get(slug(text)) : undefined) ?? parse(text, unit ?? '');
}

/**
 * Whether a query names any of a diagram's controls or parts.
 * @param {Diagram} diagram
 * @param {string} query
 */
export function isFor(diagram, query) {
  const names = [WHOLE, ...diagram.controls().map(({ label }) => label), ...diagram.port.parts().map(([name]) => name)];
  return names.some((name) => new URLSearchParams(query).has(slug(name)));
}

/**
 * The diagram clamps what is out of range. Unknown names are skipped, and so are values that cannot be read.
 * @param {Diagram} diagram
 * @param {string} query
 */
export function restore(diagram, query) {
  const given = new URLSearchParams(query);
  const unread = [];
  for (const control of diagram.controls()) {
    const text = given.get(slug(control.label));
    if (text === null) continue;
    const value = valueFor(control, text);
    if (Number.isNaN(value)) unread.push(slug(control.label));
    else diagram.port.enter(control.index, value);
  }
  for (const [name] of diagram.port.parts()) {
    const text = given.get(slug(name));
    if (text === null) continue;
    const numbers = text.split(',', MOST_NUMBERS).map((number) => parse(number, ''));
    if (numbers.some(Number.isNaN)) unread.push(slug(name));
    else diagram.port.place(name, Float32Array.from(numbers, (number) => Math.min(Math.max(number, -1e6), 1e6)));
  }
  if (unread.length) diagram.port.say(`The link’s ${unread.join(' and ')} could not be read, and was left as usual.`);
}
