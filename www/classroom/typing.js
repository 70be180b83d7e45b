// Lets a slider's value be typed.
import { element, named } from './element.js';
import { amount, parse, shown } from './numbers.js';

/** A message quotes no more than this of what was typed. */
const QUOTED_CHARACTERS = 20;

/**
 * @param {import('./diagram.js').Diagram} diagram
 * @param {import('./diagram.js').Control} control
 * @param {string} text
 * @returns {string} what to tell the reader
 */
function enter(diagram, { index, label, unit = '' }, text) {
  const wanted = parse(text, unit);
  if (Number.isNaN(wanted)) {
    return `“${text.slice(0, QUOTED_CHARACTERS)}” is not a number${unit && ` in ${unit}`}, so ${label} is unchanged.`;
  }
  diagram.port.enter(index, wanted);
  diagram.noteUse();
  const value = diagram.controls().find((control) => control.index === index)?.value ?? wanted;
  const isAsWanted = shown(value, 3) === shown(wanted, 3);
  return isAsWanted ? '' : `The nearest that ${label} can be is ${amount(shown(value, 4), unit)}.`;
}

/** @param {import('./diagram.js').Diagram} diagram */
export function allowTyping(diagram) {
  const readings = diagram.figure.querySelectorAll('.slider > span');
  diagram.controls().filter(({ kind }) => kind === 'slider').forEach((control, place) => {
    if (control.unit === undefined) return;
    const reading = readings[place];
    const input = element('input', { type: 'text', inputMode: 'decimal', autocomplete: 'off', enterKeyHint: 'done', maxLength: 40 });
    const follow = () => { input.value = reading.textContent ?? ''; };
    reading.before(named(input, `${control.label} value`));
    new MutationObserver(follow).observe(reading, { subtree: true, characterData: true, childList: true });
    follow();

    input.addEventListener('focus', () => input.select());
    input.addEventListener('keydown', ({ key }) => key === 'Escape' && follow());
    input.addEventListener('change', () => {
      if (input.value.trim()) diagram.port.say(enter(diagram, control, input.value));
      follow();
    });
  });
}
