// A lesson's challenge: its meter, its hint, and the judging. The lesson's Markdown sets its goals.
import { button, element, statusLine } from './element.js';
import { amount, shown } from './numbers.js';

/** A value that only passes through its goal does not solve the task. */
const STEADY_MS = 350;

export class Task {
  /** @param {Element} box */
  constructor(box) {
    this.box = box;
    this.id = box.getAttribute('data-task') ?? '';
    this.goals = (box.getAttribute('data-goals') ?? '').split(',').map((goal) => {
      const [name, least, most] = goal.split(' ');
      return { name, least: Number(least), most: Number(most) };
    });
    const [least, most, ...unit] = (box.getAttribute('data-meter') ?? '').split(' ');
    this.scale = { least: Number(least), most: Number(most), unit: unit.join(' ') };

    // The hint takes the challenge's place, since a phone has no room for both.
    const challenge = box.querySelector('p');
    const clue = element('p', { hidden: true }, element('strong', {}, 'Hint'), ` ${box.getAttribute('data-clue')}`);
    this.announcement = statusLine();
    this.announcement.className = 'unseen';
    const hint = button('Hint', () => {
      clue.hidden = !clue.hidden;
      challenge?.toggleAttribute('hidden', !clue.hidden);
      hint.setAttribute('aria-pressed', String(!clue.hidden));
      this.announcement.textContent = clue.hidden ? '' : clue.textContent;
    });
    hint.setAttribute('aria-pressed', 'false');

    const band = element('i', { className: 'band' });
    band.style.left = this.place(this.goals[0].least);
    band.style.right = `calc(100% - ${this.place(this.goals[0].most)})`;
    this.needle = element('i', { className: 'needle', hidden: true });
    this.reading = element('span', { className: 'reading' });
    const track = element('span', { className: 'track' }, band, this.needle);
    const tick = element('span', { className: 'tick' }, 'Solved');
    box.append(clue, element('div', { className: 'meter' }, track, this.reading, tick, hint), this.announcement);
  }

  /**
   * How far along the meter a value lies, as a CSS length.
   * @param {number} value
   */
  place(value) {
    const { least, most } = this.scale;
    return `${100 * Math.min(Math.max((value - least) / (most - least), 0), 1)}%`;
  }

  /**
   * Only what the reader does with all the controls showing counts, so that neither a link nor a step can solve it.
   * @param {import('./diagram.js').Diagram | import('./editor.js').Editor} diagram
   */
  judge(diagram) {
    const { section } = diagram.lesson;
    const isSet = () => section.classList.contains('whole') && !diagram.lesson.isAlone;
    let isTried = false;
    let timer = 0;
    const check = () => {
      const isMet = isSet() && this.show(diagram.numbers()) && isTried;
      if (isMet) {
        timer ||= setTimeout(() => this.solve(), STEADY_MS);
      } else {
        clearTimeout(timer);
        timer = 0;
      }
    };
    diagram.on('use', () => { isTried = isSet(); });
    diagram.on('frame', check);
    // Otherwise a diagram that still stands solved would tick itself again at once.
    this.box.addEventListener('sproing-cleared', () => { isTried = false; });
  }

  /**
   * The meter shows the first goal's number, once the other goals are met.
   * @param {Map<string, number>} numbers
   * @returns {boolean} whether all are met
   */
  show(numbers) {
    const [isMet, ...others] = this.goals.map(({ name, least, most }) => {
      const value = numbers.get(name) ?? NaN;
      return value >= least && value <= most;
    });
    const value = others.includes(false) ? NaN : numbers.get(this.goals[0].name) ?? NaN;
    const isKnown = Number.isFinite(value);
    const rounded = Math.abs(value) < 0.005 * this.scale.most ? 0 : value;
    const words = isKnown ? amount(shown(rounded, 3), this.scale.unit) : '';
    if (words !== this.reading.textContent) {
      this.reading.textContent = words;
      this.needle.hidden = !isKnown;
      this.needle.style.left = this.place(value);
    }
    return isMet && isKnown;
  }

  solve() {
    if (this.box.hasAttribute('data-done')) return;
    this.announcement.textContent = 'Solved.';
    this.box.dispatchEvent(new Event('sproing-solved'));
  }
}
