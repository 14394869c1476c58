// Names beside the points of a tiny table, and the distances that a lesson draws between them.
// Each takes the first of its places that is clear of the points and of what is already written.
import { theme } from "../core/theme.mjs";

// A mover's ring reaches this many of a point's radii.
const RINGED = 1.8;
const TURNS = [0, 1, -1, 2, -2, 3, -3, 4].map((eighths) => (eighths * Math.PI) / 4);

// A box is its middle, and half of its width and height.
const shared = (one, other) =>
  Math.max(0, one.dx + other.dx - Math.abs(one.x - other.x)) *
  Math.max(0, one.dy + other.dy - Math.abs(one.y - other.y));

function drawLinks(context, links, xs, ys) {
  context.globalCompositeOperation = "destination-over";
  for (const { from, to, strong } of links) {
    context.beginPath();
    context.moveTo(xs[from], ys[from]);
    context.lineTo(xs[to], ys[to]);
    Object.assign(context, {
      strokeStyle: strong ? theme.ink : theme.line,
      lineWidth: (strong ? 2 : 1.5) * theme.size,
    }).stroke();
  }
  context.globalCompositeOperation = "source-over";
}

// The angle away from the points that it is joined to, or else from its nearest neighbour.
function outwards(point, { names, links }, xs, ys) {
  const apart = (other) => Math.hypot(xs[point] - xs[other], ys[point] - ys[other]) || 1;
  const joined = links
    .filter(({ from, to }) => from === point || to === point)
    .map(({ from, to }) => from + to - point);
  const nearest = [...names.keys()]
    .filter((other) => other !== point)
    .sort((a, b) => apart(a) - apart(b));
  let [dx, dy] = [0, -0.01];
  for (const other of joined.length ? joined : nearest.slice(0, 1)) {
    dx += (xs[point] - xs[other]) / apart(other);
    dy += (ys[point] - ys[other]) / apart(other);
  }
  return Math.atan2(dy, dx);
}

// Where a box's middle must be for its edge to lie `gap` from a spot, in that direction.
function beside(x, y, angle, gap, { dx, dy }) {
  const [across, down] = [Math.cos(angle), Math.sin(angle)];
  const reach = Math.min((dx + gap) / Math.abs(across), (dy + gap) / Math.abs(down));
  return { x: x + reach * across, y: y + reach * down };
}

/**
 * `xs` and `ys` are in the page's pixels, and the points are on the canvas already.
 * @param {Context} context
 * @param {Picture} picture
 * @param {Numbers} xs
 * @param {Numbers} ys
 */
export function drawLabels(context, picture, xs, ys, radius, ratio) {
  const { names, links } = picture;
  if (!names.length) return;
  const [width, height] = [context.canvas.width / ratio, context.canvas.height / ratio];
  const ring = RINGED * radius;
  const taken = names.map((_, i) => ({ x: xs[i], y: ys[i], dx: ring, dy: ring }));
  const isInside = ({ x, y, dx, dy }) => x >= dx && x <= width - dx && y >= dy && y <= height - dy;
  const clash = (box) =>
    taken.reduce((sum, other) => sum + shared(box, other), isInside(box) ? 0 : box.dx * box.dy);

  function write(text, weight, colour, placesFor) {
    context.font = `${weight} ${13 * theme.size}px ${theme.font}`;
    const half = { dx: context.measureText(text).width / 2 + 2 * theme.size, dy: 7 * theme.size };
    const boxes = placesFor(half).map((place) => ({ ...place, ...half }));
    const box = boxes.reduce((best, each) => (clash(each) < clash(best) ? each : best));
    taken.push(box);
    context.fillStyle = theme.surface;
    context.fillRect(box.x - box.dx, box.y - box.dy, 2 * box.dx, 2 * box.dy);
    Object.assign(context, { fillStyle: colour }).fillText(text, box.x, box.y);
  }

  context.save();
  context.scale(ratio, ratio);
  Object.assign(context, { textAlign: "center", textBaseline: "middle" });
  drawLinks(context, links, xs, ys);
  names.forEach((name, i) => {
    if (xs[i] < 0 || xs[i] > width || ys[i] < 0 || ys[i] > height) return;
    const away = outwards(i, picture, xs, ys);
    write(name, 700, theme.ink, (half) =>
      TURNS.map((turn) => beside(xs[i], ys[i], away + turn, ring + 1, half)),
    );
  });
  for (const { from, to, text, strong } of links) {
    const [dx, dy] = [xs[to] - xs[from], ys[to] - ys[from]];
    const along = (share) => ({ x: xs[from] + share * dx, y: ys[from] + share * dy });
    const { x, y } = along(0.5);
    const sides = [1, -1].map((side) => Math.atan2(dy, dx) + (side * Math.PI) / 2);
    write(text, strong ? 700 : 400, strong ? theme.ink : theme.muted, (half) => [
      ...[0.5, 0.35, 0.65].map(along),
      ...[2, ring + 1, ring + 2 * half.dy].flatMap((gap) =>
        sides.map((angle) => beside(x, y, angle, gap, half)),
      ),
    ]);
  }
  context.restore();
}
