// Makes elements.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} action
 */
export const button = (label, action) => element('button', { type: 'button', className: 'button plain', onclick: action }, label);

/**
 * @template {Element} Named
 * @param {Named} target
 * @param {string} name what a screen reader calls it
 * @returns {Named}
 */
export function named(target, name) {
  target.setAttribute('aria-label', name);
  return target;
}

/** A line that a screen reader speaks when it changes. */
export function statusLine() {
  const line = element('p');
  line.setAttribute('aria-live', 'polite');
  return line;
}
