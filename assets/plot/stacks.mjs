// On counts and ratings, hundreds of customers share one spot and the last drawn would hide the rest.
// So each spot's customers fan out around it, like a sunflower's seeds.
const MOST_SPOTS = 400;
const FEWEST_A_SPOT = 2;
// In pixels.
export const WIDEST_FAN = 38;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

// Each point's place in its spot, or null where few points share one.
export function stacksOf(xs, ys) {
  const spots = new Map();
  const [across, up] = [new Float32Array(xs.length), new Float32Array(xs.length)];
  let tallest = 0;
  for (let i = 0; i < xs.length; i++) {
    const key = `${xs[i]} ${ys[i]}`;
    const spot = spots.get(key) ?? spots.set(key, { point: i, count: 0 }).get(key);
    if (spots.size > MOST_SPOTS || spots.size * FEWEST_A_SPOT > xs.length) return null;
    across[i] = Math.sqrt(spot.count) * Math.cos(spot.count * GOLDEN_ANGLE);
    up[i] = Math.sqrt(spot.count) * Math.sin(spot.count * GOLDEN_ANGLE);
    tallest = Math.max(tallest, ++spot.count);
  }
  return { across, up, tallest, firsts: [...spots.values()].map(({ point }) => point) };
}

function usualGap(line, points) {
  const stops = [...new Set(points.map((point) => line[point]))].sort((a, b) => a - b);
  const gaps = stops.slice(1).map((stop, at) => stop - stops[at]);
  return gaps.sort((a, b) => a - b)[gaps.length >> 1] ?? Infinity;
}

// In pixels, and no further along either axis than keeps neighbouring spots apart.
export function fanOut(xs, ys, { across, up, tallest, firsts }, radius) {
  for (const [line, offsets] of [
    [xs, across],
    [ys, up],
  ]) {
    const room = Math.min(0.42 * usualGap(line, firsts), WIDEST_FAN);
    const step = Math.min(1.2 * radius, room / Math.sqrt(tallest));
    for (let i = 0; i < line.length; i++) line[i] += step * offsets[i];
  }
}
