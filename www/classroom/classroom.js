// All that a lesson has beyond its diagram and its prose. `page.js` fetches this once the reader comes near one.
import { lessons } from '../steps.js';
import { keepInAddress } from './address.js';
import { embedLesson } from './alone.js';
import { Diagram } from './diagram.js';
import { Editor } from './editor.js';
import { element } from './element.js';
import { showLiveMaths } from './maths.js';
import { addMenu } from './menu.js';
import { takePredictions } from './predictions.js';
import { addProbe } from './probe.js';
import { markProgress } from './progress.js';
import { Task } from './task.js';
import { allowTyping } from './typing.js';

const href = document.querySelector('meta[name="sproing-classroom-styles"]')?.getAttribute('content') ?? '';
const styles = element('link', { rel: 'stylesheet', href });
document.head.append(styles);
const stylesHaveLoaded = new Promise((resolve) => {
  for (const name of ['load', 'error']) styles.addEventListener(name, resolve);
});

const tasks = [...document.querySelectorAll('[data-task]')].map((box) => new Task(box));
takePredictions();
markProgress(lessons, tasks);

/** Leaves only what the address asks for. */
export async function embed() {
  await stylesHaveLoaded;
  embedLesson(lessons);
}

/** Called once the diagrams have started, or have failed to. */
export function connect() {
  const diagrams = lessons.flatMap((lesson) => Diagram.of(lesson) ?? []);
  const showInAddress = keepInAddress(diagrams);
  for (const diagram of diagrams) {
    addMenu(diagram, showInAddress);
    allowTyping(diagram);
    addProbe(diagram);
    showLiveMaths(diagram);
    tasks.find((task) => task.id === diagram.id)?.judge(diagram);
  }
  for (const editor of lessons.flatMap((lesson) => Editor.of(lesson) ?? [])) {
    tasks.find((task) => task.id === editor.lesson.section.id)?.judge(editor);
  }
}
