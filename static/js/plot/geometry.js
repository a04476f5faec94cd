// Lines and polygons in the plane.

/** @param {Line} line @param {number[]} point */
export const scoreAt = ({ weights, bias }, point) => weights.reduce((sum, w, j) => sum + w * point[j], bias);

/** @param {Pair} from @param {Pair} to @returns {Pair} */
export const between = (from, to, share = 0.5) => [
  from[0] + share * (to[0] - from[0]),
  from[1] + share * (to[1] - from[1]),
];

/** @param {Pair} from @param {number[]} direction @param {number} length @returns {Pair} */
export const along = (from, direction, length) => [from[0] + length * direction[0], from[1] + length * direction[1]];

/** @param {Pair} from @param {Pair} to */
export const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

/** @param {number[]} vector */
export const unit = (vector) => vector.map((value) => value / Math.hypot(...vector));

/**
 * Cuts a convex polygon along a line.
 * @param {Pair[]} corners @param {Line} line
 * @returns {{positive: Pair[], ends: Pair[]}} the part with positive scores, and the ends of the cut
 */
export function cut(corners, line) {
  /** @type {{positive: Pair[], ends: Pair[]}} */
  const parts = { positive: [], ends: [] };
  corners.forEach((corner, index) => {
    const next = corners[(index + 1) % corners.length];
    const [here, there] = [scoreAt(line, corner), scoreAt(line, next)];
    if (here > 0) parts.positive.push(corner);
    if (here > 0 !== there > 0) {
      const crossing = between(corner, next, here / (here - there));
      parts.positive.push(crossing);
      parts.ends.push(crossing);
    }
  });
  return parts;
}

/** @param {Line} from @param {Line} to @param {number} share @returns {Line} */
export function blend(from, to, share) {
  const mix = (/** @type {number} */ start, /** @type {number} */ end) => start + share * (end - start);
  return { weights: to.weights.map((w, j) => mix(from.weights[j], w)), bias: mix(from.bias, to.bias) };
}
