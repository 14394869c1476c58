// The reveal: the spread of the room's rates, its segmentations, and whom it agrees on.
import { decoded, decodedFloats } from "../core/decoding.mjs";
import { byId, element, write } from "../core/dom.mjs";
import { theme } from "../core/theme.mjs";
import { extent, fittingScale, viewport, WHOLE } from "../plot/geometry.mjs";
import { drawPoints, radiusFor } from "../plot/points.mjs";

const NAMED_RADIUS = 9;

/** @type {Map<HTMLCanvasElement, RoomPicture>} */
const pictures = new Map();

function placed(part, at) {
  part.style.setProperty("--at", at);
  return part;
}

/** @param {RateSpread} spread */
function spreadRow({ label, step, range, dots, tallest, ticks, marks }) {
  const axis = element(
    "div",
    "rate-axis",
    ...marks.map(({ kind, at, name, text }) => {
      const words = element("span", "", `${name} `, element("strong", "", text));
      const mark = placed(element("div", `rate-mark ${kind}`, words), at);
      // Each is written on the side away from the other.
      mark.dataset.side = marks.some((other) => other.at > at) ? "left" : "right";
      if (kind === "scaler" && at === marks[0].at) mark.dataset.side = "left";
      return mark;
    }),
    ...dots.map(({ at, level, isCounted }) => {
      const dot = placed(element("i", isCounted ? "rate-dot" : "rate-dot far-out"), at);
      dot.style.setProperty("--level", level);
      return dot;
    }),
    ...ticks.map(({ at, text }) => placed(element("span", "rate-tick", text), at)),
  );
  axis.style.setProperty("--tallest", String(tallest));
  axis.style.setProperty("--chosen", String(marks.find(({ kind }) => kind === "scaler").at));
  const summary = marks.map(({ name, text }) => `${name} ${text}`).join(". ");
  Object.assign(axis, { role: "img", ariaLabel: `${label}: ${range}. ${summary}` });
  const caption = element("p", "", element("strong", "", label), element("span", "", step));
  return element("div", "rate-spread", caption, axis);
}

/** @param {RoomPicture} picture */
function framed(picture) {
  const canvas = element("canvas");
  Object.assign(canvas, { role: "img", ariaLabel: picture.label });
  pictures.set(canvas, picture);
  return canvas;
}

/**
 * @param {RoomPicture} packed
 * @param {HTMLCanvasElement} canvas
 */
function paint(packed, canvas) {
  const [width, height, ratio] = [canvas.clientWidth, canvas.clientHeight, devicePixelRatio];
  if (!width || !height) return;
  const { names } = packed;
  const segments = decoded(packed.segments);
  const lines = [packed.xs, packed.ys].map(decodedFloats);
  const [x, y] = lines.map((line) => extent(line, segments));
  const spare = names.length ? -4 * NAMED_RADIUS : 20;
  const scale = fittingScale(x, y, width + spare, height + spare);
  const view = viewport(x, y, scale, WHOLE, width, height);
  const [xs, ys] = [lines[0].map(view.pixelX), lines[1].map(view.pixelY)];
  Object.assign(canvas, { width: Math.round(width * ratio), height: Math.round(height * ratio) });
  const context = canvas.getContext("2d");
  const radius = names.length ? NAMED_RADIUS : radiusFor(xs.length, width, height);
  const fringe = packed.fringe ? decoded(packed.fringe) : null;
  drawPoints(context, { xs, ys, segments, fringe, radius, ratio });
  context.scale(ratio, ratio);
  Object.assign(context, { fillStyle: theme.ink, font: `600 16px ${theme.font}` });
  for (const [at, name] of names.entries()) context.fillText(name, xs[at] + radius + 3, ys[at] + 6);
}

/** @param {RoomFindings} found */
export function drawFindings({ headline, detail, spreads, campsTitle, camps, agreed }) {
  pictures.clear();
  write(byId("opinions-headline"), headline);
  write(byId("opinions-detail"), detail);
  byId("opinions-spreads").replaceChildren(...spreads.map(spreadRow));
  write(byId("opinions-camps-title"), campsTitle);
  const caption = (first, ...rest) => [
    element("strong", "", first),
    ...rest.map((line) => element("span", "", line || "\u00a0")),
  ];
  byId("opinions-camps").replaceChildren(
    ...camps.map(({ people, view, moved, picture }, at) => {
      const card = element("button", "camp", framed(picture), ...caption(people, view, moved));
      Object.assign(card, { type: "button", title: "Try these weights on Explore" });
      card.dataset.camp = String(at);
      return card;
    }),
  );
  write(byId("opinions-agreed-title"), agreed.title);
  const words = caption(agreed.count, agreed.key, agreed.most);
  byId("opinions-agreed").replaceChildren(element("div", "camp", framed(agreed.picture), ...words));
  pictures.forEach(paint);
}

export function start() {
  const again = () => pictures.forEach(paint);
  new ResizeObserver(again).observe(byId("opinions-camps"));
  document.addEventListener("theme", again);
}
