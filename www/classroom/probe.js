// Reads values off a plot under the pointer.
import { element } from './element.js';
import { amount, shown } from './numbers.js';

/** @typedef {import('./diagram.js').Curve} Curve */
/** @typedef {import('./diagram.js').Point} Point */

/** A crest this near the pointer attracts it, so that a period can be read more finely than a hand can aim. */
const SNAP_PIXELS = 9;
/** A curve of fewer points than this is a set of bars or dots, with nothing between them. */
const SMOOTH_POINTS = 50;
/** Finding the plots paints a frame, so away from them that is done only this often. */
const SURVEY_MS = 300;

/**
 * The top of the parabola through each point that is higher than its neighbours.
 * @param {Point[]} points
 * @returns {Point[]}
 */
function crestsOf(points) {
  const crests = [];
  for (let index = 1; points.length >= SMOOTH_POINTS && index < points.length - 1; index++) {
    const [before, at, after] = [points[index - 1], points[index], points[index + 1]];
    if (at.y <= before.y || at.y < after.y || at.y === after.y && at.y === points[index + 2]?.y) continue;
    const rise = (at.y - before.y) / (at.x - before.x);
    const fall = (at.y - after.y) / (after.x - at.x);
    const x = (before.x + at.x) / 2 + ((after.x - before.x) / 2) * (rise / (rise + fall));
    crests.push({ ...at, x });
  }
  return crests;
}

/**
 * @template {Point} Found
 * @param {Found[]} points
 * @param {(point: Found) => number} distance
 */
const nearest = (points, distance) => points.reduce((best, point) => (distance(point) < distance(best) ? point : best));

/**
 * "Time (ms)" and 4.5 give "Time 4.5 ms".
 * @param {string} axis
 * @param {number} value
 */
function reading(axis, value, name = axis.split(' (')[0]) {
  const unit = axis.slice(axis.indexOf('(') + 1, -1);
  return `${name} ${amount(shown(value, 4), /^(of |number)/.test(unit) ? '' : unit)}`;
}

/**
 * @param {Curve} curve
 * @param {number} left
 * @returns {Point & { lines: string[] }}
 */
function read({ across, up, points }, left) {
  /** @param {Point} point */
  const distance = (point) => Math.abs(point.left - left);
  const crests = crestsOf(points);
  const near = crests.filter((crest) => distance(crest) < SNAP_PIXELS);
  const point = near.length ? nearest(near, ({ y }) => -y) : nearest(points, distance);
  const lines = [reading(across, point.x), reading(up, point.y)];
  const crestBefore = crests[crests.indexOf(point) - 1];
  if (crestBefore && across.startsWith('Time')) lines.push(reading(across, point.x - crestBefore.x, 'Since the last crest'));
  return { ...point, lines };
}

/** @param {import('./diagram.js').Diagram} diagram */
export function addProbe(diagram) {
  const stage = diagram.figure.querySelector('.stage');
  if (!(stage instanceof HTMLElement)) return;
  const label = element('span');
  const probe = element('div', { className: 'probe', hidden: true }, label);
  stage.append(probe);
  /** @type {DOMPoint | undefined} */
  let pointer;
  /** @type {Curve[]} */
  let curves = [];
  let surveyedAt = -Infinity;

  const survey = () => {
    curves = diagram.curves();
    surveyedAt = performance.now();
  };
  const show = () => {
    const { x, y } = pointer ?? { x: NaN, y: NaN };
    const pointedAt = curves.filter(({ area, points }) => (
      points.length && x >= area.left && x <= area.right && y >= area.top - SNAP_PIXELS && y <= area.bottom + SNAP_PIXELS
    ));
    probe.hidden = !pointedAt.length || stage.querySelector('.handle[data-held="true"]') !== null;
    if (probe.hidden) return;
    const { left, top, lines } = nearest(pointedAt.map((curve) => read(curve, x)), (point) => Math.hypot(point.left - x, point.top - y));
    label.textContent = lines.join('\n');
    probe.style.translate = `${left}px ${top}px`;
    // It goes above the point or else under it, and never past the edge of the stage.
    const { offsetWidth: width, offsetHeight: height } = label;
    const across = Math.min(Math.max(-width / 2, -left), stage.clientWidth - left - width);
    label.style.translate = `${across}px ${top > height + 14 ? -height - 14 : 14}px`;
  };

  /** @param {PointerEvent} event */
  const point = ({ clientX, clientY, buttons, type }) => {
    const corner = stage.getBoundingClientRect();
    pointer = new DOMPoint(clientX - corner.left, clientY - corner.top);
    const isDragging = type === 'pointermove' && buttons !== 0;
    if (!isDragging && performance.now() > surveyedAt + SURVEY_MS) survey();
    show();
  };
  const forget = () => {
    pointer = undefined;
    show();
  };
  stage.addEventListener('pointermove', point);
  stage.addEventListener('pointerdown', point);
  // What a finger has tapped stays to be read after the finger lifts.
  stage.addEventListener('pointerleave', ({ pointerType }) => pointerType === 'mouse' && forget());
  stage.addEventListener('pointercancel', forget);
  diagram.figure.addEventListener('sproing-step', forget);
  diagram.on('reset', forget);
  diagram.on('frame', () => {
    // A plot that was empty may have something to read now.
    const isOverPlot = curves.some(({ area }) => pointer && pointer.x >= area.left && pointer.x <= area.right && pointer.y >= area.top && pointer.y <= area.bottom);
    if (probe.hidden && !isOverPlot) return;
    survey();
    show();
  });
}
