// Shows a diagram's present numbers in its lesson's formulas.
import { shown } from './numbers.js';

/** Digits that change more often than this cannot be read. */
const REFRESH_MS = 120;

/** @param {import('./diagram.js').Diagram} diagram */
export function showLiveMaths(diagram) {
  const maths = diagram.lesson.section.querySelector('details');
  if (!maths) return;
  let isDue = false;
  const show = () => {
    isDue = false;
    const numbers = diagram.numbers();
    for (const place of maths.querySelectorAll('[data-live]')) {
      place.textContent = shown(numbers.get(place.getAttribute('data-live') ?? '') ?? NaN, 4);
    }
    for (const formula of maths.querySelectorAll('.live')) formula.removeAttribute('hidden');
  };
  show();
  maths.addEventListener('toggle', show);
  addEventListener('beforeprint', show);
  diagram.on('frame', () => {
    if (isDue || !maths.open) return;
    isDue = true;
    setTimeout(show, REFRESH_MS);
  });
}
