// Where points go. A viewport has one scale, so unequal axes cannot be expressed.

/**
 * The sum of an axis's terms for every point. `valuesOf` gives a term's line.
 * @param {Term[]} terms
 * @param {(term: Term) => number} weightOf
 * @param {(term: Term) => ArrayLike<number>} valuesOf
 * @param {Numbers} out
 */
export function project(terms, weightOf, valuesOf, out) {
  out.fill(0);
  for (const term of terms) {
    const values = valuesOf(term);
    const weight = weightOf(term);
    if (Array.isArray(term.along)) {
      for (let i = 0; i < out.length; i++) out[i] += weight * term.along[values[i]];
    } else {
      const factor = weight * term.along;
      for (let i = 0; i < out.length; i++) out[i] += factor * values[i];
    }
  }
  return out;
}

/**
 * @param {Term[]} terms
 * @param {(term: Term) => number} weightOf
 * @param {number} group
 */
export const centreOf = (terms, weightOf, group) =>
  terms.reduce((sum, term) => sum + weightOf(term) * term.centres[group], 0);

// Standard deviations past which an outlier may leave the plot, so that it cannot squash the rest.
const FAR_OUT = 6;

/**
 * `low` and `span` frame the points. `everyone` is the range with the outliers.
 * @param {Numbers} positions
 * @param {Uint8Array} segments
 */
export function extent(positions, segments) {
  const all = spread(positions, segments, -Infinity, Infinity);
  const [from, to] = [all.mean - FAR_OUT * all.sd, all.mean + FAR_OUT * all.sd];
  const hasOutliers = all.sd > 0 && (all.least < from || all.most > to);
  const { least, most } = hasOutliers ? spread(positions, segments, from, to) : all;
  return { low: least, span: most - least, everyone: [all.least, all.most] };
}

function spread(positions, segments, from, to) {
  let [least, most, count, sum, squares] = [Infinity, -Infinity, 0, 0, 0];
  for (let i = 0; i < positions.length; i++) {
    const at = positions[i];
    if (!segments[i] || at < from || at > to) continue;
    if (at < least) least = at;
    if (at > most) most = at;
    count++;
    sum += at;
    squares += at * at;
  }
  if (!count) return { least: 0, most: 0, mean: 0, sd: 0 };
  const mean = sum / count;
  return { least, most, mean, sd: Math.sqrt(Math.max(0, squares / count - mean * mean)) };
}

const PADDING = 16;

/**
 * Pixels per unit at which everything just fits.
 * @param {Extent} x
 * @param {Extent} y
 */
export function fittingScale(x, y, width, height) {
  const scale = Math.min((width - 2 * PADDING) / x.span, (height - 2 * PADDING) / y.span);
  return Number.isFinite(scale) && scale > 0 ? scale : 1;
}

// A zoom's x and y are shares of the data's extent, so it holds its place as an axis stretches.
export const WHOLE = Object.freeze({ factor: 1, x: 0.5, y: 0.5 });

/**
 * @param {Extent} x
 * @param {Extent} y
 * @param {number} scale
 * @param {Zoom} zoom
 */
export function viewport(x, y, scale, zoom, width, height) {
  const zoomed = scale * zoom.factor;
  const left = x.low + zoom.x * x.span - width / 2 / zoomed;
  const bottom = y.low + zoom.y * y.span - height / 2 / zoomed;
  return {
    scale: zoomed,
    xRange: /** @type {const} */ ([left, left + width / zoomed]),
    yRange: /** @type {const} */ ([bottom, bottom + height / zoomed]),
    pixelX: (at) => (at - left) * zoomed,
    pixelY: (at) => height - (at - bottom) * zoomed,
  };
}

export function zoomTo(xRange, yRange, x, y, scale, width, height) {
  const share = ([from, to], { low, span }) => (span ? ((from + to) / 2 - low) / span : 0.5);
  const fits = Math.min(width / (xRange[1] - xRange[0]), height / (yRange[1] - yRange[0]));
  return { factor: fits / scale, x: share(xRange, x), y: share(yRange, y) };
}
