// Downloads of a diagram's plots.
import { slug } from './diagram.js';
import { button, element } from './element.js';

/** @typedef {import('./diagram.js').Curve} Curve */

/** @param {number} value */
const cell = (value) => String(Number(value.toPrecision(6)));

/**
 * A row for each value along the axis that the curves share. The text is ASCII, which any spreadsheet reads rightly.
 * @param {Curve[]} curves
 */
function table(curves) {
  /** @type {Map<number, string[]>} */
  const rows = new Map();
  curves.forEach(({ points }, column) => {
    for (const { x, y } of points) {
      const row = rows.get(x) ?? [cell(x), ...curves.map(() => '')];
      row[column + 1] = cell(y);
      rows.set(x, row);
    }
  });
  const header = [curves[0].across];
  for (const { up } of curves) {
    const alike = curves.filter((other) => other.up === up).length;
    const before = header.filter((name) => name.endsWith(up)).length;
    header.push(alike > 1 ? `${before + 1}: ${up}` : up);
  }
  const sorted = [...rows].sort(([a], [b]) => a - b).map(([, row]) => row);
  return [header, ...sorted].map((row) => `${row.join(',').replaceAll('’', "'")}\r\n`).join('');
}

/**
 * A button for each set of curves that share an axis. Each saves what is drawn at the moment that it is pressed.
 * @param {import('./diagram.js').Diagram} diagram
 */
export function downloads(diagram) {
  const firsts = diagram.curves().filter(({ across }, index, all) => all.findIndex((other) => other.across === across) === index);
  return firsts.map(({ across, up }) => {
    const name = up.split(' (')[0].toLowerCase();
    return button(`Download CSV: ${name}`, () => {
      const curves = diagram.curves().filter((curve) => curve.across === across);
      const href = URL.createObjectURL(new Blob([table(curves)], { type: 'text/csv' }));
      element('a', { href, download: `${diagram.id}-${slug(name)}.csv` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    });
  });
}
