// Names beside the points of a tiny table, and the distances that a lesson draws between them.
import { theme } from "./theme.mjs";

function write(context, text, x, y, weight, colour) {
  const font = `${weight} ${13 * theme.size}px ${theme.font}`;
  Object.assign(context, { font, textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  Object.assign(context, { strokeStyle: theme.surface, lineWidth: 4 }).strokeText(text, x, y);
  Object.assign(context, { fillStyle: colour }).fillText(text, x, y);
}

// `xs` and `ys` are in the page's pixels, and the points are on the canvas already.
export function drawLabels(context, { names, links }, xs, ys, ratio) {
  if (!names.length) return;
  context.save();
  context.scale(ratio, ratio);
  context.globalCompositeOperation = "destination-over";
  for (const { from, to, strong } of links) {
    context.beginPath();
    context.moveTo(xs[from], ys[from]);
    context.lineTo(xs[to], ys[to]);
    Object.assign(context, { strokeStyle: strong ? theme.ink : theme.line, lineWidth: strong ? 2 : 1.5 }).stroke();
  }
  context.globalCompositeOperation = "source-over";
  const taken = names.map((_, i) => [xs[i], ys[i]]);
  // The first of the places that is clear of everything written so far.
  const claim = (places) => {
    const room = ([x, y]) => Math.min(...taken.map(([a, b]) => Math.hypot((x - a) / 1.4, y - b)));
    const best = places.find((at) => room(at) > 15 * theme.size) ?? places.sort((a, b) => room(b) - room(a))[0];
    taken.push(best);
    return best;
  };
  names.forEach((name, i) => {
    // Away from its lines, or else above it.
    let [dx, dy] = [0, -0.01];
    for (const { from, to } of links.filter((link) => link.from === i || link.to === i)) {
      const [x, y] = [xs[i] - xs[from + to - i], ys[i] - ys[from + to - i]];
      [dx, dy] = [dx + x / (Math.hypot(x, y) || 1), dy + y / (Math.hypot(x, y) || 1)];
    }
    const step = (20 * theme.size) / Math.hypot(dx, dy);
    const within = (at, room, size) => Math.min(Math.max(at, room), size / ratio - room);
    const x = within(xs[i] + dx * step, 4.5 * theme.size * name.length, context.canvas.width);
    const above = ys[i] + dy * step;
    const y = above === within(above, 8 * theme.size, context.canvas.height) ? above : ys[i] - dy * step;
    taken.push([x, y]);
    write(context, name, x, y, 700, theme.ink);
  });
  for (const { from, to, text, strong } of links) {
    const along = (t) => [xs[from] + t * (xs[to] - xs[from]), ys[from] + t * (ys[to] - ys[from])];
    write(context, text, ...claim([0.5, 0.3, 0.7, 0.2, 0.8].map(along)), strong ? 700 : 400, strong ? theme.ink : theme.muted);
  }
  context.restore();
}
