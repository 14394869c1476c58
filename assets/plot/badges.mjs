// A segment's number at its centre. It steps aside, on a stem, from whatever it would hide.
import { colourOf, isSquare, theme } from "../core/theme.mjs";

const BADGE = 26;
const RADIUS = 11;
// A badge starts to hide a segment whose spread is under this many of its radii.
const HIDES_UNDER = 1.1;
const CLEARANCE = 7;
const PUSHES = 4;
const images = new Map();

// In a frame of its colour, as on the page. Canvas text is slow, so each is drawn once.
function imageOf(number, ratio) {
  const key = String([number, ratio, theme.name]);
  if (!images.has(key)) {
    const image = new OffscreenCanvas(Math.ceil(BADGE * ratio), Math.ceil(BADGE * ratio));
    const context = image.getContext("2d");
    context.setTransform(ratio, 0, 0, ratio, image.width / 2, image.height / 2);
    context.roundRect(-9, -9, 18, 18, isSquare(number) ? 3 : 9);
    Object.assign(context, { strokeStyle: theme.surface, lineWidth: 6 }).stroke();
    Object.assign(context, { fillStyle: theme.surface }).fill();
    Object.assign(context, { strokeStyle: colourOf(number), lineWidth: 2.5 }).stroke();
    const text = { font: `700 11px ${theme.font}`, textAlign: "center", textBaseline: "middle" };
    Object.assign(context, text, { fillStyle: theme.ink }).fillText(number, 0, 0.5);
    images.set(key, image.transferToImageBitmap());
  }
  return images.get(key);
}

export function drawBadge(context, number, x, y, ratio, size = 1) {
  const image = imageOf(number, ratio * size);
  context.save();
  context.resetTransform();
  context.drawImage(
    image,
    Math.round(x * ratio - image.width / 2),
    Math.round(y * ratio - image.height / 2),
  );
  context.restore();
}

// The root mean square of each segment's distances from its centre, in pixels.
function spreadOf([number, [x, y]], { xs, ys, segments }) {
  let [count, squares] = [0, 0];
  for (let i = 0; i < xs.length && count < 100; i++) {
    if (segments[i] !== number) continue;
    count++;
    squares += (xs[i] - x) ** 2 + (ys[i] - y) ** 2;
  }
  return count ? Math.sqrt(squares / count) : Infinity;
}

// Up and to the left, as far as clears the points. It grows from nothing, so no badge jumps in a drag.
function clearOfItsPoints([x, y], spread, radius) {
  const hiding = Math.max(0, Math.min(1, 2 * (HIDES_UNDER - spread / radius)));
  const shift = hiding && hiding * (radius + 1.5 * spread + CLEARANCE);
  return [x - 0.6 * shift, y - 0.8 * shift];
}

function pushApart(one, other, radius) {
  const step = [other[0] - one[0] + 0.01, other[1] - one[1]];
  const push = Math.max(0, radius / Math.hypot(...step) - 0.5);
  for (const axis of [0, 1]) {
    one[axis] -= push * step[axis];
    other[axis] += push * step[axis];
  }
}

function places(centres, points, radius, size) {
  const found = centres.map((centre) =>
    clearOfItsPoints(centre[1], spreadOf(centre, points), radius),
  );
  for (let round = 0; round < PUSHES; round++) {
    for (const [at, one] of found.entries()) {
      for (const other of found.slice(at + 1)) pushApart(one, other, radius);
      for (const axis of [0, 1])
        one[axis] = Math.max(radius, Math.min(size[axis] - radius, one[axis]));
    }
  }
  return found;
}

/**
 * `beneath` is told where the badges will stand, and draws what goes under them.
 * @param {Context} context
 * @param {[segment: number, at: number[]][]} centres
 * @param {Points} points
 */
export function drawCentres(context, centres, points, ratio, size, beneath = (_places) => {}) {
  const { width, height } = context.canvas;
  const found = places(centres, points, RADIUS * size, [width / ratio, height / ratio]);
  beneath(found);
  context.beginPath();
  centres.forEach(([, [x, y]], at) => {
    context.moveTo(x * ratio, y * ratio);
    context.lineTo(found[at][0] * ratio, found[at][1] * ratio);
  });
  Object.assign(context, { strokeStyle: theme.muted, lineWidth: ratio }).stroke();
  centres.forEach(([number], at) => {
    const [x, y] = found[at];
    drawBadge(context, number, x, y, ratio, size);
  });
}
