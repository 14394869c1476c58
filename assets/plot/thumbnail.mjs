// A small, still, equal-aspect picture. See Scatter in components/native.py.
import { decoded, decodedFloats } from "../core/decoding.mjs";
import { redrawn } from "../core/redrawn.mjs";
import { extent, fittingScale, viewport, WHOLE } from "./geometry.mjs";
import { drawPoints, radiusFor } from "./points.mjs";

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Thumbnail} packed
 */
export function drawThumbnail(canvas, packed) {
  const [width, height, ratio] = [canvas.clientWidth, canvas.clientHeight, devicePixelRatio];
  const segments = decoded(packed.segments);
  const [xs, ys] = [packed.xs, packed.ys].map(decodedFloats);
  const [x, y] = [xs, ys].map((line) => extent(line, segments));
  const view = viewport(x, y, fittingScale(x, y, width + 20, height + 20), WHOLE, width, height);
  Object.assign(canvas, { width: Math.round(width * ratio), height: Math.round(height * ratio) });
  const radius = radiusFor(xs.length, width, height);
  drawPoints(canvas.getContext("2d"), {
    xs: xs.map(view.pixelX),
    ys: ys.map(view.pixelY),
    segments,
    radius,
    ratio,
  });
}

window.commensuraNative.Scatter = redrawn("canvas", "thumbnail", drawThumbnail);
