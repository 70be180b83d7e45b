// Figures that a noisy machine does not move.

/**
 * The value that this share of them lie below.
 * @param {number[]} values
 * @param {number} share
 */
function quantile(values, share) {
  const sorted = [...values].sort((a, b) => a - b);
  const place = share * (sorted.length - 1);
  return sorted[Math.floor(place)] + (place % 1) * (sorted[Math.ceil(place)] - sorted[Math.floor(place)]);
}

/** @param {number[]} values */
export const median = (values) => quantile(values, 0.5);

/** @param {number} value */
export const rounded = (value) => Number(value.toPrecision(3));

/**
 * Two engines' neighbouring rounds met the same machine, so each pair gives a ratio. The spread holds the middle half of them.
 * @param {number[]} over
 * @param {number[]} under
 * @returns {{ ratio: number, spread: string }}
 */
export function compare(over, under) {
  const ratios = over.map((time, round) => time / under[round]);
  return { ratio: rounded(median(ratios)), spread: [0.25, 0.75].map((share) => rounded(quantile(ratios, share))).join(' to ') };
}
