// One diagram by itself, filling the window: in an iframe, or on the full screen.
import { button, element } from './element.js';

/** @typedef {import('../steps.js').Lesson} Lesson */

const root = document.documentElement;
const bar = document.querySelector('.bar');

/**
 * @param {Lesson} lesson
 * @param {boolean} isAlone
 */
function setAlone(lesson, isAlone) {
  root.classList.toggle('alone', isAlone);
  lesson.section.classList.toggle('only', isAlone);
  lesson.isAlone = isAlone;
  lesson.tell();
}

/**
 * A link in the bar to this page as it would be without `embed`.
 * @param {string} title
 */
function addLinkBack(title) {
  const link = element('a', { className: 'back', target: '_blank' }, `Sproing: ${title}`);
  const update = () => {
    const pairs = location.search.slice(1).split('&').filter((pair) => pair && pair.split('=')[0] !== 'embed');
    link.href = `${location.pathname}${pairs.length ? '?' : ''}${pairs.join('&')}${location.hash}`;
  };
  update();
  for (const name of ['pointerover', 'pointerdown', 'focus']) link.addEventListener(name, update);
  bar?.prepend(link);
}

/**
 * Takes every lesson but the one in the address out of the page. The workbench has none, and only hides its editor.
 * @param {Lesson[]} lessons
 */
export function embedLesson(lessons) {
  const lesson = lessons.find(({ section }) => location.hash === `#${section.id}`) ?? lessons[0];
  addLinkBack(lesson?.section.querySelector('h1, h2')?.textContent ?? 'open in the workbench');
  root.classList.add('alone');
  if (!lesson) return;
  for (const section of document.querySelectorAll('main > section')) {
    if (section !== lesson.section) section.remove();
  }
  setAlone(lesson, true);
}

/**
 * Where the browser has no full screen, as on an iPhone, it fills the window.
 * @param {Lesson} lesson
 */
export function showOnFullScreen(lesson) {
  root.requestFullscreen?.().catch(() => {});
  if (lesson.isAlone) return;

  // The window changes size as it leaves the full screen, so a step is a surer place to return to than a distance.
  const step = Math.max(lesson.at, 0);
  const listening = new AbortController();
  const leave = () => {
    listening.abort();
    back.remove();
    if (document.fullscreenElement) document.exitFullscreen();
    setAlone(lesson, false);
    lesson.goTo(step);
    const more = lesson.figure.querySelector('.more');
    if (more instanceof HTMLElement) more.focus({ preventScroll: true });
  };
  const back = button('Back to the lesson', leave);
  back.classList.add('back');
  bar?.prepend(back);
  setAlone(lesson, true);
  back.focus();
  const { signal } = listening;
  document.addEventListener('fullscreenchange', () => document.fullscreenElement || leave(), { signal });
  addEventListener('keydown', ({ key }) => key === 'Escape' && leave(), { signal });
}
