// The overview's arrows: which way each leading variable or group grows.
import { theme } from "../core/theme.mjs";

// An arrow of length 1 takes this much of the plot's shorter side. None gets longer than LONGEST.
const REACH = 0.32;
const LONGEST = 1.35;
const HEAD = 7;
const BADGE = 26;
// A label tries these places in turn, in lines above or below its arrow's tip.
const SHIFTS = [0, -1, 1, -2, 2, -3, 3];
const MOST_IMAGES = 200;
const images = new Map();

const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;

const within = (at, size, room) => Math.max(size / 2, Math.min(room - size / 2, at));

// On a veil of the surface's colour. Canvas text is slow, so each is drawn once.
function imageOf(label, ratio) {
  const key = String([label, ratio, theme.name]);
  if (!images.has(key)) {
    if (images.size >= MOST_IMAGES) images.clear();
    const image = new OffscreenCanvas(1, Math.ceil(15 * theme.size * ratio));
    const context = image.getContext("2d");
    const font = `600 ${11 * theme.size * ratio}px ${theme.font}`;
    image.width = Math.ceil(Object.assign(context, { font }).measureText(label).width + 6 * ratio);
    Object.assign(context, { fillStyle: theme.surface, globalAlpha: 0.85 });
    context.fillRect(0, 0, image.width, image.height);
    Object.assign(context, { font, textAlign: "center", textBaseline: "middle" });
    Object.assign(context, { fillStyle: theme.ink, globalAlpha: 1 });
    context.fillText(label, image.width / 2, image.height / 2);
    images.set(key, image.transferToImageBitmap());
  }
  return images.get(key);
}

function stroke(context, [fromX, fromY], { x, y, angle }) {
  context.beginPath();
  context.moveTo(fromX, fromY);
  context.lineTo(x, y);
  for (const turn of [-0.45, 0.45]) {
    context.moveTo(x, y);
    context.lineTo(x - HEAD * Math.cos(angle + turn), y - HEAD * Math.sin(angle + turn));
  }
  Object.assign(context, { strokeStyle: theme.surface, lineWidth: 3.5 }).stroke();
  Object.assign(context, { strokeStyle: theme.ink, lineWidth: 1.25 }).stroke();
}

// Joins a label that had to step aside to its arrow's tip.
function tether(context, tip, box) {
  if (Math.abs(box.y - tip.y) <= box.height) return;
  const x = Math.max(box.x - box.width / 2, Math.min(box.x + box.width / 2, tip.x));
  context.beginPath();
  context.moveTo(tip.x, tip.y);
  context.lineTo(x, box.y);
  context.setLineDash([1, 3]);
  context.stroke();
  context.setLineDash([]);
}

// Past the tip, or else the nearest place that is clear. None if there is no room.
function labelBox({ x, y, angle }, width, height, taken, room) {
  const boxes = SHIFTS.map((shift) => ({
    x: within(x + Math.cos(angle) * (width / 2 + 3), width, room[0]),
    y: within(y + Math.sin(angle) * (height / 2 + 3) + shift * height, height, room[1]),
    width,
    height,
  }));
  return boxes.find((box) => !taken.some((other) => overlap(box, other)));
}

/**
 * Places are in the page's pixels.
 * @param {Context} context
 * @param {Arrow[]} arrows
 * @param {(arrow: Arrow) => number} stretchOf
 * @param {number[]} origin
 * @param {number[][]} badges Where the segments' numbers stand.
 */
export function drawArrows(context, arrows, stretchOf, origin, badges, ratio) {
  const room = [context.canvas.width / ratio, context.canvas.height / ratio];
  const tips = arrows.map((arrow) => arrow.tip.map((part) => part * stretchOf(arrow)));
  const longest = Math.max(...tips.map((tip) => Math.hypot(...tip)));
  const unit = REACH * Math.min(...room) * Math.min(1, LONGEST / longest);
  const taken = badges.map(([x, y]) => ({ x, y, width: BADGE, height: BADGE }));
  const ends = tips.map(([x, y]) => ({
    x: origin[0] + unit * x,
    y: origin[1] - unit * y,
    angle: Math.atan2(-y, x),
  }));
  taken.push(...ends.map(({ x, y }) => ({ x, y, width: 2, height: 2 })));
  context.save();
  context.scale(ratio, ratio);
  context.lineCap = "round";
  const labels = arrows.flatMap(({ label }, at) => {
    const image = imageOf(label, ratio);
    const box = labelBox(ends[at], image.width / ratio, image.height / ratio, taken, room);
    if (!box) return [];
    taken.push(box);
    stroke(context, /** @type {[number, number]} */ (origin), ends[at]);
    tether(context, ends[at], box);
    return { image, ...box };
  });
  context.restore();
  for (const { image, x, y } of labels) {
    const [left, top] = [x * ratio - image.width / 2, y * ratio - image.height / 2];
    context.drawImage(image, Math.round(left), Math.round(top));
  }
}
