// Stamps points straight into a canvas's pixels: many times faster than paths or WebGL
// on a machine with no graphics card.
import { colourOf, isSquare, theme } from "../core/theme.mjs";

const NUMBERS = 21;

export function radiusFor(count, width, height) {
  return Math.min(6, Math.max(1.25, 0.5 * ((width * height) / count) ** 0.33));
}

// The pixels between two radii, as offsets into the image and how much of each is covered.
function stamp(inner, outer, square, stride) {
  const reach = Math.ceil(outer);
  const offsets = [];
  const cover = [];
  for (let y = -reach; y <= reach; y++) {
    for (let x = -reach; x <= reach; x++) {
      const distance = square ? 1.1 * Math.max(Math.abs(x), Math.abs(y)) : Math.hypot(x, y);
      const covered = Math.min(1, outer + 0.5 - distance, inner ? distance - inner + 0.5 : 1);
      if (covered < 0.08) continue;
      offsets.push(y * stride + x);
      cover.push(Math.round(255 * covered));
    }
  }
  return { offsets: Int32Array.from(offsets), cover: Uint8Array.from(cover) };
}

function blend(pixels, at, { offsets, cover }, colour, opacity) {
  for (let i = 0; i < offsets.length; i++) {
    const alpha = (cover[i] * opacity) >> 8;
    const under = pixels[at + offsets[i]];
    const total = alpha + (((under >>> 24) * (255 - alpha)) >> 8);
    // Mostly a point lands on nothing, or on its own colour.
    if (under === 0 || (under & 0xffffff) === colour) {
      pixels[at + offsets[i]] = colour | (total << 24);
      continue;
    }
    const mine = ((alpha << 8) / (total || 1)) | 0;
    const redBlue = ((colour & 0xff00ff) * mine + (under & 0xff00ff) * (256 - mine)) >>> 8;
    const green = ((colour & 0xff00) * mine + (under & 0xff00) * (256 - mine)) >>> 8;
    pixels[at + offsets[i]] = (redBlue & 0xff00ff) | (green & 0xff00) | (total << 24);
  }
}

// "#rrggbb" in the byte order of image data.
const packed = (hex) => parseInt(hex.slice(5, 7) + hex.slice(3, 5) + hex.slice(1, 3), 16);

let scratch = null;
let kit = null;

// Every stamp and colour, by segment number. They last while the size and the theme do.
function kitFor(dot, ratio, width) {
  const key = String([dot, ratio, width, theme.name]);
  if (kit?.key === key) return kit;
  const ring = [1.3 * dot + 0.45 * ratio, 1.55 * dot + 0.95 * ratio];
  const hollow = [dot - 0.5 * ratio, dot + 0.4 * ratio];
  // A border as wide as a stamp saves clipping each pixel.
  const border = Math.ceil(ring[1]) + 1;
  const stride = width + 2 * border;
  const [dots, cores, rings, backs, hollows] = [
    [0, dot],
    [0, 1.2 * dot],
    ring,
    [0, ring[1]],
    hollow,
  ].map((radii) => {
    const shapes = [false, true].map((square) => stamp(...radii, square, stride));
    return Array.from({ length: NUMBERS }, (_, number) => shapes[Number(isSquare(number))]);
  });
  const colours = Int32Array.from(dots, (_, number) => (number ? packed(colourOf(number)) : 0));
  kit = { key, border, stride, dots, cores, rings, backs, hollows, colours };
  return kit;
}

// Each point's place in the bordered image, or -1 if it is not drawn.
function pixelsOf(xs, ys, segments, ratio, { width, height }, border, stride) {
  const places = new Int32Array(xs.length);
  for (let i = 0; i < xs.length; i++) {
    const x = xs[i] * ratio;
    const y = ys[i] * ratio;
    const inView = segments[i] && x >= 0 && x < width && y >= 0 && y < height;
    places[i] = inView ? ((y | 0) + border) * stride + (x | 0) + border : -1;
  }
  return places;
}

/**
 * Movers go on top, ringed in the colour they left. `flow` limits the movers to one [from, to].
 * Points flagged in `fringe` are hollow and pale.
 * @param {Context} context
 * @param {Points & Pick<PlotContent, "before"> & Look} points
 */
export function drawPoints(
  context,
  { xs, ys, segments, before = segments, fringe = null, flow = null, radius, ratio },
) {
  const { canvas } = context;
  const { border, stride, dots, cores, rings, backs, hollows, colours } = kitFor(
    radius * ratio,
    ratio,
    canvas.width,
  );
  const rows = canvas.height + 2 * border;
  if (scratch?.width !== stride || scratch.height !== rows) scratch = new ImageData(stride, rows);
  const pixels = new Int32Array(scratch.data.buffer).fill(0);
  const places = pixelsOf(xs, ys, segments, ratio, canvas, border, stride);
  const [onlyFrom, onlyTo] = flow ?? [0, 0];
  const isMover = (i) =>
    flow
      ? before[i] === onlyFrom && segments[i] === onlyTo
      : before[i] !== segments[i] && before[i];
  const movers = [];
  for (let i = 0; i < xs.length; i++) if (isMover(i) && segments[i]) movers.push(i);
  const opacity = flow ? 45 : movers.length && xs.length > 30 ? 125 : 205;
  for (let i = 0; i < xs.length; i++) {
    if (places[i] < 0) continue;
    if (fringe?.[i])
      blend(pixels, places[i], hollows[segments[i]], colours[segments[i]], radius < 2 ? 45 : 120);
    else blend(pixels, places[i], dots[segments[i]], colours[segments[i]], opacity);
  }
  const surface = packed(theme.surface);
  const shown = movers.filter((i) => places[i] >= 0);
  const drawCore = (i) => blend(pixels, places[i], cores[segments[i]], colours[segments[i]], 255);
  // In a crowd every ring goes down before any core, or the old colour would hide the new.
  const isCrowd = radius < 3;
  for (const i of shown) {
    if (radius > 2) blend(pixels, places[i], backs[before[i]], surface, 200);
    blend(pixels, places[i], rings[before[i]], colours[before[i]], 255);
    if (!isCrowd) drawCore(i);
  }
  if (isCrowd) shown.forEach(drawCore);
  context.putImageData(scratch, -border, -border);
}
