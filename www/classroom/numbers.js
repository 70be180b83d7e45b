// Numbers as a reader sees and writes them.

/**
 * With a true minus sign. What is too small to matter is 0, and what cannot be told is a question mark.
 * @param {number} value
 * @param {number} digits how many are significant
 */
export function shown(value, digits) {
  if (!Number.isFinite(value)) return '?';
  const kept = Math.abs(value) < 1e-5 ? 0 : value;
  return kept.toLocaleString('en', { maximumSignificantDigits: digits, useGrouping: false }).replace('-', '−');
}

/**
 * A value and its unit.
 * @param {string} value
 * @param {string} unit
 */
export const amount = (value, unit) => (/^[%×]?$/.test(unit) ? value + unit : `${value}\u00a0${unit}`);

/**
 * Reads "4000", "4,000", "4 000 N/m", "0,5" and "4e3". Anything else gives NaN, and so does another unit.
 * @param {string} text
 * @param {string} unit
 */
export function parse(text, unit) {
  let digits = text.replace(/\s/g, '').replace('−', '-').toLowerCase();
  if (unit && digits.endsWith(unit.toLowerCase())) digits = digits.slice(0, -unit.length);
  const hasThousands = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(digits);
  digits = hasThousands ? digits.replaceAll(',', '') : digits.replace(',', '.');
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/.test(digits) ? Number(digits) : NaN;
}
