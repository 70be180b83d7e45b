// Follows the reader through a lesson's steps, and tells its figure. The figure's attributes say which step is in view
// (`data-at`, from 0), whether all controls are wanted (`data-all`), and which coloured word is pointed at (`data-lit`).

/** A step takes over when its top is this share of the way from its resting place to the bottom of the window. */
const TAKEOVER = 0.45;

const narrator = Object.assign(document.createElement('p'), { className: 'unseen' });
narrator.setAttribute('aria-live', 'polite');
document.body.append(narrator);

export class Lesson {
  /**
   * @param {HTMLElement} section
   * @param {HTMLElement} figure
   */
  constructor(section, figure) {
    this.section = section;
    this.figure = figure;
    this.steps = [...section.querySelectorAll('[data-step]')];
    this.dots = [...figure.querySelectorAll('.dots i')];
    this.arrows = [...figure.querySelectorAll('[data-by]')];
    this.allButton = figure.querySelector('.all');
    this.at = -1;
    this.showsAll = false;
    /** Whether the figure is shown without its prose. */
    this.isAlone = false;

    for (const arrow of this.arrows) arrow.addEventListener('click', () => this.narrate(this.stepAfter(arrow)));
    this.allButton?.addEventListener('click', () => this.showAll(!this.showsAll));
    for (const word of section.querySelectorAll('[data-step] b[tabindex]')) {
      for (const name of ['pointerenter', 'focus']) word.addEventListener(name, () => this.light(word.className));
      for (const name of ['pointerleave', 'blur']) word.addEventListener(name, () => this.light(word.matches(':focus-visible') ? word.className : ''));
    }
    this.steps.forEach((step, index) => step.addEventListener('focusin', ({ target }) => {
      if (target instanceof Element && target.matches(':focus-visible')) this.goTo(index);
    }));
  }

  /** @param {Element} arrow */
  stepAfter(arrow) {
    return Math.min(Math.max(this.at + Number(arrow.getAttribute('data-by')), 0), this.steps.length - 1);
  }

  follow() {
    if (this.isAlone) return;
    const hasTakenOver = (/** @type {Element} */ step) => {
      const restingPlace = parseFloat(getComputedStyle(step).scrollMarginTop);
      return step.getBoundingClientRect().top <= restingPlace + TAKEOVER * (innerHeight - restingPlace);
    };
    const at = Math.max(this.steps.filter(hasTakenOver).length - 1, 0);
    if (at !== this.at) {
      this.at = at;
      this.tell();
    }
  }

  tell() {
    const { at, steps, figure, showsAll } = this;
    const isLast = steps.length > 0 && at === steps.length - 1;
    steps.forEach((step, index) => step.classList.toggle('current', index === at));
    this.dots.forEach((dot, index) => dot.classList.toggle('current', index === at));
    for (const arrow of this.arrows) arrow.setAttribute('aria-disabled', String(this.stepAfter(arrow) === at));
    this.allButton?.setAttribute('aria-pressed', String(showsAll));
    this.section.classList.toggle('whole', isLast || showsAll || this.isAlone);
    figure.toggleAttribute('data-alone', this.isAlone);
    figure.dataset.at = String(Math.max(at, 0));
    figure.toggleAttribute('data-all', showsAll);
    figure.dispatchEvent(new Event('sproing-step', { bubbles: true }));
  }

  /** @param {number} index */
  goTo(index) {
    (index === 0 ? this.section : this.steps[index]).scrollIntoView();
    this.follow();
  }

  /**
   * Goes to a step, and has a screen reader say it, since the focus stays in the figure.
   * @param {number} index
   */
  narrate(index) {
    this.goTo(index);
    narrator.textContent = `Step ${index + 1} of ${this.steps.length}. ${this.steps[index].textContent}`;
  }

  /**
   * @param {boolean} showsAll
   * @param {boolean} mayScroll
   */
  showAll(showsAll, mayScroll = true) {
    this.showsAll = showsAll;
    this.tell();
    if (showsAll && mayScroll && this.steps.length && !this.isAlone) this.goTo(this.steps.length - 1);
  }

  /** @param {string} ink */
  light(ink) {
    this.figure.dataset.lit = ink;
    this.tell();
  }
}

/**
 * The opening is one of them, and has no steps.
 * @type {Lesson[]}
 */
export const lessons = [];
for (const figure of document.querySelectorAll('section > .diagram')) {
  if (figure instanceof HTMLElement && figure.parentElement) lessons.push(new Lesson(figure.parentElement, figure));
}

/** A lesson that is out of view keeps its step, so a jump down the page does not set up each one on the way. */
function followReader() {
  for (const lesson of lessons) {
    const { top, bottom } = lesson.section.getBoundingClientRect();
    if (lesson.steps.length && top < innerHeight && bottom > 0) lesson.follow();
  }
}

addEventListener('scroll', followReader, { passive: true });
addEventListener('resize', followReader);
followReader();
