// Which lessons have been read and which tasks solved. Where storage is blocked, that lasts for the visit.

/** Lessons' ids, which storage holds with spaces between them. */
class Marks {
  /** @param {string} key */
  constructor(key) {
    this.key = key;
    /** @type {Set<string>} */
    this.ids = new Set();
    this.load();
  }

  load() {
    try {
      this.ids = new Set(localStorage.getItem(this.key)?.split(' '));
    } catch {
      // The set in memory is all there is.
    }
  }

  /** @param {string} id */
  add(id) {
    this.ids.add(id);
    this.save();
  }

  clear() {
    this.ids.clear();
    this.save();
  }

  save() {
    try {
      if (this.ids.size) localStorage.setItem(this.key, [...this.ids].join(' '));
      else localStorage.removeItem(this.key);
    } catch {
      // As above.
    }
  }
}

/**
 * @param {import('../steps.js').Lesson[]} lessons
 * @param {import('./task.js').Task[]} tasks
 */
export function markProgress(lessons, tasks) {
  const read = new Marks('sproing.read');
  const done = new Marks('sproing.done');
  const show = () => {
    for (const link of document.querySelectorAll('.contents li a')) {
      const id = link.getAttribute('href')?.split('#')[1] ?? '';
      if (done.ids.has(id)) link.setAttribute('title', 'Solved');
      else if (read.ids.has(id)) link.setAttribute('title', 'Read');
      else link.removeAttribute('title');
    }
    for (const { box, id } of tasks) box.toggleAttribute('data-done', done.ids.has(id));
  };
  show();

  for (const lesson of lessons) {
    lesson.figure.addEventListener('sproing-step', () => {
      const isAtEnd = lesson.at > 0 && lesson.at === lesson.steps.length - 1 && !lesson.showsAll;
      if (!isAtEnd || read.ids.has(lesson.section.id)) return;
      read.add(lesson.section.id);
      show();
    });
  }
  for (const { box, id } of tasks) {
    box.addEventListener('sproing-solved', () => {
      done.add(id);
      show();
    });
  }
  document.querySelector('.contents .clear')?.addEventListener('click', () => {
    read.clear();
    done.clear();
    for (const { box } of tasks) box.dispatchEvent(new Event('sproing-cleared'));
    show();
  });

  // Another tab may have changed them, or another page while this one waited for Back.
  const reload = () => {
    read.load();
    done.load();
    show();
  };
  addEventListener('storage', reload);
  addEventListener('pageshow', reload);
}
