// Takes the reader's prediction, and says in the next step how it turned out.
import { element, statusLine } from './element.js';

export function takePredictions() {
  for (const question of document.querySelectorAll('.guess')) {
    const answers = [...question.querySelectorAll('button')];
    const reply = statusLine();
    const verdict = element('span', { className: 'verdict' });
    question.append(reply);
    question.closest('[data-step]')?.nextElementSibling?.querySelector('p')?.prepend(verdict);

    /** @param {Element} [chosen] */
    const mark = (chosen) => answers.forEach((answer) => answer.setAttribute('aria-pressed', String(answer === chosen)));
    mark();
    for (const answer of answers) {
      answer.addEventListener('click', () => {
        mark(answer);
        reply.textContent = 'Now go on, and find out.';
        verdict.textContent = answer.hasAttribute('data-right') ? 'You were right. ' : 'A surprise! ';
      });
    }
  }
}
