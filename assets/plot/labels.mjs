// Names beside the points of a tiny table, and the distances that a lesson draws between them.
import { theme } from "../core/theme.mjs";

function write(context, text, x, y, weight, colour) {
  const font = `${weight} ${13 * theme.size}px ${theme.font}`;
  Object.assign(context, { font, textAlign: "center", textBaseline: "middle" });
  const [width, height] = [context.measureText(text).width + 2, 14 * theme.size];
  Object.assign(context, { fillStyle: theme.surface }).fillRect(
    x - width / 2,
    y - height / 2,
    width,
    height,
  );
  Object.assign(context, { fillStyle: colour }).fillText(text, x, y);
}

/**
 * `xs` and `ys` are in the page's pixels, and the points are on the canvas already.
 * @param {Context} context
 * @param {Picture} picture
 * @param {Numbers} xs
 * @param {Numbers} ys
 */
export function drawLabels(context, { names, links }, xs, ys, ratio) {
  if (!names.length) return;
  context.save();
  context.scale(ratio, ratio);
  context.globalCompositeOperation = "destination-over";
  for (const { from, to, strong } of links) {
    context.beginPath();
    context.moveTo(xs[from], ys[from]);
    context.lineTo(xs[to], ys[to]);
    Object.assign(context, {
      strokeStyle: strong ? theme.ink : theme.line,
      lineWidth: strong ? 2 : 1.5,
    }).stroke();
  }
  context.globalCompositeOperation = "source-over";
  const taken = names.map((_, i) => [xs[i], ys[i]]);
  // The first of the places that is clear of everything written so far.
  const claim = (places) => {
    const room = ([x, y]) => Math.min(...taken.map(([a, b]) => Math.hypot((x - a) / 1.4, y - b)));
    const best =
      places.find((at) => room(at) > 15 * theme.size) ??
      places.sort((a, b) => room(b) - room(a))[0];
    taken.push(best);
    return best;
  };
  names.forEach((name, i) => {
    // Away from the points that it is joined to, or else from its nearest neighbour.
    const apart = (other) => Math.hypot(xs[i] - xs[other], ys[i] - ys[other]) || 1;
    const joined = links
      .filter(({ from, to }) => from === i || to === i)
      .map(({ from, to }) => from + to - i);
    const nearest = [...names.keys()]
      .filter((other) => other !== i)
      .sort((a, b) => apart(a) - apart(b));
    let [dx, dy] = [0, -0.01];
    for (const other of joined.length ? joined : nearest.slice(0, 1)) {
      [dx, dy] = [dx + (xs[i] - xs[other]) / apart(other), dy + (ys[i] - ys[other]) / apart(other)];
    }
    const reach = 21 * theme.size;
    const half = 4.5 * theme.size * name.length;
    const [width, height] = [context.canvas.width / ratio, context.canvas.height / ratio];
    const length = Math.hypot(dx, dy);
    const wanted = [xs[i] + ((reach + half - 4) * dx) / length, ys[i] + (reach * dy) / length];
    const fits =
      wanted[0] > half && wanted[0] < width - half && wanted[1] > 8 && wanted[1] < height - 8;
    const inside = [
      Math.min(Math.max(xs[i], half), width - half),
      ys[i] + (ys[i] > reach + 8 ? -reach : reach),
    ];
    const [x, y] = fits ? wanted : inside;
    taken.push([x, y]);
    write(context, name, x, y, 700, theme.ink);
  });
  for (const { from, to, text, strong } of links) {
    const along = (t) => [xs[from] + t * (xs[to] - xs[from]), ys[from] + t * (ys[to] - ys[from])];
    write(
      context,
      text,
      ...claim([0.5, 0.3, 0.7, 0.2, 0.8].map(along)),
      strong ? 700 : 400,
      strong ? theme.ink : theme.muted,
    );
  }
  context.restore();
}
