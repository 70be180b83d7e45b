// Lets a finger scroll the page from a slider without moving it.
//
// Chromium moves a slider as soon as it is touched, before it knows whether the finger will scroll. So we hold each
// change back until the finger has gone sideways or has tapped, and drop it if the browser starts to scroll.

/** A finger that has gone this far sideways, and less far up or down, is sliding. */
const SLIDE_PIXELS = 6;

/**
 * @typedef {object} Undecided
 * @property {HTMLInputElement} slider
 * @property {PointerEvent} start
 * @property {string} before the slider's value when it was touched
 * @property {string} wanted the value that is being held back
 */

/** @type {Undecided | undefined} */
let undecided;

/** @param {PointerEvent} start */
function touch(start) {
  const slider = start.target;
  const isOnSlider = start.pointerType !== 'mouse' && slider instanceof HTMLInputElement && slider.type === 'range';
  undecided = isOnSlider ? { slider, start, before: slider.value, wanted: slider.value } : undefined;
}

/** @param {Event} event */
function holdBack(event) {
  if (event.target !== undecided?.slider) return;
  event.stopImmediatePropagation();
  if (event.type === 'input') undecided.wanted = undecided.slider.value;
  undecided.slider.value = undecided.before;
}

/** @param {string[]} eventTypes those by which the page is to hear of the change */
function allow(eventTypes) {
  if (!undecided) return;
  const { slider, before, wanted } = undecided;
  undecided = undefined;
  if (wanted === before) return;
  slider.value = wanted;
  for (const type of eventTypes) slider.dispatchEvent(new Event(type, { bubbles: true }));
}

/** @param {PointerEvent} event */
function move({ pointerId, clientX, clientY }) {
  if (pointerId !== undecided?.start.pointerId) return;
  const { start } = undecided;
  if (Math.abs(clientX - start.clientX) > Math.max(SLIDE_PIXELS, Math.abs(clientY - start.clientY))) allow(['input']);
}

addEventListener('pointerdown', touch, true);
addEventListener('input', holdBack, true);
addEventListener('change', holdBack, true);
addEventListener('pointermove', move, true);
// A finger that scrolls is cancelled, and never comes up.
addEventListener('pointerup', ({ pointerId }) => pointerId === undecided?.start.pointerId && allow(['input', 'change']), true);
for (const type of ['touchend', 'touchcancel']) {
  // The slider's own last event follows these.
  addEventListener(type, () => {
    const ended = undecided;
    setTimeout(() => { if (undecided === ended) undecided = undefined; });
  }, true);
}
