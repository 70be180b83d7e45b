// The last lesson's figure is the workbench's editor. This lets its task see it as it would a diagram.

export class Editor {
  /**
   * @param {import('../steps.js').Lesson} lesson
   * @param {Element} stages
   */
  constructor(lesson, stages) {
    this.lesson = lesson;
    this.stages = stages;
  }

  /**
   * There is none in any other lesson.
   * @param {import('../steps.js').Lesson} lesson
   */
  static of(lesson) {
    const stages = lesson.figure.querySelector('.stages');
    return stages && new Editor(lesson, stages);
  }

  /**
   * @param {'frame' | 'use' | 'reset'} event
   * @param {() => void} action
   */
  on(event, action) {
    for (const name of ['pointerup', 'keyup', 'click']) this.lesson.figure.addEventListener(name, action);
    if (event !== 'frame') return;
    this.lesson.figure.addEventListener('sproing-step', action);
    new MutationObserver(action).observe(this.stages, { subtree: true, childList: true, attributes: true });
  }

  numbers() {
    return new Map([['stages', this.stages.querySelectorAll('[data-ticked]').length]]);
  }
}
