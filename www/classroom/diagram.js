// A running diagram, as the other scripts here see it. `src/diagram/view/port.rs` is the other side.

/**
 * @typedef {object} Port
 * @property {() => [number, string, Control['kind'], number, string[] | string | undefined][]} controls
 * @property {(index: number, value: number) => void} enter
 * @property {() => [string, Float32Array][]} parts
 * @property {(part: string, numbers: Float32Array) => void} place
 * @property {() => [string, number][]} numbers
 * @property {() => [string, string, Float32Array, Float32Array, number][]} curves
 * @property {() => void} portray
 * @property {(message: string) => void} say
 */

/**
 * @typedef {object} Control
 * @property {number} index
 * @property {string} label
 * @property {'choice' | 'slider' | 'switch'} kind
 * @property {number} value
 * @property {string[]} options
 * @property {string | undefined} unit it has none unless it can be typed
 */

/**
 * @typedef {object} Point
 * @property {number} x
 * @property {number} y
 * @property {number} left where it is drawn, in CSS pixels from the corner of the stage
 * @property {number} top
 */

/**
 * @typedef {object} Curve
 * @property {string} across an axis's name, and its unit in brackets
 * @property {string} up
 * @property {DOMRect} area
 * @property {Point[]} points
 */

/**
 * A name as an address has it: "Rest length" becomes "rest-length".
 * @param {string} name
 */
export const slug = (name) => name.trim().toLowerCase().replace(/[’']/g, '').replace(/[\s_]+/g, '-');

export class Diagram {
  /**
   * @param {import('../steps.js').Lesson} lesson
   * @param {Port} port
   */
  constructor(lesson, port) {
    this.lesson = lesson;
    this.port = port;
    this.figure = lesson.figure;
    this.id = lesson.section.id;
    this.title = lesson.section.querySelector('h1, h2')?.textContent ?? '';
  }

  /**
   * There is none if it could not start.
   * @param {import('../steps.js').Lesson} lesson
   */
  static of(lesson) {
    const { port } = /** @type {{ port?: Port }} */ (lesson.figure);
    return port && new Diagram(lesson, port);
  }

  /**
   * `frame` follows each frame, `use` each thing that the reader does, and `reset` Reset.
   * @param {'frame' | 'use' | 'reset'} event
   * @param {() => void} action
   */
  on(event, action) {
    this.figure.addEventListener(`sproing-${event}`, action, true);
  }

  /** Tells the listeners of something that the reader has done through one of these scripts. */
  noteUse() {
    this.figure.dispatchEvent(new Event('sproing-use'));
  }

  /** @returns {Control[]} */
  controls() {
    return this.port.controls().map(([index, label, kind, value, more]) => (
      { index, label, kind, value, options: Array.isArray(more) ? more : [], unit: typeof more === 'string' ? more : undefined }
    ));
  }

  /**
   * What it measures, and the values of its controls.
   * @returns {Map<string, number>}
   */
  numbers() {
    const numbers = new Map(this.port.numbers());
    for (const { label, value } of this.controls()) numbers.set(slug(label), value);
    return numbers;
  }

  /**
   * This paints a frame.
   * @returns {Curve[]}
   */
  curves() {
    return this.port.curves().map(([across, up, area, cells, zoom]) => {
      const points = [];
      for (let at = 0; at < cells.length; at += 4) {
        points.push({ x: cells[at], y: cells[at + 1], left: zoom * cells[at + 2], top: zoom * cells[at + 3] });
      }
      return { across, up, area: new DOMRect(...area.map((length) => zoom * length)), points };
    });
  }
}
