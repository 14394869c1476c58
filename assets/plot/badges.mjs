// A segment's number at its centre. It steps aside, on a stem, from whatever it would hide.
import { colourOf, isSquare, theme } from "../core/theme.mjs";

const BADGE = 26;
const RADIUS = 11;
// A stem one radius longer is as bad as hiding this share of a segment.
const STEM_COST = 0.02;
// Where a badge may stand, in radii from its centre. Of equal places, the upper left comes first.
const PLACES = [0, 2, 2.75, 3.5, 4.5, 5.5].flatMap((reach) =>
  Array.from({ length: reach ? 16 : 1 }, (_, step) => {
    const angle = ((step + 10) * Math.PI) / 8;
    return [reach * Math.cos(angle), reach * Math.sin(angle)];
  }),
);
// The cells that a badge covers, from the one at its middle.
const STEPS = [-2, -1, 0, 1, 2];
const COVERED = STEPS.flatMap((down) => STEPS.map((across) => [across, down]));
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

// The share of its segment that each point is, summed on a grid of cells half a badge's radius wide.
class Crowding {
  /** @param {Points} points */
  constructor({ xs, ys, segments }, radius, width, height) {
    this.cell = radius / 2;
    this.columns = Math.ceil(width / this.cell) + 1;
    this.shares = new Float32Array(this.columns * (Math.ceil(height / this.cell) + 1));
    const sizes = new Uint32Array(256);
    for (let i = 0; i < xs.length; i++) sizes[segments[i]]++;
    for (let i = 0; i < xs.length; i++) {
      if (segments[i] && xs[i] >= 0 && xs[i] <= width && ys[i] >= 0 && ys[i] <= height)
        this.shares[this.cellAt(xs[i], ys[i])] += 1 / sizes[segments[i]];
    }
  }

  cellAt = (x, y) => Math.round(y / this.cell) * this.columns + Math.round(x / this.cell);

  cellsUnder(x, y) {
    const middle = this.cellAt(x, y);
    return COVERED.map(([across, down]) => middle + down * this.columns + across);
  }

  hiddenAt = (x, y) => this.cellsUnder(x, y).reduce((sum, at) => sum + (this.shares[at] ?? 0), 0);

  // So that no later badge stands on this one.
  occupy(x, y) {
    for (const at of this.cellsUnder(x, y)) this.shares[at] += 1;
  }
}

/**
 * How far each badge stands from its centre, by segment: where it hides least, on a short stem.
 * @param {[segment: number, at: number[]][]} centres
 * @param {Points} points
 * @returns {Map<number, number[]>}
 */
export function badgeOffsets(centres, points, size, width, height) {
  const radius = RADIUS * size;
  const crowding = new Crowding(points, radius, width, height);
  const offsets = new Map();
  for (const [number, [x, y]] of centres) {
    let [best, least] = [[0, 0], Infinity];
    for (const [across, down] of PLACES) {
      const [atX, atY] = [x + across * radius, y + down * radius];
      if (Math.min(atX, atY, width - atX, height - atY) < radius) continue;
      const cost = crowding.hiddenAt(atX, atY) + STEM_COST * Math.hypot(across, down);
      if (cost < least - 1e-6) [best, least] = [[atX - x, atY - y], cost];
    }
    crowding.occupy(x + best[0], y + best[1]);
    offsets.set(number, best);
  }
  return offsets;
}

/**
 * `beneath` is told where the badges will stand, and draws what goes under them.
 * @param {Context} context
 * @param {[segment: number, at: number[]][]} centres
 * @param {Map<number, number[]>} offsets
 */
export function drawCentres(context, centres, offsets, ratio, size, beneath = (_places) => {}) {
  const radius = RADIUS * size;
  const limits = [context.canvas.width / ratio - radius, context.canvas.height / ratio - radius];
  const places = centres.map(([number, centre]) =>
    centre.map((at, axis) =>
      Math.max(radius, Math.min(limits[axis], at + offsets.get(number)[axis])),
    ),
  );
  context.save();
  context.scale(ratio, ratio);
  const [stems, crosses, arm] = [new Path2D(), new Path2D(), 3.5 * size];
  centres.forEach(([, [x, y]], at) => {
    for (const slant of [arm, -arm]) {
      crosses.moveTo(x - arm, y - slant);
      crosses.lineTo(x + arm, y + slant);
    }
    stems.moveTo(x, y);
    stems.lineTo(places[at][0], places[at][1]);
  });
  Object.assign(context, { strokeStyle: theme.muted, lineWidth: size }).stroke(stems);
  // A cross marks the centre itself.
  Object.assign(context, { strokeStyle: theme.surface, lineWidth: 3.5 * size }).stroke(crosses);
  Object.assign(context, { strokeStyle: theme.ink, lineWidth: 1.75 * size }).stroke(crosses);
  context.restore();
  beneath(places);
  centres.forEach(([number], at) => {
    drawBadge(context, number, places[at][0], places[at][1], ratio, size);
  });
}
